//! Parsers of the file's values that are not in the settings table. Each error says what was expected.

use systemflare_core::{Mutator, Mutators};
use systemflare_datafile::unknown_name;
use systemflare_input::{Control, DeviceKind, InputAction};
use systemflare_store::ConfigValue;

use crate::Accent;

/// An empty name is an empty slot.
pub(crate) fn read_controls(value: Option<ConfigValue>, device: DeviceKind) -> Result<Vec<Option<Control>>, String> {
    let names = match value {
        Some(ConfigValue::Text(name)) => vec![name],
        Some(ConfigValue::List(names)) if names.len() <= 2 => names,
        _ => return Err("expected a list of at most two names".to_owned()),
    };
    let known = || Control::all().filter(|control| control.device() == device).filter_map(Control::name);
    let control = |name: &String| match Control::from_name(name).filter(|control| control.device() == device) {
        None if !name.trim().is_empty() => Err(unknown_name("control", name, known())),
        control => Ok(control),
    };
    names.iter().map(control).collect()
}

/// A name that this version does not know is skipped, since it has no hint to hide.
pub(crate) fn read_actions(value: Option<ConfigValue>) -> Result<Vec<InputAction>, String> {
    let names = read_names(value)?;
    let is_listed = |action: &InputAction| names.iter().any(|name| name.trim().eq_ignore_ascii_case(action.name()));
    Ok(InputAction::ALL.iter().copied().filter(is_listed).collect())
}

pub(crate) fn read_names(value: Option<ConfigValue>) -> Result<Vec<String>, String> {
    if let Some(ConfigValue::List(names)) = value { Ok(names) } else { Err("expected a list of names".to_owned()) }
}

/// One name needs no list round it.
pub(crate) fn read_mutators(value: Option<ConfigValue>) -> Result<Mutators, String> {
    let names = if let Some(ConfigValue::Text(name)) = value { vec![name] } else { read_names(value)? };
    names.iter().filter(|name| !name.trim().is_empty()).map(|name| name.parse::<Mutator>()).collect()
}

/// One address needs no list round it.
pub(crate) fn read_addresses(value: Option<ConfigValue>) -> Result<Vec<String>, String> {
    let addresses = if let Some(ConfigValue::Text(address)) = value {
        vec![address]
    } else {
        read_names(value).map_err(|_| "expected a list of addresses in quotes".to_owned())?
    };
    Ok(addresses.into_iter().filter(|address| !address.trim().is_empty()).collect())
}

/// They are numbered from 1, and 0 is none.
pub(crate) fn read_accent(value: Option<ConfigValue>) -> Result<Option<Accent>, String> {
    let word = value.map(|value| value.to_string()).unwrap_or_default();
    let accent = match word.trim_matches(['"', ' ']).parse::<usize>() {
        Ok(0) => Some(None),
        Ok(number) => Accent::from_index(number - 1).map(Some),
        Err(_) => None,
    };
    accent.ok_or_else(|| format!("expected a whole number from 0 to {}", Accent::all().count()))
}

pub(crate) fn read_text(value: Option<ConfigValue>) -> Result<String, String> {
    if let Some(ConfigValue::Text(text)) = value { Ok(text) } else { Err("expected a name in quotes".to_owned()) }
}

pub(crate) fn read_character(value: Option<ConfigValue>) -> Result<char, String> {
    let character = if let Some(ConfigValue::Text(text)) = value { text.parse().ok() } else { None };
    character.ok_or_else(|| "expected one character".to_owned())
}
