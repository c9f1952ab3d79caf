//! The arenas and courses that the menu lists: what is known of each so far, and the pictures that have arrived.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use systemflare_scene::{Size, TextureId};

use super::courses::CourseSummary;

/// An arena or a course. It stays the same while other files come and go.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct LevelId(pub u32);

#[derive(Debug, Clone, Default)]
pub struct LevelEntry {
    pub id: LevelId,
    /// No other in its list has it. Until the file has been read, it comes from the file's name.
    pub name: String,
    /// `None` unless it is the player's own.
    pub file_name: Option<String>,
    pub state: LevelState,
}

#[derive(Debug, Clone, Default)]
pub enum LevelState {
    #[default]
    Unread,
    Ready(Arc<LevelSummary>),
    /// With the error: the file, the line and the cause.
    Broken(String),
}

/// All that the menu keeps of a level. Its size does not follow the level's.
#[derive(Debug, Clone)]
pub struct LevelSummary {
    pub name: String,
    /// One sentence, or none.
    pub description: String,
    /// What the reader of a `.map` left out.
    pub notes: Option<String>,
    /// How many it suits.
    pub players: Option<RangeInclusive<usize>>,
    pub spawns: usize,
    /// Its sky overhead and at the horizon, in sRGB. They stand in for its picture.
    pub sky: [[u8; 3]; 2],
    /// `None` for an arena.
    pub course: Option<CourseSummary>,
}

impl LevelEntry {
    pub fn summary(&self) -> Option<&LevelSummary> {
        if let LevelState::Ready(summary) = &self.state { Some(summary) } else { None }
    }

    pub(in crate::menu) fn error(&self) -> Option<&str> {
        if let LevelState::Broken(error) = &self.state { Some(error) } else { None }
    }

    pub fn is_broken(&self) -> bool {
        matches!(self.state, LevelState::Broken(_))
    }
}

#[derive(Debug, Clone, Default)]
pub struct ArenaList {
    /// The built-in ones first.
    pub entries: Vec<LevelEntry>,
    /// How many files in the player's folder are past the limit.
    pub unlisted: usize,
    /// The one that a server is playing, which the player may have no file of.
    pub played: Option<LevelEntry>,
}

impl ArenaList {
    /// What a server means by `name`. An arena of the player's own may have that name, and be another.
    pub(in crate::menu) fn on_server(&self, name: &str) -> Option<&LevelEntry> {
        let built_in = self.entries.iter().filter(|entry| entry.file_name.is_none());
        built_in.chain(&self.played).find(|entry| entry.name == name)
    }
}

/// A folder of the player's own levels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum LevelFolder {
    Arenas,
    Courses,
}

/// A level that is on the screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ShownLevel {
    pub id: LevelId,
    /// `None` if it is shown without its picture.
    pub picture: Option<PictureSize>,
    /// Whether it is the one whose details are shown.
    pub is_featured: bool,
}

/// The mip levels of a picture. A renderer has no mipmaps for the interface, so each is a texture of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PictureSize {
    Full,
    Half,
    Quarter,
}

impl PictureSize {
    pub fn pixels(self) -> Size {
        Size { width: 768 >> self as u32, height: 432 >> self as u32 }
    }

    /// The smallest that is sharp at this width in pixels.
    pub(in crate::menu) fn for_width(width: f32) -> Self {
        let is_enough = |size: &Self| size.pixels().width as f32 >= width;
        [Self::Quarter, Self::Half].into_iter().find(is_enough).unwrap_or(Self::Full)
    }
}

/// The pictures that the renderer has.
#[derive(Debug, Clone, Default)]
pub struct LevelPictures(pub BTreeMap<(LevelId, PictureSize), TextureId>);

impl LevelPictures {
    /// Another size stands in until this one has arrived.
    pub(in crate::menu) fn texture(&self, id: LevelId, size: PictureSize) -> Option<TextureId> {
        let any_size = || self.0.range((id, PictureSize::Full)..=(id, PictureSize::Quarter)).next();
        self.0.get(&(id, size)).or_else(|| Some(any_size()?.1)).copied()
    }
}
