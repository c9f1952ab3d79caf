//! The dpmaster protocol's connectionless packets: four `FF` bytes, a command in plain text, and its arguments.

use std::net::{IpAddr, SocketAddr};

use systemflare_net::PROTOCOL;

/// What tells our servers from those of the other games on a master.
pub(super) const GAME_NAME: &str = "SystemFlare";
/// The word is the protocol's name. A master refuses a game's own name here.
pub(super) const HEARTBEAT: &[u8] = b"\xFF\xFF\xFF\xFFheartbeat DarkPlaces\n";

const HEADER: &[u8] = b"\xFF\xFF\xFF\xFF";
const MAX_CHALLENGE_BYTES: usize = 64;

/// No QUIC packet starts like this, since there is no such version of QUIC.
pub(super) fn is_connectionless(packet: &[u8]) -> bool {
    packet.starts_with(HEADER)
}

pub(super) fn encode(text: &str) -> Vec<u8> {
    [HEADER, text.as_bytes()].concat()
}

/// What follows `command`, if that is what `packet` starts with.
pub(super) fn arguments<'a>(packet: &'a [u8], command: &str) -> Option<&'a [u8]> {
    packet.strip_prefix(HEADER)?.strip_prefix(command.as_bytes())
}

/// A question to a server.
pub(super) struct Query<'a> {
    pub(super) kind: QueryKind,
    /// Text that the answer must repeat. It may be empty.
    pub(super) challenge: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum QueryKind {
    Info,
    /// The same, and the players.
    Status,
}

impl<'a> Query<'a> {
    pub(super) fn decode(packet: &'a [u8]) -> Option<Self> {
        let text = str::from_utf8(packet.strip_prefix(HEADER)?).ok()?;
        let mut words = text.trim_end_matches('\0').split_ascii_whitespace();
        let kind = match words.next()? {
            "getinfo" => QueryKind::Info,
            "getstatus" => QueryKind::Status,
            _ => return None,
        };
        let challenge = words.next().unwrap_or_default();
        // It goes into the answer unchanged, where it must not be able to add a key or a line.
        let is_plain = challenge.bytes().all(|byte| byte.is_ascii_graphic() && !b"\\\";".contains(&byte));
        (is_plain && challenge.len() <= MAX_CHALLENGE_BYTES).then_some(Self { kind, challenge })
    }
}

/// Asks the master at `master` for every server of this version.
///
/// Only the extended request can list IPv6 addresses. As in DarkPlaces, it is used with a master that is reached over
/// IPv6: a client that cannot do that could not reach those servers either.
pub(super) fn get_servers(master: SocketAddr) -> Vec<u8> {
    encode(&match master {
        SocketAddr::V4(_) => format!("getservers {GAME_NAME} {PROTOCOL} empty full"),
        SocketAddr::V6(_) => format!("getserversExt {GAME_NAME} {PROTOCOL} empty full ipv4 ipv6"),
    })
}

/// One packet of a master's list.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MasterReply {
    /// They may be anything: see [`master_may_list`](super::master_may_list).
    pub servers: Vec<SocketAddr>,
    /// Whether it has the mark that ends the list.
    pub is_last: bool,
}

impl MasterReply {
    /// Reads a `getserversResponse` or a `getserversExtResponse`, as far as its first damaged entry.
    pub fn decode(packet: &[u8]) -> Option<Self> {
        let mut rest = arguments(packet, "getserversResponse").or(arguments(packet, "getserversExtResponse"))?;
        let mut servers = Vec::new();
        loop {
            // Some masters leave out the zeros. `EOT` with a port is the real address 69.79.84.x.
            let is_last = rest == b"\\EOT" || rest.starts_with(b"\\EOT\0\0\0");
            let Some((server, after)) = split_entry(rest).filter(|_| !is_last) else {
                return Some(Self { servers, is_last });
            };
            servers.push(server);
            rest = after;
        }
    }
}

/// Entries have fixed sizes. They cannot be split at their separators, which may also occur in an address.
fn split_entry(entries: &[u8]) -> Option<(SocketAddr, &[u8])> {
    let (ip, rest) = match entries.split_first()? {
        (b'\\', rest) => rest.split_first_chunk::<4>().map(|(ip, rest)| (IpAddr::from(*ip), rest))?,
        (b'/', rest) => rest.split_first_chunk::<16>().map(|(ip, rest)| (IpAddr::from(*ip), rest))?,
        _ => return None,
    };
    let (port, rest) = rest.split_first_chunk()?;
    Some((SocketAddr::new(ip.to_canonical(), u16::from_be_bytes(*port)), rest))
}
