//! What stays the same for a whole match.

use systemflare_arena::Arena;
use systemflare_core::{Polyhedron, Tuning};
use systemflare_physics::Terrain;

/// An arena and a tuning, ready to be played.
#[derive(Debug)]
pub struct Level {
    pub(crate) arena: Arena,
    pub(crate) tuning: Tuning,
    pub(crate) terrain: Terrain,
}

impl Level {
    /// Indexes the arena's solid blocks.
    pub fn new(arena: Arena, tuning: Tuning) -> Self {
        Self { terrain: Terrain::new(solid_shapes(&arena)), arena, tuning }
    }

    /// The place.
    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// The numbers.
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// The solid geometry, for queries.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }
}

pub(crate) fn solid_shapes(arena: &Arena) -> impl Iterator<Item = &Polyhedron> {
    arena.blocks.iter().filter(|block| block.solid).map(|block| &block.shape)
}
