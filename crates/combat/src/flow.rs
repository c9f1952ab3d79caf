//! Flow, the style meter: tricks earn points, which raise the run speed limit and fill the turbo gauge.

use serde::{Deserialize, Serialize};
use systemflare_core::{DT, Ticks, Tuning};

/// Something that earns flow.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trick {
    BoostJump,
    /// Grabbing a speed line.
    Line,
    /// Disarming a trap.
    Disarm,
    /// Catching a flying prop.
    Catch,
}

/// One player's flow level and turbo gauge.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Flow {
    /// One point is one level.
    points: f64,
    turbo_gauge: f64,
    /// The last trick, and how many times in a row it has been done.
    streak: Option<(Trick, u32)>,
    idle_time: Ticks,
}

impl Flow {
    /// Restores the gauges from [`Self::points`] and [`Self::turbo_gauge`], clamped to their ranges.
    pub fn from_gauges(points: f64, turbo_gauge: f64, tuning: &Tuning) -> Self {
        let points = points.clamp(0.0, max_points(tuning));
        Self { points, turbo_gauge: turbo_gauge.clamp(0.0, 1.0), ..Self::default() }
    }

    /// Credits a trick, and returns its points. Repeating the same trick has diminishing returns.
    pub fn earn(&mut self, trick: Trick, tuning: &Tuning) -> f64 {
        let rules = &tuning.flow;
        let repeats = self.streak.filter(|(last, _)| *last == trick).map_or(0, |(_, times)| times);
        let base_points = match trick {
            Trick::BoostJump => rules.boost_jump,
            Trick::Line => rules.line,
            Trick::Disarm => rules.disarm,
            Trick::Catch => rules.catch,
        };
        let points = base_points * libm::pow(rules.repeat, repeats.into()).max(rules.least_share);
        self.streak = Some((trick, repeats.saturating_add(1)));
        self.points = (self.points + points).min(max_points(tuning));
        self.turbo_gauge = (self.turbo_gauge + points / rules.turbo_gauge).min(1.0);
        self.idle_time = Ticks::ZERO;
        points
    }

    /// Starts a new tick for a player at `speed`. Points drain while they are idle or knocked down.
    pub fn update(&mut self, speed: f64, is_standing: bool, tuning: &Tuning) {
        let rules = &tuning.flow;
        self.idle_time.count_up();
        if speed >= tuning.scale(rules.idle_below) {
            self.idle_time = Ticks::ZERO;
        }
        let drain = if !is_standing {
            rules.knockdown_drain
        } else if self.idle_time > rules.idle_after {
            rules.idle_drain
        } else {
            0.0
        };
        self.points = (self.points - drain * DT).max(0.0);
        self.streak = self.streak.filter(|_| self.points > 0.0);
    }

    /// From 0 to the tuning's `levels`.
    pub fn level(&self, tuning: &Tuning) -> u32 {
        ((self.points + 1e-9) as u32).min(tuning.flow.levels)
    }

    /// The level, with the progress to the next as the fractional part.
    pub fn points(&self) -> f64 {
        self.points
    }

    /// The speed that the current level adds to the run limit.
    pub fn run_bonus(&self, tuning: &Tuning) -> f64 {
        let speeds = tuning.speeds();
        (tuning.flow.top_run * speeds.chained - speeds.base).max(0.0) * f64::from(self.level(tuning))
            / f64::from(tuning.flow.levels)
    }

    /// From 0 to 1.
    pub fn turbo_gauge(&self) -> f64 {
        self.turbo_gauge
    }

    /// Whether the gauge is full, so that a tap fires an instant turbo.
    pub fn has_turbo(&self) -> bool {
        self.turbo_gauge >= 1.0 - 1e-9
    }

    pub fn spend_turbo(&mut self) {
        self.turbo_gauge = 0.0;
    }
}

fn max_points(tuning: &Tuning) -> f64 {
    f64::from(tuning.flow.levels) + tuning.flow.spare
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_util::{BASE, CHAINED, assert_near};

    #[test]
    fn a_repeated_trick_earns_less_until_another_comes_between() {
        let (tuning, mut flow) = (Tuning::default(), Flow::default());
        let [first, second, _, after_another] =
            [Trick::Line, Trick::Line, Trick::Catch, Trick::Line].map(|trick| flow.earn(trick, &tuning));
        assert!(0.0 < second && second < first);
        assert_eq!(after_another, first);
    }

    #[test]
    fn three_levels_raise_the_run_limit_in_even_steps_to_0_9_chained() {
        let (tuning, step) = (Tuning::default(), (0.9 * CHAINED - BASE) / 3.0);
        for (points, level) in [(0.99, 0), (1.0, 1), (2.5, 2), (3.0, 3), (99.0, 3)] {
            let flow = Flow::from_gauges(points, 0.0, &tuning);
            assert_eq!(flow.level(&tuning), level);
            assert_near(flow.run_bonus(&tuning), f64::from(level) * step);
        }
    }

    #[test]
    fn points_last_while_moving_and_drain_when_idle_or_knocked_down() {
        let tuning = Tuning::default();
        let after_10_s = |speed, is_standing| {
            let mut flow = Flow::from_gauges(3.0, 1.0, &tuning);
            for _ in 0..1200 {
                flow.update(speed, is_standing, &tuning);
            }
            assert!(flow.has_turbo(), "the turbo gauge never drains");
            flow.points()
        };
        assert_eq!([after_10_s(BASE, true), after_10_s(0.0, true), after_10_s(BASE, false)], [3.0, 0.0, 0.0]);
    }

    #[test]
    fn tricks_fill_the_turbo_gauge_and_spending_it_keeps_the_points() {
        let (tuning, mut flow) = (Tuning::default(), Flow::default());
        assert!(!flow.has_turbo());
        for trick in [Trick::BoostJump, Trick::Line, Trick::Disarm, Trick::Catch] {
            flow.earn(trick, &tuning);
        }
        let points = flow.points();
        assert!(flow.has_turbo());
        flow.spend_turbo();
        assert_eq!((flow.turbo_gauge(), flow.points()), (0.0, points));
    }
}
