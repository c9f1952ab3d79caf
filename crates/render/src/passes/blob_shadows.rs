//! Blob shadows: a soft ellipse on the floor under each moving instance. They are cheap, so every preset has them.

use bytemuck::{Pod, Zeroable};
use nalgebra::{Matrix2, Vector2};
use systemflare_scene::{Instance, Layer, Scene};

use crate::bounds::{BoundingBox, BoundingSphere, Frustum, transform_point};
use crate::meshes::MeshStore;
use crate::terrain::TerrainCache;

/// A blob fades out toward this distance from the eye, in AU.
const MAX_DISTANCE: f32 = 70.0;
/// A blob fades out as its caster rises toward this height above the floor.
const MAX_HEIGHT: f32 = 5.0;
/// A larger caster gets no blob, which would overhang too many edges.
const MAX_RADIUS: f32 = 3.0;
/// Lifts a blob off its floor, against z-fighting.
const DEPTH_OFFSET: f32 = 0.015;

/// An ellipse in three texels, as `vs_blob_shadow` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BlobShadow {
    center: [f32; 3],
    strength: f32,
    axes: [[f32; 4]; 2],
}

/// The blobs of all the moving instances in view.
pub(crate) fn collect(
    scene: &Scene,
    meshes: &MeshStore,
    terrain: &TerrainCache,
    frustum: &Frustum,
) -> impl Iterator<Item = BlobShadow> {
    let moving = scene.instances.iter().filter(|instance| instance.layer == Layer::Moving);
    moving.filter_map(|instance| blob_shadow(instance, &meshes.get(instance.mesh)?.bounds, terrain, frustum))
}

fn blob_shadow(
    instance: &Instance,
    bounds: &BoundingBox,
    terrain: &TerrainCache,
    frustum: &Frustum,
) -> Option<BlobShadow> {
    let center = transform_point(&instance.transform, bounds.center);
    let distance_fade = 1.0 - (center - frustum.eye).norm_squared() / MAX_DISTANCE.powi(2);
    if distance_fade <= 0.0 || !frustum.intersects(&BoundingSphere { center, radius: MAX_HEIGHT }) {
        return None;
    }
    let axes = [0, 1, 2].map(|axis| instance.transform.column(axis).xyz() * bounds.half[axis]);
    let floor = terrain.floor_below(center).filter(|_| axes.iter().all(|axis| axis.norm() < MAX_RADIUS))?;
    let half_height: f32 = axes.iter().map(|axis| axis.y.abs()).sum();
    let clearance = (center.y - half_height - floor.height).max(0.0);

    // The caster's outline from above, blurred by its height, as a covariance. The Cholesky factor is the ellipse.
    let outline: Matrix2<f32> = axes.iter().map(|axis| axis.xz() * axis.xz().transpose()).sum();
    let blur = 0.04 + 0.3 * half_height + 0.12 * clearance;
    let [[a, b], [_, c]] = (outline + Matrix2::identity() * blur * blur).into();
    let ellipse = [Vector2::new(a, b) / a.sqrt(), Vector2::new(0.0, (c - b * b / a).sqrt())];

    let strength =
        instance.opacity * distance_fade * (1.0 - clearance / MAX_HEIGHT) / (1.0 + clearance / outline.trace().sqrt());
    (strength > 0.03).then(|| BlobShadow {
        center: [center.x, floor.height + DEPTH_OFFSET, center.z],
        strength,
        axes: ellipse.map(|axis| [axis.x, floor.slope.dot(&axis), axis.y, 0.0]),
    })
}
