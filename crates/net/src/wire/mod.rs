//! Values as lists of whole numbers, and those as bits.

mod bits;
mod flatten;
mod unflatten;

use std::fmt::Display;

pub(crate) use bits::{BitReader, BitWriter};
pub(crate) use flatten::flatten;
pub(crate) use unflatten::unflatten;

/// Bytes that are not what they should be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a malformed message")]
pub struct Malformed;

impl serde::ser::Error for Malformed {
    fn custom<T: Display>(_: T) -> Self {
        Self
    }
}

impl serde::de::Error for Malformed {
    fn custom<T: Display>(_: T) -> Self {
        Self
    }
}

/// How a real number becomes a whole one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Precision {
    /// Bit for bit.
    Exact,
    /// Finely up to 1, where directions and shares lie, and coarsely beyond, where places and speeds do.
    Rounded,
}

impl Precision {
    const FINE: f64 = 2048.0;
    const COARSE: f64 = 256.0;
    /// No number in a game is larger, and none that is read can be.
    const LARGEST: f64 = 1e7;

    fn word(self, number: f64) -> i64 {
        let number = if number.is_nan() { 0.0 } else { number.clamp(-Self::LARGEST, Self::LARGEST) };
        let small = number.clamp(-1.0, 1.0);
        match self {
            Self::Exact => number.to_bits() as i64,
            Self::Rounded => (small * Self::FINE + (number - small) * Self::COARSE).round() as i64,
        }
    }

    fn number(self, word: i64) -> Result<f64, Malformed> {
        let small = (word as f64).clamp(-Self::FINE, Self::FINE);
        let number = match self {
            Self::Exact => f64::from_bits(word as u64),
            Self::Rounded => small / Self::FINE + (word as f64 - small) / Self::COARSE,
        };
        (number.abs() <= Self::LARGEST).then_some(number).ok_or(Malformed)
    }
}
