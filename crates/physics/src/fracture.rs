//! Voronoi fracture: breaks a convex solid into cells by clipping it against the bisectors between sites.

use std::f64::consts::TAU;

use systemflare_core::math::{Rotation, direction, look_rotation, reject};
use systemflare_core::{Polyhedron, PropKind, Rng, Tuning, Vec3};

/// The number of small cells in the inner ring around an impact.
const CHIP_COUNT: usize = 4;
/// The number of directions in which the solid is sampled to give the outer cells equal areas.
const SECTOR_COUNT: usize = 72;

/// One convex piece of a fractured solid.
#[derive(Debug, Clone, PartialEq)]
pub struct FracturePiece {
    /// In local space: centred on the origin, with its longest axis along Z.
    pub shape: Polyhedron,
    /// Its position in the unbroken solid.
    pub center: Vec3,
    /// Its orientation in the unbroken solid.
    pub rotation: Rotation,
    /// A shard if it is long and thin, otherwise a crate.
    pub kind: PropKind,
    /// The half extents of the box around `shape`.
    pub half_size: Vec3,
    /// Length over width.
    aspect_ratio: f64,
}

/// A face's vertices, anticlockwise from outside.
type Polygon = Vec<Vec3>;

/// The cells whose edges are drawn as cracks on an unbroken solid.
pub fn crack_pattern(solid: &Polyhedron, chance: &mut Rng, tuning: &Tuning) -> Vec<FracturePiece> {
    let whole = polygons(solid);
    voronoi_cells(&whole, &crack_sites(solid, &whole, chance, tuning), tuning)
}

/// The pieces that `solid` breaks into when hit at `impact`: small chips there, and long splinters radiating out.
pub fn fracture(solid: &Polyhedron, impact: Vec3, chance: &mut Rng, tuning: &Tuning) -> Vec<FracturePiece> {
    let whole = polygons(solid);
    let mut pieces = voronoi_cells(&whole, &impact_sites(impact, &whole, chance, tuning), tuning);
    let mut thinnest: Vec<&mut FracturePiece> = pieces.iter_mut().collect();
    thinnest.sort_by(|a, b| b.aspect_ratio.total_cmp(&a.aspect_ratio));
    let shards = (thinnest.len() as f64 * tuning.barrier.min_shards).ceil() as usize;
    for piece in &mut thinnest[..shards] {
        piece.kind = PropKind::Shard;
    }
    pieces
}

/// The rotation that aligns the Z axis with the normal of the solid's largest face.
pub fn largest_face_rotation(solid: &Polyhedron) -> Rotation {
    look_rotation(largest_face(&polygons(solid)).normalize())
}

fn polygons(solid: &Polyhedron) -> Vec<Polygon> {
    solid.faces.iter().map(|face| face.iter().map(|&index| solid.vertices[index]).collect()).collect()
}

fn voronoi_cells(whole: &[Polygon], sites: &[Vec3], tuning: &Tuning) -> Vec<FracturePiece> {
    let cell = |site: &Vec3| {
        let nearer_than = |cell: Vec<Polygon>, other: &Vec3| match direction(other - site) {
            Some(normal) => clip(cell, (site + other) / 2.0, normal),
            None => cell,
        };
        piece_from_faces(&sites.iter().fold(whole.to_vec(), nearer_than), tuning)
    };
    sites.iter().filter_map(cell).collect()
}

/// The face's normal, scaled by its area.
fn area_vector(face: &Polygon) -> Vec3 {
    face.windows(2).map(|pair| (pair[0] - face[0]).cross(&(pair[1] - face[0]))).sum::<Vec3>() / 2.0
}

fn largest_face(faces: &[Polygon]) -> Vec3 {
    faces.iter().map(area_vector).max_by(|a, b| a.norm().total_cmp(&b.norm())).unwrap_or(Vec3::y())
}

fn piece_count(face_area: f64, tuning: &Tuning) -> usize {
    let rules = &tuning.barrier;
    (face_area / rules.piece_area).clamp(rules.min_pieces.into(), rules.max_pieces.into()) as usize
}

/// Casts a ray from `from`, inside the solid, and returns the distance to the surface in multiples of `outward`.
fn distance_to_surface(faces: &[Polygon], from: Vec3, outward: Vec3) -> f64 {
    let to_face = |face: &Polygon| (face[0] - from).dot(&area_vector(face)) / outward.dot(&area_vector(face));
    faces.iter().map(to_face).filter(|far| *far > 0.0).fold(f64::INFINITY, f64::min)
}

/// Two rings of Voronoi sites around the impact. The outer cells are wedges of about equal area, so long ones are thin.
fn impact_sites(impact: Vec3, faces: &[Polygon], chance: &mut Rng, tuning: &Tuning) -> Vec<Vec3> {
    let face = largest_face(faces);
    let (count, across) = (piece_count(face.norm(), tuning), look_rotation(face.normalize()));
    let size = (face.norm() / count as f64).sqrt();
    let outward = |turns: f64| {
        let (sin, cos) = libm::sincos(turns * TAU);
        across * Vec3::new(cos, sin, 0.0)
    };
    let first = chance.range(0.0, 1.0);
    let mut sites: Vec<Vec3> = (0..CHIP_COUNT)
        .map(|chip| outward(first + chip as f64 / CHIP_COUNT as f64) * size * chance.range(0.1, 0.2))
        .map(|offset| impact + offset)
        .collect();

    let sector = |bearing: usize| {
        distance_to_surface(faces, impact, outward((bearing as f64 + 0.5) / SECTOR_COUNT as f64)).powi(2)
    };
    let sectors: Vec<f64> = (0..SECTOR_COUNT).map(sector).collect();
    let wedge = sectors.iter().sum::<f64>() / (count - CHIP_COUNT) as f64;
    let (mut swept, mut next) = (0.0, wedge * chance.range(0.3, 0.7));
    for (bearing, sector) in sectors.into_iter().enumerate() {
        while next < swept + sector && sites.len() < count {
            sites.push(impact + outward((bearing as f64 + (next - swept) / sector) / SECTOR_COUNT as f64) * size * 0.8);
            next = wedge * ((sites.len() - CHIP_COUNT) as f64 + chance.range(0.3, 0.7));
        }
        swept += sector;
    }
    sites
}

/// A tight ring of sites in the middle, and the rest scattered toward the rim. Replays of format 1 refer to these cells
/// by index, so the pattern must not change.
fn crack_sites(solid: &Polyhedron, faces: &[Polygon], chance: &mut Rng, tuning: &Tuning) -> Vec<Vec3> {
    let broadest = largest_face(faces);
    let count = piece_count(broadest.norm(), tuning);
    let (center, across) = (solid.center(), look_rotation(broadest.normalize()));
    let ring = (count * 3 / 4).min(16);

    let site = |index: usize| {
        let (share, radius) = if index < ring {
            (index as f64 / ring as f64, chance.range(0.098, 0.102))
        } else {
            ((index - ring) as f64 / (count - ring) as f64, chance.range(0.6, 0.95))
        };
        let (sin, cos) = libm::sincos((share + chance.range(-0.25, 0.25) / ring as f64) * TAU);
        let outward = across * Vec3::new(cos, sin, chance.range(-0.03, 0.03));
        center
            + outward
                * radius
                * if index < ring { broadest.norm().sqrt() } else { distance_to_surface(faces, center, outward) }
    };
    (0..count).map(site).collect()
}

/// Sutherland-Hodgman clipping: the part of a convex solid behind a plane, capped with a new face.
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
                // Both faces that share an edge cross it, in opposite directions; keep one crossing.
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

fn piece_from_faces(faces: &[Polygon], tuning: &Tuning) -> Option<FracturePiece> {
    let corners = faces.concat();
    // Each vertex is in several faces. Keeping the last copy decides ties below, and stored replays depend on that.
    let is_last = |index: &usize| !corners[index + 1..].contains(&corners[*index]);
    let distinct: Vec<Vec3> = (0..corners.len()).filter(is_last).map(|index| corners[index]).collect();
    let spans = distinct.iter().flat_map(|from| distinct.iter().map(move |to| to - from));
    let longest = spans.clone().max_by(|a, b| a.norm().total_cmp(&b.norm()))?;
    let axis = direction(longest)?;
    let width = spans.map(|span| reject(span, axis).norm()).fold(0.0, f64::max);

    let (center, rotation) = (corners.iter().sum::<Vec3>() / corners.len() as f64, look_rotation(axis));
    let mut next = 0..;
    let shape = Polyhedron {
        vertices: corners.iter().map(|corner| rotation.inverse() * (corner - center)).collect(),
        faces: faces.iter().map(|face| next.by_ref().take(face.len()).collect()).collect(),
    };
    let kind = if longest.norm() >= width * tuning.barrier.shard_ratio { PropKind::Shard } else { PropKind::Crate };
    let half_size = shape.vertices.iter().fold(Vec3::zeros(), |half, corner| half.sup(&corner.abs()));
    let slenderness = longest.norm() / width;
    (shape.volume() > 1e-9).then_some(FracturePiece {
        shape,
        center,
        rotation,
        kind,
        half_size,
        aspect_ratio: slenderness,
    })
}
