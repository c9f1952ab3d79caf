//! A jump's vertical motion, authored by height and time rather than by gravity: a rise, a hang and a faster fall.

use serde::{Deserialize, Serialize};
use systemflare_core::math::inverse_lerp;
use systemflare_core::{DT, Ticks, Tuning};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct JumpArc {
    /// Upward speed inherited from a ramp. Gravity uses it up before the authored rise starts.
    pub(super) lift: f64,
    /// Time into the authored phases.
    elapsed: Ticks,
    /// Time since take-off.
    pub(super) age: Ticks,
    rise: JumpPhase,
    fall: JumpPhase,
    /// The fraction of a boost jump's bonus that remains after hitting walls; `None` in a plain jump.
    pub(super) boost_scale: Option<f64>,
}

impl JumpArc {
    pub(super) fn new(lift: f64, tuning: &Tuning) -> Self {
        let [rise, fall] =
            [tuning.jump.rise, tuning.jump.fall].map(|time| JumpPhase { height: tuning.jump.height, time });
        Self { lift, elapsed: Ticks::ZERO, age: Ticks::ZERO, rise, fall, boost_scale: None }
    }

    pub(super) fn is_boosted(&self) -> bool {
        self.boost_scale.is_some()
    }

    /// Switches to a boost jump's arc. The rise is rescaled so that a jump already under way reaches the full height.
    pub(super) fn upgrade_to_boost(&mut self, speed: f64, tuning: &Tuning) {
        let (rules, speeds) = (&tuning.boost, tuning.speeds());
        let height =
            rules.height + (rules.high_height - rules.height) * inverse_lerp(speed, speeds.chained, speeds.high);
        let rise = JumpPhase { height, time: rules.rise };
        let [remaining, boosted_remaining] =
            [self.rise, rise].map(|phase| height - phase.height_after(self.elapsed, tuning));
        self.rise = JumpPhase { height: height * (remaining / boosted_remaining.max(1e-9)).clamp(0.0, 2.0), ..rise };
        self.fall = JumpPhase { height, time: rules.fall };
        self.boost_scale = Some(1.0);
    }

    pub(super) fn take_off_speed(&self, tuning: &Tuning) -> f64 {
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

/// The rise or the fall.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct JumpPhase {
    height: f64,
    time: Ticks,
}

impl JumpPhase {
    /// The vertical speed at `from_apex` ticks from the apex.
    fn speed(self, from_apex: u32, tuning: &Tuning) -> f64 {
        let eased = 2.0 * f64::from(from_apex) / f64::from(self.time.0);
        self.height / self.time.seconds() * (1.0 + tuning.jump.smoothing * (eased - 1.0))
    }

    /// The height gained in the first `ticks` of a rise.
    fn height_after(self, Ticks(ticks): Ticks, tuning: &Tuning) -> f64 {
        let (apex, ticks) = (self.time.0, ticks.min(self.time.0));
        (self.speed(apex, tuning) + self.speed(apex - ticks, tuning)) / 2.0 * f64::from(ticks) * DT
    }
}
