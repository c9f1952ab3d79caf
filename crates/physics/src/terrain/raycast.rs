//! Raycasts and line-of-sight tests against the terrain.

use rapier3d::parry::bounding_volume::Aabb;
use systemflare_core::Vec3;

use super::Terrain;
use crate::convert::to_rapier;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RayHit {
    pub point: Vec3,
    /// The surface's outward normal.
    pub normal: Vec3,
    /// From the ray's origin to `point`.
    pub distance: f64,
}

impl Terrain {
    /// The nearest hit within `max_distance` of `origin` along the unit vector `dir`.
    pub fn raycast(&self, origin: Vec3, dir: Vec3, max_distance: f64) -> Option<RayHit> {
        self.raycast_all(origin, dir, max_distance).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Where a ray enters each solid on its way, in no particular order.
    pub fn raycast_all(&self, origin: Vec3, dir: Vec3, max_distance: f64) -> impl Iterator<Item = RayHit> {
        self.ray_entries(origin, dir, max_distance).map(move |(distance, normal)| RayHit {
            point: origin + dir * distance,
            normal,
            distance,
        })
    }

    pub fn has_line_of_sight(&self, from: Vec3, to: Vec3) -> bool {
        self.ray_entries(from, to - from, 1.0).next().is_none()
    }

    /// The distance, in multiples of `dir`, and the normal at which a ray enters each solid.
    fn ray_entries(&self, origin: Vec3, dir: Vec3, max_distance: f64) -> impl Iterator<Item = (f64, Vec3)> {
        // A branchless slab test. Parry's divides and branches for each box, and this is most of a raycast's cost.
        let start = to_rapier(origin);
        let inverse_dir = to_rapier(dir.map(|component| 1.0 / if component.abs() < 1e-20 { 1e-20 } else { component }));
        let hits_aabb = move |bounds: Aabb| {
            let [low, high] = [bounds.mins, bounds.maxs].map(|corner| (corner - start) * inverse_dir);
            let (near, far) = (low.min(high), low.max(high));
            let max = |a: f32, b: f32| if a > b { a } else { b };
            let min = |a: f32, b: f32| if a < b { a } else { b };
            max(max(near.x, near.y), max(near.z, 0.0)) <= min(min(far.x, far.y), min(far.z, max_distance as f32))
        };
        self.solids_where(hits_aabb).filter_map(move |solid| solid.raycast(origin, dir, max_distance))
    }
}
