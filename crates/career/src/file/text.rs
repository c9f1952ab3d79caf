//! A line of text that a file gives to be shown.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// From `MIN` to `MAX` characters, on one line with single spaces.
#[derive(Debug, Clone, Default)]
pub(super) struct Text<const MIN: usize, const MAX: usize>(pub(super) String);

impl<'de, const MIN: usize, const MAX: usize> Deserialize<'de> for Text<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?.split_whitespace().collect::<Vec<_>>().join(" ");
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
