//! Presses that the server has in hand before their ticks, and passes on so that other clients need not guess them.

use systemflare_core::{PlayerId, Ticks};
use systemflare_sim::Command;

use crate::Malformed;
use crate::commands::{read_command, write_command};
use crate::wire::{BitReader, BitWriter};

/// A snapshot tells of at most this many, which leaves it room for the world.
const MAX_PER_SNAPSHOT: usize = 16;

/// A command that has yet to run, in which a player presses or releases something.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct EarlyInput {
    /// Whose it is.
    pub player: PlayerId,
    /// How many ticks run before its own.
    pub delay: Ticks,
    /// All of it, since a press means little without its aim.
    pub command: Command,
}

impl EarlyInput {
    /// The command in `list` that `player` gives `after` so many ticks.
    pub fn find(list: &[Self], player: PlayerId, after: Ticks) -> Option<Command> {
        list.iter().find(|it| (it.player, it.delay) == (player, after)).map(|it| it.command)
    }

    pub(super) fn write_all(list: impl Iterator<Item = Self>, bits: &mut BitWriter) {
        for Self { player, delay: after, command } in list.take(MAX_PER_SNAPSHOT) {
            bits.write_bool(true);
            bits.write_int(player.0.into());
            bits.write_int(after.0.into());
            write_command(bits, &command, &mut Vec::new());
        }
        bits.write_bool(false);
    }

    pub(super) fn read_all(bits: &mut BitReader) -> Result<Vec<Self>, Malformed> {
        let mut list = Vec::new();
        while bits.read_bool()? {
            if list.len() == MAX_PER_SNAPSHOT {
                return Err(Malformed);
            }
            let (player, after) = (PlayerId(bits.read_int()?), Ticks(bits.read_int()?));
            list.push(Self { player, delay: after, command: read_command(bits, &mut Vec::new())? });
        }
        Ok(list)
    }
}
