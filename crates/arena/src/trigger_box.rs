//! Trigger volumes: the oriented box of a pad or a portal, and its swept test.

use systemflare_core::math::UP;
use systemflare_core::{Aim, Vec3};
use systemflare_datafile::value::Numbers;
use systemflare_datafile::{Document, FileError, Spanned};

use crate::Arena;

/// A place and three axes, with no roll.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Frame {
    pub center: Vec3,
    /// In degrees, as an [`Aim`]'s.
    pub yaw: f64,
    /// In degrees, from -90 to 90.
    pub pitch: f64,
    pub right: Vec3,
    pub up: Vec3,
    pub forward: Vec3,
}

impl Frame {
    pub fn new(center: Vec3, yaw: f64, pitch: f64) -> Self {
        // An `Aim` cannot look straight up or down, so the pitch's sine and cosine come from a yaw.
        let (level, tilt) = (Aim::new(yaw, 0.0), Aim::new(pitch, 0.0).forward());
        let (sin, cos) = (-tilt.x, -tilt.z);
        Self {
            center,
            yaw: level.yaw(),
            pitch,
            right: level.right(),
            up: UP * cos - level.forward() * sin,
            forward: level.forward() * cos + UP * sin,
        }
    }

    /// The parts of a vector that point right, up and forward.
    pub fn to_local(&self, vector: Vec3) -> Vec3 {
        Vec3::new(vector.dot(&self.right), vector.dot(&self.up), vector.dot(&self.forward))
    }

    /// The inverse of [`Self::to_local`].
    pub fn to_world(&self, local: Vec3) -> Vec3 {
        self.right * local.x + self.up * local.y + self.forward * local.z
    }

    /// Whether it points nearer to the vertical than to the horizon.
    pub fn is_steep(&self) -> bool {
        self.pitch.abs() > 45.0
    }

    /// The same place, facing the other way.
    pub(crate) fn reversed(&self) -> Self {
        Self::new(self.center, self.yaw + 180.0, -self.pitch)
    }
}

/// An oriented box that nothing collides with.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TriggerBox {
    pub frame: Frame,
    /// Along the frame's right, up and forward.
    pub size: Vec3,
}

/// The fraction of `displacement` at which a point is first inside the box with these half extents about the origin.
pub(crate) fn slab_test(from: Vec3, displacement: Vec3, extents: Vec3) -> Option<f64> {
    let (t_enter, t_exit) = (0..3).try_fold((0.0_f64, 1.0_f64), |(t_enter, t_exit), axis| {
        if displacement[axis].abs() < 1e-12 {
            return (from[axis].abs() < extents[axis]).then_some((t_enter, t_exit));
        }
        let [low, high] = [-1.0, 1.0].map(|side| (side * extents[axis] - from[axis]) / displacement[axis]);
        Some((t_enter.max(low.min(high)), t_exit.min(low.max(high))))
    })?;
    (t_enter < t_exit).then_some(t_enter)
}

impl TriggerBox {
    /// The fraction of `displacement` at which a point that starts at `from` is first inside the box, grown by `margin`
    /// along each of its axes. It is a slab test, so nothing tunnels.
    pub fn sweep(&self, from: Vec3, displacement: Vec3, margin: Vec3) -> Option<f64> {
        let (extents, offset) = (self.size / 2.0 + margin, from - self.frame.center);
        if offset.amax() > extents.sum() + displacement.amax() {
            return None;
        }
        slab_test(self.frame.to_local(offset), self.frame.to_local(displacement), extents)
    }

    /// Whether `point` is inside the box, grown by `margin` along each of its axes.
    pub fn contains(&self, point: Vec3, margin: Vec3) -> bool {
        self.sweep(point, Vec3::zeros(), margin).is_some()
    }

    /// The middle of its underside, for a box with no pitch.
    pub fn base(&self) -> Vec3 {
        self.frame.center - self.frame.up * (self.size.y / 2.0)
    }

    /// The AABB, as `(min, max)`.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let Frame { center, right, up, forward, .. } = self.frame;
        let half = (right.abs() * self.size.x + up.abs() * self.size.y + forward.abs() * self.size.z) / 2.0;
        (center - half, center + half)
    }
}

pub(crate) fn validate_size(size: &Spanned<Numbers<3>>, file: &Document<'_>) -> Result<Vec3, FileError> {
    let sides = Vec3::from(size.get_ref().0);
    if sides.min() > 0.0 { Ok(sides) } else { Err(file.error(size.span(), "every side of `size` must be above 0")) }
}

impl Arena {
    /// Fails if `point`, to which `key` sends players, is outside the bounds.
    pub(crate) fn check_destination<T>(
        &self,
        key: &str,
        point: Vec3,
        entry: &Spanned<T>,
        file: &Document<'_>,
    ) -> Result<(), FileError> {
        if self.bounds.is_some_and(|bounds| !bounds.contains(point)) {
            let place = format!("[{:.1}, {:.1}, {:.1}]", point.x, point.y, point.z);
            return Err(file.error(entry.span(), format!("the `{key}` at {place} is outside the bounds")));
        }
        Ok(())
    }
}
