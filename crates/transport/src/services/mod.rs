//! Which relays, rendezvous and masters the game may contact. No other module holds a public host's name.

mod service_url;

use std::ffi::OsStr;
use std::net::IpAddr;

pub use self::service_url::{ServiceUrl, ServiceUrlError};
use crate::ServerAddress;

/// The environment variable that turns the public defaults off, unless it is empty or `0`.
pub const NO_PUBLIC: &str = "SYSTEMFLARE_NO_PUBLIC";

/// Run by n0, the makers of iroh.
const PUBLIC_RELAYS: [&str; 4] = [
    "https://use1-1.relay.n0.iroh.link.",
    "https://usw1-1.relay.n0.iroh.link.",
    "https://euc1-1.relay.n0.iroh.link.",
    "https://aps1-1.relay.n0.iroh.link.",
];
const PUBLIC_RENDEZVOUS: &str = "https://dns.iroh.link/pkarr";
/// The defaults of the DarkPlaces engine, which list any game.
const PUBLIC_MASTERS: [&str; 3] = ["dpmaster.deathmask.net", "dpmaster.tchr.no", "dpm.dpmaster.org:27777"];

/// The services that somebody has named, on the command line or in a file.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct NamedServices {
    pub relays: Vec<ServiceUrl>,
    pub rendezvous: Option<ServiceUrl>,
    pub masters: Vec<ServerAddress>,
}

impl NamedServices {
    /// Takes from `fallback` each kind of service that is not named here.
    #[must_use]
    pub fn or(self, fallback: Self) -> Self {
        Self {
            relays: if self.relays.is_empty() { fallback.relays } else { self.relays },
            rendezvous: self.rendezvous.or(fallback.rendezvous),
            masters: if self.masters.is_empty() { fallback.masters } else { self.masters },
        }
    }

    fn public() -> Self {
        let url = |text: &str| text.parse().expect("a default is a valid URL");
        let master = |text| ServerAddress::parse_master(text).expect("a default is a valid address");
        Self {
            relays: PUBLIC_RELAYS.map(url).into(),
            rendezvous: Some(url(PUBLIC_RENDEZVOUS)),
            masters: PUBLIC_MASTERS.map(master).into(),
        }
    }
}

/// The services that may be contacted: either those that were named, or the public defaults, and never a mix.
///
/// The default is nobody. Making one contacts nobody.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Services {
    allowed: NamedServices,
    /// Why `allowed` is not the public defaults. `None` if it is.
    restriction: Option<Restriction>,
}

/// Why the public defaults are off.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
enum Restriction {
    #[error("naming any service turns the public ones off")]
    Named,
    #[error("{NO_PUBLIC} turns the public ones off")]
    Environment,
    #[error("a server that is bound to loopback uses no public one")]
    Loopback,
    #[error("the public ones are off")]
    Disabled,
}

/// What a service is contacted for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Making an invite, or joining by one.
    Invite,
    /// Reading the public list, or being on it.
    ServerList,
}

/// A kind of service is needed, and none may be contacted.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("there is no {kind} to contact, since {restriction}; name one with --{kind}")]
pub struct NoService {
    kind: &'static str,
    restriction: Restriction,
}

impl Default for Services {
    fn default() -> Self {
        Self::nobody(Restriction::Disabled)
    }
}

impl Services {
    /// The public defaults, unless `named` has any service or [`NO_PUBLIC`] is set.
    pub fn new(named: NamedServices) -> Self {
        Self::with_switch(named, std::env::var_os(NO_PUBLIC).as_deref())
    }

    /// As [`Self::new`], with `no_public` in place of the environment variable's value.
    pub fn with_switch(named: NamedServices, no_public: Option<&OsStr>) -> Self {
        if named != NamedServices::default() {
            Self { allowed: named, restriction: Some(Restriction::Named) }
        } else if no_public.is_some_and(|value| !value.is_empty() && value != "0") {
            Self::nobody(Restriction::Environment)
        } else {
            Self { allowed: NamedServices::public(), restriction: None }
        }
    }

    /// Just `named`, even if that is nobody.
    pub fn only(named: NamedServices) -> Self {
        Self { allowed: named, restriction: Some(Restriction::Disabled) }
    }

    /// What a server that is bound to `bound` may contact.
    #[must_use]
    pub fn for_server(self, bound: IpAddr) -> Self {
        if self.is_public() && bound.to_canonical().is_loopback() { Self::nobody(Restriction::Loopback) } else { self }
    }

    /// Whether these are the public defaults.
    pub fn is_public(&self) -> bool {
        self.restriction.is_none()
    }

    pub fn relays(&self) -> &[ServiceUrl] {
        &self.allowed.relays
    }

    pub fn rendezvous(&self) -> Option<&ServiceUrl> {
        self.allowed.rendezvous.as_ref()
    }

    pub fn masters(&self) -> &[ServerAddress] {
        &self.allowed.masters
    }

    /// At least one relay, and the rendezvous.
    pub fn for_invite(&self) -> Result<(&[ServiceUrl], &ServiceUrl), NoService> {
        if self.relays().is_empty() {
            return Err(self.missing("relay"));
        }
        Ok((self.relays(), self.rendezvous().ok_or_else(|| self.missing("rendezvous"))?))
    }

    /// The name of each host that `purpose` may contact.
    pub fn contacts(&self, purpose: Purpose) -> Result<Vec<String>, NoService> {
        match purpose {
            Purpose::Invite => {
                let (relays, rendezvous) = self.for_invite()?;
                Ok(relays.iter().chain([rendezvous]).map(ServiceUrl::name).collect())
            }
            Purpose::ServerList if self.masters().is_empty() => Err(self.missing("master")),
            Purpose::ServerList => Ok(self.masters().iter().map(ToString::to_string).collect()),
        }
    }

    /// A sentence that says whom `purpose` will contact.
    pub fn notice(&self, purpose: Purpose) -> Result<String, NoService> {
        let public = if self.is_public() { "public " } else { "" };
        let describe = |kind: &str, names: &[String]| match names {
            [others @ .., last] if !others.is_empty() => {
                format!("the {public}{kind}s {} and {last}", others.join(", "))
            }
            only => format!("the {public}{kind} {}", only.concat()),
        };
        let names = self.contacts(purpose)?;
        Ok(match purpose {
            Purpose::Invite => {
                let (relays, rendezvous) = names.split_at(self.relays().len());
                let (rendezvous, relays) = (describe("rendezvous", rendezvous), describe("relay", relays));
                format!("An invite contacts {rendezvous} and {relays}, which will see your address.")
            }
            Purpose::ServerList => {
                format!("The server list contacts {}, which will see your address.", describe("master", &names))
            }
        })
    }

    fn nobody(restriction: Restriction) -> Self {
        Self { allowed: NamedServices::default(), restriction: Some(restriction) }
    }

    fn missing(&self, kind: &'static str) -> NoService {
        NoService { kind, restriction: self.restriction.unwrap_or(Restriction::Disabled) }
    }
}
