//! A line of text that a file gives to be shown.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// From `MIN` to `MAX` characters, on one line with single spaces and no [invisible marks](is_invisible_mark).
#[derive(Debug, Clone, Default)]
pub(super) struct Text<const MIN: usize, const MAX: usize>(pub(super) String);

impl<'de, const MIN: usize, const MAX: usize> Deserialize<'de> for Text<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?.replace(is_invisible_mark, "");
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let length = text.chars().count();
        if text.chars().any(char::is_control) {
            Err(D::Error::custom("expected text with no control characters"))
        } else if !(MIN..=MAX).contains(&length) {
            Err(D::Error::custom(format!("expected {MIN} to {MAX} characters, found {length}")))
        } else {
            Ok(Self(text))
        }
    }
}

/// Unicode's bidi controls, which could reverse the words around the text, and its spaces and hyphen of no width. Text
/// that is pasted often has them. Joiners are not among them, since some scripts are spelled with those.
fn is_invisible_mark(letter: char) -> bool {
    matches!(letter, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
        || matches!(letter, '\u{AD}' | '\u{200B}' | '\u{2060}' | '\u{FEFF}')
}
