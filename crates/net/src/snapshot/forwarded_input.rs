//! Input forwarding: the server relays button changes from its input buffers before their ticks, so that other clients
//! can predict them.

use systemflare_core::{PlayerId, Ticks};
use systemflare_sim::Command;

use crate::Malformed;
use crate::commands::{read_command, write_command};
use crate::wire::{BitReader, BitWriter};

/// The limit leaves a snapshot room for entities.
const MAX_PER_SNAPSHOT: usize = 16;

/// A buffered command in which a player presses or releases a button.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ForwardedInput {
    pub player: PlayerId,
    /// How many ticks run before this command's.
    pub delay: Ticks,
    /// The whole command, since a press is of little use without its aim.
    pub command: Command,
}

impl ForwardedInput {
    /// The command of `player` with that `delay`, if `list` has one.
    pub fn find(list: &[Self], player: PlayerId, delay: Ticks) -> Option<Command> {
        list.iter().find(|input| (input.player, input.delay) == (player, delay)).map(|input| input.command)
    }

    pub(super) fn write_all(list: impl Iterator<Item = Self>, bits: &mut BitWriter) {
        for Self { player, delay, command } in list.take(MAX_PER_SNAPSHOT) {
            bits.write_bool(true);
            bits.write_int(player.0.into());
            bits.write_int(delay.0.into());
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
            let (player, delay) = (PlayerId(bits.read_int()?), Ticks(bits.read_int()?));
            list.push(Self { player, delay, command: read_command(bits, &mut Vec::new())? });
        }
        Ok(list)
    }
}
