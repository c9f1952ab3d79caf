//! The parts that every sound is built from. Controls move once a block, and are ramped across it.

mod filter;
mod glide;
mod limiter;
mod room;
mod wave;

pub(crate) use filter::{Cutoff, Filter};
pub(crate) use glide::{Glide, Ramp};
pub(crate) use limiter::Limiter;
pub(crate) use room::{Delay, Reverb};
pub(crate) use wave::{Noise, Oscillator, sine};

use crate::SAMPLE_RATE;

/// Frames in a block: a fifth of a tick.
pub(crate) const BLOCK: usize = 80;
/// Seconds in a frame.
const FRAME_TIME: f32 = 1.0 / SAMPLE_RATE as f32;
/// Seconds in a block.
pub(crate) const BLOCK_TIME: f32 = BLOCK as f32 * FRAME_TIME;

pub(crate) type Mono = [f32; BLOCK];
/// Left, then right.
pub(crate) type Stereo = [Mono; 2];

pub(crate) const SILENCE: Mono = [0.0; BLOCK];

/// Where voices add up.
pub(crate) struct Bus {
    pub(crate) dry: Stereo,
    /// What goes to the reverb.
    pub(crate) send: Mono,
}

impl Bus {
    pub(crate) const SILENT: Self = Self { dry: [SILENCE; 2], send: SILENCE };
}

/// A block, from its sample at each frame.
pub(crate) fn block(sample: impl FnMut(usize) -> f32) -> Mono {
    std::array::from_fn(sample)
}

pub(crate) fn lerp([from, to]: [f32; 2], share: f32) -> f32 {
    from + (to - from) * share
}

/// How far `value` is along a span, held between 0 and 1.
pub(crate) fn along([from, to]: [f32; 2], value: f32) -> f32 {
    systemflare_core::math::inverse_lerp(value.into(), from.into(), to.into()) as f32
}
