//! The codec under every datagram: values are quantized to integer fields, which are delta-encoded and bit-packed.

mod bits;
mod dequantize;
mod quantize;

use std::fmt::Display;

pub(crate) use bits::{BitReader, BitWriter};
pub(crate) use dequantize::dequantize;
pub(crate) use quantize::quantize;

/// Received bytes could not be decoded.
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

/// How a float is quantized.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Precision {
    /// Bit for bit.
    Exact,
    /// Fixed point: fine within ±1, for directions and fractions, and coarse beyond, for positions and speeds.
    Rounded,
}

impl Precision {
    /// Steps per unit.
    const FINE_STEPS: f64 = 2048.0;
    const COARSE_STEPS: f64 = 256.0;
    /// Larger values are clamped when written, and rejected when read.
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

#[cfg(test)]
mod tests {
    use super::*;

    type Sample = (Option<(u8, bool)>, i16, Result<u32, f64>, Vec<u64>);

    fn round_trip(value: f64, precision: Precision) -> f64 {
        dequantize(&quantize(&value, precision), precision).unwrap()
    }

    #[test]
    fn a_value_round_trips_with_its_payloads_after_the_fixed_fields() {
        let samples: [(Sample, &[i64]); 2] = [
            ((None, -4, Ok(9), vec![u64::MAX]), &[5, 0, -4, 0, 1, -1, 9]),
            ((Some((7, true)), -4, Err(0.5), vec![2]), &[5, 1, -4, 1, 1, 2, 7, 1, 1024]),
        ];
        for (value, fields) in samples {
            assert_eq!(quantize(&value, Precision::Rounded), fields);
            assert_eq!(dequantize(fields, Precision::Rounded), Ok(value));
        }
    }

    #[test]
    fn rounding_is_fine_within_one_and_coarse_beyond() {
        assert_eq!(round_trip(0.3, Precision::Rounded), 614.0 / 2048.0);
        assert_eq!(round_trip(-100.3, Precision::Rounded), -100.0 - 77.0 / 256.0);
        assert_eq!(round_trip(-100.3, Precision::Exact), -100.3);
    }

    #[test]
    fn no_float_that_is_huge_or_not_finite_crosses_the_wire() {
        for precision in [Precision::Exact, Precision::Rounded] {
            assert_eq!([f64::NAN, f64::INFINITY, -1e9].map(|value| round_trip(value, precision)), [0.0, 1e7, -1e7]);
            assert_eq!(dequantize::<f64>(&[1, f64::NAN.to_bits() as i64], precision), Err(Malformed));
        }
    }

    #[test]
    fn missing_extra_and_out_of_range_fields_are_malformed() {
        assert_eq!(dequantize::<u8>(&[1, 255], Precision::Exact), Ok(255));
        for fields in [&[][..], &[0], &[2, 1], &[-1, 1], &[2, 1, 1], &[1, 1, 1], &[1, 256]] {
            assert_eq!(dequantize::<u8>(fields, Precision::Exact), Err(Malformed), "{fields:?}");
        }
        assert_eq!(dequantize::<Vec<u8>>(&[1, i64::MAX], Precision::Exact), Err(Malformed));
    }
}
