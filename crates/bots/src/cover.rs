//! A hurt bot puts something between itself and its enemy, and keeps its speed up to heal.

use systemflare_core::math::{UP, direction, horizontal};
use systemflare_core::{Aim, PropKind, Rng, Ticks, Vec3};

use crate::bot::{BotContext, BotIntent};
use crate::perception::PerceivedEnemy;

/// Ticks between one look for cover and the next.
const SEARCH_INTERVAL: u64 = 30;
/// A bot looks for cover below this share of its health.
const LOW_HEALTH: f64 = 0.5;
/// How far off, in AU, it looks.
const SEARCH_RANGE: f64 = 26.0;
/// How long it makes for one place.
const TIMEOUT: Ticks = Ticks(180);

#[derive(Debug, Clone, Default)]
pub(crate) struct CoverSeeker {
    position: Vec3,
    time_left: Ticks,
}

impl CoverSeeker {
    pub(crate) fn update(
        &mut self,
        wishes: &mut BotIntent,
        enemy: Option<PerceivedEnemy>,
        now: &BotContext,
        chance: &mut Rng,
    ) {
        self.time_left.count_down();
        if now.every(SEARCH_INTERVAL)
            && !self.time_left.is_running()
            && now.me.health() < now.tuning.body.health * LOW_HEALTH
            && let Some(enemy) = enemy.filter(|enemy| enemy.in_sight && !enemy.stunned)
            && chance.chance(now.skill.defence)
            && let Some(place) = behind_terrain(&enemy, now).or_else(|| behind_crate(&enemy, now))
        {
            *self = Self { position: place, time_left: TIMEOUT };
        }
        if self.time_left.is_running() && !wishes.charging {
            wishes.goal = Some(self.position);
        }
    }
}

/// The open floor out of the enemy's sight that needs the least turn.
fn behind_terrain(enemy: &PerceivedEnemy, now: &BotContext) -> Option<Vec3> {
    let onward = Aim::from_direction(horizontal(now.me.velocity()));
    let place = |left: f64| now.me.position() + onward.turned(left, 0.0).forward() * SEARCH_RANGE;
    let is_hidden = |feet: Vec3| !now.world.terrain().has_line_of_sight(enemy.chest, feet + UP * now.tuning.body.eye);
    let turns = [0.0, 30.0, -30.0, 60.0, -60.0, 100.0, -100.0];
    turns.into_iter().map(place).find(|&feet| now.nav_grid.is_open(feet) && is_hidden(feet))
}

/// The far side of a crate that is stacked chest high.
fn behind_crate(enemy: &PerceivedEnemy, now: &BotContext) -> Option<Vec3> {
    let chest = now.me.chest(now.tuning);
    let mut crates = now.world.props().iter().filter(|prop| prop.kind == PropKind::Crate && prop.is_resting());
    let stack = crates.find(|prop| {
        let offset = prop.motion.position - chest;
        offset.y.abs() < now.tuning.props.crate_.width / 2.0 && offset.norm() < SEARCH_RANGE
    })?;
    let beyond = direction(horizontal(stack.motion.position - enemy.chest))? * now.tuning.catch.reach;
    Some(stack.motion.position + beyond - (chest - now.me.position()))
}
