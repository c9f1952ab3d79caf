//! The stun's effect on the mix: a crossfade to a low-passed copy, which then fades almost to silence.

use super::{BLOCK_FRAMES, FilterCoefficients, SILENCE, SmoothedValue, StateVariableFilter, StereoBlock};

/// In hertz.
const CUTOFF: f32 = 190.0;
/// Per second: the crossfade is over well within a tick.
const CROSSFADE_RATE: f32 = 270.0;
/// The hit itself is still heard as a dull boom. Then the gain falls to this, at `FADE_RATE` per second.
const MUFFLED_GAIN: f32 = 0.03;
const FADE_RATE: f32 = 13.0;

#[derive(Default)]
pub(crate) struct Muffler {
    /// For each channel, two filters in series.
    filters: [[StateVariableFilter; 2]; 2],
    dry_gain: SmoothedValue,
    wet_gain: SmoothedValue,
    fade: SmoothedValue,
}

impl Muffler {
    pub(crate) fn process(&mut self, input: &StereoBlock, stunned: bool) -> StereoBlock {
        let cutoff = FilterCoefficients::flat(CUTOFF);
        let mut filtered = [SILENCE; 2];
        for (channel, [first, second]) in self.filters.iter_mut().enumerate() {
            for frame in 0..BLOCK_FRAMES {
                filtered[channel][frame] = second.low_pass(first.low_pass(input[channel][frame], cutoff), cutoff);
            }
            first.flush_denormals();
            second.flush_denormals();
        }
        let fade = self.fade.follow(if stunned { MUFFLED_GAIN } else { 1.0 }, FADE_RATE);
        let mut output = [SILENCE; 2];
        self.dry_gain.ramp_toward(f32::from(!stunned), CROSSFADE_RATE).mix_stereo_eased(input, &mut output);
        self.wet_gain.ramp_toward(f32::from(stunned) * fade, CROSSFADE_RATE).mix_stereo_eased(&filtered, &mut output);
        output
    }
}
