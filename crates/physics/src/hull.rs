//! Builds a rapier collider and mass properties for a convex polyhedron, deterministically.
//!
//! Rapier can compute both itself, but calls the system's `cos` to do so. That differs in the last bit between
//! platforms, which makes a match diverge within seconds.

use nalgebra::{Matrix3, Rotation3};
use rapier3d::math::Vector;
use rapier3d::prelude::{ColliderBuilder, MassProperties};
use systemflare_core::{Polyhedron, Vec3};

use crate::convert::{rotation_to_rapier, to_rapier};

/// Vertices closer than this, in AU, are merged.
const WELD_DISTANCE: f32 = 1e-4;

/// The collider for `shape`, or `None` if it is degenerate.
pub(crate) fn convex_collider(shape: &Polyhedron) -> Option<ColliderBuilder> {
    let (min, max) = shape.bounds();
    let half_extents = (max - min) / 2.0;
    // Rapier's cuboid contact routines are several times as fast as its general convex ones.
    let is_box =
        shape.vertices.len() == 8 && shape.vertices.iter().all(|vertex| (vertex.abs() - half_extents).amax() < 1e-9);
    if is_box {
        return Some(ColliderBuilder::cuboid(half_extents.x as f32, half_extents.y as f32, half_extents.z as f32));
    }
    let (vertices, welded) = weld(shape);
    let triangles: Vec<[u32; 3]> = triangles(shape)
        .map(|triangle| triangle.map(|vertex| welded[vertex]))
        .filter(|[a, b, c]| a != b && b != c && c != a)
        .collect();
    // Welding can leave a sliver's mesh open, in which case rapier has to build the hull.
    ColliderBuilder::convex_mesh(vertices.clone(), &triangles).or_else(|| ColliderBuilder::convex_hull(&vertices))
}

/// The centre of mass and principal inertia of `shape` at uniform density.
pub(crate) fn mass_properties(shape: &Polyhedron, mass: f64) -> MassProperties {
    // Sums the moments of the tetrahedra between each triangle and the origin.
    let (mut volume, mut first_moment, mut second_moment) = (0.0, Vec3::zeros(), Matrix3::zeros());
    for [a, b, c] in triangles(shape).map(|triangle| triangle.map(|vertex| shape.vertices[vertex])) {
        let (tetrahedron, sum) = (a.dot(&b.cross(&c)) / 6.0, a + b + c);
        volume += tetrahedron;
        first_moment += sum * (tetrahedron / 4.0);
        second_moment +=
            [a, b, c, sum].iter().map(|arm| arm * arm.transpose()).sum::<Matrix3<f64>>() * (tetrahedron / 20.0);
    }
    let center = first_moment / volume;
    let covariance = (second_moment / volume - center * center.transpose()).symmetric_eigen();
    let inertia = covariance.eigenvalues.map(|variance| (covariance.eigenvalues.sum() - variance) * mass);
    let right_handed = covariance.eigenvectors * covariance.eigenvectors.determinant().signum();
    let axes = rotation_to_rapier(Rotation3::from_matrix_unchecked(right_handed).into());
    MassProperties::with_principal_inertia_frame(to_rapier(center), mass as f32, to_rapier(inertia), axes)
}

fn triangles(shape: &Polyhedron) -> impl Iterator<Item = [usize; 3]> {
    shape.faces.iter().flat_map(|face| face.windows(2).skip(1).map(|pair| [face[0], pair[0], pair[1]]))
}

/// The distinct vertices, and the index among them of each of the shape's vertices.
fn weld(shape: &Polyhedron) -> (Vec<Vector>, Vec<u32>) {
    let mut vertices: Vec<Vector> = Vec::new();
    let index_of = |vertex: Vector| {
        let known = vertices.iter().position(|other| other.distance_squared(vertex) < WELD_DISTANCE * WELD_DISTANCE);
        known.unwrap_or_else(|| {
            vertices.push(vertex);
            vertices.len() - 1
        }) as u32
    };
    let welded = shape.vertices.iter().copied().map(to_rapier).map(index_of).collect();
    (vertices, welded)
}
