//! Quake's info strings, `\key\value\key\value`. They have no escapes, so separators in a value are replaced.

use crate::text::printable_prefix;

/// At four bytes a character, this still fits the 255 that a master allows a value.
pub(super) const MAX_VALUE_CHARS: usize = 48;

/// `text` without anything that could end a value, a quoted name, a line or a command in a Quake console.
pub(super) fn plain_text(text: &str, max_chars: usize) -> String {
    let replace = |character| match character {
        '\\' => '/',
        '"' => '\'',
        ';' => ',',
        other => other,
    };
    printable_prefix(text, max_chars).chars().map(replace).collect()
}

/// The values must be free of separators.
pub(super) fn encode<'a>(pairs: impl IntoIterator<Item = (&'a str, String)>) -> String {
    pairs.into_iter().map(|(key, value)| format!("\\{key}\\{value}")).collect()
}

/// The first value of `key`.
pub(super) fn value<'a>(info: &'a str, key: &str) -> Option<&'a str> {
    let mut fields = info.strip_prefix('\\')?.split('\\');
    std::iter::from_fn(|| fields.next().zip(fields.next())).find(|(name, _)| *name == key).map(|(_, value)| value)
}
