//! The rail. It charges while the hook is busy, and is fired whenever the crosshair is free.

use systemflare_core::{Rng, Ticks};
use systemflare_sim::Action;

use super::aim_error;
use super::attacks::AttackAim;
use super::plans::{Plan, PlanStatus};
use crate::Tactic;
use crate::bot::{BotContext, BotIntent};
use crate::objective::Objective;
use crate::perception::PerceivedEnemy;

/// How near, in AU, an enemy is worth charging for, and worth a shot.
const CHARGE_RANGE: f64 = 55.0;
const SHOT_RANGE: f64 = 32.0;

#[derive(Debug, Clone, Default)]
pub(super) struct RailTrigger {
    cooldown: Ticks,
    /// For how long it has been aiming, and how far off it was at first.
    aiming: Option<(Ticks, [f64; 2])>,
}

impl RailTrigger {
    pub(super) fn is_aiming(&self) -> bool {
        self.aiming.is_some()
    }

    pub(super) fn update(
        &mut self,
        wishes: &mut BotIntent,
        enemy: Option<PerceivedEnemy>,
        plan: Option<Plan>,
        now: &BotContext,
        chance: &mut Rng,
    ) {
        self.cooldown.count_down();
        let distance = |enemy: &PerceivedEnemy| (enemy.chest - now.eye).norm();
        let may_shoot = now.tactic.allows(Tactic::Rail) && self.cooldown <= now.tuning.rail.charge;
        let target = enemy.filter(|enemy| may_shoot && distance(enemy) < CHARGE_RANGE);
        let target = target.filter(|_| !matches!(Objective::of(now), Some(Objective::Carry)));
        let (is_charging, aiming) = (now.me.rail().charging().is_some(), self.aiming.take());
        match (target, plan) {
            // A throw needs the hand that the rail takes. Neither has another button down that a cancel would spoil.
            (None, None) | (_, Some(Plan::Throw { .. })) => wishes.hold(Action::Cancel, is_charging),
            // A plan may overrule the aim, and then there is a shot only if the crosshair passes the right way.
            (Some(enemy), _) if distance(&enemy) < SHOT_RANGE && !self.cooldown.is_running() => {
                let (mut age, error) = aiming.unwrap_or_else(|| (Ticks::ZERO, aim_error(now, chance)));
                age.count_up();
                if AttackAim::new(enemy, error, age, now).rail(wishes) == PlanStatus::Done {
                    self.cooldown = now.skill.rest;
                } else {
                    self.aiming = Some((age, error));
                }
            }
            (Some(_), _) => wishes.hold(Action::Secondary, true),
            (None, Some(_)) => wishes.hold(Action::Secondary, is_charging),
        }
    }
}
