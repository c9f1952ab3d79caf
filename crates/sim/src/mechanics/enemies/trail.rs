//! Breadcrumb pathfinding: an enemy that cannot see its target follows the trail that they left.
//!
//! A trail goes wherever a player went, so it needs no map of the arena. An enemy that it does not help arrives again.

use std::collections::VecDeque;

use serde::Serialize;
use systemflare_core::math::{UP, horizontal, with_length};
use systemflare_core::{DT, Ticks, Tuning, Vec3};

use super::motion::core_radius;
use super::{Actors, ROUTE_PERIOD, TickContext};
use crate::{Enemy, EnemyState};

/// In AU.
const CRUMB_SPACING: f64 = 5.0;
const MAX_CRUMBS: usize = 64;
/// In AU: an enemy looks for no crumb that is further away.
const CRUMB_RANGE: f64 = 30.0;
/// In AU. From nearer than this, an enemy checks that it fits through, and not only that it can see.
const FEEL_RANGE: f64 = 8.0;
/// In AU: how far ahead, and how far up, an enemy with no crumb in sight makes for.
const CLIMB_STEP: f64 = 5.0;
/// Slower than this share of its speed, an enemy is blocked.
const BLOCKED_BELOW: f64 = 0.2;

/// Where one player has been, oldest first. Each crumb is in sight of the next.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(crate) struct Trail(VecDeque<Vec3>);

impl Actors {
    pub(super) fn update_trails(&mut self, tuning: &Tuning) {
        self.trails.resize_with(if self.enemies.is_empty() { 0 } else { self.players.len() }, Trail::default);
        let max_step = 2.0 * tuning.terminal * DT + tuning.body.height;
        for (Trail(crumbs), player) in self.trails.iter_mut().zip(&self.players).filter(|(_, it)| it.is_alive()) {
            let here = player.body.capsule(tuning).center();
            let is_covered = |last: &Vec3| {
                (here - last).norm_squared() < CRUMB_SPACING * CRUMB_SPACING
                    && self.terrain.has_line_of_sight(*last, here)
            };
            if !crumbs.back().is_some_and(is_covered) {
                // After a portal or a fall, the old trail leads somewhere that they no longer are.
                if crumbs.back().is_some_and(|last| (here - last).norm() > CRUMB_SPACING + max_step) {
                    crumbs.clear();
                }
                // The last crumb could still be seen from where they were a tick ago.
                crumbs.push_back(here - player.displacement);
                crumbs.drain(..crumbs.len().saturating_sub(MAX_CRUMBS));
            }
        }
    }

    /// Sets a hunting enemy's waypoint, and has it arrive again if it has got nowhere for too long.
    pub(super) fn find_route(&mut self, index: usize, ctx: &mut TickContext) {
        let (enemy, tuning, rules) = (&self.enemies[index], ctx.tuning, &ctx.tuning.survival);
        let Some(target) = self.target_of(enemy).filter(|_| enemy.state == EnemyState::Hunting) else { return };
        let (target_id, goal) = (target.id, target.body.capsule(tuning).center());
        let distance = (goal - enemy.position).norm();
        let is_in_sight = self.has_way_to(enemy, goal, tuning);
        let crumb = if is_in_sight { None } else { self.newest_crumb_in_sight(enemy, &self.trails[target_id.index()]) };
        let over_the_top =
            || enemy.position + with_length(horizontal(goal - enemy.position), CLIMB_STEP) + UP * CLIMB_STEP;
        let waypoint = (!is_in_sight).then(|| crumb.unwrap_or_else(over_the_top));

        let is_blocked = distance > enemy.kind.tuning(tuning).range
            && enemy.velocity.norm() < BLOCKED_BELOW * self.cruise_speed(enemy, 0.0, tuning);
        let lost = if is_blocked || distance > rules.lost_distance || (!is_in_sight && crumb.is_none()) {
            enemy.lost.0.saturating_add(ROUTE_PERIOD)
        } else if crumb.is_some() {
            enemy.lost.0.saturating_add(ROUTE_PERIOD / 2)
        } else {
            // It is forgotten slowly, so that glimpses of the target do not excuse going nowhere.
            enemy.lost.0.saturating_sub(ROUTE_PERIOD / 2)
        };
        (self.enemies[index].waypoint, self.enemies[index].lost) = (waypoint, Ticks(lost));
        if Ticks(lost) >= rules.lost_time {
            self.arrive_again(index, target_id, ctx);
        }
    }

    fn has_way_to(&self, enemy: &Enemy, goal: Vec3, tuning: &Tuning) -> bool {
        let (offset, radius) = (goal - enemy.position, 0.9 * core_radius(enemy.radius(tuning), tuning));
        self.terrain.has_line_of_sight(enemy.position, goal)
            && (offset.norm() > FEEL_RANGE || self.terrain.sweep_sphere(enemy.position, radius, offset).is_none())
    }

    fn newest_crumb_in_sight(&self, enemy: &Enemy, Trail(crumbs): &Trail) -> Option<Vec3> {
        let near = crumbs.iter().rev().filter(|&crumb| (crumb - enemy.position).norm() <= CRUMB_RANGE);
        near.copied().find(|&crumb| self.terrain.has_line_of_sight(enemy.position, crumb))
    }
}
