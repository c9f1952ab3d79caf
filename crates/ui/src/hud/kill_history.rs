//! The kills that the HUD still shows, and their index in a replay.

use std::collections::VecDeque;

use systemflare_analysis::kills::{Kill, KillTracker};
use systemflare_core::{DT, PlayerId, Ticks};
use systemflare_sim::World;

/// How long a kill is kept.
pub(super) const KILL_SECONDS: f64 = 6.0;

/// A kill at a known position in a replay.
#[derive(Debug, Clone, Copy)]
pub struct TimelineKill {
    pub at: Ticks,
    pub kill: Kill,
}

impl TimelineKill {
    pub fn victim(&self) -> PlayerId {
        self.kill.victim
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct RecentKill {
    pub(super) kill: Kill,
    /// In seconds.
    pub(super) age: f64,
}

/// It is the same from every player's point of view.
#[derive(Debug, Clone, Default)]
pub(super) struct KillHistory {
    tracker: KillTracker,
    /// Newest first.
    recent: VecDeque<RecentKill>,
}

impl KillHistory {
    /// As it was at `now`, from all of a replay's kills, oldest first.
    pub(super) fn at(kills: &[TimelineKill], now: Ticks) -> Self {
        let past = &kills[..kills.partition_point(|kill| kill.at <= now)];
        let aged = |&TimelineKill { at, kill }| RecentKill { kill, age: Ticks(now.0.saturating_sub(at.0)).seconds() };
        Self {
            tracker: KillTracker::from_history(past.iter().map(|past| &past.kill)),
            recent: past.iter().rev().map(aged).take_while(|recent| recent.age < KILL_SECONDS).collect(),
        }
    }

    pub(super) fn observe(&mut self, world: &World) {
        self.recent.retain_mut(|recent| {
            recent.age += DT;
            recent.age < KILL_SECONDS
        });
        for &kill in self.tracker.observe(world) {
            self.recent.push_front(RecentKill { kill, age: 0.0 });
        }
    }

    /// Newest first.
    pub(super) fn recent(&self) -> impl Iterator<Item = &RecentKill> {
        self.recent.iter()
    }

    pub(super) fn last_death(&self, player: PlayerId) -> Option<&RecentKill> {
        self.recent().find(|recent| recent.kill.victim == player)
    }

    /// The kills that `player` has made in this life.
    pub(super) fn streak(&self, player: PlayerId) -> u32 {
        self.tracker.streak(player)
    }
}
