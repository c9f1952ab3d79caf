//! Perspective projection from the world to pixels, and back to view rays.

use nalgebra::{Matrix3, Matrix3x4, Matrix4, Vector3};
use systemflare_scene::Scene;

/// Nothing nearer than this is drawn, in AU.
pub(crate) const NEAR_PLANE: f32 = 0.02;

/// A point in 2D homogeneous coordinates: `z` is its depth, and `x / z` and `y / z` are in pixels. Lines stay straight
/// in these, and points behind the eye are valid.
pub(crate) type Homogeneous = Vector3<f32>;

pub(crate) struct Projection {
    pub(crate) eye: Vector3<f32>,
    /// The focal length in pixels.
    pub(crate) focal: f32,
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// Takes an offset from the eye to a [`Homogeneous`] point.
    matrix: Matrix3<f32>,
    inverse: Matrix3<f32>,
}

impl Projection {
    pub(crate) fn new(Scene { camera, effects, .. }: &Scene, width: usize, height: usize) -> Self {
        let (x, y) = (width as f32 / 2.0, height as f32 / 2.0);
        let focal = y / ((camera.fov + effects.fov_bonus).clamp(1.0, 170.0).to_radians() / 2.0).tan();
        let matrix = Matrix3::new(focal, 0.0, -x, 0.0, -focal, -y, 0.0, 0.0, -1.0)
            * camera.rotation.inverse().to_rotation_matrix().matrix();
        let inverse = matrix.try_inverse().unwrap_or_default();
        Self { eye: camera.position, focal, width, height, matrix, inverse }
    }

    pub(crate) fn project(&self, point: Vector3<f32>) -> Homogeneous {
        self.matrix * (point - self.eye)
    }

    /// The model-view-projection matrix of an instance with this `transform`.
    pub(crate) fn for_model(&self, transform: &Matrix4<f32>) -> Matrix3x4<f32> {
        self.matrix * transform.append_translation(&-self.eye).fixed_rows::<3>(0)
    }

    /// The unit vector from the eye through a pixel.
    pub(crate) fn ray(&self, x: usize, y: usize) -> Vector3<f32> {
        (self.inverse * Vector3::new(x as f32 + 0.5, y as f32 + 0.5, 1.0)).normalize()
    }
}

/// `end`, moved toward `other` until it is no nearer than the near plane.
pub(crate) fn clip_to_near_plane(end: Homogeneous, other: Homogeneous) -> Homogeneous {
    if end.z >= NEAR_PLANE {
        return end;
    }
    let cut = end.lerp(&other, (NEAR_PLANE - end.z) / (other.z - end.z));
    Homogeneous::new(cut.x, cut.y, NEAR_PLANE)
}
