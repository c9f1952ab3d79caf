//! What goes over the ordered stream.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use systemflare_core::{BodyClass, PlayerId, Tick};
use systemflare_sim::{Event, Mode, World};

use crate::compressed::CompressedText;
use crate::wire::{Precision, dequantize, quantize};
use crate::{DisconnectReason, Malformed};

/// Rises with every change to the encoding, or to the rules in code. Both ends must have the same.
pub const PROTOCOL: u16 = 2;
/// Every version's first message starts with this, and then its protocol.
const MAGIC: &[u8] = b"SystemFlare";

/// One connection to a server. It is never used again while the server runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ClientId(pub u32);

/// A client's first message.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    /// What the player would like to be called.
    pub name: String,
    /// Empty if they have none.
    pub password: String,
    /// Their build.
    pub body_class: BodyClass,
    /// Whether they only want to watch.
    pub spectate: bool,
}

impl Hello {
    /// To play, with no password.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// As it is sent.
    pub fn encode(&self) -> Vec<u8> {
        [MAGIC, &PROTOCOL.to_le_bytes(), &encode(self)].concat()
    }

    /// As it was sent.
    pub fn decode(bytes: &[u8]) -> Result<Self, DisconnectReason> {
        let versioned = bytes.strip_prefix(MAGIC).ok_or(DisconnectReason::Malformed)?;
        let body = versioned.strip_prefix(&PROTOCOL.to_le_bytes()).ok_or(DisconnectReason::Version)?;
        decode(body).map_err(|Malformed| DisconnectReason::Malformed)
    }
}

/// A client's later messages.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClientMessage {
    /// A line for everybody.
    Chat(String),
    /// Leave the match to watch it, or come back.
    Spectate(bool),
}

/// A server's messages.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ServerMessage {
    /// The client is in.
    Welcome {
        /// The server's name.
        server_name: String,
        /// Which guest the client is.
        client: ClientId,
    },
    /// A match has begun, or is already on.
    MatchInfo(MatchInfo),
    /// Everybody who is connected.
    Roster(Vec<RosterEntry>),
    /// What has happened since the last such message, in order.
    Events(Vec<EncodedEvent>),
    /// A line from a guest.
    Chat(ClientId, String),
    /// A line from the server or its operator.
    Notice(String),
}

/// All that a client needs to build a match's world.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchInfo {
    /// Counts the server's matches, so that a stray snapshot of another can be told.
    pub(crate) number: u32,
    /// The server's tick on which the world's tick 0 ran.
    pub(crate) start_tick: Tick,
    pub(crate) mode: Mode,
    pub(crate) seed: u64,
    pub(crate) arena_name: String,
    pub(crate) arena: CompressedText,
    pub(crate) tuning: CompressedText,
}

impl MatchInfo {
    /// The `number`th match of a server, which began on its tick `start`.
    pub fn new(number: u32, start: Tick, world: &World) -> Self {
        let (arena, tuning) = (world.level().arena(), CompressedText::new(&world.level().tuning().text()));
        let (mode, seed) = (world.referee().mode(), world.seed().0);
        Self {
            number,
            start_tick: start,
            mode,
            seed,
            arena_name: arena.name.clone(),
            arena: CompressedText::new(arena.text()),
            tuning,
        }
    }
}

/// Somebody who is connected.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RosterEntry {
    /// Their connection.
    pub client: ClientId,
    /// No two are the same.
    pub name: String,
    /// Who they play, unless they are watching.
    pub player: Option<PlayerId>,
    /// Their round trip, in milliseconds.
    pub ping_ms: u16,
}

impl RosterEntry {
    /// One who is watching, and whose round trip is not yet known.
    pub fn new(guest: ClientId, name: String) -> Self {
        Self { client: guest, name, player: None, ping_ms: 0 }
    }
}

/// An event, and the server's tick on which it happened.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct EncodedEvent(Tick, Vec<i64>);

impl EncodedEvent {
    /// `None` for one that is of use only on the very tick, and so is left to prediction.
    pub fn new(tick: Tick, event: &Event) -> Option<Self> {
        (!matches!(event, Event::Step { .. })).then(|| Self(tick, quantize(event, Precision::Rounded)))
    }

    pub(crate) fn decode(&self) -> Result<(Tick, Event), Malformed> {
        Ok((self.0, dequantize(&self.1, Precision::Rounded)?))
    }
}

macro_rules! codecs {
    ($($message:ty),*) => {$(
        impl $message {
            /// As it is sent.
            pub fn encode(&self) -> Vec<u8> {
                encode(self)
            }

            /// As it was sent.
            pub fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
                decode(bytes)
            }
        }
    )*};
}

codecs!(ClientMessage, ServerMessage);

fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("every message has a known length")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Malformed> {
    match postcard::take_from_bytes(bytes) {
        Ok((message, [])) => Ok(message),
        _ => Err(Malformed),
    }
}
