//! The primitive shapes of a `[[block]]`, generated as convex polyhedra centred on the origin.

use std::f64::consts::{PI, TAU};

use nalgebra::Rotation3;
use serde::Deserialize;
use systemflare_core::{Polyhedron, Vec3};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum BlockShape {
    #[default]
    Box,
    Ramp,
    Cylinder,
    Ring,
    Bowl,
    Hull,
}

pub(crate) struct ShapeDimensions {
    pub(crate) size: Vec3,
    /// The top's size over the bottom's.
    pub(crate) taper: f64,
    pub(crate) sides: usize,
    /// The radial width of a ring.
    pub(crate) width: f64,
    /// The angle that a ring covers, in degrees.
    pub(crate) arc: f64,
}

pub(crate) struct ConvexPart {
    pub(crate) shape: Polyhedron,
    /// The direction that its surface pattern points in.
    pub(crate) forward: Vec3,
    /// The indices of the faces that lie against a neighbouring part.
    pub(crate) hidden_faces: Vec<usize>,
}

/// A shape that is one convex part.
pub(crate) fn whole(shape: Polyhedron) -> Vec<ConvexPart> {
    vec![ConvexPart { shape, forward: -Vec3::z(), hidden_faces: Vec::new() }]
}

impl BlockShape {
    /// A hull has none, since it is made from points and not from dimensions.
    pub(crate) fn convex_parts(self, dimensions: &ShapeDimensions) -> Vec<ConvexPart> {
        let half = dimensions.size / 2.0;
        match self {
            Self::Box => whole(prism(&[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)], dimensions)),
            Self::Cylinder => {
                let corner = |index| yaw_direction(TAU * index as f64 / dimensions.sides as f64);
                whole(prism(
                    &(0..dimensions.sides).map(corner).map(|point| (point.x, point.z)).collect::<Vec<_>>(),
                    dimensions,
                ))
            }
            Self::Ramp => {
                let side =
                    |x| [(-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(|(y, z)| Vec3::new(x, y * half.y, z * half.z));
                whole(Polyhedron::loft(&side(-half.x), &side(half.x)))
            }
            Self::Ring | Self::Bowl => {
                let hole = half.x - dimensions.width;
                let profile = [(hole, -half.y), (half.x, -half.y), (half.x, half.y), (hole, half.y)];
                revolve(if self == Self::Ring { &profile } else { &profile[..3] }, dimensions)
            }
            Self::Hull => Vec::new(),
        }
    }
}

/// The unit vector that a yaw of `radians` faces.
fn yaw_direction(radians: f64) -> Vec3 {
    Rotation3::from_axis_angle(&Vec3::y_axis(), radians) * -Vec3::z()
}

fn prism(outline: &[(f64, f64)], &ShapeDimensions { size, taper, .. }: &ShapeDimensions) -> Polyhedron {
    let section = |y: f64, scale: f64| -> Vec<Vec3> {
        outline.iter().map(|(x, z)| Vec3::new(x * scale, y, z * scale).component_mul(&size) / 2.0).collect()
    };
    // `size` is the wider end's, so the shape fills its bounds whichever way it tapers.
    let widest = taper.max(1.0);
    Polyhedron::loft(&section(-1.0, 1.0 / widest), &section(1.0, taper / widest))
}

/// A lathe: sweeps a profile of (radius, height) points around the Y axis, through an arc centred on -Z.
fn revolve(profile: &[(f64, f64)], dimensions: &ShapeDimensions) -> Vec<ConvexPart> {
    let ShapeDimensions { size, sides, arc, .. } = *dimensions;
    let stretch = Vec3::new(1.0, 1.0, size.z / size.x);
    let angle = |index: f64| arc.to_radians() * (index / sides as f64 - 0.5);
    let section = |index: usize| -> Vec<Vec3> {
        let outward = yaw_direction(angle(index as f64));
        profile.iter().map(|(radius, y)| (outward * *radius + Vec3::y() * *y).component_mul(&stretch)).collect()
    };
    let closed = arc >= 360.0;
    let part = |index: usize| ConvexPart {
        shape: Polyhedron::loft(&section(index), &section(index + 1)),
        forward: yaw_direction(angle(index as f64 + 0.5) + PI / 2.0),
        hidden_faces: [(0, index > 0), (1, index + 1 < sides)]
            .into_iter()
            .filter_map(|(face, has_neighbour)| (closed || has_neighbour).then_some(face))
            .collect(),
    };
    (0..sides).map(part).collect()
}
