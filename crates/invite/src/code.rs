//! An invite code as people read and enter it.

use std::fmt;
use std::str::FromStr;

/// The digits that look like no letter. A code starts with one, which tells it from a host's name.
const FIRST_SYMBOLS: &[u8] = b"34679";
/// Each letter that no code has, and the symbol that it is taken for.
const LOOK_ALIKES: [(char, char); 7] =
    [('O', '0'), ('I', '1'), ('L', '1'), ('Z', '2'), ('S', '5'), ('B', '8'), ('U', 'V')];
const GROUP_LENGTH: usize = 4;

/// Twelve symbols, which display in groups of four: `7KQM-2XRD-9WTP`.
///
/// Parsing forgives case, spaces, dashes, look-alike letters, and punctuation at either end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct InviteCode([u8; Self::LENGTH]);

/// Why some text is not an [`InviteCode`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("an invite code has 12 letters and digits, as in 7KQM-2XRD-9WTP, and this has {0}")]
    Length(usize),
    #[error("an invite code has only letters and digits, as in 7KQM-2XRD-9WTP, and this has {0:?}")]
    Symbol(char),
}

impl InviteCode {
    /// All that a code is made of.
    pub const SYMBOLS: &str = "0123456789ACDEFGHJKMNPQRTVWXY";
    /// In symbols, without the dashes.
    pub const LENGTH: usize = 12;

    /// One of 5 × 29^11 codes. `hash` has 72 bits to spare, so none is measurably likelier than another.
    pub(crate) fn from_hash(mut hash: u128) -> Self {
        Self(std::array::from_fn(|place| {
            let symbols = if place == 0 { FIRST_SYMBOLS } else { Self::SYMBOLS.as_bytes() };
            let index = hash % symbols.len() as u128;
            hash /= symbols.len() as u128;
            symbols[index as usize]
        }))
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

/// Besides spaces and hyphens, these are what a chat program may turn them into or put round them.
pub(crate) fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, '-' | '\u{200B}'..='\u{2015}' | '\u{2212}' | '\u{FEFF}')
}

/// `text` without the quotes and the punctuation that come along when a code is copied from a sentence.
pub(crate) fn trim_punctuation(text: &str) -> &str {
    text.trim_matches(|character| is_separator(character) || ".,!?()*`'\"‘’“”".contains(character))
}

fn symbol(character: char) -> Result<u8, CodeError> {
    let capital = character.to_ascii_uppercase();
    let meant = LOOK_ALIKES.iter().find(|(letter, _)| *letter == capital).map_or(capital, |(_, symbol)| *symbol);
    InviteCode::SYMBOLS.bytes().find(|&symbol| char::from(symbol) == meant).ok_or(CodeError::Symbol(character))
}

impl FromStr for InviteCode {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<Self, CodeError> {
        let characters = trim_punctuation(text).chars().filter(|&it| !is_separator(it));
        let symbols: Vec<u8> = characters.map(symbol).collect::<Result<_, _>>()?;
        symbols.try_into().map(Self).map_err(|symbols: Vec<u8>| CodeError::Length(symbols.len()))
    }
}

impl fmt::Display for InviteCode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let groups: Vec<_> = self.0.chunks(GROUP_LENGTH).map(String::from_utf8_lossy).collect();
        formatter.write_str(&groups.join("-"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_reach_five_times_29_to_the_11_codes_before_one_repeats() {
        let count = 5 * 29_u128.pow(11);
        let shown = [0, 4, 5, count - 1, count].map(|hash| InviteCode::from_hash(hash).to_string());
        assert_eq!(shown, ["3000-0000-0000", "9000-0000-0000", "3100-0000-0000", "9YYY-YYYY-YYYY", "3000-0000-0000"]);
    }
}
