//! Geometry of a convex solid held as a list of polygons: areas, raycasts from inside, and clipping by a plane.

use systemflare_core::{Polyhedron, Vec3};

/// A face's vertices, anticlockwise from outside.
pub(super) type Polygon = Vec<Vec3>;

pub(super) fn polygons(solid: &Polyhedron) -> Vec<Polygon> {
    solid.faces.iter().map(|face| face.iter().map(|&index| solid.vertices[index]).collect()).collect()
}

/// The face's normal, scaled by its area.
fn area_vector(face: &Polygon) -> Vec3 {
    face.windows(2).map(|pair| (pair[0] - face[0]).cross(&(pair[1] - face[0]))).sum::<Vec3>() / 2.0
}

/// The [`area_vector`] of the largest face.
pub(super) fn largest_face(faces: &[Polygon]) -> Vec3 {
    faces.iter().map(area_vector).max_by(|a, b| a.norm().total_cmp(&b.norm())).unwrap_or(Vec3::y())
}

/// Casts a ray from `from`, inside the solid, and returns the distance to the surface in multiples of `outward`.
pub(super) fn distance_to_surface(faces: &[Polygon], from: Vec3, outward: Vec3) -> f64 {
    let to_face = |face: &Polygon| (face[0] - from).dot(&area_vector(face)) / outward.dot(&area_vector(face));
    faces.iter().map(to_face).filter(|distance| *distance > 0.0).fold(f64::INFINITY, f64::min)
}

/// Sutherland-Hodgman clipping: the part of a convex solid behind a plane, capped with a new face.
pub(super) fn clip(faces: Vec<Polygon>, point: Vec3, normal: Vec3) -> Vec<Polygon> {
    let height = |vertex: Vec3| (vertex - point).dot(&normal);
    let (mut kept, mut cap) = (Vec::new(), Polygon::new());
    for face in faces {
        if face.iter().all(|&vertex| height(vertex) <= 0.0) {
            kept.push(face);
            continue;
        }
        let mut clipped = Polygon::new();
        for (&from, &to) in face.iter().zip(face.iter().cycle().skip(1)) {
            if height(from) <= 0.0 {
                clipped.push(from);
            }
            if (height(from) <= 0.0) != (height(to) <= 0.0) {
                let crossing = from.lerp(&to, height(from) / (height(from) - height(to)));
                clipped.push(crossing);
                // Both faces that share an edge cross it, in opposite directions; keep one crossing.
                if height(from) <= 0.0 {
                    cap.push(crossing);
                }
            }
        }
        if clipped.len() >= 3 {
            kept.push(clipped);
        }
    }
    if cap.len() >= 3 {
        let middle = cap.iter().sum::<Vec3>() / cap.len() as f64;
        let first = cap[0] - middle;
        let angle =
            |vertex: &Vec3| libm::atan2(first.cross(&(vertex - middle)).dot(&normal), first.dot(&(vertex - middle)));
        cap.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
        kept.push(cap);
    }
    kept
}
