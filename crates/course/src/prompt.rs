//! What a goal tells the player, with gaps for their own controls.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use systemflare_datafile::unknown_name;

/// What a prompt may name in braces: `move`, and the controls as the settings file calls them.
pub const PROMPT_CONTROLS: &[&str] =
    &["move", "jump", "slide", "dash", "hook", "throw", "rail", "catch", "turbo", "restart"];

/// It must fit on two lines of the narrowest screen.
const MAX_TEXT_CHARS: usize = 140;

/// A part of a prompt.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PromptPart {
    /// Shown as written.
    Text(String),
    /// One of [`CONTROLS`], shown as whatever the player has bound to it.
    Control(&'static str),
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Prompt(pub(crate) Vec<PromptPart>);

impl<'de> Deserialize<'de> for Prompt {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ShortText(text) = ShortText::deserialize(deserializer)?;
        let (mut phrases, mut rest) = (Vec::new(), text.as_str());
        while let Some((words, gap)) = rest.split_once('{') {
            let (name, after) = gap.split_once('}').ok_or_else(|| D::Error::custom("a `{` is never closed"))?;
            let name = name.trim().to_lowercase();
            let unknown = || D::Error::custom(unknown_name("control", &name, PROMPT_CONTROLS.iter().copied()));
            let control = PROMPT_CONTROLS.iter().copied().find(|known| *known == name).ok_or_else(unknown)?;
            phrases.extend([PromptPart::Text(words.to_owned()), PromptPart::Control(control)]);
            rest = after;
        }
        phrases.push(PromptPart::Text(rest.to_owned()));
        Ok(Self(phrases))
    }
}

/// Text that is short enough to show.
#[derive(Debug, Clone, Default)]
pub(crate) struct ShortText(pub(crate) String);

impl<'de> Deserialize<'de> for ShortText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        if text.chars().count() > MAX_TEXT_CHARS || text.contains(char::is_control) {
            return Err(D::Error::custom(format!("expected one line of at most {MAX_TEXT_CHARS} characters")));
        }
        Ok(Self(text))
    }
}
