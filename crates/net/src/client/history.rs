//! The commands that a client has given lately.

use std::collections::VecDeque;

use systemflare_core::{Tick, Vec3};
use systemflare_sim::Command;

use crate::CommandPacket;

/// How many ticks are remembered. It is more than are ever run again.
const MAX_COMMANDS: usize = 256;

#[derive(Debug, Clone, Copy)]
pub(super) struct SentCommand {
    pub(super) command: Command,
    /// The clock's, at the time.
    pub(super) clock_offset: f64,
    /// Where it was first predicted to put the player, if there was one.
    pub(super) predicted_position: Option<Vec3>,
}

#[derive(Debug, Default)]
pub(super) struct CommandHistory {
    /// The server's tick that the next command is for.
    pub(super) next_tick: Tick,
    /// Up to the tick before that.
    sent: VecDeque<SentCommand>,
}

impl CommandHistory {
    pub(super) fn starting_at(next: Tick) -> Self {
        Self { next_tick: next, sent: VecDeque::new() }
    }

    pub(super) fn push(&mut self, sent: SentCommand) {
        self.next_tick.0 += 1;
        self.sent.push_back(sent);
        self.sent.drain(..self.sent.len().saturating_sub(MAX_COMMANDS));
    }

    /// Fills a tick that went by with no command, as the server has.
    pub(super) fn repeat_last(&mut self, offset: f64) {
        let command = self.sent.back().map(|given| given.command).unwrap_or_default();
        self.push(SentCommand { command, clock_offset: offset, predicted_position: None });
    }

    pub(super) fn get(&self, tick: Tick) -> Option<&SentCommand> {
        let age = usize::try_from(self.next_tick.0.checked_sub(tick.0)?).ok()?;
        self.sent.get(self.sent.len().checked_sub(age)?)
    }

    /// As many of the commands from `wanted` on as a packet holds, ending with the newest.
    pub(super) fn packet(&self, from: Tick, snapshot: Tick) -> CommandPacket {
        let max_count = CommandPacket::MAX_COMMANDS.min(self.sent.len());
        let count = self.next_tick.0.saturating_sub(from.0).min(max_count as u64);
        let commands = self.sent.range(self.sent.len() - count as usize..).map(|given| given.command).collect();
        CommandPacket { acked_snapshot: snapshot, first_tick: Tick(self.next_tick.0 - count), commands }
    }
}
