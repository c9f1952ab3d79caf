//! What a server says about itself: writing `infoResponse` and `statusResponse`, and reading the first.

use std::time::Duration;

use systemflare_net::{MAX_NAME_CHARS, sanitize_text};

use super::info_string::{self, MAX_VALUE_CHARS, plain_text};
use super::packet::{self, GAME_NAME, Query, QueryKind};
use crate::lan::ServerInfo;

/// It fits one packet on any path that QUIC works on.
const MAX_ANSWER_BYTES: usize = 1200;
/// The most players, bots or places that a server is believed to have.
const MAX_COUNT: u16 = 64;
const MAX_REPORTED_PING_MS: u128 = 999;

/// What a server answers queries with.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ServerReport {
    pub info: ServerInfo,
    pub bots: u16,
    /// The people who are playing.
    pub players: Vec<ReportedPlayer>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ReportedPlayer {
    pub name: String,
    pub score: i32,
    pub ping: Duration,
}

impl ServerReport {
    /// See [`InfoReply`] for `instance` and `is_withdrawn`.
    pub(super) fn answer(&self, query: &Query, instance: u32, is_withdrawn: bool) -> Vec<u8> {
        let info = &self.info;
        let pairs = [
            ("gamename", GAME_NAME.to_owned()),
            ("protocol", info.protocol.to_string()),
            ("hostname", plain_text(&info.name, MAX_VALUE_CHARS)),
            ("mapname", plain_text(&info.arena, MAX_VALUE_CHARS)),
            // A master refuses a space in this.
            ("gametype", plain_text(&info.mode, MAX_VALUE_CHARS).replace(' ', "_")),
            ("clients", info.players.to_string()),
            ("sv_maxclients", info.max_players.to_string()),
            // Not `bots`, which other games' browsers subtract from `clients`.
            ("g_bots", self.bots.to_string()),
            ("g_needpass", u8::from(info.has_password).to_string()),
            ("instance", instance.to_string()),
        ];
        let withdrawn = is_withdrawn.then(|| ("withdrawn", "1".to_owned()));
        let challenge = (!query.challenge.is_empty()).then(|| ("challenge", query.challenge.to_owned()));
        let pairs = info_string::encode(pairs.into_iter().chain(withdrawn).chain(challenge));
        match query.kind {
            QueryKind::Info => packet::encode(&format!("infoResponse\n{pairs}")),
            QueryKind::Status => {
                let mut answer = packet::encode(&format!("statusResponse\n{pairs}\n"));
                // Who is playing is only for those who have the password, and a query cannot show that.
                if !info.has_password {
                    answer.extend(self.player_lines(MAX_ANSWER_BYTES.saturating_sub(answer.len())).bytes());
                }
                answer
            }
        }
    }

    /// A line for each player. If they do not fit in `max_bytes`, the longest names are cut until they do.
    fn player_lines(&self, max_bytes: usize) -> String {
        let line = |player: &ReportedPlayer, max_chars| {
            // In this protocol, a ping of 0 marks a bot.
            let ping = player.ping.as_millis().clamp(1, MAX_REPORTED_PING_MS);
            format!("{} {ping} \"{}\"\n", player.score, plain_text(&player.name, max_chars))
        };
        let lines = |max_chars| self.players.iter().map(|player| line(player, max_chars)).collect::<String>();
        (1..=MAX_NAME_CHARS).rev().map(lines).find(|lines| lines.len() <= max_bytes).unwrap_or_default()
    }
}

/// A server's `infoResponse`. Its text is safe to show, and its counts are plausible, but any of it may be a lie.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InfoReply {
    pub info: ServerInfo,
    pub bots: u16,
    pub challenge: String,
    /// Random for each run of a server. It shows that an IPv4 and an IPv6 address are the same one.
    pub instance: Option<u32>,
    /// Whether its host has taken it off the list. A master cannot be told so, and keeps it for 15 minutes more.
    pub is_withdrawn: bool,
}

impl InfoReply {
    /// `None` for anything else, for another game's server, and for counts that cannot be true.
    pub fn decode(packet: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(packet::arguments(packet, "infoResponse\n")?);
        let pairs = text.trim_end_matches(['\n', '\0']);
        let value = |key| info_string::value(pairs, key);
        let words = |key| sanitize_text(value(key).unwrap_or_default(), MAX_VALUE_CHARS);
        let count = |key| value(key)?.parse().ok().filter(|count| *count <= MAX_COUNT);
        let info = ServerInfo {
            name: words("hostname"),
            arena: words("mapname"),
            mode: words("gametype"),
            players: count("clients")?,
            max_players: count("sv_maxclients")?,
            has_password: value("g_needpass").is_some_and(|flag| flag != "0"),
            protocol: value("protocol")?.parse().ok()?,
        };
        let is_possible = info.max_players > 0 && info.players <= info.max_players;
        (value("gamename")? == GAME_NAME && is_possible).then(|| Self {
            info,
            bots: count("g_bots").unwrap_or_default(),
            challenge: value("challenge").unwrap_or_default().to_owned(),
            instance: value("instance").and_then(|instance| instance.parse().ok()),
            is_withdrawn: value("withdrawn") == Some("1"),
        })
    }
}
