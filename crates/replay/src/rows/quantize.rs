//! Quantities, kinds and ids as whole numbers.
//!
//! A quantity that is out of range is held to it, on the way in and on the way out. A kind or an id is refused.

use systemflare_core::{PlayerId, PropId, Ticks, Vec3};

/// Equal steps, up to a limit either way.
#[derive(Clone, Copy)]
pub(super) struct Quantizer {
    per_unit: f64,
    limit: f64,
}

/// AU.
pub(super) const POSITION: Quantizer = Quantizer { per_unit: 1024.0, limit: 2e6 };
/// AU per second.
pub(super) const VELOCITY: Quantizer = Quantizer { per_unit: 256.0, limit: 1e4 };
/// The same two for props, which are most of a replay's size, and which no camera rides on.
pub(super) const PROP_POSITION: Quantizer = Quantizer { per_unit: 256.0, ..POSITION };
pub(super) const PROP_VELOCITY: Quantizer = Quantizer { per_unit: 8.0, ..VELOCITY };
/// A part of a unit quaternion.
pub(super) const UNIT: Quantizer = Quantizer { per_unit: 1024.0, limit: 1.0 };
/// Degrees, and the tilt of a stick.
pub(super) const HUNDREDTHS: Quantizer = Quantizer { per_unit: 100.0, limit: 1e3 };
/// Health, gauges, and the amounts in an event.
pub(super) const AMOUNT: Quantizer = Quantizer { per_unit: 1024.0, limit: 2e6 };

impl Quantizer {
    pub(super) fn encode(self, value: f64) -> i64 {
        let steps = value.clamp(-self.limit, self.limit) * self.per_unit;
        // As `round`, which is a call into the system's library.
        (steps + 0.5_f64.copysign(steps)) as i64
    }

    pub(super) fn decode(self, steps: i64) -> f64 {
        (steps as f64 / self.per_unit).clamp(-self.limit, self.limit)
    }

    pub(super) fn encode_vector(self, vector: impl Into<[f64; 3]>) -> [i64; 3] {
        vector.into().map(|part| self.encode(part))
    }

    /// Rounded toward zero, so that what kept to a cap still does.
    pub(super) fn encode_vector_toward_zero(self, vector: Vec3) -> [i64; 3] {
        <[f64; 3]>::from(vector).map(|part| (part.clamp(-self.limit, self.limit) * self.per_unit) as i64)
    }

    pub(super) fn decode_vector(self, steps: [i64; 3]) -> Vec3 {
        steps.map(|part| self.decode(part)).into()
    }
}

/// A count or a time. The limit leaves room for whoever adds them up.
pub(super) fn count(number: i64) -> u32 {
    number.clamp(0, 1 << 24) as u32
}

pub(super) fn ticks(number: i64) -> Ticks {
    Ticks(count(number))
}

/// The place of `kind` in `kinds`, or else the first.
pub(super) fn code<T: PartialEq>(kinds: &[T], kind: T) -> i64 {
    kinds.iter().position(|each| *each == kind).unwrap_or(0) as i64
}

pub(super) fn kind<T: Copy>(kinds: &[T], code: i64) -> Option<T> {
    kinds.get(usize::try_from(code).ok()?).copied()
}

/// What may be missing is stored as 0 if it is, and otherwise as one more than itself.
pub(super) fn encode_option(number: Option<impl Into<i64>>) -> i64 {
    number.map_or(0, |number| number.into() + 1)
}

/// Undoes [`optional`]. The outer `None` is a refusal.
pub(super) fn decode_option<T>(number: i64, read: impl Fn(i64) -> Option<T>) -> Option<Option<T>> {
    if number == 0 { Some(None) } else { read(number.checked_sub(1)?).map(Some) }
}

pub(super) fn player_id(number: i64) -> Option<PlayerId> {
    number.try_into().ok().map(PlayerId)
}

pub(super) fn prop_id(number: i64) -> Option<PropId> {
    number.try_into().ok().map(PropId)
}
