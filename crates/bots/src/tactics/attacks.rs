//! Each attack, as the aim and the buttons of one tick.

use systemflare_core::math::{angle_between, horizontal};
use systemflare_core::{Aim, Ticks};
use systemflare_sim::{Action, PlayerState, Tether};

use super::plans::{PlanStatus, hold, hook_along};
use crate::bot::{BotContext, BotIntent};
use crate::perception::PerceivedEnemy;

/// A body is thrown this far below level, in degrees.
const SLAM_PITCH: f64 = -75.0;
/// Seconds in which an aim settles to half of its first error.
const AIM_SETTLE_SECONDS: f64 = 0.4;
/// The longest flight, in seconds, that a rail-shard is fired for.
const MAX_RAIL_FLIGHT_SECONDS: f64 = 0.36;

pub(super) struct AttackAim<'a> {
    enemy: PerceivedEnemy,
    /// How far off any aim at the enemy is, in degrees left and up.
    error: [f64; 2],
    now: &'a BotContext<'a>,
}

impl<'a> AttackAim<'a> {
    /// The aim was off by `error` when it began, `age` ago.
    pub(super) fn new(enemy: PerceivedEnemy, error: [f64; 2], age: Ticks, now: &'a BotContext<'a>) -> Self {
        Self { enemy, error: error.map(|degrees| degrees / (1.0 + age.seconds() / AIM_SETTLE_SECONDS)), now }
    }

    /// The aim that leads the enemy for something flying at `speed`.
    fn aim(&self, speed: f64) -> Aim {
        self.now.aim_at(self.enemy.intercept(self.now.eye, speed)).turned(self.error[0], self.error[1])
    }

    fn whip_cap(&self) -> f64 {
        self.now.tuning.scale(self.now.tuning.tiers.whip_cap)
    }

    /// How far to turn away before flicking back, in degrees. A lazy flick knocks down, and does not kill.
    fn backswing(&self) -> f64 {
        self.now.tuning.whip.full_swing * (0.5 + self.now.skill.drive).min(1.25)
    }

    fn is_lined_up(&self, aim: Aim) -> bool {
        self.enemy.in_sight && self.now.is_aiming_at(aim, (0.5 / self.distance()).to_degrees())
    }

    fn distance(&self) -> f64 {
        (self.enemy.chest - self.now.eye).norm()
    }

    pub(super) fn throw(&self, wishes: &mut BotIntent, side: f64, age: Ticks) -> PlanStatus {
        let (now, turn) = (self.now, self.now.tuning.view.turn_time.0);
        if age.0 <= turn {
            wishes.aim = Some(self.aim(self.whip_cap()).turned(self.backswing() * side, 0.0));
            return PlanStatus::Running;
        }
        let speed = now.me.swing().aimed_throw(now.me.aim(), now.me.velocity(), now.tuning).velocity.norm();
        let aim = self.aim(if age.0 > turn * 7 / 4 { speed.max(now.speeds.chained) } else { self.whip_cap() });
        wishes.aim = Some(aim);
        match age.0 > turn * 2 {
            true if speed < now.speeds.chained => PlanStatus::Aborted,
            true if self.is_lined_up(aim) => PlanStatus::Done,
            _ => hold(wishes, Action::Primary),
        }
    }

    /// The side to turn to, so that the turn onto the enemy is long enough to be a flick.
    pub(super) fn flick_side(&self) -> f64 {
        let [left, _] = self.now.me.aim().delta_to(self.aim(self.whip_cap()));
        if left.abs() > self.backswing() * 0.7 { left.signum() } else { -left.signum() }
    }

    pub(super) fn whip(&self, wishes: &mut BotIntent, side: f64) -> PlanStatus {
        let (now, aim) = (self.now, self.aim(self.whip_cap()));
        let [left, _] = now.me.aim().delta_to(aim);
        let is_wound = now.me.swing().speed(now.tuning) >= now.speeds.high;
        // A turn takes the short way, so the long way round goes by the point that is behind.
        let has_far_to_go = left * side < 0.0 && !(is_wound && left.abs() < 30.0);
        wishes.aim = Some(if has_far_to_go { aim.turned(-160.0 * side, 0.0) } else { aim });
        // The assist does the rest of the aiming.
        let is_in_cone = self.enemy.in_sight && now.is_aiming_at(aim, now.tuning.whip.assist_cone / 4.0);
        if is_wound && is_in_cone { PlanStatus::Done } else { hold(wishes, Action::Hook) }
    }

    pub(super) fn guard(&self, wishes: &mut BotIntent) -> PlanStatus {
        wishes.aim = Some(self.aim(self.now.tuning.scale(self.now.tuning.tiers.counter_cap)));
        wishes.guarding = true;
        PlanStatus::Running
    }

    pub(super) fn rail(&self, wishes: &mut BotIntent) -> PlanStatus {
        let now = self.now;
        let speed = libm::hypot(now.speeds.high, now.me.speed());
        let aim = self.aim(speed);
        wishes.aim = Some(aim);
        // A shard is slow, so a long shot hits only somebody who cannot steer.
        let flight = (self.enemy.intercept(now.eye, speed) - now.eye).norm() / speed;
        let worth_waiting =
            flight > if self.enemy.stunned { 2.0 * MAX_RAIL_FLIGHT_SECONDS } else { MAX_RAIL_FLIGHT_SECONDS };
        let charged = now.me.rail().charge(now.tuning) == Some(1.0) && now.me.rail().is_loaded();
        if charged && self.is_lined_up(aim) && !worth_waiting {
            PlanStatus::Done
        } else {
            hold(wishes, Action::Secondary)
        }
    }

    pub(super) fn stomp(&self, wishes: &mut BotIntent) -> PlanStatus {
        let (now, velocity) = (self.now, self.now.me.velocity());
        let meeting = self.enemy.intercept(now.eye, velocity.norm().max(now.speeds.base));
        if angle_between(horizontal(meeting - now.eye), horizontal(velocity)).to_degrees() > 80.0 {
            return PlanStatus::Done;
        }
        (wishes.goal, wishes.charging) = (Some(meeting), true);
        // The reel is what takes a charge past High, so hook the floor just beyond the enemy.
        let beyond = now.aim_at(meeting + horizontal(meeting - now.eye) * 0.35 - (now.eye - now.me.position()));
        wishes.aim = Some(beyond);
        let can_hook = now.is_aiming_at(beyond, 2.0) && now.me.state() != PlayerState::Air && self.distance() > 14.0;
        wishes.hold(
            Action::Hook,
            can_hook || (matches!(now.me.tether(), Some(Tether::World(_))) && self.distance() > 14.0),
        );
        PlanStatus::Running
    }

    /// Reels the enemy in, and once they are down, throws them at the floor.
    pub(super) fn tether(&self, wishes: &mut BotIntent, side: f64, slam: &mut Option<Aim>, age: Ticks) -> PlanStatus {
        let now = self.now;
        let aim = now.aim_at(self.enemy.chest).turned(self.error[0], self.error[1]);
        let Some(tether) = now.me.tether() else {
            return if slam.is_some() { PlanStatus::Aborted } else { hook_along(wishes, aim, age, now) };
        };
        let Tether::Player(target) = tether else { return PlanStatus::Done };
        wishes.hold(Action::Hook, true);
        if now.world.player(target).is_standing() {
            // Running at them would end in a stomp, either way. Passing by leaves the pull to do the work.
            return if slam.is_some() || self.distance() < 2.0 { PlanStatus::Aborted } else { PlanStatus::Running };
        }
        let slam = *slam.get_or_insert(Aim::new(now.me.aim().yaw() + self.backswing() * side, SLAM_PITCH));
        wishes.aim = Some(slam);
        if now.is_aiming_at(slam, 5.0) { PlanStatus::Done } else { hold(wishes, Action::Primary) }
    }
}
