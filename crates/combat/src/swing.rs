//! The swing: turning the view winds up a signed vector, and a throw spends it.

use serde::{Deserialize, Serialize};
use systemflare_core::{Aim, DT, Ticks, Tuning, Vec3, damp};

/// How far, and which way, the view has been flicked.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Swing {
    /// Degrees left and up.
    vector: [f64; 2],
    idle_time: Ticks,
    /// The degrees by which the present quick stroke has wound it up.
    stroke: f64,
    /// The time since that stroke last moved.
    pause: Ticks,
}

/// How a prop leaves the hand.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct AimedThrow {
    /// At launch.
    pub velocity: Vec3,
    /// The way that it points.
    pub tip: Vec3,
}

impl Swing {
    /// One that has been flicked by so many degrees, left and up.
    pub fn from_degrees(degrees: [f64; 2]) -> Self {
        Self { vector: degrees, ..Self::default() }
    }

    /// How far it has been flicked, left and up.
    pub fn degrees(&self) -> [f64; 2] {
        self.vector
    }

    /// Runs one tick in which the player aimed by `turn` degrees, left and up. Slow aiming can only unwind it.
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
            // At a low frame rate, a stroke comes on only some of the ticks.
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

    /// Keeps only `share` of it.
    pub fn scale(&mut self, share: f64) {
        self.vector = self.vector.map(|part| part * share);
    }

    /// The speed that it has built up.
    pub fn speed(&self, tuning: &Tuning) -> f64 {
        let wound = (length(self.vector) / tuning.whip.full_swing).min(1.0);
        tuning.scale(tuning.tiers.whip_cap) * wound * wound
    }

    /// The way that it sweeps across the view, at any length.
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
