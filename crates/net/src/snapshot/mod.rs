//! The server-to-client datagram: a delta-compressed, prioritized snapshot of as many entities as fit.
//!
//! ```text
//! header | early inputs | (1, entity key, baseline age, field deltas)* | 0
//! ```
//!
//! Each entity is delta-encoded against its own baseline: the newest state of it that the client has acknowledged. The
//! baseline's age is in ticks, with 0 for none, and is itself written as a difference from the previous entity's.

mod forwarded_input;
mod reader;
#[cfg(test)]
mod tests;
mod writer;

use std::sync::Arc;

pub use forwarded_input::ForwardedInput;
pub(crate) use reader::Received;
pub use reader::SnapshotReader;
use systemflare_core::{PlayerId, PlayerSet, PropId, Tick};
use systemflare_sim::EnemyId;
pub use writer::{QuantizedWorld, SnapshotWriter};

use crate::Malformed;
use crate::wire::{BitReader, BitWriter};

/// Ticks between snapshots.
pub const SNAPSHOT_INTERVAL: u64 = 4;
/// A client keeps this many states of each entity, so the server never uses an older one as a baseline.
const MAX_BASELINES: usize = 16;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct SnapshotHeader {
    /// The server tick that runs next.
    pub tick: Tick,
    pub match_number: u32,
    /// Counts the rounds that a duel has started. Nothing that was received in one holds in the next.
    pub round: u32,
    /// The receiving client's player, whose state is sent without rounding. `None` for a spectator.
    pub player: Option<PlayerId>,
    /// Acknowledges every command before this tick.
    pub next_command: Tick,
    /// The command with the least margin, of those that arrived since the last snapshot.
    pub input_timing: Option<InputTiming>,
}

/// How late a command arrived. The client adjusts its clock by it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct InputTiming {
    /// The tick that the command was for.
    pub command: Tick,
    /// Negative if it was early.
    pub ticks_late: i32,
}

impl SnapshotHeader {
    fn write(&self, bits: &mut BitWriter) {
        let from_now = |tick: Tick| tick.0.wrapping_sub(self.tick.0) as i64;
        bits.write_int(self.tick.0 as i64);
        bits.write_int(self.match_number.into());
        bits.write_int(self.round.into());
        bits.write_int(self.player.map_or(0, |id| i64::from(id.0) + 1));
        bits.write_int(from_now(self.next_command));
        bits.write_bool(self.input_timing.is_some());
        if let Some(InputTiming { command, ticks_late }) = self.input_timing {
            bits.write_int(from_now(command));
            bits.write_int(ticks_late.into());
        }
    }

    fn read(bits: &mut BitReader) -> Result<Self, Malformed> {
        let tick = bits.read_tick()?;
        let from_now = |bits: &mut BitReader| Ok(Tick(tick.0.saturating_add_signed(bits.read_int()?)));
        let (match_number, round) = (bits.read_int()?, bits.read_int()?);
        let player = bits.read_int::<u16>()?.checked_sub(1).map(PlayerId);
        let next_command = from_now(bits)?;
        let input_timing = if bits.read_bool()? {
            Some(InputTiming { command: from_now(bits)?, ticks_late: bits.read_int()? })
        } else {
            None
        };
        Ok(Self { tick, match_number, round, player, next_command, input_timing })
    }
}

/// Identifies an entity: the unit of replication, which a snapshot has whole or not at all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum EntityKey {
    Global,
    Player(PlayerId),
    Prop(PropId),
    Enemy(EnemyId),
}

impl EntityKey {
    /// Props count up from 1, players down from -1, and enemies down from this.
    const FIRST_ENEMY: i64 = -1 - PlayerSet::CAPACITY as i64;

    fn write(self, bits: &mut BitWriter) {
        bits.write_int(match self {
            Self::Global => 0,
            Self::Player(id) => -1 - i64::from(id.0),
            Self::Prop(id) => 1 + i64::from(id.0),
            Self::Enemy(id) => Self::FIRST_ENEMY - i64::from(id.0),
        });
    }

    fn read(bits: &mut BitReader) -> Result<Self, Malformed> {
        let key = match bits.read_int::<i64>()? {
            0 => Some(Self::Global),
            number @ ..=Self::FIRST_ENEMY => {
                u32::try_from(Self::FIRST_ENEMY - number).ok().map(|id| Self::Enemy(EnemyId(id)))
            }
            number @ ..0 => u16::try_from(-1 - number).ok().map(|id| Self::Player(PlayerId(id))),
            number => u32::try_from(number - 1).ok().map(|id| Self::Prop(PropId(id))),
        };
        key.ok_or(Malformed)
    }
}

/// An entity's quantized state in the snapshot of `tick`. Empty `fields` mean that it was removed.
#[derive(Debug, Clone)]
struct Baseline {
    tick: Tick,
    fields: Arc<[i64]>,
}
