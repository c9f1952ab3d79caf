//! The jump, authored by height and time: a rise, a hang and a quicker fall.

use systemflare_core::tuning::Jump;
use systemflare_core::{DT, Ticks, Tuning};

use super::air::Flight;
use super::{Button, Footing, Move, Mover, Step};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct JumpArc {
    /// Upward speed from a ramp. Gravity uses it up first, and the authored rise starts where it runs out.
    lift: f64,
    elapsed: Ticks,
}

impl JumpArc {
    /// The vertical speed at the start and at the end of the next tick, or `None` once the arc is over.
    pub(super) fn advance(&mut self, tuning: &Tuning) -> Option<(f64, f64)> {
        let jump = &tuning.jump;
        if self.lift > 0.0 {
            let from = self.lift;
            self.lift = (from - tuning.scale(tuning.gravity) * DT).max(0.0);
            return Some((take_off_speed(jump) + from, take_off_speed(jump) + self.lift));
        }
        let (now, Ticks(rise), Ticks(fall)) = (self.elapsed.0, jump.rise, jump.fall);
        let falls_at = rise + jump.hang.0;
        self.elapsed.0 += 1;
        if now < rise {
            Some((speed_near_top(jump, jump.rise, rise - now), speed_near_top(jump, jump.rise, rise - now - 1)))
        } else if now < falls_at {
            Some((0.0, 0.0))
        } else {
            let fallen = now - falls_at;
            (fallen < fall)
                .then(|| (-speed_near_top(jump, jump.fall, fallen), -speed_near_top(jump, jump.fall, fallen + 1)))
        }
    }
}

/// The speed `from_top` ticks away from the top of a phase that covers the jump's height in `phase`.
fn speed_near_top(jump: &Jump, phase: Ticks, from_top: u32) -> f64 {
    let eased = 2.0 * f64::from(from_top) / f64::from(phase.0);
    jump.height / phase.seconds() * (1.0 + jump.smoothing * (eased - 1.0))
}

fn take_off_speed(jump: &Jump) -> f64 {
    speed_near_top(jump, jump.rise, jump.rise.0)
}

impl Mover {
    pub(super) fn jump(&mut self, step: &mut Step) {
        let tuning = step.tuning;
        if step.intent.cancel {
            self.jump_buffer = Ticks::ZERO;
        }
        let wanted = step.intent.jump == Button::Pressed || self.jump_buffer.is_running();
        self.jump_buffer.count_down();
        if step.intent.jump == Button::Pressed {
            self.jump_buffer = tuning.jump.buffer;
        }
        let flight = match &mut self.footing {
            Footing::Ground { .. } => Some(Flight::leaving_ground(self.velocity, Ticks::ZERO)),
            Footing::Air(flight) => {
                let allowed = flight.coyote.is_running().then_some(Flight { coyote: Ticks::ZERO, ..*flight });
                flight.coyote.count_down();
                allowed
            }
        };
        let Some(flight) = flight.filter(|_| wanted) else { return };

        let lift = self.velocity.y.max(0.0);
        self.footing = Footing::Air(Flight { arc: Some(JumpArc { lift, elapsed: Ticks::ZERO }), ..flight });
        self.jump_buffer = Ticks::ZERO;
        if self.anchor.is_some() || step.intent.is_dragged() {
            // The rope ends the arc at once, so the jump has to be in the velocity already.
            self.velocity.y = lift + take_off_speed(&tuning.jump);
            self.velocity = self.velocity.cap_magnitude(tuning.terminal);
        }
        (step.report)(Move::Jumped);
    }
}
