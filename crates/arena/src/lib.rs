//! The level format: reads an arena's TOML, expands its shapes and copies, and validates it. See `docs/arenas.md`.

mod appearance;
mod block;
mod builtin;
mod face_materials;
mod file;
mod pad;
mod placement;
mod portal;
mod shapes;
mod source;
mod spawn;
mod speed_line;
mod trap;
mod trigger_box;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use appearance::{Material, Sky, SrgbColor, SurfacePattern};
pub use block::{Block, BlockEntry};
pub use builtin::{match_arenas, small_arenas};
pub use pad::{MAX_PADS, Pad, PadEntry, Push};
pub use portal::{MAX_PORTALS, Portal, PortalEntry, PortalShape};
pub use source::{MAX_LEVEL_BYTES, is_map, level_source, read_level_file};
pub use spawn::{PropSpawn, SpawnPoint};
pub use speed_line::LineEntry;
use systemflare_core::{Spline, Vec3};
use systemflare_datafile::FileError;
pub use systemflare_map as map;
pub use trap::{Trap, TrapEntry};
pub use trigger_box::{Frame, TriggerBox};

/// A level, with every `mirror` and `repeat` expanded.
#[derive(Debug, Clone, PartialEq)]
pub struct Arena {
    /// The display name.
    pub name: String,
    /// A player who leaves these dies, and a prop is lost. `None` is unbounded.
    pub bounds: Option<ArenaBounds>,
    /// How many players it suits, if its file says.
    pub players: Option<RangeInclusive<usize>>,
    /// Where the core starts in a core run, if its file says.
    pub core: Option<Vec3>,
    /// The view that pictures it in menus, if its file says.
    pub camera: Option<ArenaCamera>,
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
    pub pads: Vec<Pad>,
    /// A two-way portal is two of these, one after the other.
    pub portals: Vec<Portal>,
    /// The materials that blocks may refer to, by name.
    materials: appearance::MaterialMap,
    text: SourceText,
}

impl Arena {
    /// The text of the file that it was read from. Later changes to the arena are not in it.
    pub fn text(&self) -> &str {
        &self.text.text
    }

    /// What was left out or changed in reading it from a `.map`.
    pub fn notes(&self) -> &[FileError] {
        &self.text.notes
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
struct SourceText {
    text: Arc<str>,
    notes: Arc<[FileError]>,
}

/// Always equal, so that arenas compare by content rather than by how their files were written.
impl PartialEq for SourceText {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A viewpoint. Its two points are apart.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ArenaCamera {
    pub position: Vec3,
    /// The point that it looks at.
    pub target: Vec3,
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
