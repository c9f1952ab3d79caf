//! Which relays, rendezvous and masters the game may contact, and what it tells the player of them.

use std::fmt::Display;

use systemflare_settings::OnlineSettings;
use systemflare_transport::{NamedServices, Purpose, ServerAddress, Services};
use systemflare_ui::{ServiceNotice, Toasts};

/// Those of the command line, then those of the settings, and else the public ones unless `is_local_only`.
///
/// It also says what is wrong with each entry of the settings that it left out.
pub fn player_services(
    named: NamedServices,
    settings: &OnlineSettings,
    is_local_only: bool,
) -> (Services, Vec<String>) {
    let mut errors = Vec::new();
    let rendezvous = Some(&settings.rendezvous).filter(|url| !url.trim().is_empty());
    let saved = NamedServices {
        relays: parse_each(&settings.relays, str::parse, &mut errors),
        rendezvous: parse_each(rendezvous, str::parse, &mut errors).pop(),
        masters: parse_each(&settings.masters, ServerAddress::parse_master, &mut errors),
    };
    // Somebody who has mistyped their own relay has not asked for the public ones.
    let named = named.or(saved);
    (if is_local_only || !errors.is_empty() { Services::only(named) } else { Services::new(named) }, errors)
}

/// As [`player_services`], with a warning for each error.
pub(super) fn allowed(
    named: NamedServices,
    settings: &OnlineSettings,
    is_local_only: bool,
    toasts: &mut Toasts,
) -> Services {
    let (services, errors) = player_services(named, settings, is_local_only);
    for error in errors {
        toasts.warn(&format!("A service in your settings was left out.\n{error}"));
    }
    services
}

fn parse_each<'a, T, E: Display>(
    texts: impl IntoIterator<Item = &'a String>,
    parse: impl Fn(&str) -> Result<T, E>,
    errors: &mut Vec<String>,
) -> Vec<T> {
    texts.into_iter().filter_map(|text| parse(text).map_err(|error| errors.push(error.to_string())).ok()).collect()
}

pub(super) fn notice(services: &Services, purpose: Purpose) -> ServiceNotice {
    match services.notice(purpose) {
        Ok(text) => ServiceNotice { is_available: true, text },
        Err(missing) => ServiceNotice { is_available: false, text: super::dialogs::sentence(&missing) },
    }
}
