//! Where a level comes from, reading it, and the summary that is kept of it.

use std::path::Path;
use std::sync::Arc;

use systemflare_arena::{Arena, read_level_file};
use systemflare_core::Tuning;
use systemflare_course::{BuiltInCourse, Course};
use systemflare_datafile::{FileError, SourceFile};
use systemflare_ui::{CourseSummary, LevelFolder, LevelSummary};

use crate::hot_reload::{FileStamp, stamp_of};

/// The most of a map's notes that are shown.
const MAX_NOTES: usize = 2;
/// A summary's sentence is cut to this many characters, since an arena's first line may be any length.
const MAX_DESCRIPTION_CHARS: usize = 240;

/// One version of one level.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum LevelSource {
    BuiltInArena(&'static str),
    BuiltInCourse(&'static str),
    File(LevelFolder, Arc<Path>, FileStamp),
    /// The text of a level that has no file here, such as a server's arena or the course in a friend's record.
    Text(LevelFolder, Arc<str>),
}

pub(crate) enum AnyLevel {
    Arena(Box<Arena>),
    Course(Arc<Course>),
}

impl LevelSource {
    /// The file as it is now.
    pub(crate) fn file(folder: LevelFolder, path: &Path) -> Self {
        Self::File(folder, path.into(), stamp_of(path))
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        if let Self::File(_, path, _) = self { Some(path) } else { None }
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self, Self::Text(..))
    }

    pub(crate) fn file_name(&self) -> Option<String> {
        Some(self.path()?.file_name()?.display().to_string())
    }

    /// The latest version of it.
    pub(crate) fn latest(&self) -> Self {
        if let Self::File(folder, path, _) = self { Self::file(*folder, path) } else { self.clone() }
    }

    /// What to call it until it has been read: `lantern-way` is `Lantern way`.
    pub(super) fn provisional_name(&self) -> String {
        let stem = match self {
            Self::BuiltInArena(name) | Self::BuiltInCourse(name) => (*name).to_owned(),
            Self::File(_, path, _) => path.file_stem().unwrap_or_default().display().to_string(),
            Self::Text(..) => String::new(),
        };
        capitalized(&stem.replace(|letter: char| matches!(letter, '-' | '_') || letter.is_control(), " "))
    }

    /// A course is read under the standard tuning. An error names the file without its folder.
    pub(crate) fn read(&self) -> Result<AnyLevel, FileError> {
        let course = |source: SourceFile| Ok(AnyLevel::Course(Course::read(&source, &Tuning::default())?.into()));
        let arena = |arena: Result<Arena, FileError>| Ok(AnyLevel::Arena(arena?.into()));
        let level = match self {
            Self::BuiltInArena(name) => {
                arena(Arena::find(name, Path::new("")).unwrap_or_else(|it| Err(self.error(it))))
            }
            Self::BuiltInCourse(name) => BuiltInCourse::find(name)
                .ok_or_else(|| self.error("there is no such course"))
                .and_then(|built_in| course(built_in.source())),
            Self::File(LevelFolder::Arenas, path, _) => arena(Arena::read(path)),
            Self::File(LevelFolder::Courses, path, _) => read_level_file(path).and_then(course),
            Self::Text(LevelFolder::Courses, text) => course(SourceFile::new("course", text)),
            Self::Text(LevelFolder::Arenas, text) => {
                arena(SourceFile::new("arena", text).parse().and_then(Arena::from_file))
            }
        };
        level.map_err(|error| FileError { file: self.file_name().unwrap_or(error.file), ..error })
    }

    pub(crate) fn read_arena(&self) -> Result<Arena, FileError> {
        match self.read()? {
            AnyLevel::Arena(arena) => Ok(*arena),
            AnyLevel::Course(_) => Err(self.error("it is a course, and not an arena")),
        }
    }

    pub(crate) fn read_course(&self) -> Result<Arc<Course>, FileError> {
        match self.read()? {
            AnyLevel::Course(course) => Ok(course),
            AnyLevel::Arena(_) => Err(self.error("it is an arena, and not a course")),
        }
    }

    pub(super) fn error(&self, cause: impl Into<String>) -> FileError {
        FileError { file: self.file_name().unwrap_or_else(|| self.provisional_name()), line: None, cause: cause.into() }
    }
}

impl AnyLevel {
    pub(super) fn summary(&self) -> LevelSummary {
        match self {
            Self::Arena(arena) => arena_summary(arena),
            Self::Course(course) => course_summary(course),
        }
    }
}

pub(crate) fn arena_summary(arena: &Arena) -> LevelSummary {
    LevelSummary {
        name: arena.name.clone(),
        description: capitalized(arena.description().unwrap_or_default()),
        notes: notes_of(arena),
        players: arena.players.clone(),
        spawns: arena.spawns.len(),
        sky: [arena.sky.upper.0, arena.sky.horizon.0],
        course: None,
    }
}

pub(crate) fn course_summary(course: &Course) -> LevelSummary {
    let (description, details) = (course.description.clone(), CourseSummary::of(course));
    LevelSummary { description, course: Some(details), ..arena_summary(course.level.arena()) }
}

/// What the reader of a `.map` left out, in a few lines.
pub(crate) fn notes_of(arena: &Arena) -> Option<String> {
    // The line that says what was skipped is about the whole file, and comes before any bad brush.
    let mut notes: Vec<_> = arena.notes().iter().collect();
    notes.sort_by_key(|note| note.line);
    let line = |note: &FileError| match note.line {
        Some(line) => format!("Line {line}: {}", note.cause),
        None => capitalized(&note.cause),
    };
    let mut lines: Vec<String> = notes.iter().copied().take(MAX_NOTES).map(line).collect();
    let unlisted = notes.len() - lines.len();
    lines.extend((unlisted > 0).then(|| format!("And {unlisted} more, which `systemflare check` lists.")));
    (!lines.is_empty()).then(|| lines.join("\n"))
}

fn capitalized(text: &str) -> String {
    let mut letters = text.chars().take(MAX_DESCRIPTION_CHARS).filter(|letter| !letter.is_control());
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
