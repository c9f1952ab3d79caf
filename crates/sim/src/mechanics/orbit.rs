//! The kinematic orbit of a flail or a whipped player. It is relative to its owner, so it is the same at any speed.

use serde::{Deserialize, Serialize};
use systemflare_core::math::{Rotation, UP, direction, look_rotation, reject, rotate_toward};
use systemflare_core::{Aim, DT, Tuning, Vec3};

use crate::Player;

/// The position of a flail or a whipped body, relative to the pivot at the player's chest.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Orbit {
    /// The unit vector from the pivot.
    pub(super) radial: Vec3,
    pub(super) radius: f64,
    /// How fast it is pulled in, until it is within the tether's length.
    yank_speed: f64,
    /// Whether it touched a wall on the last tick, so that one contact counts once.
    pub(super) against_wall: bool,
    /// Whether the aim assist has shortened the tether, to come around sooner.
    is_short: bool,
}

impl Orbit {
    /// The orbit of something that is at `offset` from the pivot.
    pub(super) fn from_offset(offset: Vec3, tuning: &Tuning) -> Self {
        let yank_speed = (offset.norm() / tuning.whip.yank.seconds()).max(tuning.scale(tuning.whip.slowest_yank));
        Self {
            radial: direction(offset).unwrap_or(UP),
            radius: offset.norm(),
            yank_speed,
            against_wall: false,
            is_short: false,
        }
    }

    /// The offset from the pivot.
    pub(super) fn arm(&self) -> Vec3 {
        self.radial * self.radius
    }

    pub(super) fn shortened(self, tuning: &Tuning) -> Self {
        Self { radius: self.radius.min(tuning.whip.short_tether), is_short: true, ..self }
    }

    /// The orbit of a flail whose owner a portal has turned by `degrees`. One still being yanked in arrives at once.
    pub(super) fn teleported(self, degrees: f64, tuning: &Tuning) -> Self {
        let turn = Aim::new(degrees, 0.0);
        let radial = turn.right() * self.radial.x + UP * self.radial.y - turn.forward() * self.radial.z;
        Self { radial, radius: self.radius.min(tuning.whip.tether), ..self }
    }

    /// The radius that it extends to when nothing is in the way.
    pub(super) fn length(&self, tuning: &Tuning) -> f64 {
        if self.is_short { tuning.whip.short_tether.min(tuning.whip.tether) } else { tuning.whip.tether }
    }

    /// Whether the yank is over.
    pub(super) fn has_arrived(&self, tuning: &Tuning) -> bool {
        self.radius <= tuning.whip.tether
    }

    /// Advances one tick at `speed` around `axis`, and returns the velocity relative to the pivot.
    pub(super) fn advance(&mut self, axis: Option<Vec3>, speed: f64, owner: &Player, tuning: &Tuning) -> Vec3 {
        let tether = self.length(tuning);
        if !self.has_arrived(tuning) {
            self.radius = (self.radius - self.yank_speed * DT).max(tether);
            return self.radial * if self.has_arrived(tuning) { 0.0 } else { -self.yank_speed };
        }
        self.radius = (self.radius + tuning.scale(tuning.whip.slowest_yank) * DT).min(tether);
        let Some(axis) = axis.filter(|_| speed > tuning.speeds().base / 10.0) else {
            // A slack flail rests in view, but beside the crosshair.
            let rest_direction = owner.aim().turned(24.0, 0.0).forward() - UP * 0.1;
            self.radial = rotate_toward(self.radial, rest_direction, tuning.whip.settling.to_radians() * DT);
            return Vec3::zeros();
        };
        let in_plane = direction(reject(self.radial, axis)).unwrap_or_else(|| look_rotation(axis) * Vec3::x());
        self.radial = (Rotation::from_scaled_axis(axis * speed / tether * DT) * in_plane).normalize();
        axis.cross(&self.radial) * speed
    }
}
