//! Turns the mix down just before a peak, so that nothing clips and no wave is bent.

use super::{BLOCK_TIME, Glide, SILENCE, Stereo};

/// One decibel under full scale, which leaves room for a device's resampling.
const CEILING: f32 = 0.89;
/// Longer than half a wave of the deepest bass, or the gain would ripple along with it.
const HOLD: f32 = 0.025;
/// Per second.
const RELEASE: f32 = 7.0;

/// It looks one block ahead.
pub(crate) struct Limiter {
    waiting: Stereo,
    /// The most gain that `waiting` can take.
    room: f32,
    gain: Glide,
    held: f32,
}

impl Limiter {
    pub(crate) fn new() -> Self {
        let mut gain = Glide::default();
        gain.to(1.0);
        Self { waiting: [SILENCE; 2], room: 1.0, gain, held: 0.0 }
    }

    /// Takes a block, and returns the one before it.
    pub(crate) fn run(&mut self, next: Stereo) -> Stereo {
        let next_room = CEILING / next.as_flattened().iter().fold(CEILING, |peak, sample| peak.max(sample.abs()));
        // Both ends of the ramp are safe for the block that it covers, so every point between them is too.
        let safe = next_room.min(std::mem::replace(&mut self.room, next_room));
        self.held += BLOCK_TIME;
        let ramp = if safe <= self.gain.value() {
            self.held = 0.0;
            self.gain.to(safe)
        } else {
            self.gain.toward(safe, if self.held < HOLD { 0.0 } else { RELEASE })
        };
        let mut limited = [SILENCE; 2];
        ramp.ease_both(&std::mem::replace(&mut self.waiting, next), &mut limited);
        limited
    }
}
