//! The convex hull of a set of points.
//!
//! An incremental hull in exact integer arithmetic finds its triangles, whatever points are repeated or coplanar. Nearly
//! coplanar triangles then share the largest one's plane, and the solid is cut from those planes, so its faces are flat.

use std::num::Wrapping;

use nalgebra::Vector3;

use super::clip::{edges, rim};
use super::{Plane, Polyhedron};
use crate::Vec3;

/// Its arithmetic cannot overflow, and checking that it does not would take several times as long.
type GridPoint = Vector3<Wrapping<i128>>;

/// Grid steps across the points' extent. A product of three coordinates then fits in 128 bits.
const GRID_STEPS: f64 = (1_u64 << 38) as f64;
/// The furthest that a corner may be from a plane, in AU, for its triangle to be merged into that plane.
const MAX_MERGE_DISTANCE: f64 = 0.01;
/// The least cosine between a triangle and a plane that it is merged into.
const MIN_MERGE_COSINE: f64 = 0.9;
/// A vertex this near to one of the points is that point, but for rounding.
const SNAP_DISTANCE: f64 = 1e-7;

struct Triangle {
    corners: [usize; 3],
    /// Outward, and as long as twice the area.
    normal: GridPoint,
}

impl Polyhedron {
    /// The least thickness of a hull, in AU.
    pub const MIN_HULL_THICKNESS: f64 = 0.01;

    /// The smallest convex solid around `points`, whose order does not matter. Faces that are nearly coplanar become
    /// one. `None` if it is thinner than [`Self::MIN_HULL_THICKNESS`].
    pub fn convex_hull(points: &[Vec3]) -> Option<Self> {
        let mut points = points.to_vec();
        points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)).then(a.z.total_cmp(&b.z)));
        let (min, max) = points.iter().fold((*points.first()?, points[0]), |(min, max), at| (min.inf(at), max.sup(at)));
        let steps_per_unit = GRID_STEPS / (max - min).max().max(Self::MIN_HULL_THICKNESS);
        let grid: Vec<GridPoint> = points
            .iter()
            .map(|at| (at - min).map(|part| Wrapping(i128::from((part * steps_per_unit) as i64))))
            .collect();

        let planes = merged_planes(&triangles(&grid)?, &points)?;
        let margin = 10.0 * MAX_MERGE_DISTANCE;
        let mut hull = Self::cut_from_box((min.add_scalar(-margin), max.add_scalar(margin)), &planes)?;
        for vertex in &mut hull.vertices {
            *vertex = points.iter().copied().find(|at| (at - *vertex).amax() < SNAP_DISTANCE).unwrap_or(*vertex);
        }
        Some(hull)
    }
}

/// The hull's triangles, or `None` if the points are coplanar.
fn triangles(points: &[GridPoint]) -> Option<Vec<Triangle>> {
    let triangle = |corners: [usize; 3]| {
        let [a, b, c] = corners.map(|corner| points[corner]);
        Triangle { corners, normal: (b - a).cross(&(c - a)) }
    };
    let height = |face: &Triangle, point: usize| face.normal.dot(&(points[point] - points[face.corners[0]])).0;
    let second = (0..points.len()).find(|&index| points[index] != points[0])?;
    let third = (0..points.len()).find(|&index| triangle([0, second, index]).normal != GridPoint::zeros())?;
    // A triangle and its back, which the first point off their plane turns into a tetrahedron.
    let mut faces = vec![triangle([0, second, third]), triangle([0, third, second])];
    let fourth = (0..points.len()).find(|&index| height(&faces[0], index) != 0)?;
    let mut visible_edges = Vec::new();
    for point in [fourth].into_iter().chain(0..points.len()) {
        faces.retain(|face| {
            let is_visible = height(face, point) > 0;
            if is_visible {
                visible_edges.extend(edges(&face.corners));
            }
            !is_visible
        });
        faces.extend(rim(&mut visible_edges).map(|[from, to]| triangle([from, to, point])));
        visible_edges.clear();
    }
    Some(faces)
}

/// One plane for each group of nearly coplanar triangles, or `None` if the hull is too thin.
fn merged_planes(triangles: &[Triangle], points: &[Vec3]) -> Option<Vec<Plane>> {
    let with_plane = |triangle: &Triangle| {
        let (corners, area) = (triangle.corners.map(|at| points[at]), triangle.normal.map(|part| part.0 as f64));
        (area.norm(), corners, Plane::through(corners[0], area.normalize()))
    };
    let mut triangles: Vec<_> = triangles.iter().map(with_plane).collect();
    let depth = |plane: &Plane| points.iter().map(|at| -plane.signed_distance(*at)).fold(0.0, f64::max);
    let thickness = triangles.iter().map(|(.., plane)| depth(plane)).fold(f64::INFINITY, f64::min);
    if thickness < Polyhedron::MIN_HULL_THICKNESS - SNAP_DISTANCE {
        return None;
    }
    let tolerance = (thickness / 50.0).min(MAX_MERGE_DISTANCE);
    triangles.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut planes: Vec<Plane> = Vec::new();
    for (_, corners, plane) in triangles {
        // A sliver's normal is mostly rounding, so it may join any plane that it lies in.
        let [a, b, c] = corners;
        let longest_edge = [b - a, c - b, a - c].iter().map(Vec3::norm).fold(0.0, f64::max);
        let is_sliver = (b - a).cross(&(c - a)).norm() <= longest_edge * tolerance / 4.0;
        let takes_it = |other: &Plane| {
            (is_sliver || other.normal.dot(&plane.normal) > MIN_MERGE_COSINE)
                && corners.iter().all(|corner| other.signed_distance(*corner) > -tolerance)
        };
        if !planes.iter().any(takes_it) {
            planes.push(plane);
        }
    }
    Some(planes)
}
