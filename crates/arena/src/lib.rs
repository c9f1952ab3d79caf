//! The level format: reads an arena's TOML, expands its shapes and copies, and validates it. See `docs/arenas.md`.

mod appearance;
mod block;
mod builtin;
mod file;
mod placement;
mod shapes;
mod spawn;
mod speed_line;
mod trap;

use std::sync::Arc;

pub use appearance::{Material, Sky, SrgbColor, SurfacePattern};
pub use block::{Block, BlockEntry};
pub use builtin::match_arenas;
pub use spawn::{PropSpawn, SpawnPoint};
pub use speed_line::LineEntry;
use systemflare_core::{Spline, Vec3};
pub use trap::{Trap, TrapEntry};

/// A level, with every `mirror` and `repeat` expanded.
#[derive(Debug, Clone, PartialEq)]
pub struct Arena {
    /// The display name.
    pub name: String,
    /// A player who leaves these dies, and a prop is lost. `None` is unbounded.
    pub bounds: Option<ArenaBounds>,
    pub sky: Sky,
    /// The static geometry, solid or not.
    pub blocks: Vec<Block>,
    /// Never empty.
    pub spawns: Vec<SpawnPoint>,
    /// The props that the arena starts with.
    pub props: Vec<PropSpawn>,
    /// The speed lines.
    pub lines: Vec<Spline>,
    pub traps: Vec<Trap>,
    /// The materials that blocks may refer to, by name.
    materials: appearance::MaterialMap,
    text: SourceText,
}

impl Arena {
    /// The text of the file that it was read from. Later changes to the arena are not in it.
    pub fn text(&self) -> &str {
        &self.text.0
    }

    /// The comment on its file's first line, less any `Name:` that opens it.
    pub fn description(&self) -> Option<&str> {
        let comment = self.text().lines().next()?.strip_prefix('#')?.trim();
        let is_title = |title: &str| self.name.to_lowercase().starts_with(&title.to_lowercase());
        let rest =
            comment.split_once(':').filter(|(title, _)| is_title(title)).map_or(comment, |(_, rest)| rest.trim());
        (!rest.is_empty()).then_some(rest)
    }
}

#[derive(Debug, Clone)]
struct SourceText(Arc<str>);

/// Always equal, so that arenas compare by content rather than by how their files were written.
impl PartialEq for SourceText {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The AABB of the playable space.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ArenaBounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl ArenaBounds {
    pub fn contains(&self, point: Vec3) -> bool {
        self.min <= point && point <= self.max
    }
}
