//! A look-ahead peak limiter: it lowers the gain just before a peak, so that nothing clips or distorts.

use super::{BLOCK_TIME, SILENCE, SmoothedValue, StereoBlock};

/// One decibel under full scale, which leaves room for a device's resampling.
const CEILING: f32 = 0.89;
/// Seconds before the release. Longer than half a period of the deepest bass, or the gain would ripple with it.
const HOLD: f32 = 0.025;
/// The release rate, per second.
const RELEASE: f32 = 7.0;

/// It looks one block ahead.
pub(crate) struct Limiter {
    delayed: StereoBlock,
    /// The most gain that `delayed` can take without passing the ceiling.
    max_gain: f32,
    gain: SmoothedValue,
    /// Seconds since the gain was last held down by a peak.
    held: f32,
}

impl Limiter {
    pub(crate) fn new() -> Self {
        let mut gain = SmoothedValue::default();
        gain.ramp_to(1.0);
        Self { delayed: [SILENCE; 2], max_gain: 1.0, gain, held: 0.0 }
    }

    /// Takes a block, and returns the one before it.
    pub(crate) fn process(&mut self, next: StereoBlock) -> StereoBlock {
        let next_max_gain = CEILING / next.as_flattened().iter().fold(CEILING, |peak, sample| peak.max(sample.abs()));
        // Both ends of the ramp are safe for the block that it covers, so every point between them is too.
        let safe = next_max_gain.min(std::mem::replace(&mut self.max_gain, next_max_gain));
        self.held += BLOCK_TIME;
        let ramp = if safe <= self.gain.value() {
            self.held = 0.0;
            self.gain.ramp_to(safe)
        } else {
            self.gain.ramp_toward(safe, if self.held < HOLD { 0.0 } else { RELEASE })
        };
        let mut limited = [SILENCE; 2];
        ramp.mix_stereo_eased(&std::mem::replace(&mut self.delayed, next), &mut limited);
        limited
    }
}
