//! Reads the file of an arena or a course, which is either our TOML or a `.map` that is translated into it.

use std::path::Path;

use systemflare_datafile::{FileError, SourceFile};
use systemflare_map as map;

use crate::Material;
use crate::appearance::standard_materials;

const MAX_MEBIBYTES: u64 = 12;
/// The longest text of an arena or a course, in UTF-8. A server's message, a replay and a record can each hold it.
pub const MAX_LEVEL_BYTES: usize = (MAX_MEBIBYTES as usize) << 20;

/// Whether the file's name ends in `.map`, in any letter case.
pub fn is_map(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("map"))
}

/// The TOML of the arena or course at `path`.
pub fn read_level_file(path: &Path) -> Result<SourceFile, FileError> {
    to_toml(SourceFile::read_up_to(path, if is_map(path) { map::MAX_MEBIBYTES } else { MAX_MEBIBYTES })?)
}

/// Like [`read_level_file`], for a file that is already in memory.
pub fn level_source(file_name: &str, text: &str) -> Result<SourceFile, FileError> {
    to_toml(SourceFile::new(file_name, text))
}

fn to_toml(source: SourceFile) -> Result<SourceFile, FileError> {
    let source = if is_map(Path::new(source.name())) { map::translate(&source)? } else { source };
    if source.text().len() > MAX_LEVEL_BYTES {
        return Err(source.error(format!("as TOML in UTF-8, the file is larger than the limit of {MAX_MEBIBYTES} MiB")));
    }
    Ok(source)
}

impl Material {
    /// What one of [`map::TEXTURES`] looks like in the game. `None` for a tool, which is not drawn.
    pub fn of_texture(name: &str) -> Option<Self> {
        match map::TEXTURES.iter().find(|texture| texture.name == name)?.material_keys() {
            Some(keys) => SourceFile::new(name, &keys).parse().and_then(|file| file.decode()).ok(),
            None => standard_materials().get(name).copied(),
        }
    }
}
