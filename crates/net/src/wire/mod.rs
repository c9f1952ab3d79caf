//! Values as lists of whole numbers, and those as bits.

mod bits;
mod dequantize;
mod quantize;

use std::fmt::Display;

pub(crate) use bits::{BitReader, BitWriter};
pub(crate) use dequantize::dequantize;
pub(crate) use quantize::quantize;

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
    const FINE_STEPS: f64 = 2048.0;
    const COARSE_STEPS: f64 = 256.0;
    /// No number in a game is larger, and none that is read can be.
    const MAX_MAGNITUDE: f64 = 1e7;

    fn to_int(self, number: f64) -> i64 {
        let number = if number.is_nan() { 0.0 } else { number.clamp(-Self::MAX_MAGNITUDE, Self::MAX_MAGNITUDE) };
        let small = number.clamp(-1.0, 1.0);
        match self {
            Self::Exact => number.to_bits() as i64,
            Self::Rounded => (small * Self::FINE_STEPS + (number - small) * Self::COARSE_STEPS).round() as i64,
        }
    }

    fn to_float(self, int: i64) -> Result<f64, Malformed> {
        let small = (int as f64).clamp(-Self::FINE_STEPS, Self::FINE_STEPS);
        let number = match self {
            Self::Exact => f64::from_bits(int as u64),
            Self::Rounded => small / Self::FINE_STEPS + (int as f64 - small) / Self::COARSE_STEPS,
        };
        (number.abs() <= Self::MAX_MAGNITUDE).then_some(number).ok_or(Malformed)
    }
}
