//! The deserialisers that `sections.rs` names. Each checks the range in which the game still works.

use serde::{Deserialize, Deserializer};
use systemflare_datafile::value::{Integer, MAX_MAGNITUDE, number_in};

use super::OfTerminal;
use crate::{Mutators, Ticks};

macro_rules! readers {
    ($($name:ident: $range:expr => $kind:ty = $convert:expr;)*) => {$(
        pub(super) fn $name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<$kind, D::Error> {
            number_in(deserializer, $range).map($convert)
        }
    )*};
}

readers! {
    terminal: 1.0..=1000.0 => f64 = f64::from;
    multiple: 0.0..=1000.0 => OfTerminal = OfTerminal;
    amount: 0.0..=MAX_MAGNITUDE => f64 = f64::from;
    positive: 0.01..=1000.0 => f64 = f64::from;
    fraction: 0.0..=1.0 => f64 = f64::from;
    share: 0.01..=1.0 => f64 = f64::from;
    factor: 1.0..=100.0 => f64 = f64::from;
    angle: 0.0..=180.0 => f64 = f64::from;
    acute_angle: 0.0..=80.0 => f64 = f64::from;
    seconds: 0.0..=3600.0 => Ticks = Ticks::from_seconds;
    period: 0.01..=3600.0 => Ticks = Ticks::from_seconds;
}

pub(super) fn count<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    Integer::<0, 8>::deserialize(deserializer).map(|Integer(count)| count as u32)
}

pub(super) fn positive_count<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    Integer::<1, 8>::deserialize(deserializer).map(|Integer(count)| count as u32)
}

pub(super) fn one_or_two<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    Integer::<1, 2>::deserialize(deserializer).map(|Integer(count)| count as u32)
}

pub(super) fn piece_count<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    Integer::<6, 60>::deserialize(deserializer).map(|Integer(count)| count as u32)
}

pub(super) fn enemy_count<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    Integer::<1, 200>::deserialize(deserializer).map(|Integer(count)| count as u32)
}

pub(super) fn large_count<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    Integer::<1, 10_000>::deserialize(deserializer).map(|Integer(count)| count as u32)
}

pub(super) fn switch<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    Integer::<0, 1>::deserialize(deserializer).map(|Integer(bit)| bit == 1)
}

pub(super) fn mutator_names<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Mutators, D::Error> {
    Vec::<String>::deserialize(deserializer).map(|names| Mutators::from_known_names(&names))
}

pub(super) fn table<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<T, D::Error> {
    T::deserialize(deserializer)
}
