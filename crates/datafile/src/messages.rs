//! Error messages for people who edit files: rewords serde's, and adds "did you mean" suggestions.

use crate::FileError;

/// The message for an unknown `name` of a `what`. Suggests the most similar of `known`, or else lists them.
pub fn unknown_name<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MIN_SIMILARITY: f64 = 0.7;
    const MAX_NAME_BYTES: usize = 80;
    let name = &name[..name.floor_char_boundary(MAX_NAME_BYTES)];
    let known: Vec<&str> = known.into_iter().collect();
    let similarity = |candidate: &str| strsim::jaro_winkler(name, candidate);
    match known.iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b))) {
        Some(nearest) if similarity(nearest) >= MIN_SIMILARITY => {
            format!("unknown {what} `{name}`; did you mean `{nearest}`?")
        }
        Some(_) => format!("unknown {what} `{name}`; expected one of `{}`", known.join("`, `")),
        None => format!("unknown {what} `{name}`"),
    }
}

/// Adds a note if the line has a Unicode look-alike of a space, quote or minus, as word processors substitute.
pub(crate) fn note_lookalikes(mut error: FileError, text: &str) -> FileError {
    let line = error.line.and_then(|line| text.lines().nth(line - 1)).unwrap_or_default();
    let code = line.split('#').next().unwrap_or_default();
    if let Some(lookalike) =
        code.chars().find(|c| matches!(c, '\u{A0}' | '\u{200B}' | '“' | '”' | '‘' | '’' | '–' | '−'))
    {
        error.cause +=
            &format!(" (the line has U+{:04X} in place of a plain space, quote or minus)", u32::from(lookalike));
    }
    error
}

/// Replaces serde's terms (field, variant, sequence, map) with TOML's.
pub(crate) fn reword(message: &str) -> String {
    for (prefix, what) in [("unknown field `", "key"), ("unknown variant `", "name")] {
        if let Some((name, known)) = message.strip_prefix(prefix).and_then(|rest| rest.rsplit_once("`, expected ")) {
            return unknown_name(what, name, known.split('`').skip(1).step_by(2));
        }
    }
    if let Some((found, expected)) = message.strip_prefix("invalid type: ").and_then(|m| m.rsplit_once(", expected ")) {
        return format!("expected {}, found {}", reword_type(expected), reword_type(found));
    }
    message.replacen("missing field", "missing key", 1)
}

fn reword_type(name: &str) -> &str {
    match name {
        "sequence" | "a sequence" => "a list",
        "map" | "a map" => "a table",
        "a boolean" => "true or false",
        _ if name.starts_with("struct ") => "a table",
        _ => name,
    }
}
