//! A ring buffer of the client's recent commands, kept for resending and for re-simulation.

use std::collections::VecDeque;

use systemflare_core::{Tick, Vec3};
use systemflare_sim::Command;

use crate::CommandPacket;

/// More ticks than are ever re-simulated.
const MAX_COMMANDS: usize = 256;

/// The command that the client used for one tick.
#[derive(Debug, Clone, Copy)]
pub(super) struct SentCommand {
    pub(super) command: Command,
    /// The clock's offset when the command was made.
    pub(super) clock_offset: f64,
    /// Where the local player was first predicted to be after it, for measuring prediction error.
    pub(super) predicted_position: Option<Vec3>,
}

#[derive(Debug, Default)]
pub(super) struct CommandHistory {
    /// The server tick of the next command.
    pub(super) next_tick: Tick,
    /// Consecutive ticks, ending with the one before `next_tick`.
    sent: VecDeque<SentCommand>,
}

impl CommandHistory {
    pub(super) fn starting_at(next_tick: Tick) -> Self {
        Self { next_tick, sent: VecDeque::new() }
    }

    pub(super) fn push(&mut self, sent: SentCommand) {
        self.next_tick.0 += 1;
        self.sent.push_back(sent);
        self.sent.drain(..self.sent.len().saturating_sub(MAX_COMMANDS));
    }

    /// Fills a missed tick with the last command, as the server does.
    pub(super) fn repeat_last(&mut self, clock_offset: f64) {
        let command = self.sent.back().map(|sent| sent.command).unwrap_or_default();
        self.push(SentCommand { command, clock_offset, predicted_position: None });
    }

    /// Positions that were predicted in one match or round say nothing about the prediction error in the next.
    pub(super) fn forget_positions(&mut self) {
        for sent in &mut self.sent {
            sent.predicted_position = None;
        }
    }

    pub(super) fn get(&self, tick: Tick) -> Option<&SentCommand> {
        let age = usize::try_from(self.next_tick.0.checked_sub(tick.0)?).ok()?;
        self.sent.get(self.sent.len().checked_sub(age)?)
    }

    /// A packet of the commands since the tick `from`. If there are too many, it has the newest.
    pub(super) fn packet(&self, from: Tick, acked_snapshot: Tick) -> CommandPacket {
        let max_count = CommandPacket::MAX_COMMANDS.min(self.sent.len());
        let count = self.next_tick.0.saturating_sub(from.0).min(max_count as u64);
        let commands = self.sent.range(self.sent.len() - count as usize..).map(|sent| sent.command).collect();
        CommandPacket { acked_snapshot, first_tick: Tick(self.next_tick.0 - count), commands }
    }
}
