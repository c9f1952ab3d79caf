//! [`Level`]: the immutable data of a match, baked from an arena and a tuning.

use systemflare_arena::Arena;
use systemflare_core::math::UP;
use systemflare_core::{BarrierId, Polyhedron, RngStream, Seed, Tuning, Vec3};
use systemflare_datafile::{FileError, SourceFile};
use systemflare_physics::{Capsule, FracturePiece, Terrain};

use crate::{Barrier, PatternId, PieceId};

/// Bounds the search for the lowest floor: after this many covered faces, the next is accepted.
const MAX_COVERED_FLOORS: usize = 500;

#[derive(Debug)]
pub struct Level {
    pub(crate) arena: Arena,
    pub(crate) tuning: Tuning,
    pub(crate) terrain: Terrain,
    /// The deadly blocks, which nothing collides with.
    deadly: Terrain,
    pub(crate) barriers: Vec<Barrier>,
    /// The centre and radius of each marked anchor: a block that the hook snaps to.
    pub(crate) anchors: Vec<(Vec3, f64)>,
    pub(crate) lowest_floor: Option<f64>,
}

impl Level {
    /// Builds the collision geometry and the barriers' crack patterns.
    pub fn new(arena: Arena, tuning: Tuning) -> Self {
        let mut rng = Seed::default().stream(RngStream::World);
        let barrier = |shape: &Polyhedron| Barrier::new(shape, &mut rng, &tuning);
        let barriers = solids(&arena).filter_map(|(shape, id)| id.and(Some(shape))).map(barrier).collect();
        let extent = |shape: &Polyhedron| (shape.center(), (shape.bounds().1 - shape.bounds().0).min() / 2.0);
        let anchors = arena
            .blocks
            .iter()
            .filter(|block| block.solid && block.material.anchor)
            .map(|block| extent(&block.shape))
            .collect();
        let terrain = Terrain::with_speed_lines(solids(&arena), arena.lines.clone());
        let lowest_floor = arena.bounds.and_then(|_| lowest_floor(&arena, &terrain, &tuning));
        let deadly = Terrain::new(arena.blocks.iter().filter(|block| block.deadly).map(|block| (&block.shape, None)));
        Self { terrain, deadly, barriers, anchors, lowest_floor, arena, tuning }
    }

    /// Reads back [`Arena::text`] and [`Tuning::text`].
    pub fn from_texts(arena: &str, tuning: &str) -> Result<Self, FileError> {
        let arena = SourceFile::new("arena", arena).parse().and_then(Arena::from_file)?;
        Ok(Self::new(arena, SourceFile::new("tuning", tuning).parse().and_then(Tuning::from_file)?))
    }

    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// The collision geometry with every barrier intact. [`crate::World::terrain`] has the current state.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// Indexed by id.
    pub fn barriers(&self) -> &[Barrier] {
        &self.barriers
    }

    /// The pieces that a barrier breaks into. An unknown barrier or pattern has none.
    pub fn pieces(&self, barrier: BarrierId, pattern: PatternId) -> &[FracturePiece] {
        self.barriers.get(barrier.index()).map_or(&[], |barrier| barrier.pieces(pattern, &self.tuning))
    }

    pub fn piece(&self, id: PieceId) -> Option<&FracturePiece> {
        self.pieces(id.barrier, id.pattern).get(id.index)
    }

    /// The height of the lowest place to stand, in an arena that has bounds.
    pub fn lowest_floor(&self) -> Option<f64> {
        self.lowest_floor
    }

    /// Whether a body with its feet here is outside the bounds, or touches a deadly block.
    pub fn is_out_of_bounds(&self, feet: Vec3) -> bool {
        let body = &self.tuning.body;
        self.arena.bounds.is_some_and(|bounds| !bounds.contains(feet))
            || !self.deadly.is_clear(&Capsule { feet, height: body.slide_height, radius: body.radius })
    }

    pub(crate) fn standing_capsule(&self, feet: Vec3) -> Capsule {
        Capsule { feet, height: self.tuning.body.height, radius: self.tuning.body.radius }
    }

    /// Each solid block, with its id if it is a barrier.
    pub fn solids(&self) -> impl Iterator<Item = (&Polyhedron, Option<BarrierId>)> {
        solids(&self.arena)
    }
}

fn solids(arena: &Arena) -> impl Iterator<Item = (&Polyhedron, Option<BarrierId>)> {
    arena.blocks.iter().filter(|block| block.solid).map(|block| (&block.shape, block.barrier))
}

/// The lowest walkable face with room for a player at its centre or near one of its corners.
fn lowest_floor(arena: &Arena, terrain: &Terrain, tuning: &Tuning) -> Option<f64> {
    let steepest = libm::cos(tuning.carry.steepest_floor.to_radians());
    let faces = solids(arena).flat_map(|(shape, _)| {
        let floors = shape.faces.iter().filter(|face| shape.face_normal(face).y >= steepest);
        floors.map(|face| face.iter().map(|&corner| shape.vertices[corner]))
    });
    let mut floors: Vec<_> = faces.map(|face| (face.clone().fold(f64::MAX, |low, at| low.min(at.y)), face)).collect();
    floors.sort_by(|a, b| a.0.total_cmp(&b.0));
    let body = &tuning.body;
    let has_room = |at: Vec3| {
        terrain.is_clear(&Capsule { feet: at + UP * body.radius, height: body.slide_height, radius: body.radius })
    };
    let lowest = floors.into_iter().enumerate().find(|(covered, (_, face))| {
        let center = face.clone().sum::<Vec3>() / face.len() as f64;
        *covered == MAX_COVERED_FLOORS || has_room(center) || face.clone().any(|at| has_room(at.lerp(&center, 0.05)))
    });
    lowest.map(|(_, (height, _))| height)
}
