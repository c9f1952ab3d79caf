//! What a match or a warm-up is to be, and the levels that follow from that.

use std::sync::Arc;

use systemflare_arena::Arena;
use systemflare_core::Mutators;
use systemflare_sim::{Level, LevelSet, Mode};

use super::rules::{Limits, ServerRules};

#[derive(Clone)]
pub(super) struct MatchPlan {
    /// Without the mutators and the host's limits, so that either can be changed.
    pub(super) level: Arc<Level>,
    pub(super) mode: Mode,
    pub(super) mutators: Mutators,
    /// Whether a duel too stays in `level`, since the operator asked for it.
    pub(super) stays_in_level: bool,
}

impl MatchPlan {
    /// What the rules play in `level` when nobody votes.
    pub(super) fn usual(level: Arc<Level>, rules: &ServerRules) -> Self {
        Self { level, mode: rules.mode, mutators: rules.mutators, stays_in_level: false }
    }

    /// `last` is returned if it would do, since clients that have it are not sent it again.
    pub(super) fn levels(&self, rules: &ServerRules, limits: Option<Limits>, last: Option<&LevelSet>) -> LevelSet {
        let mut tuning = self.level.tuning().mutated(self.mutators);
        if let Some(limits) = limits {
            limits.apply_to(&mut tuning);
        }
        let rotates = self.mode.info().has_rounds && !self.stays_in_level && !rules.duel_arenas.is_empty();
        let arenas: Vec<&Arena> =
            if rotates { rules.duel_arenas.iter().take(LevelSet::MAX_LEN).collect() } else { vec![self.level.arena()] };
        let is_wanted = |levels: &LevelSet| {
            *levels.first().tuning() == tuning && levels.iter().map(|level| level.arena()).eq(arenas.iter().copied())
        };
        let built = last.cloned().into_iter().chain([self.level.clone().into()]).find(is_wanted);
        built.unwrap_or_else(|| {
            let levels = arenas.iter().map(|&arena| Arc::new(Level::new(arena.clone(), tuning.clone())));
            LevelSet::new(levels.collect()).expect("there are one to eight, with one tuning")
        })
    }
}
