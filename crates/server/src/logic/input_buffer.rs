//! The input buffer (jitter buffer): holds one client's commands from their arrival until their tick.

use std::collections::VecDeque;

use systemflare_core::{Tick, Ticks};
use systemflare_net::{CommandPacket, InputTiming};
use systemflare_sim::{Action, ActionSet, Command};

/// A command for further ahead is ignored, which bounds the queue.
const MAX_TICKS_AHEAD: u64 = 120;
/// A later press is dropped, and a player whose commands stop for longer releases every button.
const MAX_TICKS_LATE: u64 = 36;
/// How many of one player's early inputs are forwarded, so that nobody can crowd the others out of a snapshot.
const MAX_EARLY_INPUTS: usize = 2;

/// Yields exactly one command for each tick, however many or few arrive.
#[derive(Debug, Default)]
pub(super) struct InputBuffer {
    /// Every command before this tick has arrived, or never will.
    next_command: Tick,
    /// Commands whose ticks have not come yet, in order.
    queue: VecDeque<(Tick, Command)>,
    /// The newest command that is due, and its tick.
    latest: (Tick, Command),
    /// The buttons held on the last tick. Each catches up with `latest` by one press or release a tick.
    held: ActionSet,
    /// For each action, how many presses and releases `held` has yet to play.
    pending_edges: [u8; Action::ALL.len()],
    worst_timing: Option<InputTiming>,
    /// The age of the client's newest snapshot when it made its newest command. Lag compensation rewinds by this.
    lag: Ticks,
}

impl InputBuffer {
    /// Buffers the new commands of a packet that arrived before the tick `now` runs.
    pub(super) fn receive(&mut self, packet: &CommandPacket, now: Tick) {
        let commands = (packet.first_tick.0..).map(Tick).zip(packet.commands.iter().copied());
        let fresh: Vec<(Tick, Command)> = commands.filter(|(tick, _)| *tick >= self.next_command).collect();
        let Some(&(oldest, _)) = fresh.first() else { return };
        let ticks_late = (now.0 as i64 - oldest.0 as i64).clamp(-10_000, 10_000) as i32;
        if self.worst_timing.is_none_or(|worst| ticks_late > worst.ticks_late) {
            self.worst_timing = Some(InputTiming { command: oldest, ticks_late });
        }
        for (tick, command) in fresh.into_iter().filter(|(tick, _)| tick.0 <= now.0 + MAX_TICKS_AHEAD) {
            self.next_command = Tick(tick.0 + 1);
            self.queue.push_back((tick, command));
            self.lag = Ticks(self.next_command.0.saturating_sub(packet.acked_snapshot.0).min(u32::MAX.into()) as u32);
        }
        self.consume_due(Tick(now.0.saturating_sub(1)), now);
    }

    /// The command for the tick `now`. If it has not arrived, the last one is repeated.
    ///
    /// A late command is never run, but its presses and releases are played on the next ticks, so that none is lost.
    pub(super) fn pop_command(&mut self, now: Tick) -> Command {
        self.consume_due(now, now);
        let (latest_tick, latest) = self.latest;
        if latest_tick.0 + MAX_TICKS_LATE < now.0 {
            return Command::idle(latest.aim());
        }
        for (&action, edges) in Action::ALL.iter().zip(&mut self.pending_edges).filter(|(_, edges)| **edges > 0) {
            self.held = self.held.set(action, !self.held.contains(action));
            *edges -= 1;
        }
        latest.with_held(self.held)
    }

    /// Moves the commands up to the tick `until` into `latest`, and counts their presses and releases.
    fn consume_due(&mut self, until: Tick, now: Tick) {
        while let Some((tick, command)) = self.queue.pop_front_if(|(tick, _)| *tick <= until) {
            let before = std::mem::replace(&mut self.latest, (tick, command)).1.held();
            for (&action, edges) in Action::ALL.iter().zip(&mut self.pending_edges) {
                *edges += u8::from(before.contains(action) != command.held().contains(action));
                // Press-release pairs are dropped if they are stale, or arrive faster than they can be played.
                if tick.0 + MAX_TICKS_LATE < now.0 || u64::from(*edges) > MAX_TICKS_LATE {
                    *edges %= 2;
                }
            }
        }
    }

    /// The next buffered commands that press or release a button, each with its delay from `now`.
    pub(super) fn forwarded_inputs(&self, now: Tick) -> impl Iterator<Item = (Ticks, Command)> {
        let earlier = std::iter::once(&self.latest).chain(&self.queue);
        (earlier.zip(&self.queue).filter(|((_, before), (_, command))| before.held() != command.held()))
            .map(move |(_, &(tick, command))| (Ticks(tick.0.saturating_sub(now.0) as u32), command))
            .take(MAX_EARLY_INPUTS)
    }

    pub(super) fn next_command(&self) -> Tick {
        self.next_command
    }

    pub(super) fn lag(&self) -> Ticks {
        self.lag
    }

    /// The timing of the command with the least margin, since the last call.
    pub(super) fn take_worst_timing(&mut self) -> Option<InputTiming> {
        self.worst_timing.take()
    }
}
