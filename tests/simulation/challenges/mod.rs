//! Challenges: their file, how feats are judged, and the ladder.

mod feats;
mod file;
mod ladder;

use std::path::Path;

use systemflare_career::Challenge;
use systemflare_datafile::{FileError, SourceFile};

fn read(text: &str) -> Result<Challenge, FileError> {
    Challenge::from_source(SourceFile::new("c.toml", text), Path::new(""))
}
