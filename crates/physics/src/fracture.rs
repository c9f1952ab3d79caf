//! Breaking a convex solid into the cells of a 3D Voronoi pattern.

use std::f64::consts::TAU;

use systemflare_core::math::{Rotation, direction, pointing, reject};
use systemflare_core::{Chance, Polyhedron, PropKind, Tuning, Vec3};

const FEWEST_PIECES: f64 = 8.0;
const MOST_PIECES: f64 = 40.0;

/// One convex piece of a broken solid.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// Around its own centre, with its longest way along Z.
    pub shape: Polyhedron,
    /// Where it lies in the unbroken solid.
    pub center: Vec3,
    /// How it is turned there.
    pub rotation: Rotation,
    /// A shard if it is long and thin, and otherwise blunt.
    pub kind: PropKind,
}

/// A face as its corners, anticlockwise from outside.
type Polygon = Vec<Vec3>;

/// The pieces that together fill `solid`.
pub fn fracture(solid: &Polyhedron, chance: &mut Chance, tuning: &Tuning) -> Vec<Piece> {
    let whole: Vec<Polygon> =
        solid.faces.iter().map(|face| face.iter().map(|&index| solid.vertices[index]).collect()).collect();
    let sites = sites(solid, &whole, chance, tuning);
    let cell = |site: &Vec3| {
        let nearer_than = |cell: Vec<Polygon>, other: &Vec3| match direction(other - site) {
            Some(normal) => clip(cell, (site + other) / 2.0, normal),
            None => cell,
        };
        piece(&sites.iter().fold(whole.clone(), nearer_than), tuning)
    };
    sites.iter().filter_map(cell).collect()
}

/// A tight ring in the middle, whose cells come out as long splinters, and the rest scattered toward the rim.
fn sites(solid: &Polyhedron, faces: &[Polygon], chance: &mut Chance, tuning: &Tuning) -> Vec<Vec3> {
    let area = |face: &Polygon| {
        face.windows(2).map(|pair| (pair[0] - face[0]).cross(&(pair[1] - face[0]))).sum::<Vec3>() / 2.0
    };
    let broadest = faces.iter().map(area).max_by(|a, b| a.norm().total_cmp(&b.norm())).unwrap_or(Vec3::y());
    let count = (broadest.norm() / tuning.barrier.piece_area).clamp(FEWEST_PIECES, MOST_PIECES) as usize;
    let (center, across) = (solid.center(), pointing(broadest.normalize()));
    let ring = (count * 3 / 4).min(16);

    let site = |index: usize| {
        let (share, radius) = if index < ring {
            (index as f64 / ring as f64, chance.between(0.098, 0.102))
        } else {
            ((index - ring) as f64 / (count - ring) as f64, chance.between(0.6, 0.95))
        };
        let (sin, cos) = libm::sincos((share + chance.between(-0.25, 0.25) / ring as f64) * TAU);
        let outward = across * Vec3::new(cos, sin, chance.between(-0.03, 0.03));
        let to_face = |face: &Polygon| {
            Some((face[0] - center).dot(&area(face)) / outward.dot(&area(face))).filter(|far| *far > 0.0)
        };
        let rim = faces.iter().filter_map(to_face).fold(f64::INFINITY, f64::min);
        center + outward * radius * if index < ring { broadest.norm().sqrt() } else { rim }
    };
    (0..count).map(site).collect()
}

/// The part of a convex solid that is behind a plane, closed with a new face.
fn clip(faces: Vec<Polygon>, point: Vec3, normal: Vec3) -> Vec<Polygon> {
    let height = |corner: Vec3| (corner - point).dot(&normal);
    let (mut kept, mut cut) = (Vec::new(), Polygon::new());
    for face in faces {
        if face.iter().all(|&corner| height(corner) <= 0.0) {
            kept.push(face);
            continue;
        }
        let mut part = Polygon::new();
        for (&from, &to) in face.iter().zip(face.iter().cycle().skip(1)) {
            if height(from) <= 0.0 {
                part.push(from);
            }
            if (height(from) <= 0.0) != (height(to) <= 0.0) {
                let crossing = from.lerp(&to, height(from) / (height(from) - height(to)));
                part.push(crossing);
                // Each edge is crossed once from each side; take one.
                cut.extend((height(from) <= 0.0).then_some(crossing));
            }
        }
        kept.extend((part.len() >= 3).then_some(part));
    }
    if cut.len() >= 3 {
        let middle = cut.iter().sum::<Vec3>() / cut.len() as f64;
        let first = cut[0] - middle;
        let angle =
            |corner: &Vec3| libm::atan2(first.cross(&(corner - middle)).dot(&normal), first.dot(&(corner - middle)));
        cut.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
        kept.push(cut);
    }
    kept
}

fn piece(faces: &[Polygon], tuning: &Tuning) -> Option<Piece> {
    let corners = faces.concat();
    // Each corner is in several faces. The last copy is the one that wins a tie, and stored replays depend on that.
    let is_last = |index: &usize| !corners[index + 1..].contains(&corners[*index]);
    let distinct: Vec<Vec3> = (0..corners.len()).filter(is_last).map(|index| corners[index]).collect();
    let spans = distinct.iter().flat_map(|from| distinct.iter().map(move |to| to - from));
    let longest = spans.clone().max_by(|a, b| a.norm().total_cmp(&b.norm()))?;
    let axis = direction(longest)?;
    let width = spans.map(|span| reject(span, axis).norm()).fold(0.0, f64::max);

    let (center, rotation) = (corners.iter().sum::<Vec3>() / corners.len() as f64, pointing(axis));
    let mut next = 0..;
    let shape = Polyhedron {
        vertices: corners.iter().map(|corner| rotation.inverse() * (corner - center)).collect(),
        faces: faces.iter().map(|face| next.by_ref().take(face.len()).collect()).collect(),
    };
    let kind = if longest.norm() >= width * tuning.barrier.shard_ratio { PropKind::Shard } else { PropKind::Crate };
    (shape.volume() > 1e-9).then_some(Piece { shape, center, rotation, kind })
}
