//! What a bot does with its hands: one plan at a time, and the rail between them.

mod attacks;
mod plans;
mod rail;
mod selection;

use plans::{Plan, PlanStatus};
use rail::RailTrigger;
use systemflare_core::math::{horizontal, with_length};
use systemflare_core::{Rng, Ticks, Vec3};
use systemflare_sim::{Action, ActionSet};

use crate::bot::{BotContext, BotIntent};
use crate::perception::PerceivedEnemy;

/// Ticks between one thought about what to do next and the next.
const DECISION_INTERVAL: u64 = 12;
/// How far to the side of its enemy, in AU, a bot that works hard for speed means to pass.
const PASSING_DISTANCE: f64 = 20.0;

#[derive(Debug, Clone, Default)]
pub(crate) struct Tactics {
    plan: Option<Plan>,
    age: Ticks,
    cooldown: Ticks,
    goal: Option<Vec3>,
    /// How far off this plan's aim is at first, in degrees left and up.
    aim_error: [f64; 2],
    rail: RailTrigger,
}

impl Tactics {
    pub(crate) fn is_attacking(&self) -> bool {
        self.plan.is_some_and(|plan| plan.is_attack())
    }

    pub(crate) fn update(
        &mut self,
        wishes: &mut BotIntent,
        enemy: Option<PerceivedEnemy>,
        heading: Vec3,
        now: &BotContext,
        chance: &mut Rng,
    ) {
        if now.every(DECISION_INTERVAL) || enemy.is_none() {
            self.goal = enemy.map(|enemy| passing_point(&enemy, now));
        }
        wishes.goal = self.goal;
        self.cooldown.count_down();
        if self.plan.is_none() && now.every(DECISION_INTERVAL) {
            let enemy = enemy.filter(|enemy| enemy.in_sight);
            self.plan =
                selection::choose_plan(enemy, self.cooldown.is_running(), self.rail.is_aiming(), heading, now, chance);
            (self.aim_error, self.age) = (aim_error(now, chance), Ticks::ZERO);
        }
        self.rail.update(wishes, enemy, self.plan, now, chance);
        let Some(plan) = &mut self.plan else { return };
        self.age.count_up();
        let progress = if self.age < plan.timeout() {
            plan.update(wishes, enemy, &mut self.age, self.aim_error, now)
        } else {
            PlanStatus::Aborted
        };
        match progress {
            PlanStatus::Running => return,
            PlanStatus::Done if plan.is_attack() => self.cooldown = now.skill.rest,
            PlanStatus::Done => {}
            PlanStatus::Aborted => {
                let charging = wishes.held.contains(Action::Secondary);
                wishes.held = ActionSet::NONE.set(Action::Cancel, true).set(Action::Secondary, charging);
            }
        }
        self.plan = None;
    }
}

/// In degrees left and up.
fn aim_error(now: &BotContext, chance: &mut Rng) -> [f64; 2] {
    [1.0, 0.5].map(|share| (chance.range(-1.0, 1.0) + chance.range(-1.0, 1.0)) * share * now.skill.aim_error)
}

/// Beside the enemy and not at them, on the side that keeps speed, so that a pass leaves room to shoot.
fn passing_point(enemy: &PerceivedEnemy, now: &BotContext) -> Vec3 {
    let beside =
        with_length(horizontal(enemy.chest - now.eye).cross(&Vec3::y()), PASSING_DISTANCE * now.skill.drive.max(0.6));
    let feet = enemy.intercept(now.eye, now.speeds.high) - (now.eye - now.me.position());
    let point = feet + beside * beside.dot(&now.me.velocity()).signum();
    if now.nav_grid.is_open(point) { point } else { feet }
}
