//! Prompt templates: text with `{control}` placeholders, which the HUD fills in from the player's bindings.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use systemflare_datafile::unknown_name;

/// The placeholders that a prompt may use: `move`, and input actions as the settings file names them.
pub const PROMPT_CONTROLS: &[&str] =
    &["move", "jump", "slide", "dash", "hook", "throw", "rail", "catch", "turbo", "restart"];

/// What fits on two lines of the narrowest screen.
const MAX_TEXT_CHARS: usize = 140;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PromptPart {
    Text(String),
    /// One of [`PROMPT_CONTROLS`].
    Control(&'static str),
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Prompt(pub(crate) Vec<PromptPart>);

impl<'de> Deserialize<'de> for Prompt {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ShortText(text) = <ShortText>::deserialize(deserializer)?;
        let (mut parts, mut rest) = (Vec::new(), text.as_str());
        while let Some((literal, placeholder)) = rest.split_once('{') {
            let (name, after) = placeholder.split_once('}').ok_or_else(|| D::Error::custom("a `{` is never closed"))?;
            let name = name.trim().to_lowercase();
            let unknown = || D::Error::custom(unknown_name("control", &name, PROMPT_CONTROLS.iter().copied()));
            let control = PROMPT_CONTROLS.iter().copied().find(|known| *known == name).ok_or_else(unknown)?;
            parts.extend([PromptPart::Text(literal.to_owned()), PromptPart::Control(control)]);
            rest = after;
        }
        parts.push(PromptPart::Text(rest.to_owned()));
        Ok(Self(parts))
    }
}

/// One line of at most `MAX` characters.
#[derive(Debug, Clone, Default)]
pub(crate) struct ShortText<const MAX: usize = MAX_TEXT_CHARS>(pub(crate) String);

impl<'de, const MAX: usize> Deserialize<'de> for ShortText<MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        if text.chars().count() > MAX || text.contains(char::is_control) {
            return Err(D::Error::custom(format!("expected one line of at most {MAX} characters")));
        }
        Ok(Self(text))
    }
}
