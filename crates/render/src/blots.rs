//! Soft dark patches on the floor under moving things. They cost a few pixels each, so every preset has them.

use bytemuck::{Pod, Zeroable};
use nalgebra::{Matrix2, Vector2};
use systemflare_scene::{Instance, Layer, Scene};

use crate::frame::Sight;
use crate::ground::Ground;
use crate::meshes::{Bounds, Meshes, Sphere, moved};

/// Blots fade out toward this distance from the eye, in AU.
const FARTHEST: f32 = 70.0;
/// And as their maker rises toward this height.
const HIGHEST: f32 = 5.0;
/// Anything with a larger radius would overhang too many edges.
const LARGEST: f32 = 3.0;
/// Keeps a blot out of its floor.
const LIFT: f32 = 0.015;

/// An ellipse, as `place_blot` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Blot {
    center: [f32; 3],
    strength: f32,
    axes: [[f32; 3]; 2],
}

pub(crate) fn under(scene: &Scene, meshes: &Meshes, ground: &Ground, sight: &Sight) -> Vec<Blot> {
    let moving = scene.instances.iter().filter(|instance| instance.layer == Layer::Moving);
    moving.filter_map(|instance| blot(instance, &meshes.get(instance.mesh)?.bounds, ground, sight)).collect()
}

fn blot(instance: &Instance, bounds: &Bounds, ground: &Ground, sight: &Sight) -> Option<Blot> {
    let center = moved(&instance.transform, bounds.center);
    let nearness = 1.0 - (center - sight.eye).norm_squared() / FARTHEST.powi(2);
    if nearness <= 0.0 || !sight.includes(&Sphere { center, radius: HIGHEST }) {
        return None;
    }
    let axes = [0, 1, 2].map(|axis| instance.transform.column(axis).xyz() * bounds.half[axis]);
    let footing = ground.under(center).filter(|_| axes.iter().all(|axis| axis.norm() < LARGEST))?;
    let half_height: f32 = axes.iter().map(|axis| axis.y.abs()).sum();
    let clearance = (center.y - half_height - footing.height).max(0.0);

    // The thing's outline from above, blurred by its height, as a covariance. Its root is the ellipse.
    let outline: Matrix2<f32> = axes.iter().map(|axis| axis.xz() * axis.xz().transpose()).sum();
    let blur = 0.04 + 0.3 * half_height + 0.12 * clearance;
    let [[a, b], [_, c]] = (outline + Matrix2::identity() * blur * blur).into();
    let ellipse = [Vector2::new(a, b) / a.sqrt(), Vector2::new(0.0, (c - b * b / a).sqrt())];

    let strength =
        instance.opacity * nearness * (1.0 - clearance / HIGHEST) / (1.0 + clearance / outline.trace().sqrt());
    (strength > 0.03).then(|| Blot {
        center: [center.x, footing.height + LIFT, center.z],
        strength,
        axes: ellipse.map(|axis| [axis.x, footing.slope.dot(&axis), axis.y]),
    })
}
