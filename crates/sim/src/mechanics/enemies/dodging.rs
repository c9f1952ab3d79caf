//! The sidestep of a thrower or a flyer, by the point of closest approach of what comes at it.

use systemflare_core::math::{UP, direction};
use systemflare_core::{Tuning, Vec3};

use super::{Actors, TickContext};
use crate::{Attack, Enemy, EnemyState, Player, Prop, PropState, SurvivalEvent};

/// In AU past its surface: whatever would pass nearer than this is dodged.
const MARGIN: f64 = 2.0;

impl Actors {
    /// Starts a sidestep if something is about to hit it. Returns whether it did.
    pub(super) fn try_dodge(&mut self, index: usize, ctx: &mut TickContext) -> bool {
        let (enemy, tuning) = (&self.enemies[index], ctx.tuning);
        if !enemy.can_dodge(tuning) {
            return false;
        }
        let stomped_from = tuning.scale(enemy.kind.tuning(tuning).stomped_from);
        let is_stomping = |player: &&Player| {
            enemy.kind.properties().dodges_bodies && player.is_standing() && player.speed() >= stomped_from
        };
        let bodies = self.players.iter().filter(is_stomping).map(|player| (player.chest(tuning), player.velocity()));
        let props = self.props.iter().filter(|prop| can_be_dodged(prop));
        let mut threats = props.map(|prop| (prop.motion.position, prop.motion.velocity)).chain(bodies);
        let Some(side) = threats.find_map(|(from, velocity)| way_out(enemy, from, velocity, tuning)) else {
            return false;
        };
        let enemy = &mut self.enemies[index];
        enemy.enter(EnemyState::Dodging);
        enemy.velocity = side * tuning.scale(tuning.survival.dodge.speed).min(tuning.terminal);
        let (kind, position) = (enemy.kind, enemy.position.into());
        ctx.events.push(SurvivalEvent::EnemyDodge { enemy: enemy.id, kind, position }.into());
        true
    }
}

/// A whip and a re-route come with no warning, which is their edge.
fn can_be_dodged(prop: &Prop) -> bool {
    matches!(prop.state, PropState::Flying { by: Some(_), .. })
        && !matches!(prop.attack, Attack::Whip | Attack::Reroute)
}

/// The level direction that takes `enemy` off the path of something at `from`, if that is about to hit it.
fn way_out(enemy: &Enemy, from: Vec3, velocity: Vec3, tuning: &Tuning) -> Option<Vec3> {
    let (offset, dir) = (enemy.position - from, direction(velocity)?);
    let ahead = offset.dot(&dir);
    let miss = offset - dir * ahead;
    let is_soon = ahead > 0.0 && ahead <= velocity.norm() * tuning.survival.dodge.notice.seconds();
    let side = direction(UP.cross(&dir)).unwrap_or(Vec3::x());
    (is_soon && miss.norm() < enemy.radius(tuning) + MARGIN).then(|| side * 1.0_f64.copysign(miss.dot(&side)))
}
