//! Voronoi fracture: breaks a convex solid into cells by clipping it against the bisectors between sites.

mod polygon;
mod sites;

use polygon::{Polygon, clip, largest_face, polygons};
use sites::{crack_sites, impact_sites};
use systemflare_core::math::{Rotation, direction, look_rotation, reject};
use systemflare_core::{Polyhedron, PropKind, Rng, Tuning, Vec3};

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

/// The cells whose edges are drawn as cracks on an unbroken solid.
pub fn crack_pattern(solid: &Polyhedron, rng: &mut Rng, tuning: &Tuning) -> Vec<FracturePiece> {
    let faces = polygons(solid);
    voronoi_cells(&faces, &crack_sites(solid, &faces, rng, tuning), tuning)
}

/// The pieces that `solid` breaks into when hit at `impact`: small chips there, and long splinters radiating out.
pub fn fracture(solid: &Polyhedron, impact: Vec3, rng: &mut Rng, tuning: &Tuning) -> Vec<FracturePiece> {
    let faces = polygons(solid);
    let mut pieces = voronoi_cells(&faces, &impact_sites(impact, &faces, rng, tuning), tuning);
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

/// The non-empty Voronoi cell of each site, within the solid bounded by `faces`.
fn voronoi_cells(faces: &[Polygon], sites: &[Vec3], tuning: &Tuning) -> Vec<FracturePiece> {
    let cell = |site: &Vec3| {
        let clip_to_bisector = |cell: Vec<Polygon>, other: &Vec3| match direction(other - site) {
            Some(normal) => clip(cell, (site + other) / 2.0, normal),
            None => cell,
        };
        piece_from_faces(&sites.iter().fold(faces.to_vec(), clip_to_bisector), tuning)
    };
    sites.iter().filter_map(cell).collect()
}

/// Moves a cell into its own local space, and classifies it by its aspect ratio. `None` if it has no volume.
fn piece_from_faces(faces: &[Polygon], tuning: &Tuning) -> Option<FracturePiece> {
    let vertices = faces.concat();
    // Each vertex is in several faces. Keeping the last copy decides ties below, and stored replays depend on that.
    let is_last = |index: &usize| !vertices[index + 1..].contains(&vertices[*index]);
    let distinct: Vec<Vec3> = (0..vertices.len()).filter(is_last).map(|index| vertices[index]).collect();
    let spans = distinct.iter().flat_map(|from| distinct.iter().map(move |to| to - from));
    let longest = spans.clone().max_by(|a, b| a.norm().total_cmp(&b.norm()))?;
    let axis = direction(longest)?;
    let width = spans.map(|span| reject(span, axis).norm()).fold(0.0, f64::max);

    let (center, rotation) = (vertices.iter().sum::<Vec3>() / vertices.len() as f64, look_rotation(axis));
    let mut next = 0..;
    let shape = Polyhedron {
        vertices: vertices.iter().map(|vertex| rotation.inverse() * (vertex - center)).collect(),
        faces: faces.iter().map(|face| next.by_ref().take(face.len()).collect()).collect(),
    };
    let kind = if longest.norm() >= width * tuning.barrier.shard_ratio { PropKind::Shard } else { PropKind::Crate };
    let half_size = shape.vertices.iter().fold(Vec3::zeros(), |half, vertex| half.sup(&vertex.abs()));
    let aspect_ratio = longest.norm() / width;
    (shape.volume() > 1e-9).then_some(FracturePiece { shape, center, rotation, kind, half_size, aspect_ratio })
}
