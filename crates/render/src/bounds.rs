//! Bounding volumes, and the view frustum that they are culled against.

use nalgebra::{Matrix4, Vector3};

#[derive(Clone, Copy)]
pub(crate) struct BoundingSphere {
    pub(crate) center: Vector3<f32>,
    pub(crate) radius: f32,
}

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Default)]
pub(crate) struct BoundingBox {
    pub(crate) center: Vector3<f32>,
    /// Half its size along each axis.
    pub(crate) half: Vector3<f32>,
}

impl BoundingBox {
    pub(crate) fn from_points(points: impl Iterator<Item = Vector3<f32>>) -> Self {
        let extremes = points.map(|at| (at, at)).reduce(|(min, max), (at, _)| (min.inf(&at), max.sup(&at)));
        extremes.map_or_else(Self::default, |(min, max)| Self { center: (min + max) / 2.0, half: (max - min) / 2.0 })
    }

    /// A sphere that contains the box after `transform`, which must not shear.
    pub(crate) fn bounding_sphere(&self, transform: &Matrix4<f32>) -> BoundingSphere {
        BoundingSphere {
            center: transform_point(transform, self.center),
            radius: transform.transform_vector(&self.half).norm(),
        }
    }
}

/// A view frustum with no near or far plane.
pub(crate) struct Frustum {
    pub(crate) eye: Vector3<f32>,
    /// The inward normals of the four side planes, which all pass through the eye.
    pub(crate) normals: [Vector3<f32>; 4],
}

impl Frustum {
    /// Conservative: it may be true of a sphere just outside a corner.
    pub(crate) fn intersects(&self, sphere: &BoundingSphere) -> bool {
        let offset = sphere.center - self.eye;
        self.normals.iter().all(|normal| normal.dot(&offset) >= -sphere.radius)
    }
}

/// Applies an affine `transform`, with no perspective divide.
pub(crate) fn transform_point(transform: &Matrix4<f32>, point: Vector3<f32>) -> Vector3<f32> {
    (transform * point.push(1.0)).xyz()
}
