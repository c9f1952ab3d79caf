//! The `repeat` and `mirror` keys: array and mirror modifiers that expand one entry into a list of transforms.

use nalgebra::{Matrix3, Rotation3};
use serde::Deserialize;
use systemflare_core::{Aim, Vec3};
use systemflare_datafile::value::{Integer, Named, Number, Numbers};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum MirrorAxis {
    X,
    Z,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Repeat {
    count: Integer<1, 1000>,
    /// The offset from each copy to the next.
    #[serde(default)]
    step: Numbers<3>,
    /// The rotation from each copy to the next, in degrees about the arena's Y axis.
    #[serde(default)]
    turn: Number,
}

/// The affine transform from an entry as written to one of its copies.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Placement {
    pub(crate) linear: Matrix3<f64>,
    pub(crate) offset: Vec3,
}

impl Placement {
    pub(crate) fn transform_point(&self, point: Vec3) -> Vec3 {
        self.linear * point + self.offset
    }

    pub(crate) fn transform_yaw(&self, yaw: f64) -> f64 {
        Aim::from_direction(self.linear * Aim::new(yaw, 0.0).forward()).yaw()
    }
}

/// The transform of every copy: the original, its repeats, and then the mirror images of them all.
pub(crate) fn placements(repeat: Option<Repeat>, mirror: &[Named<MirrorAxis>]) -> Vec<Placement> {
    let Repeat { count, step, turn } =
        repeat.unwrap_or(Repeat { count: Integer(1), step: Numbers::default(), turn: Number(0.0) });
    let repeated = |index: u64| Placement {
        linear: Rotation3::from_axis_angle(&Vec3::y_axis(), (turn.0 * index as f64).to_radians()).into_inner(),
        offset: Vec3::from(step.0) * index as f64,
    };
    let mut copies: Vec<Placement> = (0..count.0).map(repeated).collect();
    for (axis, flip) in [(MirrorAxis::X, Vec3::new(-1.0, 1.0, 1.0)), (MirrorAxis::Z, Vec3::new(1.0, 1.0, -1.0))] {
        if mirror.contains(&Named(axis)) {
            let flip = Matrix3::from_diagonal(&flip);
            let mirrored = |copy: &Placement| Placement { linear: flip * copy.linear, offset: flip * copy.offset };
            copies.extend(copies.iter().map(mirrored).collect::<Vec<_>>());
        }
    }
    copies
}
