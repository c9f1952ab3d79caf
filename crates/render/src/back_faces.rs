//! Back-face culling on the CPU, for split-screen on a software adapter.
//!
//! There each view pays in full for its vertices, and over half of them are of back faces or padding. One view alone
//! goes without, since its frame has no CPU time to spare.

use nalgebra::{Vector3, Vector4};
use systemflare_scene::Instance;

/// Two triangles whose unit normals have a smaller dot product than this are not in one plane.
const MIN_COPLANAR_COSINE: f32 = 0.9999;

/// The plane of a quad, in its mesh's space.
#[derive(Clone, Copy)]
pub(crate) struct QuadPlane(Vector4<f32>);

/// The eye in an instance's own space. `None` if the instance is flattened, and so has no such point.
#[derive(Clone, Copy)]
pub(crate) struct LocalEye(Option<Vector4<f32>>);

impl QuadPlane {
    pub(crate) fn new([a, b, c, d]: [Vector3<f32>; 4]) -> Self {
        let normal = |b: Vector3<f32>, c: Vector3<f32>| (b - a).cross(&(c - a)).try_normalize(0.0);
        Self(match (normal(b, c), normal(c, d)) {
            // It has no area, so no eye is in front of it.
            (None, None) => -Vector4::w(),
            // It is bent, so any eye may be.
            (Some(first), Some(second)) if first.dot(&second) < MIN_COPLANAR_COSINE => Vector4::w(),
            (Some(normal), _) | (None, Some(normal)) => normal.push(-normal.dot(&a)),
        })
    }
}

impl LocalEye {
    pub(crate) fn new(instance: &Instance, eye: Vector3<f32>) -> Self {
        let inverse = instance.transform.fixed_view::<3, 3>(0, 0).into_owned().try_inverse();
        let local = inverse.map(|inverse| (inverse * (eye - instance.transform.column(3).xyz())).push(1.0));
        Self(local.filter(|local| local.sum().is_finite()))
    }

    pub(crate) fn faces(self, plane: QuadPlane) -> bool {
        self.0.is_none_or(|eye| plane.0.dot(&eye) > 0.0)
    }
}
