//! The sample rate, and the fixed-size blocks of samples that all processing works on.

/// Frames per second. A frame is a left and a right sample.
pub const SAMPLE_RATE: u32 = 48_000;
/// A fifth of a tick.
pub(crate) const BLOCK_FRAMES: usize = 80;
/// In seconds.
pub(crate) const FRAME_TIME: f32 = 1.0 / SAMPLE_RATE as f32;
/// In seconds.
pub(crate) const BLOCK_TIME: f32 = BLOCK_FRAMES as f32 * FRAME_TIME;

pub(crate) type MonoBlock = [f32; BLOCK_FRAMES];
/// Left, then right.
pub(crate) type StereoBlock = [MonoBlock; 2];

pub(crate) const SILENCE: MonoBlock = [0.0; BLOCK_FRAMES];

/// A mix bus, which voices add their output to.
pub(crate) struct Bus {
    pub(crate) dry: StereoBlock,
    /// The reverb's input.
    pub(crate) send: MonoBlock,
}

impl Bus {
    pub(crate) const SILENT: Self = Self { dry: [SILENCE; 2], send: SILENCE };
}

/// A block, from a function of the frame's index.
pub(crate) fn generate_block(sample: impl FnMut(usize) -> f32) -> MonoBlock {
    std::array::from_fn(sample)
}
