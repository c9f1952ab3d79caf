//! Reads the TOML files that people edit, with errors that name the file, line and cause.
//!
//! A [`SourceFile`] is a file's text, decoded and with its line endings normalised. A [`Document`] is that text parsed,
//! ready to be deserialised. The types in [`value`] validate themselves while deserialising, so their errors carry a
//! line too.

mod document;
mod keys;
mod messages;
mod source;
pub mod value;

pub use document::Document;
pub use messages::unknown_name;
pub use source::SourceFile;
pub use toml::Spanned;

/// Why a file was rejected. Displays as `file:line: cause`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {cause}", line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct FileError {
    /// The file, as the user named it.
    pub file: String,
    /// Counted from 1. `None` when the error concerns the whole file.
    pub line: Option<usize>,
    pub cause: String,
}
