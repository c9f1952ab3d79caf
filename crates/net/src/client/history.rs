//! The commands that a client has given lately.

use std::collections::VecDeque;

use systemflare_core::{Tick, Vec3};
use systemflare_sim::Command;

use crate::CommandPacket;

/// How many ticks are remembered. It is more than are ever run again.
const LENGTH: usize = 256;

#[derive(Debug, Clone, Copy)]
pub(super) struct Given {
    pub(super) command: Command,
    /// The clock's, at the time.
    pub(super) offset: f64,
    /// Where it was first predicted to put the player, if there was one.
    pub(super) outcome: Option<Vec3>,
}

#[derive(Debug, Default)]
pub(super) struct History {
    /// The server's tick that the next command is for.
    pub(super) next: Tick,
    /// Up to the tick before that.
    given: VecDeque<Given>,
}

impl History {
    pub(super) fn starting_at(next: Tick) -> Self {
        Self { next, given: VecDeque::new() }
    }

    pub(super) fn push(&mut self, given: Given) {
        self.next.0 += 1;
        self.given.push_back(given);
        self.given.drain(..self.given.len().saturating_sub(LENGTH));
    }

    /// Fills a tick that went by with no command, as the server has.
    pub(super) fn repeat(&mut self, offset: f64) {
        let command = self.given.back().map(|given| given.command).unwrap_or_default();
        self.push(Given { command, offset, outcome: None });
    }

    pub(super) fn get(&self, tick: Tick) -> Option<&Given> {
        let age = usize::try_from(self.next.0.checked_sub(tick.0)?).ok()?;
        self.given.get(self.given.len().checked_sub(age)?)
    }

    /// As many of the commands from `wanted` on as a packet holds, ending with the newest.
    pub(super) fn packet(&self, wanted: Tick, snapshot: Tick) -> CommandPacket {
        let most = CommandPacket::MOST.min(self.given.len());
        let count = self.next.0.saturating_sub(wanted.0).min(most as u64);
        let commands = self.given.range(self.given.len() - count as usize..).map(|given| given.command).collect();
        CommandPacket { snapshot, first: Tick(self.next.0 - count), commands }
    }
}
