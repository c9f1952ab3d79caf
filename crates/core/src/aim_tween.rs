//! A fixed-duration smoothstep tween of view angles, so that any turn takes the same time, whatever its arc.

use crate::math::smoothstep;
use crate::{Aim, Ticks};

/// Eases toward a target, and then tracks it exactly as it moves.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct AimTween {
    aim: Aim,
    target: Aim,
    /// From the target to the aim when the tween began, as `[yaw, pitch]` in degrees.
    offset: [f64; 2],
    elapsed: Ticks,
}

impl AimTween {
    /// A target that jumps by more than this many degrees in one tick restarts the tween.
    const RETARGET_ANGLE: f64 = 2.5;

    /// At rest on `aim`.
    pub fn new(aim: Aim) -> Self {
        Self { aim, target: aim, ..Self::default() }
    }

    /// Advances one tick. A new target is reached `time` after it first appears.
    pub fn update(&mut self, target: Aim, time: Ticks) -> Aim {
        let [yaw, pitch] = std::mem::replace(&mut self.target, target).delta_to(target);
        if libm::hypot(yaw, pitch) > Self::RETARGET_ANGLE {
            (self.offset, self.elapsed) = (target.delta_to(self.aim), Ticks::ZERO);
        }
        self.elapsed.count_up();
        let remaining = 1.0 - smoothstep(self.elapsed.seconds(), 0.0, time.seconds());
        self.aim = target.turned(self.offset[0] * remaining, self.offset[1] * remaining);
        self.aim
    }

    pub fn aim(&self) -> Aim {
        self.aim
    }
}
