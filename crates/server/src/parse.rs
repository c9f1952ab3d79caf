//! Parsers for the values that the config file and the command line share.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use systemflare_datafile::unknown_name;
use systemflare_net::MAX_SERVER_NAME_CHARS;
use systemflare_sim::Mode;
use systemflare_transport::{DEFAULT_PORT, is_printable};

const MAX_PASSWORD_CHARS: usize = 64;

pub(crate) fn mode(text: &str) -> Result<Mode, String> {
    let text = text.trim().to_lowercase();
    let mode = Mode::PLAYABLE.into_iter().find(|mode| mode.info().name == text);
    mode.ok_or_else(|| unknown_name("mode", &text, Mode::PLAYABLE.map(|mode| mode.info().name)))
}

/// Free roam is refused, since no vote would ever follow it.
pub(crate) fn vote_mode(text: &str) -> Result<Mode, String> {
    let mode = mode(text)?;
    if mode.info().has_limits {
        Ok(mode)
    } else {
        Err(format!("`{}` has no end, so it cannot be voted for", mode.info().name))
    }
}

pub(crate) fn server_name(text: &str) -> Result<String, String> {
    match text.trim() {
        "" => Err("the name is empty".to_owned()),
        name => single_line("name", name, MAX_SERVER_NAME_CHARS),
    }
}

pub(crate) fn password(text: &str) -> Result<String, String> {
    single_line("password", text, MAX_PASSWORD_CHARS)
}

fn single_line(what: &str, text: &str, max_chars: usize) -> Result<String, String> {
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
