//! Random placement of the Voronoi sites, in the plane of a solid's largest face.

use std::f64::consts::TAU;

use systemflare_core::math::look_rotation;
use systemflare_core::{Polyhedron, Rng, Tuning, Vec3};

use super::polygon::{Polygon, distance_to_surface, largest_face};

/// The number of small cells in the inner ring around an impact.
const CHIP_COUNT: usize = 4;
/// The number of directions in which the solid is sampled to give the outer cells equal areas.
const SECTOR_COUNT: usize = 72;

/// Two rings of Voronoi sites around the impact. The outer cells are wedges of about equal area, so long ones are thin.
pub(super) fn impact_sites(impact: Vec3, faces: &[Polygon], rng: &mut Rng, tuning: &Tuning) -> Vec<Vec3> {
    let face = largest_face(faces);
    let (count, to_face_plane) = (piece_count(face.norm(), tuning), look_rotation(face.normalize()));
    let cell_size = (face.norm() / count as f64).sqrt();
    // Angles are in turns: fractions of a full circle.
    let outward = |turns: f64| {
        let (sin, cos) = libm::sincos(turns * TAU);
        to_face_plane * Vec3::new(cos, sin, 0.0)
    };
    let first = rng.range(0.0, 1.0);
    let mut sites: Vec<Vec3> = (0..CHIP_COUNT)
        .map(|chip| outward(first + chip as f64 / CHIP_COUNT as f64) * cell_size * rng.range(0.1, 0.2))
        .map(|offset| impact + offset)
        .collect();

    // The area of a thin sector is proportional to its radius squared. Place a site at each equal, jittered step of
    // the running total.
    let sector =
        |index: usize| distance_to_surface(faces, impact, outward((index as f64 + 0.5) / SECTOR_COUNT as f64)).powi(2);
    let sectors: Vec<f64> = (0..SECTOR_COUNT).map(sector).collect();
    let wedge = sectors.iter().sum::<f64>() / (count - CHIP_COUNT) as f64;
    let (mut swept, mut next) = (0.0, wedge * rng.range(0.3, 0.7));
    for (index, sector) in sectors.into_iter().enumerate() {
        while next < swept + sector && sites.len() < count {
            sites.push(
                impact + outward((index as f64 + (next - swept) / sector) / SECTOR_COUNT as f64) * cell_size * 0.8,
            );
            next = wedge * ((sites.len() - CHIP_COUNT) as f64 + rng.range(0.3, 0.7));
        }
        swept += sector;
    }
    sites
}

/// A tight ring of sites in the middle, and the rest scattered toward the rim. Replays of format 1 refer to these cells
/// by index, so the pattern must not change.
pub(super) fn crack_sites(solid: &Polyhedron, faces: &[Polygon], rng: &mut Rng, tuning: &Tuning) -> Vec<Vec3> {
    let face = largest_face(faces);
    let count = piece_count(face.norm(), tuning);
    let (center, to_face_plane) = (solid.center(), look_rotation(face.normalize()));
    let ring = (count * 3 / 4).min(16);

    let site = |index: usize| {
        let (turns, radius) = if index < ring {
            (index as f64 / ring as f64, rng.range(0.098, 0.102))
        } else {
            ((index - ring) as f64 / (count - ring) as f64, rng.range(0.6, 0.95))
        };
        let (sin, cos) = libm::sincos((turns + rng.range(-0.25, 0.25) / ring as f64) * TAU);
        let outward = to_face_plane * Vec3::new(cos, sin, rng.range(-0.03, 0.03));
        let extent = if index < ring { face.norm().sqrt() } else { distance_to_surface(faces, center, outward) };
        center + outward * radius * extent
    };
    (0..count).map(site).collect()
}

fn piece_count(face_area: f64, tuning: &Tuning) -> usize {
    let rules = &tuning.barrier;
    (face_area / rules.piece_area).clamp(rules.min_pieces.into(), rules.max_pieces.into()) as usize
}
