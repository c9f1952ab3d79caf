//! Finds what is still TOML in a file that is not.

use toml_edit::Document;

/// Only this many lines are looked at, since each costs a parse of all before it.
const MAX_LINES: usize = 600;
/// A list may be spread over this many lines.
const MAX_LIST_LINES: usize = 5;
/// Starts the name of a section that stands in for a heading that could not be read.
pub(crate) const LOST_SECTION_PREFIX: &str = "lost at line ";

/// `text` with each line that cannot be read left blank, so that the rest keep their numbers.
pub(crate) fn salvage(text: &str) -> String {
    let lines: Vec<&str> = text.lines().take(MAX_LINES).collect();
    let (mut good, mut next) = (String::new(), 0);
    while let Some(line) = lines.get(next).map(|line| line.trim()) {
        let longest = if line.contains('=') && line.contains('[') { MAX_LIST_LINES } else { 1 };
        let as_written = (next + 1..=lines.len().min(next + longest)).map(|end| lines[next..end].join("\n"));
        // What follows a broken heading must not be taken for part of the section before it.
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
