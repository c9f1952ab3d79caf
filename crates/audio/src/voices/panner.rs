//! Spatialises one voice: constant-power panning, an interaural time difference, a low-pass filter and a reverb send.

use crate::dsp::{
    BLOCK_FRAMES, Bus, FilterCoefficients, MonoBlock, Ramp, SmoothedValue, StateVariableFilter, generate_block, lerp,
};
use crate::spatial::SpatialParams;

/// In frames: the time that sound takes to get round a head.
const MAX_INTERAURAL_DELAY: usize = 28;
/// How much of the power can go to one side. The far ear is never silent.
const STEREO_WIDTH: f32 = 0.88;
/// Per second: quick enough for a prop going by, and slow enough to hide the steps between the game's updates.
const SMOOTHING_RATE: f32 = 90.0;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Panner {
    gains: [SmoothedValue; 2],
    delays: Option<[usize; 2]>,
    send: SmoothedValue,
    /// The logarithm of the frequency, so that it glides evenly in pitch.
    cutoff: SmoothedValue,
    doppler: SmoothedValue,
    filter: StateVariableFilter,
    /// The end of the last block, for the delayed ear.
    history: [f32; MAX_INTERAURAL_DELAY],
}

impl Panner {
    /// The Doppler factor for this block.
    pub(super) fn doppler(&mut self, spatial: &SpatialParams) -> f32 {
        self.doppler.follow(spatial.doppler, SMOOTHING_RATE)
    }

    /// Adds `voice` to `bus`.
    pub(super) fn pan_into(&mut self, voice: &MonoBlock, spatial: &SpatialParams, reverb_send: f32, bus: &mut Bus) {
        let channels = spatial.cutoff.map_or([*voice; 2], |cutoff| self.filter_and_delay(voice, cutoff, spatial.pan));
        for (ear, side) in [-1.0, 1.0].into_iter().enumerate() {
            let gain = spatial.gain * (1.0 + side * spatial.pan * STEREO_WIDTH).sqrt();
            self.gains[ear].ramp_toward(gain, SMOOTHING_RATE).mix(&channels[ear], &mut bus.dry[ear]);
        }
        if reverb_send > 0.0 {
            self.send.ramp_toward(reverb_send * spatial.gain.sqrt(), SMOOTHING_RATE).mix(&channels[0], &mut bus.send);
        }
    }

    fn filter_and_delay(&mut self, voice: &MonoBlock, cutoff: f32, pan: f32) -> [MonoBlock; 2] {
        let coefficients = FilterCoefficients::flat(self.cutoff.follow(cutoff.ln(), SMOOTHING_RATE / 2.0).exp());
        let mut line = [0.0; MAX_INTERAURAL_DELAY + BLOCK_FRAMES];
        line[..MAX_INTERAURAL_DELAY].copy_from_slice(&self.history);
        for frame in 0..BLOCK_FRAMES {
            line[MAX_INTERAURAL_DELAY + frame] = self.filter.low_pass(voice[frame], coefficients);
        }
        self.filter.flush_denormals();
        self.history.copy_from_slice(&line[BLOCK_FRAMES..]);

        // A delay changes by at most one frame a block, so a crossfade between the old and the new is a smooth glide.
        let wanted = [pan, -pan].map(|away| (away.clamp(0.0, 1.0) * MAX_INTERAURAL_DELAY as f32) as usize);
        let (delays, fade) = (self.delays.get_or_insert(wanted), Ramp::between(0.0, 1.0));
        [0, 1].map(|ear| {
            let before = delays[ear];
            delays[ear] = wanted[ear].clamp(before.saturating_sub(1), before + 1);
            let [from, to] = [before, delays[ear]].map(|delay| &line[MAX_INTERAURAL_DELAY - delay..][..BLOCK_FRAMES]);
            generate_block(|frame| lerp([from[frame], to[frame]], fade.at(frame)))
        })
    }
}
