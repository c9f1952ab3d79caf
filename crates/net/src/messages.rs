//! The reliable, ordered messages, encoded with postcard: handshake, match setup, roster, events, results and chat.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use systemflare_analysis::awards::Award;
use systemflare_core::{BodyClass, Cosmetics, PlayerId, Team, Tick, Ticks};
use systemflare_sim::{Event, Mode, World};

use crate::compressed::CompressedText;
use crate::wire::{Precision, dequantize, quantize};
use crate::{DisconnectReason, LobbyRequest, Malformed, PROTOCOL, Stage, Vote};

/// In every version, a [`Hello`] starts with this and then [`PROTOCOL`], so that a mismatch can be explained.
const MAGIC: &[u8] = b"SystemFlare";

/// Identifies one connection. A server never reuses an id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ClientId(pub u32);

/// A client's first message: its request to join.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    /// The server sanitizes it, and makes it unique.
    pub name: String,
    /// Empty for none.
    pub password: String,
    pub body_class: BodyClass,
    pub spectate: bool,
    /// `None` is either team.
    pub team: Option<Team>,
    /// The player's colour, by index. If it is a [free](Self::FREE_ACCENTS) one that somebody has, they get another.
    pub accent: Option<u8>,
    pub cosmetics: Cosmetics,
    /// For a bot, which keeps nobody waiting in a warm-up.
    pub always_ready: bool,
}

impl Hello {
    /// The accents below this are everybody's, and those from it on are earned.
    pub const FREE_ACCENTS: u8 = 16;

    /// A request to play, with no password.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn encode(&self) -> Vec<u8> {
        [MAGIC, &PROTOCOL.to_le_bytes(), &encode(self)].concat()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, DisconnectReason> {
        let versioned = bytes.strip_prefix(MAGIC).ok_or(DisconnectReason::Malformed)?;
        let body = versioned.strip_prefix(&PROTOCOL.to_le_bytes()).ok_or(DisconnectReason::Version)?;
        decode(body).map_err(|Malformed| DisconnectReason::Malformed)
    }
}

/// What a client sends after its [`Hello`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClientMessage {
    Chat(String),
    /// True to become a spectator, and false to play again.
    Spectate(bool),
    Lobby(LobbyRequest),
}

impl ClientMessage {
    pub fn encode(&self) -> Vec<u8> {
        encode(self)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        decode(bytes)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ServerMessage {
    /// Accepts a [`Hello`].
    Welcome {
        server_name: String,
        client: ClientId,
    },
    /// Sent on joining, and when a warm-up or a match starts.
    MatchInfo(MatchInfo),
    /// Every client, spectators included.
    Roster(Vec<RosterEntry>),
    /// The game events since the last such message, in order.
    Events(Vec<EncodedEvent>),
    Chat(ClientId, String),
    /// A line from the server or its operator.
    Notice(String),
    /// Sent when a match ends, and on joining one that has ended.
    MatchResult(MatchResult),
    /// Replaces the stage in the last [`MatchInfo`].
    Stage(Stage),
    /// A line from the server for this client alone.
    PrivateNotice(String),
}

impl ServerMessage {
    pub fn encode(&self) -> Vec<u8> {
        encode(self)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        decode(bytes)
    }
}

/// Everything that a client needs to build a match's world.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchInfo {
    /// Counts matches and warm-ups. Snapshots carry it, so that a stray one from another match is ignored.
    pub(crate) number: u32,
    /// The server tick on which the world's tick 0 ran.
    pub(crate) start_tick: Tick,
    /// The world's.
    pub(crate) mode: Mode,
    /// The match's, which a warm-up for it may not be in.
    pub(crate) match_mode: Mode,
    pub(crate) seed: u64,
    pub(crate) stage: Stage,
    /// `None` if they are the same as in the last such message.
    pub(crate) levels: Option<LevelFiles>,
}

/// Every level of a match, so that a duel's rounds wait for no download.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LevelFiles {
    pub(crate) arenas: Vec<ArenaFile>,
    pub(crate) tuning: CompressedText,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ArenaFile {
    pub(crate) name: String,
    pub(crate) text: CompressedText,
}

impl MatchInfo {
    /// Compresses the levels, so make one for all of a match's clients.
    pub fn new(number: u32, start_tick: Tick, world: &World, match_mode: Mode) -> Self {
        let arenas = world.levels().iter().map(|level| level.arena());
        let files = arenas.map(|arena| ArenaFile { name: arena.name.clone(), text: CompressedText::new(arena.text()) });
        let tuning = CompressedText::new(&world.level().tuning().text());
        Self {
            number,
            start_tick,
            mode: world.referee().mode(),
            match_mode,
            seed: world.seed().0,
            stage: Stage::Match,
            levels: Some(LevelFiles { arenas: files.collect(), tuning }),
        }
    }

    /// The message for one client, without the levels if they have them already.
    pub fn to_message(&self, stage: Stage, has_levels: bool) -> ServerMessage {
        let levels = if has_levels { None } else { self.levels.clone() };
        ServerMessage::MatchInfo(Self { stage, levels, ..*self })
    }
}

/// What only the server knows of a match that has ended. The scores are in the snapshots.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchResult {
    pub awards: Vec<Award>,
    /// The time from the end of this match to the start of the next.
    pub intermission: Ticks,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RosterEntry {
    pub client: ClientId,
    /// Unique on this server.
    pub name: String,
    /// `None` for a spectator.
    pub player: Option<PlayerId>,
    pub ping_ms: u16,
    /// `None` for a spectator, and in a mode without teams.
    pub team: Option<Team>,
    /// The team that they asked for. It differs from `team` while they wait for room on it, or for a respawn.
    pub chosen_team: Option<Team>,
    /// The frame that they asked for.
    pub body_class: BodyClass,
    pub accent: Option<u8>,
    pub cosmetics: Cosmetics,
    /// Whether they watch only because the mode has no place for them.
    pub is_waiting: bool,
    pub is_ready: bool,
    /// Whether they play on the machine that hosts from its menu.
    pub is_host: bool,
    /// The same for all who came together: the first of them.
    pub party: ClientId,
    pub vote: Vote,
}

/// A quantized game event, and the server tick on which it happened.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct EncodedEvent {
    tick: Tick,
    fields: Vec<i64>,
}

impl EncodedEvent {
    /// `None` for an event that is not replicated.
    pub fn new(tick: Tick, event: &Event) -> Option<Self> {
        is_replicated(event).then(|| Self { tick, fields: quantize(event, Precision::Rounded) })
    }

    pub(crate) fn decode(&self) -> Result<(Tick, Event), Malformed> {
        Ok((self.tick, dequantize(&self.fields, Precision::Rounded)?))
    }
}

/// Whether the server sends `event`. A step up or down only smooths the camera, so it is useless after its own tick,
/// and each client shows the ones that it predicts.
pub(crate) fn is_replicated(event: &Event) -> bool {
    !matches!(event, Event::Step { .. })
}

fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("every message has a known length")
}

/// Fails on trailing bytes.
fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Malformed> {
    match postcard::take_from_bytes(bytes) {
        Ok((message, [])) => Ok(message),
        Ok(_) | Err(_) => Err(Malformed),
    }
}
