//! A hurt bot puts something between itself and its enemy, and keeps its speed up to heal.

use systemflare_core::math::{UP, direction, horizontal};
use systemflare_core::{Aim, Chance, PropKind, Ticks, Vec3};

use crate::bot::{Situation, Wishes};
use crate::senses::Enemy;

/// Ticks between one look for cover and the next.
const GLANCE: u64 = 30;
/// A bot looks for cover below this share of its health.
const HURT: f64 = 0.5;
/// How far off, in AU, it looks.
const REACH: f64 = 26.0;
/// How long it makes for one place.
const PATIENCE: Ticks = Ticks(180);

#[derive(Debug, Clone, Default)]
pub(crate) struct Cover {
    place: Vec3,
    left: Ticks,
}

impl Cover {
    pub(crate) fn seek(&mut self, wishes: &mut Wishes, enemy: Option<Enemy>, now: &Situation, chance: &mut Chance) {
        self.left.count_down();
        if now.every(GLANCE)
            && !self.left.is_running()
            && now.me.health() < now.tuning.body.health * HURT
            && let Some(enemy) = enemy.filter(|enemy| enemy.in_sight && !enemy.stunned)
            && chance.happens(now.skill.defence)
            && let Some(place) = behind_terrain(&enemy, now).or_else(|| behind_crate(&enemy, now))
        {
            *self = Self { place, left: PATIENCE };
        }
        if self.left.is_running() && !wishes.charging {
            wishes.goal = Some(self.place);
        }
    }
}

/// The open floor out of the enemy's sight that needs the least turn.
fn behind_terrain(enemy: &Enemy, now: &Situation) -> Option<Vec3> {
    let onward = Aim::along(horizontal(now.me.velocity()));
    let place = |left: f64| now.me.position() + onward.turned(left, 0.0).forward() * REACH;
    let is_hidden = |feet: Vec3| !now.world.terrain().sees(enemy.chest, feet + UP * now.tuning.body.eye);
    let turns = [0.0, 30.0, -30.0, 60.0, -60.0, 100.0, -100.0];
    turns.into_iter().map(place).find(|&feet| now.map.is_open(feet) && is_hidden(feet))
}

/// The far side of a crate that is stacked chest high.
fn behind_crate(enemy: &Enemy, now: &Situation) -> Option<Vec3> {
    let chest = now.me.chest(now.tuning);
    let mut crates = now.world.props().iter().filter(|prop| prop.kind == PropKind::Crate && prop.is_resting());
    let stack = crates.find(|prop| {
        let offset = prop.motion.position - chest;
        offset.y.abs() < now.tuning.props.crate_.width / 2.0 && offset.norm() < REACH
    })?;
    let beyond = direction(horizontal(stack.motion.position - enemy.chest))? * now.tuning.catch.reach;
    Some(stack.motion.position + beyond - (chest - now.me.position()))
}
