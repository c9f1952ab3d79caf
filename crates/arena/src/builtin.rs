//! The arenas embedded in the binary, and lookup of an arena by name or path.

use std::path::{Path, PathBuf};

use systemflare_datafile::{FileError, SourceFile, unknown_name};

use crate::Arena;

const MATCH_ARENAS: &[(&str, &str)] = &[
    ("halo", include_str!("../../../assets/arenas/halo.toml")),
    ("crucible", include_str!("../../../assets/arenas/crucible.toml")),
    ("helix", include_str!("../../../assets/arenas/helix.toml")),
    ("meridian", include_str!("../../../assets/arenas/meridian.toml")),
];

/// Minimal arenas for scenarios.
const TEST_ARENAS: &[(&str, &str)] = &[
    ("flat", include_str!("../../../assets/arenas/flat.toml")),
    ("void", include_str!("../../../assets/arenas/void.toml")),
];

/// The names of the built-in match arenas, the default first.
pub fn match_arenas() -> impl Iterator<Item = &'static str> {
    MATCH_ARENAS.iter().map(|(name, _)| *name)
}

impl Arena {
    /// Loads the built-in arena called `name`, in any letter case, or else the file at that path relative to `folder`.
    ///
    /// The outer error means that there is no such arena, and the inner one that its file is invalid.
    pub fn find(name: &str, folder: &Path) -> Result<Result<Self, FileError>, String> {
        if let Some((name, text)) = built_in_named(name) {
            return Ok(SourceFile::new(format!("{name}.toml"), text).parse().and_then(Self::from_file));
        }
        match Self::locate(name, folder) {
            Some(path) => Ok(Self::read(&path)),
            None if name.contains(['.', '/', '\\']) => Err(format!("there is no arena file at `{name}`")),
            None => Err(unknown_name("arena", &name.to_lowercase(), built_in().map(|(known, _)| *known))),
        }
    }

    /// The file that [`Self::find`] reads, if it reads one.
    pub fn locate(name: &str, folder: &Path) -> Option<PathBuf> {
        // Files are shared between systems, so a path with backslashes must work everywhere.
        let as_written = [folder.join(name), Path::new(name).to_owned(), folder.join(name.replace('\\', "/"))];
        as_written.into_iter().find(|path| built_in_named(name).is_none() && path.is_file())
    }
}

fn built_in() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    MATCH_ARENAS.iter().chain(TEST_ARENAS)
}

fn built_in_named(name: &str) -> Option<&'static (&'static str, &'static str)> {
    built_in().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()))
}

impl Default for Arena {
    /// The first match arena.
    fn default() -> Self {
        let (name, text) = MATCH_ARENAS[0];
        SourceFile::new(name, text).parse().and_then(Self::from_file).expect("the default arena is valid")
    }
}
