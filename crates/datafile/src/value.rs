//! Newtypes that validate and coerce a TOML value while it is deserialised.

use std::fmt;
use std::ops::RangeInclusive;

use serde::de::{DeserializeOwned, Error, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer};

/// The largest absolute value of any number in a file.
pub const MAX_MAGNITUDE: f64 = 1e6;

/// A finite number within [`MAX_MAGNITUDE`]: an integer, a decimal, or a quoted fraction such as `"5/12"`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Number(pub f64);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        number_in(deserializer, -MAX_MAGNITUDE..=MAX_MAGNITUDE).map(Self)
    }
}

/// Deserialises a number as [`Number`] does, but within `range`.
pub fn number_in<'de, D: Deserializer<'de>>(deserializer: D, range: RangeInclusive<f64>) -> Result<f64, D::Error> {
    deserializer.deserialize_any(NumberVisitor(range))
}

struct NumberVisitor(RangeInclusive<f64>);

impl Visitor<'_> for NumberVisitor {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number")
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<f64, E> {
        if self.0.contains(&number) { Ok(number) } else { Err(out_of_range("a number", &self.0, number)) }
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<f64, E> {
        self.visit_f64(number as f64)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<f64, E> {
        let part = |part: &str| part.trim().parse::<f64>().ok();
        match text.split_once('/').and_then(|(numerator, denominator)| Some(part(numerator)? / part(denominator)?)) {
            Some(number) => self.visit_f64(number),
            None => Err(E::custom(format!("expected a number, found the text {text:?}"))),
        }
    }
}

fn out_of_range<E: Error, T: fmt::Display>(what: &str, range: &RangeInclusive<T>, found: impl fmt::Debug) -> E {
    let found = format!("{found:?}");
    E::custom(format!(
        "expected {what} from {} to {}, found {}",
        range.start(),
        range.end(),
        found.trim_end_matches(".0")
    ))
}

/// An integer from `MIN` to `MAX`. `3.0` counts as one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Integer<const MIN: u64, const MAX: u64>(pub u64);

impl<'de, const MIN: u64, const MAX: u64> Deserialize<'de> for Integer<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(IntegerVisitor(MIN..=MAX)).map(Self)
    }
}

struct IntegerVisitor(RangeInclusive<u64>);

impl IntegerVisitor {
    fn check<E: Error>(self, integer: Option<u64>, written: impl fmt::Debug) -> Result<u64, E> {
        integer
            .filter(|integer| self.0.contains(integer))
            .ok_or_else(|| out_of_range("a whole number", &self.0, written))
    }
}

impl Visitor<'_> for IntegerVisitor {
    type Value = u64;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a whole number")
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<u64, E> {
        self.check(Some(number), number)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<u64, E> {
        self.check(u64::try_from(number).ok(), number)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<u64, E> {
        self.check(Some(number as u64).filter(|&integer| integer as f64 == number), number)
    }
}

/// A list of exactly `N` [`Number`]s.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Numbers<const N: usize>(pub [f64; N]);

impl<const N: usize> Default for Numbers<N> {
    fn default() -> Self {
        Self([0.0; N])
    }
}

impl<'de, const N: usize> Deserialize<'de> for Numbers<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let list = <[Number; N]>::try_from(Vec::<Number>::deserialize(deserializer)?)
            .map_err(|list| D::Error::custom(format!("expected a list of {N} numbers, found {}", list.len())))?;
        Ok(Self(list.map(|Number(number)| number)))
    }
}

/// An enum variant given by its name, in any letter case.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Named<T>(pub T);

impl<'de, T: DeserializeOwned> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?.trim().to_lowercase();
        T::deserialize(name.into_deserializer()).map(Self)
    }
}
