//! Offence, as a state machine: one plan runs at a time, and the rail fires in between.

mod attacks;
mod plans;
mod rail;
mod selection;
mod status;

pub(crate) use attacks::{AttackContext, SLAM_PITCH, random_aim_error};
pub(crate) use plans::Plan;
use rail::RailTrigger;
pub(crate) use selection::{best_debris, is_armed};
pub(crate) use status::{PlanStatus, hold};
use systemflare_core::math::{horizontal, with_length};
use systemflare_core::{Rng, Ticks, Vec3};
use systemflare_sim::{Action, ActionSet};

use crate::context::{BotContext, BotIntent};
use crate::perception::PerceivedEnemy;
use crate::steering::Steering;

/// Ticks between decisions.
pub(crate) const DECISION_INTERVAL: u64 = 12;
/// How far to the side of its enemy, in AU, a bot with full `drive` passes.
const PASSING_DISTANCE: f64 = 20.0;

#[derive(Debug, Clone, Default)]
pub(crate) struct AttackPlanner {
    plan: Option<Plan>,
    plan_age: Ticks,
    /// The rest after an attack.
    cooldown: Ticks,
    goal: Option<Vec3>,
    /// The plan's initial aim error, in degrees of yaw and pitch.
    aim_error: [f64; 2],
    rail: RailTrigger,
}

impl AttackPlanner {
    pub(crate) fn is_attacking(&self) -> bool {
        self.plan.is_some_and(|plan| plan.is_attack())
    }

    pub(crate) fn update(
        &mut self,
        intent: &mut BotIntent,
        enemy: Option<PerceivedEnemy>,
        steering: &Steering,
        ctx: &BotContext,
        rng: &mut Rng,
    ) {
        if ctx.is_due(DECISION_INTERVAL) || enemy.is_none() {
            self.goal = enemy.map(|enemy| passing_point(&enemy, ctx));
        }
        intent.goal = self.goal;
        self.cooldown.count_down();
        if self.plan.is_none() && ctx.is_due(DECISION_INTERVAL) {
            let enemy = enemy.filter(|enemy| enemy.in_sight);
            let (resting, shooting) = (self.cooldown.is_running(), self.rail.is_aiming());
            let heading = steering.has_room().then(|| steering.heading());
            self.plan = selection::choose_plan(enemy, resting, shooting, heading, ctx, rng)
                .filter(|plan| !plan.would_spoil(steering));
            (self.aim_error, self.plan_age) = (random_aim_error(ctx, rng), Ticks::ZERO);
        }
        self.rail.update(intent, enemy, self.plan, ctx, rng);
        let Some(plan) = &mut self.plan else { return };
        self.plan_age.count_up();
        let status = if self.plan_age < plan.timeout() && !(steering.is_swinging() && plan.would_spoil(steering)) {
            plan.update(intent, enemy, &mut self.plan_age, self.aim_error, ctx)
        } else {
            PlanStatus::Aborted
        };
        match status {
            PlanStatus::Running => return,
            PlanStatus::Done if plan.is_attack() => self.cooldown = ctx.skill.rest,
            PlanStatus::Done => {}
            PlanStatus::Aborted => {
                let is_charging_rail = intent.held.contains(Action::Secondary);
                intent.held = ActionSet::NONE.set(Action::Cancel, true).set(Action::Secondary, is_charging_rail);
            }
        }
        self.plan = None;
    }
}

/// A point beside the enemy, on the side that keeps speed, so that a pass leaves room to shoot.
fn passing_point(enemy: &PerceivedEnemy, ctx: &BotContext) -> Vec3 {
    let beside =
        with_length(horizontal(enemy.chest - ctx.eye).cross(&Vec3::y()), PASSING_DISTANCE * ctx.skill.drive.max(0.6));
    let feet = enemy.intercept(ctx.eye, ctx.speeds.high) - (ctx.eye - ctx.me.position());
    let point = feet + beside * beside.dot(&ctx.me.velocity()).signum();
    // Indoors, both may be beyond a wall from the enemy.
    let is_in_view =
        |point: Vec3| ctx.world.terrain().has_line_of_sight(enemy.seen_at, point + ctx.eye - ctx.me.position());
    if ctx.nav_grid.is_open(point) && is_in_view(point) {
        point
    } else if is_in_view(feet) {
        feet
    } else {
        enemy.seen_at
    }
}
