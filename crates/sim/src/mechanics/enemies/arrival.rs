//! Where enemies arrive: at the end of a clear line from a player, so never in a wall or behind one.

use systemflare_core::math::UP;
use systemflare_core::{Aim, PlayerId, Ticks, Vec3};

use super::motion::core_radius;
use super::steering::yaw_of;
use super::{Actors, GOLDEN_ANGLE, TickContext};
use crate::{Enemy, EnemyKind, EnemyStart, EnemyState, Level, SurvivalEvent};

/// In degrees from the wanted bearing, in the order in which they are tried.
const TURNS: [f64; 12] = [0.0, 25.0, -25.0, 50.0, -50.0, 80.0, -80.0, 110.0, -110.0, 145.0, -145.0, 180.0];
/// In AU above the player: the line passes over low cover.
const LOOKOUT: f64 = 2.0;
/// In AU: a place with no floor this near under it is over a drop.
const MAX_DROP: f64 = 12.0;
/// A place's merit is its share of the wanted distance, plus these if it has a floor, and sight of the player.
const FLOOR_MERIT: f64 = 0.6;
const SIGHT_MERIT: f64 = 0.8;
const GOOD_ENOUGH: f64 = 0.7 + FLOOR_MERIT + SIGHT_MERIT;
/// Between the members of a pack, in radii.
const FORMATION_SPACING: f64 = 2.0;

impl Actors {
    /// Brings in `count` enemies, in a spiral round one point, `bearing` degrees to the left of where `to` looks.
    pub(crate) fn send_pack(&mut self, kind: EnemyKind, count: u32, to: PlayerId, bearing: f64, ctx: &mut TickContext) {
        let (tuning, radius) = (ctx.tuning, kind.tuning(ctx.tuning).radius);
        let center = self.arrival_point(kind, to, (bearing, tuning.survival.arrival_distance), ctx.level);
        for place in (0..count).map(f64::from) {
            let offset = Aim::new(GOLDEN_ANGLE * place, 0.0).forward() * (FORMATION_SPACING * radius * place.sqrt());
            let position = self.sweep_until_blocked(center, offset, core_radius(radius, tuning));
            let yaw = yaw_of(self.player(to).position() - position);
            let enemy = self.add_enemy(EnemyStart { kind, position, yaw, is_asleep: false }, tuning);
            ctx.events.push(SurvivalEvent::EnemyArrive { enemy, kind, position: position.into() }.into());
        }
    }

    /// Moves a lost enemy to a new place near `to`. It keeps its wounds.
    pub(super) fn arrive_again(&mut self, index: usize, to: PlayerId, ctx: &mut TickContext) {
        let Enemy { id, kind, since, .. } = self.enemies[index];
        // Anywhere ahead of them, and nearer as fury rises, so that it never fails the same way for ever.
        let bearing = (GOLDEN_ANGLE * f64::from(id.0.wrapping_add(since.0))) % 180.0 - 90.0;
        let distance = ctx.tuning.survival.arrival_distance / self.fury;
        let position = self.arrival_point(kind, to, (bearing, distance), ctx.level);
        let yaw = yaw_of(self.player(to).position() - position);
        let enemy = &mut self.enemies[index];
        (enemy.position, enemy.velocity, enemy.yaw) = (position, Vec3::zeros(), yaw);
        (enemy.waypoint, enemy.lost) = (None, Ticks::ZERO);
        enemy.enter(EnemyState::Arriving);
        ctx.events.push(SurvivalEvent::EnemyArrive { enemy: id, kind, position: position.into() }.into());
    }

    fn arrival_point(&self, kind: EnemyKind, to: PlayerId, (bearing, wanted): (f64, f64), level: &Level) -> Vec3 {
        let (tuning, player) = (&level.tuning, self.player(to));
        let own = kind.tuning(tuning);
        let (center, radius) = (player.body.capsule(tuning).center(), core_radius(own.radius, tuning));
        let below = (self.station(kind, player, tuning).y - own.hover - player.position().y).min(0.0);
        let origin = self.sweep_until_blocked(center, UP * (below + LOOKOUT), radius);

        let mut best = (f64::MIN, center);
        for turn in TURNS {
            let dir = player.aim().turned(bearing + turn, 0.0).forward();
            let room = (self.sweep_until_blocked(origin, dir * (wanted + own.radius), radius) - origin).norm();
            let distance = (room - own.radius).max(0.0);
            let point = origin + dir * distance;
            let floor = self.terrain.raycast(point, -UP, MAX_DROP);
            let drop = floor.map_or(LOOKOUT + tuning.body.height / 2.0, |floor| floor.distance);
            let point = self.sweep_until_blocked(point, UP * (own.hover - drop), radius);
            let sight = if self.terrain.has_line_of_sight(point, center) { SIGHT_MERIT } else { 0.0 };
            let merit = distance / wanted + floor.map_or(0.0, |_| FLOOR_MERIT) + sight;
            if merit > best.0 && !level.is_out_of_bounds(point) {
                best = (merit, point);
            }
            if best.0 >= GOOD_ENOUGH {
                break;
            }
        }
        best.1
    }
}
