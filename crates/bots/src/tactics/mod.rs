//! What a bot does with its hands: one plan at a time, and the rail between them.

mod attacks;
mod choice;
mod plans;
mod trigger;

use plans::{Plan, Progress};
use systemflare_core::math::{horizontal, with_length};
use systemflare_core::{Chance, Ticks, Vec3};
use systemflare_sim::{Action, Actions};
use trigger::Trigger;

use crate::bot::{Situation, Wishes};
use crate::senses::Enemy;

/// Ticks between one thought about what to do next and the next.
const PONDER: u64 = 12;
/// How far to the side of its enemy, in AU, a bot that works hard for speed means to pass.
const PASSING_DISTANCE: f64 = 20.0;

#[derive(Debug, Clone, Default)]
pub(crate) struct Tactics {
    plan: Option<Plan>,
    age: Ticks,
    rest: Ticks,
    goal: Option<Vec3>,
    /// How far off this plan's aim is at first, in degrees left and up.
    error: [f64; 2],
    trigger: Trigger,
}

impl Tactics {
    pub(crate) fn is_attacking(&self) -> bool {
        self.plan.is_some_and(|plan| plan.is_attack())
    }

    pub(crate) fn decide(
        &mut self,
        wishes: &mut Wishes,
        enemy: Option<Enemy>,
        heading: Vec3,
        now: &Situation,
        chance: &mut Chance,
    ) {
        if now.every(PONDER) || enemy.is_none() {
            self.goal = enemy.map(|enemy| passing_point(&enemy, now));
        }
        wishes.goal = self.goal;
        self.rest.count_down();
        if self.plan.is_none() && now.every(PONDER) {
            let enemy = enemy.filter(|enemy| enemy.in_sight);
            self.plan = choice::choose(enemy, self.rest.is_running(), self.trigger.is_aiming(), heading, now, chance);
            (self.error, self.age) = (aim_error(now, chance), Ticks::ZERO);
        }
        self.trigger.work(wishes, enemy, self.plan, now, chance);
        let Some(plan) = &mut self.plan else { return };
        self.age.count_up();
        let progress = if self.age < plan.patience() {
            plan.advance(wishes, enemy, &mut self.age, self.error, now)
        } else {
            Progress::Abandoned
        };
        match progress {
            Progress::Going => return,
            Progress::Done if plan.is_attack() => self.rest = now.skill.rest,
            Progress::Done => {}
            Progress::Abandoned => {
                let charging = wishes.held.contains(Action::Secondary);
                wishes.held = Actions::NONE.set(Action::Cancel, true).set(Action::Secondary, charging);
            }
        }
        self.plan = None;
    }
}

/// In degrees left and up.
fn aim_error(now: &Situation, chance: &mut Chance) -> [f64; 2] {
    [1.0, 0.5].map(|share| (chance.between(-1.0, 1.0) + chance.between(-1.0, 1.0)) * share * now.skill.aim_error)
}

/// Beside the enemy and not at them, on the side that keeps speed, so that a pass leaves room to shoot.
fn passing_point(enemy: &Enemy, now: &Situation) -> Vec3 {
    let beside =
        with_length(horizontal(enemy.chest - now.eye).cross(&Vec3::y()), PASSING_DISTANCE * now.skill.drive.max(0.6));
    let feet = enemy.lead(now.eye, now.speeds.high) - (now.eye - now.me.position());
    let point = feet + beside * beside.dot(&now.me.velocity()).signum();
    if now.map.is_open(point) { point } else { feet }
}
