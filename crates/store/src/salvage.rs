//! Error recovery for a damaged TOML file: keeps the lines that still parse, and a backup of the original.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use toml_edit::Document;

/// Later lines are dropped, since each line costs a parse of everything before it.
const MAX_LINES: usize = 600;
/// The most lines that one list may span.
const MAX_LIST_LINES: usize = 5;
/// Starts the name of a placeholder section that replaces an unreadable heading.
pub(crate) const LOST_SECTION_PREFIX: &str = "lost at line ";

/// `text` with each unparsable line blanked, so that the rest keep their line numbers.
pub(crate) fn salvage(text: &str) -> String {
    let lines: Vec<&str> = text.lines().take(MAX_LINES).collect();
    let (mut salvaged, mut next) = (String::new(), 0);
    while let Some(line) = lines.get(next).map(|line| line.trim()) {
        let max_lines = if line.contains('=') && line.contains('[') { MAX_LIST_LINES } else { 1 };
        let as_written = (next + 1..=lines.len().min(next + max_lines)).map(|end| lines[next..end].join("\n"));
        // The keys after a broken heading must not end up in the section before it.
        let is_heading = line.starts_with('[') || (line.ends_with(']') && !line.contains('='));
        let headings =
            [format!("[{}]", line.trim_matches(['[', ']'])), format!("[\"{LOST_SECTION_PREFIX}{}\"]", next + 1)];
        let mut candidates = as_written.chain(headings.into_iter().filter(|_| is_heading));
        let candidate = candidates
            .find(|candidate| Document::parse(format!("{salvaged}{candidate}\n")).is_ok())
            .unwrap_or_default();
        next += candidate.split('\n').count();
        salvaged += &(candidate + "\n");
    }
    salvaged
}

/// Copies a damaged file to an unused name beside it, unless an identical copy exists. Returns the copy's path.
pub fn back_up_damaged(path: &Path) -> io::Result<PathBuf> {
    let contents = fs::read(path)?;
    let mut number = 0;
    loop {
        number += 1;
        let copy = path.with_extension(format!("damaged-{number}.toml"));
        match File::create_new(&copy) {
            Ok(mut file) => return file.write_all(&contents).and_then(|()| file.sync_all()).map(|()| copy),
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            Err(_) if fs::read(&copy).is_ok_and(|kept| kept == contents) => return Ok(copy),
            Err(_) => {}
        }
    }
}
