//! The rail. It charges while the hook is busy, and is fired whenever the crosshair is free.

use systemflare_core::{Chance, Ticks};
use systemflare_sim::Action;

use super::aim_error;
use super::attacks::Shot;
use super::plans::{Plan, Progress};
use crate::Tactic;
use crate::bot::{Situation, Wishes};
use crate::objective::Errand;
use crate::senses::Enemy;

/// How near, in AU, an enemy is worth charging for, and worth a shot.
const CHARGE_RANGE: f64 = 55.0;
const SHOT_RANGE: f64 = 32.0;

#[derive(Debug, Clone, Default)]
pub(super) struct Trigger {
    rest: Ticks,
    /// For how long it has been aiming, and how far off it was at first.
    aiming: Option<(Ticks, [f64; 2])>,
}

impl Trigger {
    pub(super) fn is_aiming(&self) -> bool {
        self.aiming.is_some()
    }

    pub(super) fn work(
        &mut self,
        wishes: &mut Wishes,
        enemy: Option<Enemy>,
        plan: Option<Plan>,
        now: &Situation,
        chance: &mut Chance,
    ) {
        self.rest.count_down();
        let distance = |enemy: &Enemy| (enemy.chest - now.eye).norm();
        let may_shoot = now.tactic.allows(Tactic::Rail) && self.rest <= now.tuning.rail.charge;
        let target = enemy.filter(|enemy| may_shoot && distance(enemy) < CHARGE_RANGE);
        let target = target.filter(|_| !matches!(Errand::of(now), Some(Errand::Carry)));
        let (is_charging, aiming) = (now.me.rail().charging().is_some(), self.aiming.take());
        match (target, plan) {
            // A throw needs the hand that the rail takes. Neither has another button down that a cancel would spoil.
            (None, None) | (_, Some(Plan::Throw { .. })) => wishes.hold(Action::Cancel, is_charging),
            // A plan may overrule the aim, and then there is a shot only if the crosshair passes the right way.
            (Some(enemy), _) if distance(&enemy) < SHOT_RANGE && !self.rest.is_running() => {
                let (mut age, error) = aiming.unwrap_or_else(|| (Ticks::ZERO, aim_error(now, chance)));
                age.count_up();
                if Shot::new(enemy, error, age, now).rail(wishes) == Progress::Done {
                    self.rest = now.skill.rest;
                } else {
                    self.aiming = Some((age, error));
                }
            }
            (Some(_), _) => wishes.hold(Action::Secondary, true),
            (None, Some(_)) => wishes.hold(Action::Secondary, is_charging),
        }
    }
}
