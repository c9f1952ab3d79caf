//! The swing, a gesture-driven throw: flicking the view accumulates a 2D vector whose length sets the throw's speed.

use serde::{Deserialize, Serialize};
use systemflare_core::{Aim, DT, Ticks, Tuning, Vec3, damp};

/// The accumulated flick of one player's view.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Swing {
    /// Degrees left and up.
    vector: [f64; 2],
    idle_time: Ticks,
    /// The degrees turned in the current stroke: a run of fast turning that lengthens the vector.
    stroke: f64,
    /// The time since the stroke last moved.
    pause: Ticks,
}

/// A prop's launch state.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct AimedThrow {
    pub velocity: Vec3,
    /// The direction that its tip points in.
    pub tip: Vec3,
}

impl Swing {
    /// Restores a swing from [`Self::degrees`].
    pub fn from_degrees(degrees: [f64; 2]) -> Self {
        Self { vector: degrees, ..Self::default() }
    }

    /// The accumulated vector, in degrees left and up.
    pub fn degrees(&self) -> [f64; 2] {
        self.vector
    }

    /// Runs one tick in which the view turned by `turn` degrees, left and up. Slow turning can only shorten the vector.
    pub fn update(&mut self, turn: [f64; 2], tuning: &Tuning) {
        let (whip, before) = (&tuning.whip, length(self.vector));
        if length(turn) > whip.feed_rate * DT + 1e-6 {
            let sum = [self.vector[0] + turn[0], self.vector[1] + turn[1]];
            self.vector = sum.map(|part| part * (whip.longest_swing / length(sum)).min(1.0));
            if length(sum) > before {
                (self.stroke, self.pause) = (self.stroke + length(turn), Ticks::ZERO);
                if self.stroke >= whip.twitch {
                    self.idle_time = Ticks::ZERO;
                }
                return;
            }
            self.stroke = 0.0;
        } else {
            for (part, turn) in self.vector.iter_mut().zip(turn) {
                *part = (*part + turn).clamp(part.min(0.0), part.max(0.0));
            }
            // Below 120 fps, mouse movement arrives on only some ticks, so short pauses do not end a stroke.
            self.pause.count_up();
            if self.pause > whip.stroke_gap {
                self.stroke = 0.0;
            }
        }
        self.idle_time.count_up();
        if self.idle_time > whip.hold {
            self.vector = self.vector.map(|part| damp(part, whip.decay, DT));
        }
    }

    pub fn scale(&mut self, share: f64) {
        self.vector = self.vector.map(|part| part * share);
    }

    /// The throw speed, which is quadratic in the vector's length up to the whip cap.
    pub fn speed(&self, tuning: &Tuning) -> f64 {
        let wound = (length(self.vector) / tuning.whip.full_swing).min(1.0);
        tuning.scale(tuning.tiers.whip_cap) * wound * wound
    }

    /// The vector in world space, not normalised.
    pub fn sweep(&self, aim: Aim) -> Vec3 {
        aim.right().cross(&aim.look()) * self.vector[1] - aim.right() * self.vector[0]
    }

    /// An aimed throw by a player moving at `own_velocity`. Only a swing that reached Chained flies tip first.
    pub fn aimed_throw(&self, aim: Aim, own_velocity: Vec3, tuning: &Tuning) -> AimedThrow {
        let (swing, look) = (self.speed(tuning), aim.look());
        let speed = (swing + own_velocity.dot(&look).max(0.0)).min(tuning.scale(tuning.tiers.whip_cap));
        AimedThrow { velocity: look * speed, tip: if swing >= tuning.speeds().chained { look } else { aim.right() } }
    }
}

fn length([left, up]: [f64; 2]) -> f64 {
    libm::hypot(left, up)
}
