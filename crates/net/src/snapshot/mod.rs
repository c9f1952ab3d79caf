//! The server's datagram: as much of the world as fits, most needed first.
//!
//! Each thing in it is written as its difference from the last version of that thing which the client is known to have.

mod reader;
mod upcoming;
mod writer;

use std::sync::Arc;

pub use reader::SnapshotReader;
use systemflare_core::{PlayerId, PropId, Tick};
pub use upcoming::Upcoming;
pub use writer::{SnapshotWriter, State};

use crate::Malformed;
use crate::wire::{BitReader, BitWriter};

/// A server sends a snapshot once in this many ticks.
pub const SNAPSHOT_TICKS: u64 = 4;
/// A client keeps this many versions of each thing, so a server builds on none older.
const MOST_VERSIONS: usize = 16;

/// What a snapshot says before the world.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Header {
    /// The server's tick that runs next.
    pub tick: Tick,
    /// Which of its matches this is.
    pub round: u32,
    /// Who the client plays. That player is sent exactly.
    pub you: Option<PlayerId>,
    /// The server has, or no longer wants, every command before this tick.
    pub wanted: Tick,
    /// The command that cut it finest, of those that came since the last snapshot.
    pub lateness: Option<Lateness>,
}

/// How a command's arrival went.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lateness {
    /// The tick that it was for.
    pub command: Tick,
    /// By how many ticks it was late; negative if it was early.
    pub ticks: i32,
}

impl Header {
    fn write(&self, bits: &mut BitWriter) {
        let from_now = |tick: Tick| tick.0.wrapping_sub(self.tick.0) as i64;
        bits.number(self.tick.0 as i64);
        bits.number(self.round.into());
        bits.number(self.you.map_or(0, |id| i64::from(id.0) + 1));
        bits.number(from_now(self.wanted));
        bits.flag(self.lateness.is_some());
        if let Some(Lateness { command, ticks }) = self.lateness {
            bits.number(from_now(command));
            bits.number(ticks.into());
        }
    }

    fn read(bits: &mut BitReader) -> Result<Self, Malformed> {
        let tick = bits.tick()?;
        let from_now = |bits: &mut BitReader| Ok(Tick(tick.0.saturating_add_signed(bits.number()?)));
        let (round, you) = (bits.number()?, bits.number::<u16>()?.checked_sub(1).map(PlayerId));
        let wanted = from_now(bits)?;
        let lateness =
            if bits.flag()? { Some(Lateness { command: from_now(bits)?, ticks: bits.number()? }) } else { None };
        Ok(Self { tick, round, you, wanted, lateness })
    }
}

/// One thing that is sent whole or not at all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Conditions,
    Player(PlayerId),
    Prop(PropId),
}

impl Key {
    fn write(self, bits: &mut BitWriter) {
        bits.number(match self {
            Self::Conditions => 0,
            Self::Player(id) => -1 - i64::from(id.0),
            Self::Prop(id) => 1 + i64::from(id.0),
        });
    }

    fn read(bits: &mut BitReader) -> Result<Self, Malformed> {
        let key = match bits.number::<i64>()? {
            0 => Some(Self::Conditions),
            number @ ..0 => u16::try_from(-1 - number).ok().map(|id| Self::Player(PlayerId(id))),
            number => u32::try_from(number - 1).ok().map(|id| Self::Prop(PropId(id))),
        };
        key.ok_or(Malformed)
    }
}

/// One thing as one snapshot had it. No words at all say that it is gone.
#[derive(Debug, Clone)]
struct Version {
    tick: Tick,
    words: Arc<[i64]>,
}
