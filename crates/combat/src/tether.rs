//! The tether, a grappling hook attached to another player: who pulls whom, and what breaks it.

use serde::{Deserialize, Serialize};
use systemflare_core::math::{angle_between, direction, horizontal};
use systemflare_core::{PlayerId, Ticks, Tuning, Vec3};

use crate::damage::equally_fast;

/// Why a tether broke.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BreakKind {
    /// The initiator lost sight of the target.
    Sight,
    /// The target dashed straight away from the initiator.
    Dash,
}

/// The body at one end of a tether.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TetherBody {
    /// In AU per second.
    pub speed: f64,
    /// In kg.
    pub mass: f64,
}

/// Whether the target is pulled to the initiator, rather than the reverse. The higher kinetic energy wins, but a tie
/// in speed goes to the initiator.
pub fn initiator_leads(initiator: TetherBody, target: TetherBody, tuning: &Tuning) -> bool {
    let energy = |TetherBody { speed, mass }| mass * speed * speed;
    equally_fast(initiator.speed, target.speed, tuning) || energy(initiator) >= energy(target)
}

/// Whether the target's dash along `heading` breaks the tether. `to_target` points from the initiator to the target.
pub fn dash_breaks(heading: Vec3, to_target: Vec3, tuning: &Tuning) -> bool {
    // Dashes are horizontal, so when the tether is vertical any dash counts.
    direction(horizontal(to_target))
        .is_none_or(|away| angle_between(heading, away).to_degrees() <= tuning.tether.break_angle)
}

/// The part of a player's speed that came from a tether's pull. It does not count in a stomp on the other end.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct PulledSpeed {
    /// The player at the other end.
    pub toward: PlayerId,
    /// In AU per second.
    pub speed: f64,
    /// The time until the speed counts as the player's own.
    left: Ticks,
}

impl PulledSpeed {
    /// Starts a record of a pull toward a player, or renews an `earlier` one.
    pub fn pull(earlier: Option<Self>, toward: PlayerId, tuning: &Tuning) -> Self {
        Self { toward, speed: earlier.map_or(0.0, |earlier| earlier.speed), left: tuning.tether.memory }
    }

    /// Runs a tick in which the player's speed went from `before` to `after`, and the pull added at most `pull`.
    /// Returns `None` once the record expires.
    pub fn update(mut self, before: f64, after: f64, pull: f64) -> Option<Self> {
        self.speed = if after < before { self.speed * after / before } else { self.speed + pull.min(after - before) };
        self.left.count_down();
        self.left.is_running().then_some(self)
    }
}

/// Timers for how long the initiator's line of sight has been blocked, and how long they have faced away.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TetherSight {
    blocked: Ticks,
    faced_away: Ticks,
}

impl TetherSight {
    /// Runs one tick, and returns whether the tether still holds.
    pub fn update(&mut self, has_line_of_sight: bool, look: Vec3, to_target: Vec3, tuning: &Tuning) -> bool {
        let tether = &tuning.tether;
        let count = |ticks: Ticks, lost: bool| if lost { Ticks(ticks.0 + 1) } else { Ticks::ZERO };
        self.blocked = count(self.blocked, !has_line_of_sight);
        self.faced_away = count(self.faced_away, angle_between(look, to_target).to_degrees() > tether.facing);
        self.blocked < tether.blocked && self.faced_away < tether.faced_away
    }
}

#[cfg(test)]
mod tests {
    use systemflare_core::Aim;

    use super::*;
    use crate::test_util::assert_near;

    /// The horizontal unit vector at `yaw` degrees from -Z.
    fn heading(yaw: f64) -> Vec3 {
        Aim::new(yaw, 0.0).forward()
    }

    #[test]
    fn more_kinetic_energy_leads_and_a_tie_in_speed_goes_to_the_initiator() {
        let leads_against = |speed, mass| {
            initiator_leads(TetherBody { speed: 20.0, mass: 80.0 }, TetherBody { speed, mass }, &Tuning::default())
        };
        assert!(leads_against(10.0, 110.0));
        assert!(leads_against(20.3, 110.0), "the speeds are within 2 %");
        assert!(!leads_against(20.5, 80.0));
        assert!(!leads_against(19.0, 110.0));
    }

    #[test]
    fn only_a_dash_within_20_degrees_of_straight_away_breaks_it() {
        let breaks = |yaw| dash_breaks(heading(yaw), heading(0.0) * 30.0, &Tuning::default());
        assert_eq!([0.0, 19.0, -21.0, 180.0].map(breaks), [true, true, false, false]);
    }

    #[test]
    fn any_dash_breaks_a_vertical_tether() {
        assert!(dash_breaks(heading(77.0), Vec3::y(), &Tuning::default()));
    }

    #[test]
    fn it_breaks_after_0_15_s_blocked_or_0_5_s_facing_over_100_degrees_away() {
        let breaking_tick = |has_line_of_sight, yaw| {
            let (tuning, mut sight) = (Tuning::default(), TetherSight::default());
            (1..1000).find(|_| !sight.update(has_line_of_sight, heading(yaw), heading(0.0), &tuning))
        };
        assert_eq!(breaking_tick(false, 0.0), Some(18));
        assert_eq!(breaking_tick(true, 101.0), Some(60));
        assert_eq!(breaking_tick(true, 99.0), None);
    }

    #[test]
    fn one_clear_tick_resets_the_blocked_timer() {
        let (tuning, mut sight) = (Tuning::default(), TetherSight::default());
        assert!((0..100).all(|tick| sight.update(tick % 18 == 17, heading(0.0), heading(0.0), &tuning)));
    }

    #[test]
    fn pulled_speed_counts_only_the_pulls_part_of_a_gain_and_shrinks_with_a_loss() {
        let pulled = PulledSpeed::pull(None, PlayerId(1), &Tuning::default());
        let faster = pulled.update(10.0, 20.0, 4.0).expect("it has not expired");
        assert_near(faster.speed, 4.0);
        assert_near(faster.update(20.0, 5.0, 4.0).expect("it has not expired").speed, 1.0);
    }
}
