//! The podium's camera, which sways slowly and fits the winners into a part of the screen.

use nalgebra::Isometry3;
use systemflare_core::math::UP;
use systemflare_core::{Aim, Vec3};
use systemflare_scene::Scene;

use crate::math::{isometry, to_f32};

/// In degrees. It is narrow, so that the stage is not skewed when it is off centre.
const FOV: f64 = 38.0;
/// How far the camera swings to each side, in degrees, and how fast, in radians of its cycle per second.
const SWAY: f64 = 11.0;
const SWAY_RATE: f64 = 0.3;
/// The room that is kept round the winners, as a multiple of their size.
const MARGIN: f64 = 1.06;
/// An area is taken to be at least this wide and high, as a fraction of the screen.
const MIN_AREA: f64 = 0.05;

/// The part of the screen that the pedestals and their characters must fit in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PodiumFraming {
    /// The screen's width over its height.
    pub aspect: f64,
    /// Left, top, right and bottom, in fractions of the screen from its top left.
    pub area: [f64; 4],
}

pub(super) struct PodiumCamera {
    /// In the stage's space.
    transform: Isometry3<f64>,
    /// The tangents of half the field of view, across and up.
    half_extents: [f64; 2],
}

impl PodiumCamera {
    /// Frames a box of `width` and `height` that stands in the middle of the stage.
    pub(super) fn new([width, height]: [f64; 2], seconds: f64, framing: PodiumFraming) -> Self {
        let [left, top, right, bottom] = framing.area;
        let half_height = (FOV / 2.0).to_radians().tan();
        let half_extents = [half_height * framing.aspect.max(0.1), half_height];

        // The direction from the camera to the box's middle, in the camera's space.
        let to_middle = Vec3::new((left + right - 1.0) * half_extents[0], (1.0 - top - bottom) * half_height, -1.0);
        let off_center = Aim::from_direction(to_middle);
        let push_in = 1.0 + 0.22 * (-seconds.max(0.0) * 1.1).exp();
        let aim = Aim::new(SWAY * (seconds * SWAY_RATE - 0.9).sin() - off_center.yaw(), -3.0 - off_center.pitch());

        // The least depth at which every corner of the box is inside the area, on both axes of the screen.
        let half_area = [right - left, bottom - top].map(|share| share.max(MIN_AREA));
        let mut depth: f64 = 0.0;
        for [x, y] in [[-0.5, -0.5], [-0.5, 0.5], [0.5, -0.5], [0.5, 0.5]] {
            let corner = aim.rotation().inverse() * Vec3::new(x * width, y * height, 0.0) * MARGIN;
            for axis in 0..2 {
                let off_middle = (corner[axis] + to_middle[axis] * corner.z).abs();
                depth = depth.max(corner.z + off_middle / (half_area[axis] * half_extents[axis]));
            }
        }
        let position = UP * height / 2.0 - aim.rotation() * to_middle * depth * push_in;
        Self { transform: isometry(position, aim.rotation()), half_extents }
    }

    pub(super) fn apply(&self, scene: &mut Scene, stage: &Isometry3<f64>) {
        let transform = stage * self.transform;
        scene.camera.position = to_f32(transform.translation.vector);
        scene.camera.rotation = transform.rotation.cast();
        scene.camera.fov = FOV as f32;
    }

    /// Where a point of the stage is, in fractions of the screen from its top left.
    pub(super) fn project(&self, point: Vec3) -> [f64; 2] {
        let local = self.transform.inverse_transform_point(&point.into());
        [0.5 - 0.5 * local.x / local.z / self.half_extents[0], 0.5 + 0.5 * local.y / local.z / self.half_extents[1]]
    }
}
