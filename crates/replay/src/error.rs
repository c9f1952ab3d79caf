//! The errors that name a replay's file.

use std::io;
use std::path::Path;

use systemflare_core::TICK_RATE;
use systemflare_datafile::{FileError, SourceFile};

use crate::chunk::MAX_REPLAY_LENGTH;

pub(crate) fn file_error(path: &Path, cause: impl ToString) -> FileError {
    SourceFile::new(path.display().to_string(), "").error(cause.to_string())
}

pub(crate) fn read_error(path: &Path, error: &io::Error) -> FileError {
    file_error(path, format!("cannot read the file: {error}"))
}

pub(crate) fn write_error(path: &Path, error: &io::Error) -> FileError {
    file_error(path, format!("cannot write the file: {error}"))
}

pub(crate) fn too_long() -> String {
    format!("the replay passes the limit of {} hours", MAX_REPLAY_LENGTH.0 / TICK_RATE / 3600)
}
