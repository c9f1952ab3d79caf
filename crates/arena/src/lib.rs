//! The SystemFlare arena format: read, expand, validate. `docs/arenas.md` describes the file.

mod block;
mod builtin;
mod copies;
mod file;
mod fixtures;
mod look;
mod shapes;

use std::sync::Arc;

pub use block::{Block, BlockEntry};
pub use builtin::match_arenas;
pub use fixtures::{LineEntry, Trap, TrapEntry};
pub use look::{Color, Material, Pattern, Sky};
use systemflare_core::{Cable, PropKind, Vec3};

/// A place to play, with every mirror and repeat spelled out.
#[derive(Debug, Clone, PartialEq)]
pub struct Arena {
    /// What players see it called.
    pub name: String,
    /// Whatever leaves these is lost. `None` has no edge.
    pub bounds: Option<Bounds>,
    /// The sky and its light.
    pub sky: Sky,
    /// The static geometry, solid or not.
    pub blocks: Vec<Block>,
    /// Where players come in. There is always at least one.
    pub spawns: Vec<Spawn>,
    /// The debris that it starts with.
    pub props: Vec<PropSpot>,
    /// The speed lines.
    pub lines: Vec<Cable>,
    /// The traps.
    pub traps: Vec<Trap>,
    /// What `blocks` may be made of, by name.
    materials: look::Palette,
    text: Text,
}

impl Arena {
    /// The file that it was read from, without anything that was changed or added since.
    pub fn text(&self) -> &str {
        &self.text.0
    }
}

#[derive(Debug, Clone)]
struct Text(Arc<str>);

/// The same place is the same arena, however it was written.
impl PartialEq for Text {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A box around the playable space.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// Whether `point` is inside.
    pub fn contains(&self, point: Vec3) -> bool {
        self.min <= point && point <= self.max
    }
}

/// Where a player comes in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spawn {
    /// The feet.
    pub position: Vec3,
    /// The way they face, in degrees.
    pub yaw: f64,
}

/// Where one of the arena's own props starts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PropSpot {
    /// What it is.
    pub kind: PropKind,
    /// The centre.
    pub position: Vec3,
    /// The way its tip points, in degrees.
    pub yaw: f64,
}
