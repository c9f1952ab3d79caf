//! Turning that takes the same time whatever the arc: gentle for a small correction, fast for a large one.

use crate::math::smoothstep;
use crate::{Aim, Ticks};

/// An aim that swings to a target, and then stays on it as it moves.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct AimTween {
    aim: Aim,
    target: Aim,
    /// How far off the target the swing began, in degrees left and up.
    offset: [f64; 2],
    elapsed: Ticks,
}

impl AimTween {
    /// A target that moves more than this in a tick, in degrees, is a new heading and not the same one moving.
    const RETARGET_ANGLE: f64 = 2.5;

    /// At rest on `aim`.
    pub fn new(aim: Aim) -> Self {
        Self { aim, target: aim, ..Self::default() }
    }

    /// Runs one tick toward `target`. A new heading is reached `time` after it first appears.
    pub fn update(&mut self, target: Aim, time: Ticks) -> Aim {
        let [left, up] = std::mem::replace(&mut self.target, target).delta_to(target);
        if libm::hypot(left, up) > Self::RETARGET_ANGLE {
            (self.offset, self.elapsed) = (target.delta_to(self.aim), Ticks::ZERO);
        }
        self.elapsed.count_up();
        let remaining = 1.0 - smoothstep(self.elapsed.seconds(), 0.0, time.seconds());
        self.aim = target.turned(self.offset[0] * remaining, self.offset[1] * remaining);
        self.aim
    }

    /// Where it points now.
    pub fn aim(&self) -> Aim {
        self.aim
    }
}
