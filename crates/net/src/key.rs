//! The public key by which a server knows an installation of the game.

use std::fmt;
use std::str::FromStr;

/// An installation's public key. Everybody who plays from that installation has the same one.
///
/// It displays as 64 hexadecimal digits, and parses from them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayerKey(pub [u8; 32]);

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a key is 64 hexadecimal digits")]
pub struct InvalidKey;

impl fmt::Display for PlayerKey {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))
    }
}

impl FromStr for PlayerKey {
    type Err = InvalidKey;

    fn from_str(text: &str) -> Result<Self, InvalidKey> {
        let digit = |byte: u8| char::from(byte).to_digit(16).map(|digit| digit as u8);
        let (pairs, []) = text.as_bytes().as_chunks::<2>() else { return Err(InvalidKey) };
        let bytes: Option<Vec<u8>> = pairs.iter().map(|&[high, low]| Some(digit(high)? * 16 + digit(low)?)).collect();
        bytes.and_then(|bytes| bytes.try_into().ok()).map(Self).ok_or(InvalidKey)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_parses_from_its_own_text_in_either_case_and_from_nothing_else() {
        let key = PlayerKey(std::array::from_fn(|index| index as u8 * 8));
        assert_eq!((key.to_string().parse(), key.to_string().to_uppercase().parse()), (Ok(key), Ok(key)));
        for text in [String::new(), "a".repeat(63), "a".repeat(66), "+a".repeat(32), "é".repeat(32)] {
            assert_eq!(text.parse::<PlayerKey>(), Err(InvalidKey), "{text}");
        }
    }
}
