//! One client's commands, from their arrival to their tick.

use std::collections::VecDeque;

use systemflare_core::{Tick, Ticks};
use systemflare_net::{CommandPacket, Lateness};
use systemflare_sim::{Action, Actions, Command};

/// A command for further ahead than this many ticks is ignored, which bounds the queue.
const FURTHEST_AHEAD: u64 = 120;
/// A press that is later than this many ticks is no longer wanted, and a player who is silent for longer lets go.
const GRACE: u64 = 36;
/// No more of one player's early presses are passed on, so that nobody can crowd the others out of a snapshot.
const MOST_PASSED_ON: usize = 2;

/// Gives exactly one command for each tick, however many or few arrive.
#[derive(Debug, Default)]
pub(super) struct Inbox {
    /// Every command before this tick has come, or never will.
    wanted: Tick,
    /// Those that have come early, in order.
    waiting: VecDeque<(Tick, Command)>,
    /// The newest that is not early, and its tick.
    latest: (Tick, Command),
    /// What was held on the last tick. It follows `latest` by one change a tick.
    held: Actions,
    /// For each action, how many presses and releases `held` is behind.
    owed: [u8; Action::ALL.len()],
    lateness: Option<Lateness>,
    /// How old the client's newest snapshot is when it gives a command.
    lag: Ticks,
}

impl Inbox {
    /// Takes a packet, before the tick `now` runs.
    pub(super) fn receive(&mut self, packet: &CommandPacket, now: Tick) {
        let ticks = (packet.first.0..).map(Tick);
        let news = ticks.zip(&packet.commands).filter(|(tick, _)| *tick >= self.wanted);
        let news: Vec<(Tick, Command)> = news.map(|(tick, command)| (tick, *command)).collect();
        let Some(&(oldest, _)) = news.first() else { return };
        let late = (now.0 as i64 - oldest.0 as i64).clamp(-10_000, 10_000) as i32;
        if self.lateness.is_none_or(|worst| late > worst.ticks) {
            self.lateness = Some(Lateness { command: oldest, ticks: late });
        }
        for (tick, command) in news.into_iter().filter(|(tick, _)| tick.0 <= now.0 + FURTHEST_AHEAD) {
            self.wanted = Tick(tick.0 + 1);
            self.waiting.push_back((tick, command));
            self.lag = Ticks(self.wanted.0.saturating_sub(packet.snapshot.0).min(u32::MAX.into()) as u32);
        }
        self.take_due(Tick(now.0.saturating_sub(1)), now);
    }

    /// The command for the tick `now`. If it has not come, the last one is held.
    ///
    /// A late command is never run. Its presses and releases are, on the next ticks, so that none is lost.
    pub(super) fn command(&mut self, now: Tick) -> Command {
        self.take_due(now, now);
        let (given, latest) = self.latest;
        if given.0 + GRACE < now.0 {
            return Command::idle(latest.aim());
        }
        for (&action, owed) in Action::ALL.iter().zip(&mut self.owed).filter(|(_, owed)| **owed > 0) {
            self.held = self.held.set(action, !self.held.contains(action));
            *owed -= 1;
        }
        latest.holding(self.held)
    }

    fn take_due(&mut self, until: Tick, now: Tick) {
        while let Some((tick, command)) = self.waiting.pop_front_if(|(tick, _)| *tick <= until) {
            let before = std::mem::replace(&mut self.latest, (tick, command)).1.held();
            for (&action, owed) in Action::ALL.iter().zip(&mut self.owed) {
                *owed += u8::from(before.contains(action) != command.held().contains(action));
                // Whole taps are forgotten if they are stale, or come faster than they can be played.
                if tick.0 + GRACE < now.0 || u64::from(*owed) > GRACE {
                    *owed %= 2;
                }
            }
        }
    }

    /// The next presses and releases that have come early, each with how many ticks from `now` run before it.
    pub(super) fn upcoming(&self, now: Tick) -> impl Iterator<Item = (Ticks, Command)> {
        let earlier = std::iter::once(&self.latest).chain(&self.waiting);
        (earlier.zip(&self.waiting).filter(|((_, before), (_, command))| before.held() != command.held()))
            .map(move |(_, &(tick, command))| (Ticks(tick.0.saturating_sub(now.0) as u32), command))
            .take(MOST_PASSED_ON)
    }

    pub(super) fn wanted(&self) -> Tick {
        self.wanted
    }

    pub(super) fn lag(&self) -> Ticks {
        self.lag
    }

    /// The worst since this was last asked.
    pub(super) fn take_lateness(&mut self) -> Option<Lateness> {
        self.lateness.take()
    }
}
