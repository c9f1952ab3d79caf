//! Fast rounding, and an integer hash for noise.

/// 1.5 × 2²³. Adding it leaves no bits for a fraction, and so rounds. Unlike `round` and `as`, it vectorises.
pub(crate) const ROUNDING_BIAS: f32 = 12_582_912.0;

/// A pseudo-random number from 0 to 1.
pub(crate) fn hash(a: i32, b: i32) -> f32 {
    let mixed = (a as u32).wrapping_mul(0x9e37_79b1) ^ (b as u32).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 16) as f32 / 65_536.0
}
