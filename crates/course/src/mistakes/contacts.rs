//! Explains running into things: a wall, a trap, a thrown prop, or a dummy that was to be stomped.

use std::f64::consts::FRAC_1_SQRT_2;

use systemflare_core::math::horizontal;
use systemflare_core::{Aim, Tick, Vec3};
use systemflare_sim::{Action, CatchWindow, Event, HitKind, Player, Reaction};

use super::{Mistake, Observation};
use crate::{CourseRun, GoalAction};

/// A catch that was pressed within this many seconds before a hit was meant for it.
const EARLY_CATCH_SECONDS: f64 = 1.0;
/// The least speed into a wall that is a crash, as a fraction of Base.
const CRASH_SPEED: f64 = 0.8;
/// How far behind the player a dummy must be to have been passed, in AU.
const PASSED_DISTANCE: f64 = 2.0;

#[derive(Debug, Clone, Default)]
pub(super) struct ContactDetector {
    last_catch: Option<Tick>,
}

impl ContactDetector {
    pub(super) fn observe(&mut self, tick: &Observation, found: &mut Vec<Mistake>) {
        let now = tick.world.next_tick();
        let is_early = self.last_catch.is_some_and(|at| now.seconds() - at.seconds() < EARLY_CATCH_SECONDS);
        let timing = if is_early { Mistake::TooEarly } else { Mistake::TooLate };
        for event in tick.events() {
            if let Event::Hit { kind: HitKind::Blunt | HitKind::Flat | HitKind::Pierce, direction, .. } = event {
                let is_from_behind = Vec3::from(direction).dot(&tick.me.aim().look()) >= 0.0;
                found.push(if is_from_behind { Mistake::FacingAway } else { timing });
            }
            found.extend(matches!(event, Event::Trip { .. }).then_some(timing));
            found.extend(matches!(event, Event::DashRefused { .. }).then_some(Mistake::NoDashes));
            let is_crash = matches!(event, Event::Bump { speed, .. } if speed >= CRASH_SPEED * tick.tuning.speeds().base)
                && tick.before.velocity().dot(&way_ahead(tick)) > tick.before.speed() * FRAC_1_SQRT_2;
            found.extend(is_crash.then_some(Mistake::HitWall));
        }
        if tick.me.has_pressed(Action::Catch) {
            self.last_catch = Some(now);
        }
        let has_grabbed_nothing =
            tick.before.catch_window().is_open() && matches!(tick.me.catch_window(), CatchWindow::Missed(_));
        if has_grabbed_nothing && tick.asks_for(GoalAction::Ride) {
            found.push(Mistake::TooEarly);
        }
        if tick.asks_for(GoalAction::Stomp) {
            found.extend(stomp_flaw(tick));
        }
    }
}

/// A body hit that did not kill, or a run that has just left the last dummy behind.
fn stomp_flaw(tick: &Observation) -> Option<Mistake> {
    let is_weak_hit = tick.world.events().iter().any(|event| {
        matches!(*event, Event::Hit { attacker: Some(CourseRun::PLAYER), kind: HitKind::Stomp, reaction, .. }
            if reaction != Reaction::Kill)
    });
    let forward = way_ahead(tick);
    let is_past = |me: &Player| {
        let mut others = tick.world.players()[1..].iter();
        others.all(|dummy| horizontal(me.position() - dummy.position()).dot(&forward) > PASSED_DISTANCE)
    };
    let has_passed = is_past(tick.me) && !is_past(tick.before);
    if is_weak_hit || (has_passed && tick.me.speed() < tick.tuning.speeds().high) {
        Some(Mistake::TooSlow)
    } else {
        has_passed.then_some(Mistake::Missed)
    }
}

/// The way that the goal's checkpoint faces.
fn way_ahead(tick: &Observation) -> Vec3 {
    Aim::new(tick.goal.checkpoint.map_or(0.0, |checkpoint| checkpoint.yaw), 0.0).forward()
}
