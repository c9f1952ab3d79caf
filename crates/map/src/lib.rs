//! Translates a `.map` file, from TrenchBroom or made for Quake, into the TOML of an arena or a course. See
//! `docs/map-files.md`.
//!
//! Everything after this crate sees only that text, so a server, a replay and a record never hold the mapper's file.

mod brush;
mod classes;
mod entity;
mod looks;
mod parse;
mod quake;
mod textures;
mod translate;
mod writer;

pub use classes::{ENTITIES, EntityClass, EntityForm, EntityKey, KeyKind};
use systemflare_datafile::{FileError, SourceFile};
pub use textures::{TEXTURES, Texture, TextureKind};

/// Map units in one AU, at a `_scale` of 1.
pub const UNITS_PER_AU: f64 = 32.0;
/// The largest `.map` file.
pub const MAX_MEBIBYTES: u64 = 32;

/// The arena or course that `map` describes. Errors in it name the map's lines, and its notes say what was left out.
pub fn translate(map: &SourceFile) -> Result<SourceFile, FileError> {
    let error = |LineError { line, cause }| map.error_on_line(line, &cause);
    let parsed = parse::parse(map.text()).map_err(error)?;
    let (toml, report) = translate::translate(&parsed, file_stem(map.name())).map_err(error)?;
    let summary = report.summary().map(|summary| map.error(summary));
    let notes = summary.into_iter().chain(report.into_warnings().into_iter().map(error)).collect();
    let (text, original_lines) = toml.into_parts();
    Ok(map.translated(text, original_lines, notes))
}

fn file_stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Something wrong on one line of the map.
#[derive(Debug, Clone)]
struct LineError {
    line: usize,
    cause: String,
}

impl LineError {
    fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }

    fn past_limit(line: usize, limit: usize, what: &str) -> Self {
        Self::new(line, format!("this passes the limit of {limit} {what}"))
    }
}
