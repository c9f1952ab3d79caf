//! Parsing a server address as a player types it: `host` or `host:port`.

use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};
use std::str::FromStr;

use crate::text::printable_prefix;

/// The UDP port that is used when none is given.
pub const DEFAULT_PORT: u16 = 27650;
const DEFAULT_MASTER_PORT: u16 = 27950;

const MAX_HOSTNAME_BYTES: usize = 253;
const MAX_QUOTED_CHARS: usize = 60;

/// A host name or an IP address, and a port. It displays in a canonical form.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ServerAddress(pub(crate) AddressKind);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum AddressKind {
    Numeric(SocketAddr),
    Named { name: String, port: u16 },
}

/// Why some text is not a [`ServerAddress`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{text}` is not a server's address: {cause}")]
pub struct AddressError {
    text: String,
    cause: &'static str,
}

impl ServerAddress {
    /// Parses the address of a master, whose default port is dpmaster's.
    pub fn parse_master(text: &str) -> Result<Self, AddressError> {
        Self::parse(text, DEFAULT_MASTER_PORT)
    }

    fn parse(text: &str, default_port: u16) -> Result<Self, AddressError> {
        let error = |cause| AddressError { text: printable_prefix(text, MAX_QUOTED_CHARS), cause };
        parse(text.trim(), default_port).map_err(error)
    }
}

impl FromStr for ServerAddress {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        Self::parse(text, DEFAULT_PORT)
    }
}

fn parse(text: &str, default_port: u16) -> Result<ServerAddress, &'static str> {
    const EXPECTED: &str = "expected a name or an IP address, and perhaps a port, as in 192.168.1.20:27650";
    // Without brackets, the last group of an IPv6 address cannot be a port.
    let (host, port) = match text.rsplit_once(':') {
        Some((host, port)) if host.ends_with(']') || !host.contains(':') => (host, Some(port)),
        _ => (text, None),
    };
    let port = port.map_or(Some(default_port), |port| port.parse().ok().filter(|&port| port != 0));
    let port = port.ok_or("the port must be a number from 1 to 65535")?;
    let spellings = [format!("{host}:{port}"), format!("[{host}]:{port}")];
    if let Some(address) = spellings.iter().find_map(|spelling| spelling.parse::<SocketAddr>().ok()) {
        return if address.ip().is_multicast() { Err("it names a group of machines") } else { Ok(address.into()) };
    }
    let name = host.strip_suffix('.').unwrap_or(host).to_ascii_lowercase();
    let is_label =
        |label: &str| !label.is_empty() && label.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    // A mistyped IP address must not be looked up as a name.
    let ends_in_a_number = name.rsplit('.').next().is_some_and(|last| last.chars().all(|c| c.is_ascii_digit()));
    let is_name = name.len() <= MAX_HOSTNAME_BYTES && name.split('.').all(is_label) && !ends_in_a_number;
    is_name.then_some(ServerAddress(AddressKind::Named { name, port })).ok_or(EXPECTED)
}

impl From<SocketAddr> for ServerAddress {
    /// Maps the wildcard addresses `0.0.0.0` and `::` to `127.0.0.1`. A server on either accepts IPv4, and not every
    /// machine has `::1`.
    fn from(mut address: SocketAddr) -> Self {
        address.set_ip(match address.ip().to_canonical() {
            ip if ip.is_unspecified() => Ipv4Addr::LOCALHOST.into(),
            ip => ip,
        });
        Self(AddressKind::Numeric(address))
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            AddressKind::Numeric(address) => address.fmt(formatter),
            AddressKind::Named { name, port } => write!(formatter, "{name}:{port}"),
        }
    }
}
