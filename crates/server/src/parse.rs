//! The values that a host types, read alike from the config file and from the command line.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use systemflare_datafile::unknown_name;
use systemflare_net::MAX_SERVER_NAME_CHARS;
use systemflare_sim::Mode;
use systemflare_transport::{DEFAULT_PORT, is_printable};

const MODES: [(&str, Mode); 4] =
    [("deathmatch", Mode::Deathmatch), ("teams", Mode::Teams), ("core", Mode::Core), ("roam", Mode::Roam)];
const MAX_PASSWORD_CHARS: usize = 64;

pub(crate) fn mode_name(mode: Mode) -> &'static str {
    MODES.iter().find(|(_, known)| *known == mode).map_or("scenario", |(name, _)| name)
}

pub(crate) fn mode(text: &str) -> Result<Mode, String> {
    let text = text.trim().to_lowercase();
    let known = MODES.iter().find(|(name, _)| *name == text);
    known.map(|(_, mode)| *mode).ok_or_else(|| unknown_name("mode", &text, MODES.map(|(name, _)| name)))
}

pub(crate) fn server_name(text: &str) -> Result<String, String> {
    match text.trim() {
        "" => Err("the name is empty".to_owned()),
        name => line("name", name, MAX_SERVER_NAME_CHARS),
    }
}

pub(crate) fn password(text: &str) -> Result<String, String> {
    line("password", text, MAX_PASSWORD_CHARS)
}

fn line(what: &str, text: &str, max_chars: usize) -> Result<String, String> {
    if text.chars().count() > max_chars {
        Err(format!("the {what} is longer than {max_chars} characters"))
    } else if text.chars().all(is_printable) {
        Ok(text.to_owned())
    } else {
        Err(format!("the {what} has a line break or a control character in it"))
    }
}

/// An IP address or `localhost`, and perhaps a port. No name is looked up.
pub(crate) fn bind_address(text: &str) -> Result<SocketAddr, String> {
    let text = text.trim().to_lowercase().replacen("localhost", &Ipv4Addr::LOCALHOST.to_string(), 1);
    let with_default_port = || text.parse::<IpAddr>().map(|ip| SocketAddr::new(ip, DEFAULT_PORT));
    let address = text.parse().or_else(|_| format!("{text}:{DEFAULT_PORT}").parse()).or_else(|_| with_default_port());
    let expected = "expected an IP address of this machine and a port, such as [::]:27650 or 127.0.0.1:27650";
    address.ok().filter(|address| !address.ip().is_multicast()).ok_or_else(|| expected.to_owned())
}

/// `text` with whatever could break a line or steer a terminal spelled out.
pub(crate) fn escape_unprintable(text: &str) -> String {
    text.chars().map(|c| if is_printable(c) { c.to_string() } else { c.escape_default().to_string() }).collect()
}
