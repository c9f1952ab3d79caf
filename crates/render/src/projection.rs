//! The camera's perspective projection, with reversed Z and no far plane, and its frustum.

use nalgebra::{Matrix4, Vector3};
use systemflare_scene::{Scene, Size};

use crate::bounds::Frustum;

const NEAR_PLANE: f32 = 0.02;

pub(crate) struct Perspective {
    eye: Vector3<f32>,
    /// Half the image's width, one unit ahead of the eye.
    pub(crate) half_width: f32,
    /// Half its height there.
    pub(crate) half_height: f32,
    /// The camera's right, up and forward.
    pub(crate) axes: [Vector3<f32>; 3],
}

impl Perspective {
    pub(crate) fn new(Scene { camera, effects, .. }: &Scene, output: Size) -> Self {
        let half_height = ((camera.fov + effects.fov_bonus).clamp(1.0, 170.0).to_radians() / 2.0).tan();
        let half_width = half_height * output.width as f32 / output.height as f32;
        let axes = [Vector3::x(), Vector3::y(), -Vector3::z()].map(|axis| camera.rotation * axis);
        Self { eye: camera.position, half_width, half_height, axes }
    }

    /// From view space to clip space. Depth runs from 1 at the near plane to 0, which spreads float precision evenly.
    #[rustfmt::skip]
    pub(crate) fn matrix(&self) -> Matrix4<f32> {
        Matrix4::new(
            1.0 / self.half_width, 0.0, 0.0, 0.0,
            0.0, 1.0 / self.half_height, 0.0, 0.0,
            0.0, 0.0, 0.0, NEAR_PLANE,
            0.0, 0.0, -1.0, 0.0,
        )
    }

    pub(crate) fn frustum(&self) -> Frustum {
        let Self { eye, half_width, half_height, axes: [right, up, forward] } = *self;
        let sides = [(right, half_width), (-right, half_width), (up, half_height), (-up, half_height)];
        Frustum { eye, normals: sides.map(|(across, half)| (across + forward * half).normalize()) }
    }
}
