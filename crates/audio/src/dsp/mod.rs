//! Signal processing. Audio is processed in blocks; a parameter changes once a block, and is ramped across it.

mod block;
mod filter;
mod limiter;
mod muffler;
mod oscillator;
mod reverb;
mod smoothing;

pub use block::SAMPLE_RATE;
pub(crate) use block::{BLOCK_FRAMES, BLOCK_TIME, Bus, FRAME_TIME, MonoBlock, SILENCE, StereoBlock, generate_block};
pub(crate) use filter::{FilterCoefficients, StateVariableFilter};
pub(crate) use limiter::Limiter;
pub(crate) use muffler::Muffler;
pub(crate) use oscillator::{NoiseCursor, Oscillator, sine};
pub(crate) use reverb::{DelayLine, Reverb};
pub(crate) use smoothing::{Ramp, SmoothedValue};

/// The range is one argument, because patches store their ranges as pairs.
pub(crate) fn lerp([from, to]: [f32; 2], t: f32) -> f32 {
    from + (to - from) * t
}

/// How far `value` is from `from` to `to`, clamped to between 0 and 1.
pub(crate) fn inverse_lerp([from, to]: [f32; 2], value: f32) -> f32 {
    systemflare_core::math::inverse_lerp(value.into(), from.into(), to.into()) as f32
}
