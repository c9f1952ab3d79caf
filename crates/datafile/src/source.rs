//! Reads a text file with a size limit, encoding detection and line-ending normalisation.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{Document, FileError};

const MAX_MEBIBYTES: u64 = 4;

/// The text of one file, and its name for error messages.
#[derive(Debug, Clone)]
pub struct SourceFile {
    name: String,
    pub(crate) text: String,
    /// In a translation, the line of the original that each line came from. Otherwise empty.
    original_lines: Vec<usize>,
    notes: Vec<FileError>,
}

impl SourceFile {
    /// Wraps text that is already in memory.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() };
        Self { name: name.into(), text, original_lines: Vec::new(), notes: Vec::new() }
    }

    /// This file translated into `text`, each line of which came from one of `original_lines`. Errors in the
    /// translation name those.
    pub fn translated(&self, text: String, original_lines: Vec<usize>, notes: Vec<FileError>) -> Self {
        Self { name: self.name.clone(), text, original_lines, notes }
    }

    /// Reads a file of at most 4 MiB in UTF-8, UTF-16 or Windows-1252, with any line endings.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::read_up_to(path, MAX_MEBIBYTES)
    }

    /// Like [`Self::read`], with another limit.
    pub fn read_up_to(path: &Path, mebibytes: u64) -> Result<Self, FileError> {
        let name = path.display().to_string();
        let fail = |cause| FileError { file: name.clone(), line: None, cause };
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take((mebibytes << 20) + 1).read_to_end(&mut bytes))
            .map_err(|error| fail(format!("cannot read the file: {error}")))?;
        if bytes.len() as u64 > mebibytes << 20 {
            return Err(fail(format!("the file is larger than the limit of {mebibytes} MiB")));
        }
        Ok(Self::new(name, &decode(&bytes)))
    }

    pub fn parse(&self) -> Result<Document<'_>, FileError> {
        Document::parse(self)
    }

    /// The text, with `\n` line endings.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file, as the user named it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What a translation left out or changed, which the file's author should be told.
    pub fn notes(&self) -> &[FileError] {
        &self.notes
    }

    /// An error about the whole file.
    pub fn error(&self, cause: impl AsRef<str>) -> FileError {
        FileError { file: self.name.clone(), line: None, cause: sanitize(cause.as_ref()) }
    }

    /// An error on the line that contains the byte at `offset`.
    pub fn error_at(&self, offset: usize, cause: &str) -> FileError {
        let index = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        self.error_on_line(self.original_lines.get(index).copied().unwrap_or(index + 1), cause)
    }

    /// An error on `line`, counted from 1.
    pub fn error_on_line(&self, line: usize, cause: &str) -> FileError {
        FileError { file: self.name.clone(), line: Some(line), cause: sanitize(cause) }
    }
}

/// Decodes UTF-8, UTF-16 or Windows-1252. A statistical detector such as `chardetng` would not do: it never reports
/// UTF-16, and may take a few accents for another code page.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let guess = match bytes {
        // TOML starts with an ASCII character, so a zero byte next to it means UTF-16.
        [0, 1..=255, ..] => UTF_16BE,
        [1..=255, 0, ..] => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A byte order mark, if there is one, overrides the guess.
    guess.decode(bytes).0
}

/// Truncates a message and escapes its control characters. It may quote the file, which must not drive the terminal.
fn sanitize(text: &str) -> String {
    const MAX_CHARS: usize = 1000;
    text.chars()
        .take(MAX_CHARS)
        .map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_supported_encoding_decodes_to_the_same_text() {
        const TEXT: &str = "name = 'café'";
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        for text in [TEXT, &format!("\u{FEFF}{TEXT}")] {
            for bytes in [text.into(), utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)] {
                assert_eq!(decode(&bytes), TEXT, "{bytes:?}");
            }
        }
        assert_eq!(decode(b"name = 'caf\xE9'"), TEXT);
    }
}
