//! Rail control. The rail charges in parallel with any plan, and fires whenever the crosshair is on the enemy.

use systemflare_core::{Rng, Ticks};
use systemflare_sim::Action;

use super::attacks::{AttackContext, random_aim_error};
use super::plans::Plan;
use super::status::PlanStatus;
use crate::context::{BotContext, BotIntent};
use crate::objective::Objective;
use crate::perception::PerceivedEnemy;
use crate::profile::Tactic;

/// The ranges, in AU, at which it starts to charge and to aim.
const CHARGE_RANGE: f64 = 55.0;
const SHOT_RANGE: f64 = 32.0;

#[derive(Debug, Clone, Default)]
pub(super) struct RailTrigger {
    cooldown: Ticks,
    /// For how long it has been aiming, and its initial aim error.
    aiming: Option<(Ticks, [f64; 2])>,
}

impl RailTrigger {
    pub(super) fn is_aiming(&self) -> bool {
        self.aiming.is_some()
    }

    pub(super) fn update(
        &mut self,
        intent: &mut BotIntent,
        enemy: Option<PerceivedEnemy>,
        plan: Option<Plan>,
        ctx: &BotContext,
        rng: &mut Rng,
    ) {
        self.cooldown.count_down();
        let distance = |enemy: &PerceivedEnemy| (enemy.chest - ctx.eye).norm();
        let may_shoot = ctx.may(Tactic::Rail) && self.cooldown <= ctx.tuning.rail.charge;
        let target = enemy.filter(|enemy| may_shoot && distance(enemy) < CHARGE_RANGE);
        let target = target.filter(|_| !matches!(Objective::of(ctx), Some(Objective::Carry)));
        let (is_charging, aiming) = (ctx.me.rail().charging().is_some(), self.aiming.take());
        match (target, plan) {
            // Cancel the charge if there is no target, or if it would block a throw. No other button is down then.
            (None, None) | (_, Some(Plan::Throw { .. })) => intent.hold(Action::Cancel, is_charging),
            // A plan may override the aim. Then the rail fires only if the crosshair happens to cross the enemy.
            (Some(enemy), _) if distance(&enemy) < SHOT_RANGE && !self.cooldown.is_running() => {
                let (mut age, error) = aiming.unwrap_or_else(|| (Ticks::ZERO, random_aim_error(ctx, rng)));
                age.count_up();
                if AttackContext::new(enemy, error, age, ctx).rail(intent) == PlanStatus::Done {
                    self.cooldown = ctx.skill.rest;
                } else {
                    self.aiming = Some((age, error));
                }
            }
            (Some(_), _) => intent.hold(Action::Secondary, true),
            (None, Some(_)) => intent.hold(Action::Secondary, is_charging),
        }
    }
}
