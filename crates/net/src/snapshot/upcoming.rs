//! Presses that the server has in hand before their ticks, and passes on so that other clients need not guess them.

use systemflare_core::{PlayerId, Ticks};
use systemflare_sim::Command;

use crate::Malformed;
use crate::commands::{read_command, write_command};
use crate::wire::{BitReader, BitWriter};

/// A snapshot tells of at most this many, which leaves it room for the world.
const MOST: usize = 16;

/// A command that has yet to run, in which a player presses or releases something.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Upcoming {
    /// Whose it is.
    pub player: PlayerId,
    /// How many ticks run before its own.
    pub after: Ticks,
    /// All of it, since a press means little without its aim.
    pub command: Command,
}

impl Upcoming {
    /// The command in `list` that `player` gives `after` so many ticks.
    pub fn find(list: &[Self], player: PlayerId, after: Ticks) -> Option<Command> {
        list.iter().find(|it| (it.player, it.after) == (player, after)).map(|it| it.command)
    }

    pub(super) fn write_all(list: impl Iterator<Item = Self>, bits: &mut BitWriter) {
        for Self { player, after, command } in list.take(MOST) {
            bits.flag(true);
            bits.number(player.0.into());
            bits.number(after.0.into());
            write_command(bits, &command, &mut Vec::new());
        }
        bits.flag(false);
    }

    pub(super) fn read_all(bits: &mut BitReader) -> Result<Vec<Self>, Malformed> {
        let mut list = Vec::new();
        while bits.flag()? {
            if list.len() == MOST {
                return Err(Malformed);
            }
            let (player, after) = (PlayerId(bits.number()?), Ticks(bits.number()?));
            list.push(Self { player, after, command: read_command(bits, &mut Vec::new())? });
        }
        Ok(list)
    }
}
