//! Reads the TOML files that people edit, with errors that name the file, line and cause.
//!
//! A [`Source`] is a file's text, whatever it was saved as. A [`Document`] is that text parsed, ready to be decoded
//! into a type. The readers in [`value`] check single values as they are decoded, so their errors carry a line too.

mod document;
mod keys;
mod messages;
mod source;
pub mod value;

pub use document::Document;
pub use messages::unknown_name;
pub use source::SourceFile;
pub use toml::Spanned;

/// Why a file was refused. Prints as `file:line: cause`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {cause}", line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct FileError {
    /// The file, as the user named it.
    pub file: String,
    /// The line, from 1. `None` when the file could not be read at all.
    pub line: Option<usize>,
    /// What is wrong, in words.
    pub cause: String,
}
