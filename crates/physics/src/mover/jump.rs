//! Jumping: an arc authored by height and time (rise, hang, fall), with jump buffering and coyote time.

use serde::{Deserialize, Serialize};
use systemflare_core::math::{horizontal, inverse_lerp};
use systemflare_core::{DT, Ticks, Tuning};

use super::air::AirState;
use super::{ButtonState, GroundState, MoveContext, MoveEvent, Mover};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct JumpArc {
    /// Upward speed inherited from a ramp. Gravity uses it up before the authored rise starts.
    lift: f64,
    /// Time into the authored phases.
    elapsed: Ticks,
    /// Time since take-off.
    pub(super) age: Ticks,
    rise: JumpPhase,
    fall: JumpPhase,
    /// The fraction of a boost jump's bonus that remains after hitting walls; `None` in a plain jump.
    pub(super) boost_scale: Option<f64>,
}

/// The rise or the fall.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct JumpPhase {
    height: f64,
    time: Ticks,
}

impl JumpPhase {
    /// The vertical speed at `from_top` ticks from the apex.
    fn speed(self, from_top: u32, tuning: &Tuning) -> f64 {
        let eased = 2.0 * f64::from(from_top) / f64::from(self.time.0);
        self.height / self.time.seconds() * (1.0 + tuning.jump.smoothing * (eased - 1.0))
    }

    /// The height gained in the first `ticks` of a rise.
    fn height_after(self, Ticks(ticks): Ticks, tuning: &Tuning) -> f64 {
        let (top, ticks) = (self.time.0, ticks.min(self.time.0));
        (self.speed(top, tuning) + self.speed(top - ticks, tuning)) / 2.0 * f64::from(ticks) * DT
    }
}

impl JumpArc {
    fn new(lift: f64, tuning: &Tuning) -> Self {
        let [rise, fall] =
            [tuning.jump.rise, tuning.jump.fall].map(|time| JumpPhase { height: tuning.jump.height, time });
        Self { lift, elapsed: Ticks::ZERO, age: Ticks::ZERO, rise, fall, boost_scale: None }
    }

    pub(super) fn is_boosted(&self) -> bool {
        self.boost_scale.is_some()
    }

    /// Switches to a boost jump's arc. The rise is rescaled so that a jump already under way reaches the full height.
    fn upgrade_to_boost(&mut self, speed: f64, tuning: &Tuning) {
        let (rules, speeds) = (&tuning.boost, tuning.speeds());
        let height =
            rules.height + (rules.high_height - rules.height) * inverse_lerp(speed, speeds.chained, speeds.high);
        let rise = JumpPhase { height, time: rules.rise };
        let [to_go, would_go] = [self.rise, rise].map(|phase| height - phase.height_after(self.elapsed, tuning));
        self.rise = JumpPhase { height: height * (to_go / would_go.max(1e-9)).clamp(0.0, 2.0), ..rise };
        (self.fall, self.boost_scale) = (JumpPhase { height, time: rules.fall }, Some(1.0));
    }

    fn take_off_speed(&self, tuning: &Tuning) -> f64 {
        self.rise.speed(self.rise.time.0, tuning) + self.lift
    }

    /// The vertical speed at the start and at the end of the next tick, or `None` once the arc is over.
    pub(super) fn advance(&mut self, tuning: &Tuning) -> Option<(f64, f64)> {
        self.age.count_up();
        if self.lift > 0.0 {
            let from = self.take_off_speed(tuning);
            self.lift = (self.lift - tuning.scale(tuning.gravity) * DT).max(0.0);
            return Some((from, self.take_off_speed(tuning)));
        }
        let (now, Ticks(rise)) = (self.elapsed.0, self.rise.time);
        let falls_at = rise + tuning.jump.hang.0;
        self.elapsed.0 += 1;
        if now < rise {
            Some((self.rise.speed(rise - now, tuning), self.rise.speed(rise - now - 1, tuning)))
        } else if now < falls_at {
            Some((0.0, 0.0))
        } else {
            let fallen = now - falls_at;
            (fallen < self.fall.time.0)
                .then(|| (-self.fall.speed(fallen, tuning), -self.fall.speed(fallen + 1, tuning)))
        }
    }
}

impl Mover {
    pub(super) fn update_jump(&mut self, step: &mut MoveContext) {
        let tuning = step.tuning;
        if step.input.cancel {
            self.jump_buffer = Ticks::ZERO;
        }
        let wanted = step.input.jump == ButtonState::Pressed || self.jump_buffer.is_running();
        self.jump_buffer.count_down();
        if step.input.jump == ButtonState::Pressed {
            self.jump_buffer = tuning.jump.buffer;
        }
        let flight = match &mut self.ground_state {
            GroundState::Ground { .. } => Some(AirState::leaving_ground(self.velocity, Ticks::ZERO)),
            GroundState::Air(flight) => {
                let allowed = flight.coyote.is_running().then_some(AirState { coyote: Ticks::ZERO, ..*flight });
                flight.coyote.count_down();
                allowed
            }
        };
        if let Some(flight) = flight.filter(|_| wanted) {
            let arc = JumpArc::new(self.velocity.y.max(0.0), tuning);
            self.ground_state = GroundState::Air(AirState { arc: Some(arc), ..flight });
            self.jump_buffer = Ticks::ZERO;
            (step.emit)(MoveEvent::Jumped);
            self.count_jump(step);
        }
        self.try_boost_jump(step);
        if let GroundState::Air(AirState { arc: Some(arc), .. }) = self.ground_state
            && !arc.age.is_running()
            && (self.anchor.is_some() || step.input.is_dragged())
        {
            // A rope or a tether ends the arc on this tick, so apply the jump as an impulse. Cap the gain at what it
            // would be on flat ground, or jumping up a slope against a downward pull would add speed without limit.
            let most = libm::hypot(self.velocity.norm(), arc.take_off_speed(tuning) - arc.lift);
            self.velocity.y = arc.take_off_speed(tuning);
            self.velocity = self.velocity.cap_magnitude(most.min(tuning.terminal));
        }
    }

    fn try_boost_jump(&mut self, step: &mut MoveContext) {
        let is_free = step.input.boost && self.anchor.is_none() && !step.input.is_dragged();
        if let GroundState::Air(AirState {
            arc: Some(arc),
            jump_reserve: lent_to_jump,
            slope_reserve: lent_to_slope,
            ..
        }) = &mut self.ground_state
            && is_free
            && !arc.is_boosted()
            && arc.age <= step.tuning.boost.late
        {
            arc.upgrade_to_boost(
                horizontal(self.velocity).norm() + *lent_to_jump + *lent_to_slope - self.boost_speed,
                step.tuning,
            );
            (step.emit)(MoveEvent::Boosted);
        }
    }
}
