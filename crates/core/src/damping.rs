//! Exponential decay, by an explicit Euler step. All friction, drag and smoothing use it.

use std::ops::{Add, Mul, Sub};

/// What is left of `value` after losing `rate` of itself per second for `dt` seconds.
///
/// The rate is bounded to `1 / dt`, so the result never changes sign. A rate or `dt` that is not finite and positive
/// damps nothing.
pub fn damp<T: Mul<f64, Output = T>>(value: T, rate: f64, dt: f64) -> T {
    let usable = |number: f64| number.is_finite() && number > 0.0;
    if usable(rate) && usable(dt) { value * (1.0 - (rate * dt).min(1.0)) } else { value }
}

/// Moves `value` toward `target` by [`damp`]ing the gap between them.
pub fn damp_toward<T>(value: T, target: T, rate: f64, dt: f64) -> T
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>,
{
    target + damp(value - target, rate, dt)
}
