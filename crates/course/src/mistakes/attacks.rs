//! Explains a hook, a throw or a shot that came to nothing.

use systemflare_core::{PropId, Ticks, Vec3};
use systemflare_sim::{Action, CatchKind, Event, HitKind, Tether, ThrowKind};

use super::{Mistake, Observation};
use crate::{CourseRun, GoalAction, GoalKind};

/// A projectile that has hit nothing by now has missed.
const FLIGHT_TIMEOUT: Ticks = Ticks(120);
/// A wind-up that turned this many degrees and built less than this fraction of Base was too slow, not too short.
const SLOW_TURN_DEGREES: f64 = 45.0;
const SLOW_TURN_SPEED: f64 = 0.25;

/// The player's projectile in flight.
#[derive(Debug, Clone, Copy)]
struct Shot {
    prop: PropId,
    age: Ticks,
    is_undercharged: bool,
}

#[derive(Debug, Clone, Default)]
pub(super) struct AttackDetector {
    shot: Option<Shot>,
    /// How far the view has turned in this wind-up, in degrees, and the most speed that it has built.
    turned: f64,
    peak_speed: f64,
}

impl AttackDetector {
    pub(super) fn observe(&mut self, tick: &Observation, found: &mut Vec<Mistake>) {
        for event in tick.events() {
            if let Event::Throw { prop, kind, velocity, .. } = event {
                let is_wound_up = matches!(kind, ThrowKind::Aimed | ThrowKind::Tangential);
                let flaw = self.flick_flaw(velocity, tick).filter(|_| is_wound_up);
                let is_undercharged = kind == ThrowKind::Rail && tick.before.rail().charge(tick.tuning) < Some(1.0);
                self.shot = flaw.is_none().then_some(Shot { prop, age: Ticks::ZERO, is_undercharged });
                found.extend(flaw);
            } else if let Event::Hurl { velocity, .. } = event {
                found.extend(self.flick_flaw(velocity, tick));
            } else if matches!(event, Event::Catch { kind: CatchKind::Clean | CatchKind::Skid, .. }) {
                found.push(Mistake::NoReroute);
            }
        }
        found.extend(refusal(tick).into_iter().chain(hook_flaw(tick)));
        self.track_shot(tick, found);
        self.track_wind_up(tick);
    }

    /// Why a throw at `velocity` is too slow for the goal, if it is.
    fn flick_flaw(&self, velocity: [f64; 3], tick: &Observation) -> Option<Mistake> {
        let (needed, base) = (tick.goal.throw_speed(tick.tuning), tick.tuning.speeds().base);
        if Vec3::from(velocity).norm() >= needed {
            None
        } else if self.peak_speed >= needed {
            Some(Mistake::FlickFaded)
        } else if self.turned >= SLOW_TURN_DEGREES && self.peak_speed < base * SLOW_TURN_SPEED {
            Some(Mistake::FlickFaster)
        } else {
            Some(Mistake::FlickFurther)
        }
    }

    fn track_wind_up(&mut self, Observation { me, before, tuning, .. }: &Observation) {
        if me.is_winding_up() || matches!(me.tether(), Some(Tether::Prop(_))) {
            let [yaw, pitch] = before.aim().delta_to(me.aim());
            self.turned += yaw.abs().max(pitch.abs());
            self.peak_speed = self.peak_speed.max(me.swing().speed(tuning));
        } else {
            (self.turned, self.peak_speed) = (0.0, 0.0);
        }
    }

    fn track_shot(&mut self, tick: &Observation, found: &mut Vec<Mistake>) {
        let Some(shot) = &mut self.shot else { return };
        shot.age.count_up();
        let has_hit = tick.world.events().iter().any(|event| {
            matches!(event, Event::Shatter { .. })
                || matches!(*event, Event::Hit { attacker: Some(CourseRun::PLAYER), kind, .. } if kind != HitKind::Crash)
        });
        let is_flying = tick.world.actors().prop(shot.prop).is_some_and(|prop| prop.is_flying());
        if has_hit || !is_flying || shot.age > FLIGHT_TIMEOUT {
            found.extend(shot.is_undercharged.then_some(Mistake::Undercharged));
            found.extend((!has_hit).then_some(Mistake::Missed));
            self.shot = None;
        }
    }
}

/// A release that fired nothing.
fn refusal(tick: &Observation) -> Option<Mistake> {
    let held = [tick.before, tick.me].map(|player| player.command().held());
    let was_released =
        |action| held[0].contains(action) && !held[1].contains(action) && !held[1].contains(Action::Cancel);
    let is_refused = tick.has(|event| matches!(event, Event::Refused { .. }));
    let has_turbo_fired = tick.has(|event| matches!(event, Event::Turbo { .. }));
    if is_refused && was_released(Action::Secondary) {
        Some(Mistake::Reloading)
    } else if is_refused && was_released(Action::Primary) {
        Some(Mistake::EmptyHanded)
    } else {
        (tick.before.body().is_braking() && was_released(Action::Turbo) && !has_turbo_fired)
            .then_some(Mistake::Undercharged)
    }
}

/// A hook that took hold of the wrong thing, or was dropped too soon.
fn hook_flaw(tick: &Observation) -> Option<Mistake> {
    let wants_rope = matches!(tick.goal.kind, GoalKind::Pass(_)) || tick.asks_for(GoalAction::Stomp);
    let is_dropped = match (tick.before.tether(), tick.me.tether()) {
        (None, Some(Tether::World(_))) if !wants_rope => return Some(Mistake::HookMissed),
        (None, Some(Tether::Player(_))) => return Some(Mistake::HookedPlayer),
        (Some(Tether::Prop(_)), None) => tick.has(|event| matches!(event, Event::Pickup { .. })),
        (Some(Tether::Player(other)), None) => {
            tick.world.player(other).is_standing()
                && !tick.before.is_winding_up()
                && tick.before.swing().speed(tick.tuning) == 0.0
        }
        _ => false,
    };
    let has_missed = tick.has(|event| matches!(event, Event::HookMiss { .. }));
    is_dropped.then_some(Mistake::LetGoEarly).or(has_missed.then_some(Mistake::HookMissed))
}
