//! Steering behaviours: arrive, circle, separate, and keep off floors and walls.

use systemflare_core::math::{UP, direction, horizontal};
use systemflare_core::{Aim, DT, Tuning, Vec3, damp_toward};

use super::{Actors, GOLDEN_ANGLE, STEER_DT};
use crate::{Enemy, EnemyKind, EnemyState, Player, Weapon};

/// Per second: the speed wanted for each AU that is left to go.
const ARRIVE_GAIN: f64 = 3.0;
/// Per second: the same, for each AU of overlap with the terrain or another enemy.
const AVOID_GAIN: f64 = 6.0;
/// Per second: how fast an enemy that is holding still stops.
const BRAKING: f64 = 8.0;
/// In AU, between two enemies' surfaces.
const SPACING: f64 = 0.7;
/// In AU: how far below a player the floor is looked for.
const MAX_DROP: f64 = 40.0;
/// In AU. A player who is no higher than this has only jumped.
const JUMP_HEIGHT: f64 = 3.5;

impl Actors {
    /// Where an enemy of `kind` would hover if it were right at `player`.
    ///
    /// Those that hug the floor wait there for a player who flies past, so that they can be bowled through on landing.
    /// They rise to one who hangs in the air.
    pub(super) fn station(&self, kind: EnemyKind, player: &Player, tuning: &Tuning) -> Vec3 {
        let (own, feet) = (kind.tuning(tuning), player.position());
        let center = player.body.capsule(tuning).center();
        let is_passing = kind.properties().flies_high || player.speed() >= tuning.speeds().chained;
        let floor = self.terrain.raycast(center, -UP, if is_passing { MAX_DROP } else { JUMP_HEIGHT });
        let rise = floor.map_or(feet.y, |floor| floor.point.y) + own.hover - center.y;
        let ceiling = (rise > 0.0).then(|| self.terrain.raycast(center, UP, rise + own.radius)).flatten();
        center + UP * ceiling.map_or(rise, |ceiling| (ceiling.distance - own.radius).max(0.0))
    }

    pub(super) fn steer(&mut self, index: usize, tuning: &Tuning) {
        let enemy = &self.enemies[index];
        let own = enemy.kind.tuning(tuning);
        let velocity = match enemy.state {
            EnemyState::Hunting => {
                let wanted = self.chase_velocity(enemy, tuning) + self.separation(enemy, tuning);
                damp_toward(enemy.velocity, wanted, own.agility, STEER_DT)
            }
            EnemyState::Attacking if enemy.kind.properties().weapon == Weapon::Ram => enemy.velocity,
            EnemyState::Arriving | EnemyState::WindingUp | EnemyState::Attacking | EnemyState::Recovering => {
                damp_toward(enemy.velocity, Vec3::zeros(), BRAKING, STEER_DT)
            }
            EnemyState::Dodging | EnemyState::Hooked | EnemyState::Stunned | EnemyState::Asleep => return,
        };
        // On a trail it squeezes through wherever the player went.
        self.enemies[index].velocity =
            if enemy.waypoint.is_some() { velocity } else { self.clear_of_terrain(enemy, velocity, tuning) };
    }

    /// The speed at which it hunts, `distance` from its target.
    pub(super) fn cruise_speed(&self, enemy: &Enemy, distance: f64, tuning: &Tuning) -> f64 {
        let catch_up = if distance > tuning.survival.catch_up_from { tuning.survival.catch_up } else { 1.0 };
        (tuning.scale(enemy.kind.tuning(tuning).speed) * self.fury * catch_up).min(tuning.terminal)
    }

    fn chase_velocity(&self, enemy: &Enemy, tuning: &Tuning) -> Vec3 {
        let Some(target) = self.target_of(enemy) else { return Vec3::zeros() };
        let speed = self.cruise_speed(enemy, (target.position() - enemy.position).norm(), tuning);
        if let Some(waypoint) = enemy.waypoint {
            return ((waypoint - enemy.position) * 2.0 * ARRIVE_GAIN).cap_magnitude(speed);
        }
        let (own, offset) = (enemy.kind.tuning(tuning), self.station(enemy.kind, target, tuning) - enemy.position);
        let toward = direction(horizontal(offset)).unwrap_or_else(|| enemy.facing());
        let is_ranged = enemy.kind.properties().weapon != Weapon::Ram;
        // Fury brings those that shoot closer, so that none can sit out a wave far away.
        let gap = horizontal(offset).norm() - own.distance / if is_ranged { self.fury.sqrt() } else { 1.0 };
        let inward = (gap * ARRIVE_GAIN).clamp(-speed / 2.0, speed);
        let side = if enemy.id.0.is_multiple_of(2) { 0.5 } else { -0.5 };
        let circling = if is_ranged && gap.abs() < own.distance / 2.0 { speed * side } else { 0.0 };
        // It climbs as it would on a slope, and comes down at once.
        let slope = if enemy.kind.properties().flies_high { 1.0 } else { (1.5 * offset.y / gap.max(1.0)).min(1.0) };
        let climb = (offset.y * ARRIVE_GAIN).clamp(-speed, speed * slope.max(0.0));
        toward * inward + UP.cross(&toward) * circling + UP * climb
    }

    /// The velocity that takes it out of a crowd.
    fn separation(&self, enemy: &Enemy, tuning: &Tuning) -> Vec3 {
        let (own, mut push) = (enemy.kind.tuning(tuning), Vec3::zeros());
        for other in self.enemies.iter().filter(|other| other.id != enemy.id) {
            let (theirs, offset) = (other.kind.tuning(tuning), enemy.position - other.position);
            let room = own.radius + theirs.radius + SPACING;
            if offset.norm_squared() < room * room {
                let away = direction(horizontal(offset))
                    .unwrap_or_else(|| Aim::new(GOLDEN_ANGLE * f64::from(enemy.id.0), 0.0).forward());
                push += away * ((room - offset.norm()) * 2.0 * theirs.mass / (own.mass + theirs.mass));
            }
        }
        (push * AVOID_GAIN).cap_magnitude(tuning.speeds().base)
    }

    /// `velocity`, changed so that it hovers over the floor. Only its core collides, so a wide one feels for walls too.
    fn clear_of_terrain(&self, enemy: &Enemy, mut velocity: Vec3, tuning: &Tuning) -> Vec3 {
        let own = enemy.kind.tuning(tuning);
        let mut keep_off = |dir: Vec3, clearance: f64| {
            if let Some(hit) = self.terrain.raycast(enemy.position, dir, clearance) {
                velocity -= dir * (velocity.dot(&dir) + (clearance - hit.distance) * AVOID_GAIN).max(0.0);
            }
        };
        keep_off(-UP, own.hover.min(2.0 * own.radius) * 0.9);
        if own.radius > 1.5 * tuning.body.radius && enemy.state != EnemyState::Attacking {
            let (ahead, left) = (enemy.facing(), UP.cross(&enemy.facing()));
            for dir in [ahead, -ahead, left, -left] {
                keep_off(dir, own.radius);
            }
        }
        velocity
    }

    /// Turns toward its target, or along its way round.
    pub(super) fn turn_enemy(&mut self, index: usize, tuning: &Tuning) {
        let enemy = &self.enemies[index];
        if matches!(enemy.state, EnemyState::Hunting | EnemyState::WindingUp | EnemyState::Dodging)
            && let Some(goal) = enemy.waypoint.or(self.target_of(enemy).map(Player::position))
        {
            let most = enemy.kind.tuning(tuning).turn * DT;
            let turn = Aim::new(yaw_of(goal - enemy.position) - enemy.yaw, 0.0).yaw().clamp(-most, most);
            self.enemies[index].yaw = Aim::new(enemy.yaw + turn, 0.0).yaw();
        }
    }
}

pub(super) fn yaw_of(vector: Vec3) -> f64 {
    libm::atan2(-vector.x, -vector.z).to_degrees()
}
