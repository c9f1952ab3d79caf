//! The URL of a relay or a rendezvous, with the options that a self-hosted one may need after a `#`.

use std::fmt;
use std::net::IpAddr;
use std::num::NonZeroU16;
use std::str::FromStr;

use url::{Host, Url};

use crate::text::{from_hex, printable_prefix, to_hex};

/// Without the options. A relay's URL must fit in an invite's record.
const MAX_URL_BYTES: usize = 200;
const MAX_QUOTED_CHARS: usize = 60;

/// An `https` or `http` URL, as in `https://relay.example.org:4433/#fingerprint=HEX&quic-port=7843`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ServiceUrl {
    url: Url,
    fingerprint: Option<[u8; 32]>,
    quic_port: Option<NonZeroU16>,
}

/// Why some text is not a [`ServiceUrl`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{text}` is not a service's URL: {cause}")]
pub struct ServiceUrlError {
    text: String,
    cause: &'static str,
}

impl ServiceUrl {
    /// Without the options.
    pub fn url(&self) -> &Url {
        &self.url
    }

    /// The host, and the port unless it is the scheme's own, for showing to a player.
    pub fn name(&self) -> String {
        let host = self.url.host_str().unwrap_or_default().trim_end_matches('.');
        self.url.port().map_or_else(|| host.to_owned(), |port| format!("{host}:{port}"))
    }

    /// The host, if it is written as an IP address.
    pub fn ip(&self) -> Option<IpAddr> {
        match self.url.host()? {
            Host::Domain(_) => None,
            Host::Ipv4(ip) => Some(ip.into()),
            Host::Ipv6(ip) => Some(ip.into()),
        }
    }

    /// The SHA-256 hash of a certificate to accept though no public authority has signed it.
    pub fn fingerprint(&self) -> Option<[u8; 32]> {
        self.fingerprint
    }

    /// The UDP port of a relay's address discovery, if it is not the usual one.
    pub fn quic_port(&self) -> Option<u16> {
        self.quic_port.map(NonZeroU16::get)
    }
}

impl FromStr for ServiceUrl {
    type Err = ServiceUrlError;

    fn from_str(text: &str) -> Result<Self, ServiceUrlError> {
        parse(text.trim()).map_err(|cause| ServiceUrlError { text: printable_prefix(text, MAX_QUOTED_CHARS), cause })
    }
}

fn parse(text: &str) -> Result<ServiceUrl, &'static str> {
    const EXPECTED: &str = "expected one that starts with https:// or http://, as in https://relay.example.org";
    const TOO_LONG: &str = "it is longer than 200 bytes";
    let (base, options) = text.split_once('#').unwrap_or((text, ""));
    if base.len() > MAX_URL_BYTES {
        return Err(TOO_LONG);
    }
    let url = Url::parse(base).ok().filter(|url| matches!(url.scheme(), "https" | "http")).ok_or(EXPECTED)?;
    // Percent-encoding makes it longer.
    if url.as_str().len() > MAX_URL_BYTES {
        return Err(TOO_LONG);
    }
    if !url.username().is_empty() || url.password().is_some() || url.query().is_some() {
        return Err("it may not have a user, a password or a query");
    }
    let mut service = ServiceUrl { url, fingerprint: None, quic_port: None };
    for option in options.split('&').filter(|option| !option.is_empty()) {
        if let Some(hex) = option.strip_prefix("fingerprint=") {
            // OpenSSL prints a colon after each byte.
            let hash = from_hex(&hex.replace(':', "")).and_then(|hash| hash.try_into().ok());
            service.fingerprint = Some(hash.ok_or("the fingerprint must be 64 hexadecimal digits")?);
        } else if let Some(port) = option.strip_prefix("quic-port=") {
            service.quic_port = Some(port.parse().map_err(|_| "the quic-port must be a number from 1 to 65535")?);
        } else {
            return Err("after # it may have only fingerprint=HEX and quic-port=PORT, joined by &");
        }
    }
    Ok(service)
}

impl fmt::Display for ServiceUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let fingerprint = self.fingerprint.map(|hash| format!("fingerprint={}", to_hex(&hash)));
        let quic_port = self.quic_port.map(|port| format!("quic-port={port}"));
        let options: Vec<String> = fingerprint.into_iter().chain(quic_port).collect();
        write!(formatter, "{}{}{}", self.url, if options.is_empty() { "" } else { "#" }, options.join("&"))
    }
}
