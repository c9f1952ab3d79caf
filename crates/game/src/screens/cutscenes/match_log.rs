//! What the cutscenes need of a match's past: its last few seconds, and the footage of its final and its best kill.
//!
//! In survival the final one is the last player's fall, or the kill that won, and the best is a combo.

use std::collections::VecDeque;

use systemflare_analysis::combos::{Combo, EnemyKillTracker};
use systemflare_analysis::kills::{Feat, Kill, KillKind, KillTracker};
use systemflare_core::math::angle_between;
use systemflare_core::{PlayerId, Tick, Ticks};
use systemflare_sim::{MatchPhase, WaveStage, World};

use super::history::{History, KillFootage, MAX_AFTERMATH, RecordedKill};

/// A victim within this many degrees of the killer's crosshair shows well in a replay.
const IN_VIEW_DEGREES: f64 = 30.0;
/// In AU. Further off, a kill is no better to watch.
const MAX_RATED_DISTANCE: f64 = 40.0;

/// It is the same for every viewer of a match.
#[derive(Default)]
pub(in crate::screens) struct MatchLog {
    pub(super) history: History,
    pub(super) final_kill: Option<KillFootage>,
    pub(super) best_kill: Option<KillFootage>,
    best_rating: f64,
    tracker: KillTracker,
    /// The last tick's deaths.
    deaths: Vec<RecordedKill>,
    /// Kills that scored, with their ratings, until their aftermath has been recorded. Oldest first.
    pending: VecDeque<(RecordedKill, f64)>,
    /// Every player's kills together, and when that last rose.
    total_kills: u32,
    scored_at: Option<Tick>,
    /// When a kill that scored was last seen.
    seen_at: Option<Tick>,
    enemy_kills: EnemyKillTracker,
    /// The latest combo and the best, until their aftermath has been recorded.
    latest_combo: Option<Combo>,
    best_combo: Option<Combo>,
}

impl MatchLog {
    /// Call after every tick.
    pub(in crate::screens) fn observe(&mut self, world: &World) {
        self.history.record(world);
        // A duel that ends with a fall has no final kill: one from an earlier round would mislead.
        if world.referee().duel().is_some() && matches!(world.referee().phase(), MatchPhase::Countdown(_)) {
            self.final_kill = None;
        }
        self.deaths.clear();
        self.deaths.extend(self.tracker.observe(world).iter().map(|&kill| self.history.mark(kill)));
        match world.referee().survival() {
            Some(survival) => self.observe_survival(survival.stage == WaveStage::Survived, world),
            None => self.queue_scoring_kills(world),
        }
        while let Some((kill, rating)) = self.pending.pop_front_if(|(kill, _)| self.history.age(*kill) >= MAX_AFTERMATH)
        {
            let Some(footage) = self.history.footage(kill, world) else { continue };
            if rating > self.best_rating {
                (self.best_rating, self.best_kill) = (rating, Some(footage.clone()));
            }
            self.final_kill = Some(footage);
        }
    }

    /// The death of `player` on the last tick, if they died on it.
    pub(super) fn death_of(&self, player: PlayerId) -> Option<RecordedKill> {
        self.deaths.iter().copied().find(|death| death.kill.victim == player)
    }

    fn observe_survival(&mut self, is_won: bool, world: &World) {
        self.pending.extend(self.deaths.iter().filter(|_| !is_won).map(|&death| (death, 0.0)));
        self.enemy_kills.observe(world);
        for combo in [&mut self.latest_combo, &mut self.best_combo].into_iter().flatten() {
            combo.age.count_up();
        }
        let combos = world.players().iter().filter_map(|player| self.enemy_kills.of(player.id()).last_combo);
        for combo in combos.filter(|combo| combo.age == Ticks::ZERO) {
            self.latest_combo = Some(combo);
            if f64::from(combo.points) > self.best_rating {
                (self.best_rating, self.best_combo) = (combo.points.into(), Some(combo));
            }
        }
        let is_recorded = |combo: &mut Combo| combo.age >= MAX_AFTERMATH;
        if let Some(combo) = self.best_combo.take_if(is_recorded) {
            self.best_kill = self.history.combo_footage(combo, world);
        }
        if let Some(combo) = self.latest_combo.take_if(is_recorded).filter(|_| is_won) {
            self.final_kill = self.history.combo_footage(combo, world);
        }
    }

    /// A kill after the end does not score. But online, the one that ended the match can be shown after the end.
    fn queue_scoring_kills(&mut self, world: &World) {
        let total = world.players().iter().map(|player| world.referee().score(player.id()).kills);
        let total = total.fold(0, u32::saturating_add);
        if total > std::mem::replace(&mut self.total_kills, total) {
            self.scored_at = Some(world.next_tick());
        }
        if matches!(world.referee().phase(), MatchPhase::Playing(_)) || self.seen_at < self.scored_at {
            for &death in &self.deaths {
                if let Some(killer) = death.kill.killer {
                    self.pending.push_back((death, rating(&death.kill, killer, world)));
                    self.seen_at = Some(world.next_tick());
                }
            }
        }
    }
}

/// How good a kill of the last tick is to watch, in points that are worth one AU/s of impact speed. Always positive.
fn rating(kill: &Kill, killer: PlayerId, world: &World) -> f64 {
    let move_points = match kill.kind {
        KillKind::Reroute => 60.0,
        KillKind::Whip | KillKind::BodySlam | KillKind::RingOut => 40.0,
        KillKind::Stomp => 35.0,
        KillKind::Shard | KillKind::Debris => 15.0,
        KillKind::Rail | KillKind::Crash | KillKind::Fall | KillKind::Flare => 1.0,
    };
    let feat_points = kill.feats().map(|feat| match feat {
        Feat::AtOnce(count) => 40.0 * f64::from(count),
        Feat::MultiKill(count) => 10.0 * f64::from(count),
        Feat::Streak(_) | Feat::Revenge | Feat::StreakEnded => 5.0,
    });
    let (killer, tuning) = (world.player(killer), world.level().tuning());
    let (eye, chest) = (killer.body().eye(tuning), world.player(kill.victim).chest(tuning));
    let is_in_view = killer.is_standing()
        && angle_between(killer.aim().look(), chest - eye).to_degrees() < IN_VIEW_DEGREES
        && world.terrain().has_line_of_sight(eye, chest);
    let view_points = if is_in_view { 40.0 + (chest - eye).norm().min(MAX_RATED_DISTANCE) / 2.0 } else { 0.0 };
    move_points + feat_points.sum::<f64>() + view_points + kill.speed.unwrap_or(0.0) + killer.speed() / 2.0
}
