//! Breakable barriers, and their lazily computed Voronoi fracture patterns.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use systemflare_core::math::Rotation;
use systemflare_core::{BarrierId, Polyhedron, Rng, RngStream, Seed, Tuning, Vec3};
use systemflare_physics::{FracturePiece, crack_pattern, fracture, largest_face_rotation};

/// In AU. A hit snaps to a grid on the barrier's face, so that snapshots and replays can name its pattern by number.
const GRID_SPACING: f64 = 1.0;
/// Along each axis.
const MAX_GRID_POINTS: usize = 9;

/// One fracture pattern of a barrier. 0 is its visible cracks, and each other is for a hit at one grid point.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PatternId(pub u8);

impl PatternId {
    /// The pattern drawn on an intact barrier.
    pub const CRACKS: Self = Self(0);
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct PieceId {
    pub barrier: BarrierId,
    pub pattern: PatternId,
    /// The index into that pattern's pieces.
    pub index: usize,
}

/// A breakable block.
#[derive(Debug)]
pub struct Barrier {
    pub center: Vec3,
    shape: Polyhedron,
    cracks: Vec<FracturePiece>,
    /// Each grid point, and its pieces once they have been needed.
    patterns: Vec<(Vec3, OnceLock<Vec<FracturePiece>>)>,
    /// Rotates Z to the normal of its largest face.
    facing: Rotation,
}

impl Barrier {
    pub(crate) fn new(shape: &Polyhedron, rng: &mut Rng, tuning: &Tuning) -> Self {
        let (center, facing, planes) = (shape.center(), largest_face_rotation(shape), shape.planes());
        let (min, max) = shape.transformed(|corner| facing.inverse() * (corner - center)).bounds();
        let steps = |from: f64, to: f64| {
            // An odd count, so that the centre is a grid point.
            let count = (((to - from) / GRID_SPACING) as usize).min(MAX_GRID_POINTS - 1) | 1;
            (0..count).map(move |step| from + (to - from) * (step as f64 + 0.5) / count as f64)
        };
        let grid = steps(min.y, max.y).flat_map(|y| steps(min.x, max.x).map(move |x| Vec3::new(x, y, 0.0)));
        let mut points: Vec<Vec3> = grid.map(|offset| center + facing * offset).collect();
        points.retain(|point| planes.iter().all(|plane| plane.signed_distance(*point) < -1e-3));
        if points.is_empty() {
            points.push(center);
        }
        let patterns = points.into_iter().map(|point| (point, OnceLock::new())).collect();
        Self { center, shape: shape.clone(), cracks: crack_pattern(shape, rng, tuning), patterns, facing }
    }

    /// The pattern for a hit at `impact`.
    pub(crate) fn pattern_at(&self, impact: Vec3) -> PatternId {
        let across = |point: Vec3| (self.facing.inverse() * (point - impact)).xy().norm_squared();
        let nearest = (1..).zip(&self.patterns).min_by(|(_, a), (_, b)| across(a.0).total_cmp(&across(b.0)));
        nearest.map_or(PatternId::CRACKS, |(number, _)| PatternId(number))
    }

    /// The pieces of a pattern, which are the same on every machine. An unknown pattern has none.
    pub(crate) fn pieces(&self, pattern: PatternId, tuning: &Tuning) -> &[FracturePiece] {
        let Some(index) = pattern.0.checked_sub(1) else { return &self.cracks };
        let Some((impact, pieces)) = self.patterns.get(usize::from(index)) else { return &[] };
        pieces.get_or_init(|| fracture(&self.shape, *impact, &mut Seed(index.into()).stream(RngStream::World), tuning))
    }
}
