//! The arenas embedded in the binary, and lookup of an arena by name or path.

use std::path::{Path, PathBuf};

use systemflare_datafile::{FileError, unknown_name};

use crate::{Arena, level_source};

/// An arena's name, its file's name and that file's text.
type BuiltIn = (&'static str, &'static str, &'static str);

macro_rules! built_in {
    ($name:literal, $extension:literal) => {
        ($name, concat!($name, $extension), include_str!(concat!("../../../assets/arenas/", $name, $extension)))
    };
}

const MATCH_ARENAS: &[BuiltIn] = &[
    built_in!("halo", ".toml"),
    built_in!("crucible", ".toml"),
    built_in!("helix", ".toml"),
    built_in!("meridian", ".toml"),
    built_in!("wisteria", ".toml"),
    built_in!("windjammer", ".toml"),
    built_in!("spillway", ".toml"),
    built_in!("glassworks", ".toml"),
    built_in!("moongate", ".toml"),
    built_in!("belfry", ".map"),
];

/// Minimal arenas for scenarios.
const TEST_ARENAS: &[BuiltIn] = &[built_in!("flat", ".toml"), built_in!("void", ".toml")];

/// The names of the built-in match arenas, the default first.
pub fn match_arenas() -> impl Iterator<Item = &'static str> {
    MATCH_ARENAS.iter().map(|(name, ..)| *name)
}

/// The names of those that are made for two to four, in the order that a duel goes through them.
pub fn small_arenas() -> impl Iterator<Item = &'static str> {
    ["crucible", "glassworks", "spillway", "belfry", "moongate"].into_iter()
}

impl Arena {
    /// Loads the built-in arena called `name`, in any letter case, or else the file at that path relative to `folder`.
    ///
    /// The outer error means that there is no such arena, and the inner one that its file is invalid.
    pub fn find(name: &str, folder: &Path) -> Result<Result<Self, FileError>, String> {
        if let Some(built_in) = built_in_named(name) {
            return Ok(read(built_in));
        }
        match Self::locate(name, folder) {
            Some(path) => Ok(Self::read(&path)),
            None if name.contains(['.', '/', '\\']) => Err(format!("there is no arena file at `{name}`")),
            None => Err(unknown_name("arena", &name.to_lowercase(), built_in().map(|(known, ..)| *known))),
        }
    }

    /// The file that [`Self::find`] reads, if it reads one.
    pub fn locate(name: &str, folder: &Path) -> Option<PathBuf> {
        // Files are shared between systems, so a path with backslashes must work everywhere.
        let as_written = [folder.join(name), Path::new(name).to_owned(), folder.join(name.replace('\\', "/"))];
        as_written.into_iter().find(|path| built_in_named(name).is_none() && path.is_file())
    }
}

fn read(&(_, file_name, text): &BuiltIn) -> Result<Arena, FileError> {
    level_source(file_name, text)?.parse().and_then(Arena::from_file)
}

fn built_in() -> impl Iterator<Item = &'static BuiltIn> {
    MATCH_ARENAS.iter().chain(TEST_ARENAS)
}

fn built_in_named(name: &str) -> Option<&'static BuiltIn> {
    built_in().find(|(known, ..)| known.eq_ignore_ascii_case(name.trim()))
}

impl Default for Arena {
    /// The first match arena.
    fn default() -> Self {
        read(&MATCH_ARENAS[0]).expect("the default arena is valid")
    }
}
