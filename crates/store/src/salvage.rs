//! Error recovery for TOML: keeps the lines of a damaged file that still parse.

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
    let (mut good, mut next) = (String::new(), 0);
    while let Some(line) = lines.get(next).map(|line| line.trim()) {
        let longest = if line.contains('=') && line.contains('[') { MAX_LIST_LINES } else { 1 };
        let as_written = (next + 1..=lines.len().min(next + longest)).map(|end| lines[next..end].join("\n"));
        // The keys after a broken heading must not end up in the section before it.
        let is_heading = line.starts_with('[') || (line.ends_with(']') && !line.contains('='));
        let headings =
            [format!("[{}]", line.trim_matches(['[', ']'])), format!("[\"{LOST_SECTION_PREFIX}{}\"]", next + 1)];
        let mut readings = as_written.chain(headings.into_iter().filter(|_| is_heading));
        let reading =
            readings.find(|reading| Document::parse(format!("{good}{reading}\n")).is_ok()).unwrap_or_default();
        next += reading.split('\n').count();
        good += &(reading + "\n");
    }
    good
}
