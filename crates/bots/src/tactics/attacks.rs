//! Attack execution: the aim and the buttons of each attack on one tick, with target leading and a decaying aim error.

use systemflare_core::math::{angle_between, horizontal};
use systemflare_core::{Aim, Rng, Ticks};
use systemflare_sim::{Action, PlayerState, Tether};

use super::status::{PlanStatus, hold, hook_along};
use crate::context::{BotContext, BotIntent};
use crate::perception::PerceivedEnemy;

/// The pitch, in degrees, at which a stunned enemy is thrown at the floor.
pub(crate) const SLAM_PITCH: f64 = -75.0;
/// The aim error halves in this time.
const AIM_SETTLE_SECONDS: f64 = 0.4;
/// The rail is not fired if the shard would fly for longer.
const MAX_RAIL_FLIGHT_SECONDS: f64 = 0.36;

/// A random error in degrees of yaw and pitch, with a triangular distribution.
pub(crate) fn random_aim_error(ctx: &BotContext, rng: &mut Rng) -> [f64; 2] {
    [1.0, 0.5].map(|fraction| (rng.range(-1.0, 1.0) + rng.range(-1.0, 1.0)) * fraction * ctx.skill.aim_error)
}

/// One tick of an attack on `enemy`.
pub(crate) struct AttackContext<'a> {
    enemy: PerceivedEnemy,
    /// The present aim error, in degrees of yaw and pitch.
    error: [f64; 2],
    ctx: &'a BotContext<'a>,
}

impl<'a> AttackContext<'a> {
    /// `error` is the aim error when the attack began, `age` ago.
    pub(crate) fn new(enemy: PerceivedEnemy, error: [f64; 2], age: Ticks, ctx: &'a BotContext<'a>) -> Self {
        Self { enemy, error: error.map(|degrees| degrees / (1.0 + age.seconds() / AIM_SETTLE_SECONDS)), ctx }
    }

    /// The aim that leads the enemy for something flying at `speed`.
    fn aim(&self, speed: f64) -> Aim {
        self.ctx.aim_at(self.enemy.intercept(self.ctx.eye, speed)).turned(self.error[0], self.error[1])
    }

    /// The aim for the hook, which needs no lead.
    pub(crate) fn direct_aim(&self) -> Aim {
        self.ctx.aim_at(self.enemy.chest).turned(self.error[0], self.error[1])
    }

    fn whip_cap(&self) -> f64 {
        self.ctx.tuning.scale(self.ctx.tuning.tiers.whip_cap)
    }

    /// Degrees to turn away before flicking back. A low `drive` makes a short flick, which stuns and does not kill.
    pub(crate) fn backswing(&self) -> f64 {
        self.ctx.tuning.whip.full_swing * (0.5 + self.ctx.skill.drive).min(1.25)
    }

    fn is_lined_up(&self, aim: Aim) -> bool {
        self.enemy.in_sight && self.ctx.is_aiming_at(aim, (0.5 / self.distance()).to_degrees())
    }

    fn distance(&self) -> f64 {
        (self.enemy.chest - self.ctx.eye).norm()
    }

    /// Turns away for one turn time, then flicks back with the button down, and releases once it is lined up.
    pub(super) fn throw(&self, intent: &mut BotIntent, side: f64, age: Ticks) -> PlanStatus {
        let (ctx, turn) = (self.ctx, self.ctx.tuning.view.turn_time.0);
        if age.0 <= turn {
            intent.aim = Some(self.aim(self.whip_cap()).turned(self.backswing() * side, 0.0));
            return PlanStatus::Running;
        }
        let speed = ctx.me.swing().aimed_throw(ctx.me.aim(), ctx.me.velocity(), ctx.tuning).velocity.norm();
        let aim = self.aim(if age.0 > turn * 7 / 4 { speed.max(ctx.speeds.chained) } else { self.whip_cap() });
        intent.aim = Some(aim);
        let has_flicked = age.0 > turn * 2;
        if has_flicked && speed < ctx.speeds.chained {
            PlanStatus::Aborted
        } else if has_flicked && self.is_lined_up(aim) {
            PlanStatus::Done
        } else {
            hold(intent, Action::Primary)
        }
    }

    /// The side, as a sign, that makes the turn onto the enemy long enough to be a flick.
    pub(super) fn flick_side(&self) -> f64 {
        let [yaw, _] = self.ctx.me.aim().delta_to(self.aim(self.whip_cap()));
        if yaw.abs() > self.backswing() * 0.7 { yaw.signum() } else { -yaw.signum() }
    }

    /// Spins the flail up by turning toward `side`, and releases it inside the assist cone.
    pub(super) fn whip(&self, intent: &mut BotIntent, side: f64) -> PlanStatus {
        let (ctx, aim) = (self.ctx, self.aim(self.whip_cap()));
        let [yaw, _] = ctx.me.aim().delta_to(aim);
        let is_wound_up = ctx.me.swing().speed(ctx.tuning) >= ctx.speeds.high;
        // Turns take the shorter way, so the longer one needs a waypoint behind the bot.
        let has_far_to_go = yaw * side < 0.0 && !(is_wound_up && yaw.abs() < 30.0);
        intent.aim = Some(if has_far_to_go { aim.turned(-160.0 * side, 0.0) } else { aim });
        // Aim assist corrects the rest.
        let is_in_cone = self.enemy.in_sight && ctx.is_aiming_at(aim, ctx.tuning.whip.assist_cone / 4.0);
        if is_wound_up && is_in_cone { PlanStatus::Done } else { hold(intent, Action::Hook) }
    }

    pub(crate) fn guard(&self, intent: &mut BotIntent) -> PlanStatus {
        intent.aim = Some(self.aim(self.ctx.tuning.scale(self.ctx.tuning.tiers.counter_cap)));
        intent.guarding = true;
        PlanStatus::Running
    }

    pub(crate) fn rail(&self, intent: &mut BotIntent) -> PlanStatus {
        let ctx = self.ctx;
        let speed = libm::hypot(ctx.speeds.high, ctx.me.speed());
        let aim = self.aim(speed);
        intent.aim = Some(aim);
        // A shard is slow, so a long shot hits only a stunned enemy.
        let flight = (self.enemy.intercept(ctx.eye, speed) - ctx.eye).norm() / speed;
        let is_too_far =
            flight > if self.enemy.stunned { 2.0 * MAX_RAIL_FLIGHT_SECONDS } else { MAX_RAIL_FLIGHT_SECONDS };
        let charged = ctx.me.rail().charge(ctx.tuning) == Some(1.0) && ctx.me.rail().is_loaded();
        if charged && self.is_lined_up(aim) && !is_too_far { PlanStatus::Done } else { hold(intent, Action::Secondary) }
    }

    pub(super) fn stomp(&self, intent: &mut BotIntent) -> PlanStatus {
        let (ctx, velocity) = (self.ctx, self.ctx.me.velocity());
        let intercept = self.enemy.intercept(ctx.eye, velocity.norm().max(ctx.speeds.base));
        if angle_between(horizontal(intercept - ctx.eye), horizontal(velocity)).to_degrees() > 80.0 {
            return PlanStatus::Done;
        }
        (intent.goal, intent.rushing) = (Some(intercept), true);
        // Only the rope's pull takes a charge past High, so hook the floor just beyond the enemy.
        let beyond = ctx.aim_at(intercept + horizontal(intercept - ctx.eye) * 0.35 - (ctx.eye - ctx.me.position()));
        intent.aim = Some(beyond);
        let can_hook = ctx.is_aiming_at(beyond, 2.0) && ctx.me.state() != PlayerState::Air && self.distance() > 14.0;
        intent.hold(
            Action::Hook,
            can_hook || (matches!(ctx.me.tether(), Some(Tether::World(_))) && self.distance() > 14.0),
        );
        PlanStatus::Running
    }

    /// Reels the enemy in, and once they are stunned, throws them at the floor.
    pub(super) fn tether(&self, intent: &mut BotIntent, side: f64, slam: &mut Option<Aim>, age: Ticks) -> PlanStatus {
        let ctx = self.ctx;
        let aim = self.direct_aim();
        let Some(tether) = ctx.me.tether() else {
            return if slam.is_some() { PlanStatus::Aborted } else { hook_along(intent, aim, age, ctx) };
        };
        let Tether::Player(target) = tether else { return PlanStatus::Done };
        intent.hold(Action::Hook, true);
        if ctx.world.player(target).is_standing() {
            // No goal is set: running at them would end in a stomp, and the pull does the work.
            return if slam.is_some() || self.distance() < 2.0 { PlanStatus::Aborted } else { PlanStatus::Running };
        }
        let slam = *slam.get_or_insert(Aim::new(ctx.me.aim().yaw() + self.backswing() * side, SLAM_PITCH));
        intent.aim = Some(slam);
        if ctx.is_aiming_at(slam, 5.0) { PlanStatus::Done } else { hold(intent, Action::Primary) }
    }
}
