//! The server's datagram: as much of the world as fits, most needed first.
//!
//! Each thing in it is written as its difference from the last version of that thing which the client is known to have.

mod early_input;
mod reader;
mod writer;

use std::sync::Arc;

pub use early_input::EarlyInput;
pub use reader::SnapshotReader;
use systemflare_core::{PlayerId, PropId, Tick};
pub use writer::{QuantizedWorld, SnapshotWriter};

use crate::Malformed;
use crate::wire::{BitReader, BitWriter};

/// A server sends a snapshot once in this many ticks.
pub const SNAPSHOT_INTERVAL: u64 = 4;
/// A client keeps this many versions of each thing, so a server builds on none older.
const MAX_BASELINES: usize = 16;

/// What a snapshot says before the world.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct SnapshotHeader {
    /// The server's tick that runs next.
    pub tick: Tick,
    /// Which of its matches this is.
    pub match_number: u32,
    /// Who the client plays. That player is sent exactly.
    pub player: Option<PlayerId>,
    /// The server has, or no longer wants, every command before this tick.
    pub next_command: Tick,
    /// The command that cut it finest, of those that came since the last snapshot.
    pub input_timing: Option<InputTiming>,
}

/// How a command's arrival went.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct InputTiming {
    /// The tick that it was for.
    pub command: Tick,
    /// By how many ticks it was late; negative if it was early.
    pub ticks_late: i32,
}

impl SnapshotHeader {
    fn write(&self, bits: &mut BitWriter) {
        let from_now = |tick: Tick| tick.0.wrapping_sub(self.tick.0) as i64;
        bits.write_int(self.tick.0 as i64);
        bits.write_int(self.match_number.into());
        bits.write_int(self.player.map_or(0, |id| i64::from(id.0) + 1));
        bits.write_int(from_now(self.next_command));
        bits.write_bool(self.input_timing.is_some());
        if let Some(InputTiming { command, ticks_late: ticks }) = self.input_timing {
            bits.write_int(from_now(command));
            bits.write_int(ticks.into());
        }
    }

    fn read(bits: &mut BitReader) -> Result<Self, Malformed> {
        let tick = bits.read_tick()?;
        let from_now = |bits: &mut BitReader| Ok(Tick(tick.0.saturating_add_signed(bits.read_int()?)));
        let (round, you) = (bits.read_int()?, bits.read_int::<u16>()?.checked_sub(1).map(PlayerId));
        let wanted = from_now(bits)?;
        let lateness = if bits.read_bool()? {
            Some(InputTiming { command: from_now(bits)?, ticks_late: bits.read_int()? })
        } else {
            None
        };
        Ok(Self { tick, match_number: round, player: you, next_command: wanted, input_timing: lateness })
    }
}

/// One thing that is sent whole or not at all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum EntityKey {
    Global,
    Player(PlayerId),
    Prop(PropId),
}

impl EntityKey {
    fn write(self, bits: &mut BitWriter) {
        bits.write_int(match self {
            Self::Global => 0,
            Self::Player(id) => -1 - i64::from(id.0),
            Self::Prop(id) => 1 + i64::from(id.0),
        });
    }

    fn read(bits: &mut BitReader) -> Result<Self, Malformed> {
        let key = match bits.read_int::<i64>()? {
            0 => Some(Self::Global),
            number @ ..0 => u16::try_from(-1 - number).ok().map(|id| Self::Player(PlayerId(id))),
            number => u32::try_from(number - 1).ok().map(|id| Self::Prop(PropId(id))),
        };
        key.ok_or(Malformed)
    }
}

/// One thing as one snapshot had it. No words at all say that it is gone.
#[derive(Debug, Clone)]
struct Baseline {
    tick: Tick,
    fields: Arc<[i64]>,
}
