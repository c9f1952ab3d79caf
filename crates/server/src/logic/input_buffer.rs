//! One client's commands, from their arrival to their tick.

use std::collections::VecDeque;

use systemflare_core::{Tick, Ticks};
use systemflare_net::{CommandPacket, InputTiming};
use systemflare_sim::{Action, ActionSet, Command};

/// A command for further ahead than this many ticks is ignored, which bounds the queue.
const MAX_TICKS_AHEAD: u64 = 120;
/// A press that is later than this many ticks is no longer wanted, and a player who is silent for longer lets go.
const MAX_TICKS_LATE: u64 = 36;
/// No more of one player's early presses are passed on, so that nobody can crowd the others out of a snapshot.
const MAX_EARLY_INPUTS: usize = 2;

/// Gives exactly one command for each tick, however many or few arrive.
#[derive(Debug, Default)]
pub(super) struct InputBuffer {
    /// Every command before this tick has come, or never will.
    next_command: Tick,
    /// Those that have come early, in order.
    queue: VecDeque<(Tick, Command)>,
    /// The newest that is not early, and its tick.
    latest: (Tick, Command),
    /// What was held on the last tick. It follows `latest` by one change a tick.
    held: ActionSet,
    /// For each action, how many presses and releases `held` is behind.
    pending_edges: [u8; Action::ALL.len()],
    worst_timing: Option<InputTiming>,
    /// How old the client's newest snapshot is when it gives a command.
    lag: Ticks,
}

impl InputBuffer {
    /// Takes a packet, before the tick `now` runs.
    pub(super) fn receive(&mut self, packet: &CommandPacket, now: Tick) {
        let ticks = (packet.first_tick.0..).map(Tick);
        let fresh = ticks.zip(&packet.commands).filter(|(tick, _)| *tick >= self.next_command);
        let fresh: Vec<(Tick, Command)> = fresh.map(|(tick, command)| (tick, *command)).collect();
        let Some(&(oldest, _)) = fresh.first() else { return };
        let late = (now.0 as i64 - oldest.0 as i64).clamp(-10_000, 10_000) as i32;
        if self.worst_timing.is_none_or(|worst| late > worst.ticks_late) {
            self.worst_timing = Some(InputTiming { command: oldest, ticks_late: late });
        }
        for (tick, command) in fresh.into_iter().filter(|(tick, _)| tick.0 <= now.0 + MAX_TICKS_AHEAD) {
            self.next_command = Tick(tick.0 + 1);
            self.queue.push_back((tick, command));
            self.lag = Ticks(self.next_command.0.saturating_sub(packet.acked_snapshot.0).min(u32::MAX.into()) as u32);
        }
        self.consume_due(Tick(now.0.saturating_sub(1)), now);
    }

    /// The command for the tick `now`. If it has not come, the last one is held.
    ///
    /// A late command is never run. Its presses and releases are, on the next ticks, so that none is lost.
    pub(super) fn pop_command(&mut self, now: Tick) -> Command {
        self.consume_due(now, now);
        let (latest_tick, latest) = self.latest;
        if latest_tick.0 + MAX_TICKS_LATE < now.0 {
            return Command::idle(latest.aim());
        }
        for (&action, edges) in Action::ALL.iter().zip(&mut self.pending_edges).filter(|(_, owed)| **owed > 0) {
            self.held = self.held.set(action, !self.held.contains(action));
            *edges -= 1;
        }
        latest.with_held(self.held)
    }

    fn consume_due(&mut self, until: Tick, now: Tick) {
        while let Some((tick, command)) = self.queue.pop_front_if(|(tick, _)| *tick <= until) {
            let before = std::mem::replace(&mut self.latest, (tick, command)).1.held();
            for (&action, edges) in Action::ALL.iter().zip(&mut self.pending_edges) {
                *edges += u8::from(before.contains(action) != command.held().contains(action));
                // Whole taps are forgotten if they are stale, or come faster than they can be played.
                if tick.0 + MAX_TICKS_LATE < now.0 || u64::from(*edges) > MAX_TICKS_LATE {
                    *edges %= 2;
                }
            }
        }
    }

    /// The next presses and releases that have come early, each with how many ticks from `now` run before it.
    pub(super) fn early_inputs(&self, now: Tick) -> impl Iterator<Item = (Ticks, Command)> {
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

    /// The worst since this was last asked.
    pub(super) fn take_worst_timing(&mut self) -> Option<InputTiming> {
        self.worst_timing.take()
    }
}
