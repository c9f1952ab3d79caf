//! From the world to the picture and back.

use nalgebra::{Matrix3, Matrix3x4, Matrix4, Vector3};
use systemflare_scene::Scene;

/// Nothing nearer than this is drawn, in AU.
pub(crate) const NEAR: f32 = 0.02;

/// A point's depth ahead of the eye as `z`, and its place in pixels times that depth as `x` and `y`. Lines are still
/// straight in these, and points behind the eye make sense.
pub(crate) type Projected = Vector3<f32>;

pub(crate) struct Lens {
    pub(crate) eye: Vector3<f32>,
    /// The pixels that one AU covers, one AU away.
    pub(crate) focal: f32,
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// From an offset from the eye.
    projection: Matrix3<f32>,
    inverse: Matrix3<f32>,
}

impl Lens {
    pub(crate) fn new(Scene { camera, effects, .. }: &Scene, width: usize, height: usize) -> Self {
        let (x, y) = (width as f32 / 2.0, height as f32 / 2.0);
        let focal = y / ((camera.fov + effects.fov_bonus).clamp(1.0, 170.0).to_radians() / 2.0).tan();
        let projection = Matrix3::new(focal, 0.0, -x, 0.0, -focal, -y, 0.0, 0.0, -1.0)
            * camera.rotation.inverse().to_rotation_matrix().matrix();
        let inverse = projection.try_inverse().unwrap_or_default();
        Self { eye: camera.position, focal, width, height, projection, inverse }
    }

    pub(crate) fn project(&self, point: Vector3<f32>) -> Projected {
        self.projection * (point - self.eye)
    }

    /// Projects the points of a mesh that `transform` has placed.
    pub(crate) fn after(&self, transform: &Matrix4<f32>) -> Matrix3x4<f32> {
        self.projection * transform.append_translation(&-self.eye).fixed_rows::<3>(0)
    }

    /// The unit vector from the eye through a pixel.
    pub(crate) fn ray(&self, x: usize, y: usize) -> Vector3<f32> {
        (self.inverse * Vector3::new(x as f32 + 0.5, y as f32 + 0.5, 1.0)).normalize()
    }
}

/// `end`, moved toward `other` as far as the near plane if it lies before it.
pub(crate) fn cut_at_near_plane(end: Projected, other: Projected) -> Projected {
    if end.z >= NEAR {
        return end;
    }
    let cut = end.lerp(&other, (NEAR - end.z) / (other.z - end.z));
    Projected::new(cut.x, cut.y, NEAR)
}
