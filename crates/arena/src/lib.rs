//! The SystemFlare arena format: read, expand, validate. `docs/arenas.md` describes the file.

mod appearance;
mod block;
mod builtin;
mod file;
mod fixtures;
mod placement;
mod shapes;

use std::sync::Arc;

pub use appearance::{Material, Sky, SrgbColor, SurfacePattern};
pub use block::{Block, BlockEntry};
pub use builtin::match_arenas;
pub use fixtures::{LineEntry, Trap, TrapEntry};
use systemflare_core::{PropKind, Spline, Vec3};

/// A place to play, with every mirror and repeat spelled out.
#[derive(Debug, Clone, PartialEq)]
pub struct Arena {
    /// What players see it called.
    pub name: String,
    /// Whatever leaves these is lost. `None` has no edge.
    pub bounds: Option<ArenaBounds>,
    /// The sky and its light.
    pub sky: Sky,
    /// The static geometry, solid or not.
    pub blocks: Vec<Block>,
    /// Where players come in. There is always at least one.
    pub spawns: Vec<SpawnPoint>,
    /// The debris that it starts with.
    pub props: Vec<PropSpawn>,
    /// The speed lines.
    pub lines: Vec<Spline>,
    /// The traps.
    pub traps: Vec<Trap>,
    /// What `blocks` may be made of, by name.
    materials: appearance::MaterialMap,
    text: SourceText,
}

impl Arena {
    /// The file that it was read from, without anything that was changed or added since.
    pub fn text(&self) -> &str {
        &self.text.0
    }
}

#[derive(Debug, Clone)]
struct SourceText(Arc<str>);

/// The same place is the same arena, however it was written.
impl PartialEq for SourceText {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A box around the playable space.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ArenaBounds {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl ArenaBounds {
    /// Whether `point` is inside.
    pub fn contains(&self, point: Vec3) -> bool {
        self.min <= point && point <= self.max
    }
}

/// Where a player comes in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SpawnPoint {
    /// The feet.
    pub position: Vec3,
    /// The way they face, in degrees.
    pub yaw: f64,
}

/// Where one of the arena's own props starts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PropSpawn {
    /// What it is.
    pub kind: PropKind,
    /// The centre.
    pub position: Vec3,
    /// The way its tip points, in degrees.
    pub yaw: f64,
}
