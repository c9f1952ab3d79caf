//! What goes over the ordered stream.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use systemflare_core::{Frame, PlayerId, Tick};
use systemflare_sim::{Event, Mode, World};

use crate::compressed::CompressedText;
use crate::wire::{Precision, flatten, unflatten};
use crate::{Malformed, Refusal};

/// Rises with every change to the encoding, or to the rules in code. Both ends must have the same.
pub const PROTOCOL: u16 = 2;
/// Every version's first message starts with this, and then its protocol.
const GREETING: &[u8] = b"SystemFlare";

/// One connection to a server. It is never used again while the server runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GuestId(pub u32);

/// A client's first message.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    /// What the player would like to be called.
    pub name: String,
    /// Empty if they have none.
    pub password: String,
    /// Their build.
    pub frame: Frame,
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
        [GREETING, &PROTOCOL.to_le_bytes(), &encode(self)].concat()
    }

    /// As it was sent.
    pub fn decode(bytes: &[u8]) -> Result<Self, Refusal> {
        let versioned = bytes.strip_prefix(GREETING).ok_or(Refusal::Malformed)?;
        let body = versioned.strip_prefix(&PROTOCOL.to_le_bytes()).ok_or(Refusal::Version)?;
        decode(body).map_err(|Malformed| Refusal::Malformed)
    }
}

/// A client's later messages.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToServer {
    /// A line for everybody.
    Chat(String),
    /// Leave the match to watch it, or come back.
    Spectate(bool),
}

/// A server's messages.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ToClient {
    /// The client is in.
    Welcome {
        /// The server's name.
        server: String,
        /// Which guest the client is.
        you: GuestId,
    },
    /// A match has begun, or is already on.
    Round(Round),
    /// Everybody who is connected.
    Roster(Vec<Member>),
    /// What has happened since the last such message, in order.
    Events(Vec<SentEvent>),
    /// A line from a guest.
    Chat(GuestId, String),
    /// A line from the server or its operator.
    Notice(String),
}

/// All that a client needs to build a match's world.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// Counts the server's matches, so that a stray snapshot of another can be told.
    pub(crate) number: u32,
    /// The server's tick on which the world's tick 0 ran.
    pub(crate) start: Tick,
    pub(crate) mode: Mode,
    pub(crate) seed: u64,
    pub(crate) arena_name: String,
    pub(crate) arena: CompressedText,
    pub(crate) tuning: CompressedText,
}

impl Round {
    /// The `number`th match of a server, which began on its tick `start`.
    pub fn new(number: u32, start: Tick, world: &World) -> Self {
        let (arena, tuning) = (world.level().arena(), CompressedText::new(&world.level().tuning().text()));
        let (mode, seed) = (world.referee().mode(), world.seed().0);
        Self {
            number,
            start,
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
pub struct Member {
    /// Their connection.
    pub guest: GuestId,
    /// No two are the same.
    pub name: String,
    /// Who they play, unless they are watching.
    pub player: Option<PlayerId>,
    /// Their round trip, in milliseconds.
    pub ping: u16,
}

impl Member {
    /// One who is watching, and whose round trip is not yet known.
    pub fn new(guest: GuestId, name: String) -> Self {
        Self { guest, name, player: None, ping: 0 }
    }
}

/// An event, and the server's tick on which it happened.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SentEvent(Tick, Vec<i64>);

impl SentEvent {
    /// `None` for one that is of use only on the very tick, and so is left to prediction.
    pub fn new(tick: Tick, event: &Event) -> Option<Self> {
        (!matches!(event, Event::Step { .. })).then(|| Self(tick, flatten(event, Precision::Rounded)))
    }

    pub(crate) fn open(&self) -> Result<(Tick, Event), Malformed> {
        Ok((self.0, unflatten(&self.1, Precision::Rounded)?))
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

codecs!(ToServer, ToClient);

fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("every message has a known length")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Malformed> {
    match postcard::take_from_bytes(bytes) {
        Ok((message, [])) => Ok(message),
        _ => Err(Malformed),
    }
}
