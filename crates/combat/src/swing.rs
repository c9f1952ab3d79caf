//! The swing, a gesture-driven throw: flicking the view accumulates a 2D vector whose length sets the throw's speed.

use serde::{Deserialize, Serialize};
use systemflare_core::{Aim, DT, Ticks, Tuning, Vec3, damp};

/// The accumulated flick of one player's view.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Swing {
    /// `[yaw, pitch]`, in degrees.
    vector: [f64; 2],
    /// The time since the last stroke that was longer than a twitch. The vector decays after `whip.hold`.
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

    /// The accumulated vector, as `[yaw, pitch]` in degrees.
    pub fn degrees(&self) -> [f64; 2] {
        self.vector
    }

    /// Runs one tick in which the view turned by `[yaw, pitch]` degrees. Slow turning can only shorten the vector.
    pub fn update(&mut self, turn: [f64; 2], tuning: &Tuning) {
        let (whip, before) = (&tuning.whip, length(self.vector));
        if length(turn) > whip.feed_rate * DT + 1e-6 {
            let sum = [self.vector[0] + turn[0], self.vector[1] + turn[1]];
            self.vector = sum.map(|component| component * (whip.longest_swing / length(sum)).min(1.0));
            if length(sum) > before {
                self.stroke += length(turn);
                self.pause = Ticks::ZERO;
                if self.stroke >= whip.twitch {
                    self.idle_time = Ticks::ZERO;
                }
                return;
            }
            self.stroke = 0.0;
        } else {
            for (component, turn) in self.vector.iter_mut().zip(turn) {
                *component = (*component + turn).clamp(component.min(0.0), component.max(0.0));
            }
            // Below 120 fps, mouse movement arrives on only some ticks, so short pauses do not end a stroke.
            self.pause.count_up();
            if self.pause > whip.stroke_gap {
                self.stroke = 0.0;
            }
        }
        self.idle_time.count_up();
        if self.idle_time > whip.hold {
            self.vector = self.vector.map(|component| damp(component, whip.decay, DT));
        }
    }

    /// Weakens the swing, such as when a flail hits a wall.
    pub fn scale(&mut self, factor: f64) {
        self.vector = self.vector.map(|component| component * factor);
    }

    /// The throw speed, which is quadratic in the vector's length up to the whip cap.
    pub fn speed(&self, tuning: &Tuning) -> f64 {
        let fraction = (length(self.vector) / tuning.whip.full_swing).min(1.0);
        tuning.scale(tuning.tiers.whip_cap) * fraction * fraction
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

fn length([yaw, pitch]: [f64; 2]) -> f64 {
    libm::hypot(yaw, pitch)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_util::{BASE, CHAINED, assert_near};

    const WHIP_CAP: f64 = 90.0;

    /// The swing after a series of even turns, each given as degrees to the left and a duration in ticks.
    fn after(turns: &[(f64, u32)]) -> Swing {
        let (tuning, mut swing) = (Tuning::default(), Swing::default());
        for &(degrees, ticks) in turns {
            for _ in 0..ticks {
                swing.update([degrees / f64::from(ticks), 0.0], &tuning);
            }
        }
        swing
    }

    fn speed_after(turns: &[(f64, u32)]) -> f64 {
        after(turns).speed(&Tuning::default())
    }

    #[test]
    fn a_committed_flick_reaches_the_cap_and_a_wiggle_stays_below_chained() {
        assert_near(speed_after(&[(120.0, 30)]), WHIP_CAP);
        assert_near(speed_after(&[(57.5, 30)]), WHIP_CAP / 4.0);
        assert!(speed_after(&[(60.0, 30)]) < CHAINED);
    }

    #[test]
    fn the_vector_is_at_most_180_degrees_long() {
        assert_near(after(&[(300.0, 30)]).degrees()[0], 180.0);
    }

    #[test]
    fn turning_at_up_to_90_degrees_a_second_adds_nothing() {
        assert_eq!(speed_after(&[(90.0, 120)]), 0.0);
    }

    #[test]
    fn turning_back_unwinds_it_at_any_speed() {
        assert!(speed_after(&[(120.0, 30), (-120.0, 30)]) < BASE);
        assert_near(after(&[(120.0, 30), (-20.0, 40)]).degrees()[0], 100.0);
    }

    #[test]
    fn it_holds_for_0_4_s_and_then_decays() {
        assert_near(after(&[(120.0, 30), (0.0, 48)]).degrees()[0], 120.0);
        assert_near(after(&[(120.0, 30), (0.0, 49)]).degrees()[0], 120.0 * (1.0 - 2.0 / 120.0));
    }

    #[test]
    fn a_twitch_does_not_keep_it_alive_and_a_stroke_does() {
        let length_after = |degrees| after(&[(120.0, 30), (0.0, 40), (degrees, 2), (0.0, 40)]).degrees()[0];
        assert!(length_after(5.0) < 80.0);
        assert_near(length_after(12.0), 132.0);
    }

    #[test]
    fn an_aimed_throw_adds_only_forward_speed_up_to_the_cap() {
        let (aim, swing) = (Aim::default(), Swing::from_degrees([57.5, 0.0]));
        for (own_speed, speed) in [(30.0, 52.5), (-30.0, 22.5), (80.0, WHIP_CAP)] {
            let throw = swing.aimed_throw(aim, aim.look() * own_speed, &Tuning::default());
            assert_near((throw.velocity - aim.look() * speed).norm(), 0.0);
        }
    }

    #[test]
    fn a_throw_is_tip_first_only_if_the_swing_alone_reached_chained() {
        let aim = Aim::default();
        let tip =
            |degrees| Swing::from_degrees([degrees, 0.0]).aimed_throw(aim, aim.look() * 30.0, &Tuning::default()).tip;
        assert_near(tip(60.0).dot(&aim.look()), 0.0);
        assert_near(tip(62.0).dot(&aim.look()), 1.0);
    }
}
