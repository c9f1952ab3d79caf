//! What stays the same for a whole match.

use systemflare_arena::Arena;
use systemflare_core::math::UP;
use systemflare_core::{BarrierId, Polyhedron, RngStream, Seed, Tuning, Vec3};
use systemflare_datafile::{FileError, SourceFile};
use systemflare_physics::{Capsule, FracturePiece, Terrain};

use crate::{Barrier, PatternId, PieceId};

/// Finding the lowest floor gives up after this many hidden ones, and takes the next to be it.
const MAX_HIDDEN_FLOORS: usize = 500;

/// An arena and a tuning, ready to be played.
#[derive(Debug)]
pub struct Level {
    pub(crate) arena: Arena,
    pub(crate) tuning: Tuning,
    pub(crate) terrain: Terrain,
    pub(crate) barriers: Vec<Barrier>,
    /// The middle of each marked anchor, and how far it reaches from there.
    pub(crate) anchors: Vec<(Vec3, f64)>,
    pub(crate) lowest_floor: Option<f64>,
}

impl Level {
    /// Indexes the arena's solid blocks, and works out where its barriers are cracked.
    pub fn new(arena: Arena, tuning: Tuning) -> Self {
        let mut chance = Seed::default().stream(RngStream::World);
        let barrier = |shape: &Polyhedron| Barrier::new(shape, &mut chance, &tuning);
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
        Self { terrain, barriers, anchors, lowest_floor, arena, tuning }
    }

    /// Reads back [`Arena::text`] and [`Tuning::text`].
    pub fn from_texts(arena: &str, tuning: &str) -> Result<Self, FileError> {
        let arena = SourceFile::new("arena", arena).parse().and_then(Arena::from_file)?;
        Ok(Self::new(arena, SourceFile::new("tuning", tuning).parse().and_then(Tuning::from_file)?))
    }

    /// The place.
    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// The numbers.
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// The solid geometry with every barrier standing. [`crate::World::terrain`] has it as it is now.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// Every barrier, in order of id.
    pub fn barriers(&self) -> &[Barrier] {
        &self.barriers
    }

    /// The pieces that a barrier of this level breaks into. A pattern that it does not have is empty.
    pub fn pieces(&self, barrier: BarrierId, pattern: PatternId) -> &[FracturePiece] {
        self.barriers.get(barrier.index()).map_or(&[], |barrier| barrier.pieces(pattern, &self.tuning))
    }

    /// One piece, if there is such.
    pub fn piece(&self, id: PieceId) -> Option<&FracturePiece> {
        self.pieces(id.barrier, id.pattern).get(id.index)
    }

    /// The height of the lowest place to stand, in an arena that has bounds.
    pub fn lowest_floor(&self) -> Option<f64> {
        self.lowest_floor
    }

    /// Each solid block, with its id if it is a barrier.
    pub fn solids(&self) -> impl Iterator<Item = (&Polyhedron, Option<BarrierId>)> {
        solids(&self.arena)
    }
}

fn solids(arena: &Arena) -> impl Iterator<Item = (&Polyhedron, Option<BarrierId>)> {
    arena.blocks.iter().filter(|block| block.solid).map(|block| (&block.shape, block.barrier))
}

/// A face counts if there is room to stand on its middle or near one of its corners.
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
    let lowest = floors.into_iter().enumerate().find(|(hidden, (_, face))| {
        let middle = face.clone().sum::<Vec3>() / face.len() as f64;
        *hidden == MAX_HIDDEN_FLOORS || has_room(middle) || face.clone().any(|at| has_room(at.lerp(&middle, 0.05)))
    });
    lowest.map(|(_, (height, _))| height)
}
