//! What stays the same for a whole match.

use systemflare_arena::Arena;
use systemflare_core::{BarrierId, Polyhedron, Seed, Stream, Tuning, Vec3};
use systemflare_datafile::{Error, Source};
use systemflare_physics::{Piece, Terrain, fracture};

/// An arena and a tuning, ready to be played.
#[derive(Debug)]
pub struct Level {
    pub(crate) arena: Arena,
    pub(crate) tuning: Tuning,
    pub(crate) terrain: Terrain,
    pub(crate) barriers: Vec<Barrier>,
    /// The middle of each marked anchor, and how far it reaches from there.
    pub(crate) anchors: Vec<(Vec3, f64)>,
}

/// A breakable block.
#[derive(Debug)]
#[non_exhaustive]
pub struct Barrier {
    /// Its middle.
    pub center: Vec3,
    /// What it breaks into. The pattern belongs to the arena, so everybody knows it before it is needed.
    pub pieces: Vec<Piece>,
}

impl Level {
    /// Indexes the arena's solid blocks, and works out how its barriers break.
    pub fn new(arena: Arena, tuning: Tuning) -> Self {
        let mut chance = Seed::default().stream(Stream::World);
        let barrier =
            |shape: &Polyhedron| Barrier { center: shape.center(), pieces: fracture(shape, &mut chance, &tuning) };
        let barriers = solids(&arena).filter_map(|(shape, id)| id.and(Some(shape))).map(barrier).collect();
        let extent = |shape: &Polyhedron| (shape.center(), (shape.bounds().1 - shape.bounds().0).min() / 2.0);
        let anchors = arena
            .blocks
            .iter()
            .filter(|block| block.solid && block.material.anchor)
            .map(|block| extent(&block.shape))
            .collect();
        Self { terrain: Terrain::with_cables(solids(&arena), arena.lines.clone()), barriers, anchors, arena, tuning }
    }

    /// Reads back [`Arena::text`] and [`Tuning::text`].
    pub fn from_texts(arena: &str, tuning: &str) -> Result<Self, Error> {
        let arena = Source::new("arena", arena).parse().and_then(Arena::from_file)?;
        Ok(Self::new(arena, Source::new("tuning", tuning).parse().and_then(Tuning::from_file)?))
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

    /// Each solid block, with its id if it is a barrier.
    pub fn solids(&self) -> impl Iterator<Item = (&Polyhedron, Option<BarrierId>)> {
        solids(&self.arena)
    }
}

fn solids(arena: &Arena) -> impl Iterator<Item = (&Polyhedron, Option<BarrierId>)> {
    arena.blocks.iter().filter(|block| block.solid).map(|block| (&block.shape, block.barrier))
}
