//! Quantisation: quantities, counts, ids and options as integers.
//!
//! A quantity that is out of range is clamped, both when it is encoded and when it is decoded. A bad id is an error.

use systemflare_core::{PlayerId, PropId, Ticks, Vec3};

/// A fixed-point scale, which clamps to `-limit..=limit`.
#[derive(Clone, Copy)]
pub(super) struct Quantizer {
    steps_per_unit: f64,
    limit: f64,
}

/// In AU.
pub(super) const POSITION: Quantizer = Quantizer { steps_per_unit: 1024.0, limit: 2e6 };
/// In AU per second.
pub(super) const VELOCITY: Quantizer = Quantizer { steps_per_unit: 256.0, limit: 1e4 };
/// Props and enemies are coarser, since they are most of a replay's size and no camera rides on one.
pub(super) const PROP_POSITION: Quantizer = Quantizer { steps_per_unit: 256.0, ..POSITION };
pub(super) const PROP_VELOCITY: Quantizer = Quantizer { steps_per_unit: 8.0, ..VELOCITY };
/// A component of a unit quaternion.
pub(super) const UNIT: Quantizer = Quantizer { steps_per_unit: 1024.0, limit: 1.0 };
/// Angles in degrees, and movement axes.
pub(super) const HUNDREDTHS: Quantizer = Quantizer { steps_per_unit: 100.0, limit: 1e3 };
/// In degrees.
pub(super) const ENEMY_YAW: Quantizer = Quantizer { steps_per_unit: 4.0, ..HUNDREDTHS };
/// Health, gauges, and the amounts in an event.
pub(super) const AMOUNT: Quantizer = Quantizer { steps_per_unit: 1024.0, limit: 2e6 };

impl Quantizer {
    /// Rounds to the nearest step.
    pub(super) fn encode(self, value: f64) -> i64 {
        let steps = self.clamp(value) * self.steps_per_unit;
        // `f64::round` would be a call into the system's maths library.
        (steps + 0.5_f64.copysign(steps)) as i64
    }

    pub(super) fn decode(self, steps: i64) -> f64 {
        self.clamp(steps as f64 / self.steps_per_unit)
    }

    pub(super) fn encode_vector(self, vector: impl Into<[f64; 3]>) -> [i64; 3] {
        vector.into().map(|component| self.encode(component))
    }

    /// Never lengthens the vector, so a velocity that kept to a speed cap still does.
    pub(super) fn encode_vector_toward_zero(self, vector: Vec3) -> [i64; 3] {
        <[f64; 3]>::from(vector).map(|component| (self.clamp(component) * self.steps_per_unit) as i64)
    }

    pub(super) fn decode_vector(self, steps: [i64; 3]) -> Vec3 {
        steps.map(|component| self.decode(component)).into()
    }

    fn clamp(self, value: f64) -> f64 {
        value.clamp(-self.limit, self.limit)
    }
}

/// Clamps low enough that a sum of every player's counts cannot overflow.
pub(super) fn decode_count(number: i64) -> u32 {
    number.clamp(0, 1 << 24) as u32
}

/// A team's score, which nothing is added to.
pub(super) fn decode_points(number: i64) -> u32 {
    number.clamp(0, u32::MAX.into()) as u32
}

pub(super) fn decode_ticks(number: i64) -> Ticks {
    Ticks(decode_count(number))
}

/// `None` is 0, and any other value is one more than itself.
pub(super) fn encode_option(number: Option<impl Into<i64>>) -> i64 {
    number.map_or(0, |number| number.into() + 1)
}

/// The outer `None` means that `decode` failed.
pub(super) fn decode_option<T>(number: i64, decode: impl Fn(i64) -> Option<T>) -> Option<Option<T>> {
    if number == 0 { Some(None) } else { decode(number.checked_sub(1)?).map(Some) }
}

pub(super) fn decode_player_id(number: i64) -> Option<PlayerId> {
    number.try_into().ok().map(PlayerId)
}

pub(super) fn decode_prop_id(number: i64) -> Option<PropId> {
    number.try_into().ok().map(PropId)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quantity_rounds_to_the_nearest_step_on_both_sides_of_zero() {
        assert_eq!([0.004, 0.006, -0.004, -0.006].map(|value| HUNDREDTHS.encode(value)), [0, 1, 0, -1]);
    }

    #[test]
    fn a_quantity_is_clamped_in_both_directions() {
        assert_eq!([UNIT.encode(7.0), UNIT.encode(f64::NEG_INFINITY)], [1024, -1024]);
        assert_eq!([POSITION.decode(i64::MAX), POSITION.decode(i64::MIN)], [2e6, -2e6]);
    }

    #[test]
    fn a_stored_velocity_is_never_faster() {
        let velocity = Vec3::new(34.6409, -34.6409, 34.6409);
        assert!(VELOCITY.decode_vector(VELOCITY.encode_vector_toward_zero(velocity)).norm() <= velocity.norm());
    }

    #[test]
    fn an_optional_id_round_trips_and_a_bad_one_is_an_error() {
        for id in [None, Some(0), Some(u16::MAX)] {
            assert_eq!(decode_option(encode_option(id), decode_player_id), Some(id.map(PlayerId)));
        }
        for bad in [-1, i64::MIN, 1 << 17] {
            assert_eq!(decode_option(bad, decode_player_id), None);
        }
    }
}
