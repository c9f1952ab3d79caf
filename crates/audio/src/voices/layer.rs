//! Synthesises one layer of a patch.

use systemflare_core::Rng;

use crate::dsp::{
    FilterCoefficients, MonoBlock, NoiseCursor, Oscillator, SILENCE, SmoothedValue, StateVariableFilter,
    generate_block, inverse_lerp, lerp, sine,
};
use crate::patch::{Overtones, PatchLayer, Timbre};

/// In hertz. No tone goes higher, whatever force and Doppler do to it.
const MAX_FREQUENCY: f32 = 13_000.0;
/// Per second. Any quicker, and grit would be heard as clicks.
const GRIT_RESPONSE: f32 = 300.0;

/// A layer's parameters for one block.
#[derive(Debug, Clone, Copy)]
pub(super) struct LayerParams {
    pub(super) frequency: f32,
    pub(super) level: f32,
    /// How strong its overtones are, from 0 to 1.
    pub(super) brightness: f32,
    pub(super) force: f32,
    /// Subtracted from the level, so that an inaudible layer costs nothing.
    pub(super) noise_floor: f32,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct LayerVoice {
    noise: NoiseCursor,
    oscillators: [Oscillator; 4],
    filters: [StateVariableFilter; 2],
    tremolo: Oscillator,
    grit: SmoothedValue,
    gain: SmoothedValue,
    brightness: SmoothedValue,
}

impl LayerVoice {
    pub(super) fn new(rng: &mut Rng) -> Self {
        // The first starts at phase 0, so that a thud always has the same attack.
        let mut oscillators = [Oscillator::default(); 4];
        oscillators[1] = Oscillator::with_random_phase(rng);
        Self {
            noise: NoiseCursor::with_random_phase(rng),
            oscillators,
            filters: Default::default(),
            tremolo: Oscillator::with_random_phase(rng),
            grit: SmoothedValue::ZERO,
            gain: SmoothedValue::ZERO,
            brightness: SmoothedValue::default(),
        }
    }

    /// Adds a block of `layer` to `output`. Returns whether it was audible.
    pub(super) fn render(&mut self, layer: &PatchLayer, params: LayerParams, output: &mut MonoBlock) -> bool {
        let level =
            (params.level * layer.gain * inverse_lerp(layer.force_range, params.force) - params.noise_floor).max(0.0);
        if level == 0.0 && self.gain.value() == 0.0 {
            return false;
        }
        let (frequency, noise) = (params.frequency.min(MAX_FREQUENCY), self.noise.next_block());
        let (wave, strength) = match layer.timbre {
            // A narrow or low band passes less of the noise, so it is turned up to match.
            Timbre::Noise { resonance } => {
                (self.filtered_noise(noise, frequency, resonance), (1300.0 / (frequency * resonance)).sqrt())
            }
            Timbre::Thud => (self.thud(frequency, params.brightness), 1.25),
            Timbre::Struck(overtones) => (self.partials(frequency, overtones, params.brightness), 0.7),
            Timbre::Saw { opening } => (self.saws(frequency, frequency * (1.4 + opening * params.brightness)), 0.65),
        };
        let tremolo = 1.0 + layer.tremolo[1] * sine(self.tremolo.advance(layer.tremolo[0]).at(0));
        let grit = lerp([1.0, self.grit.follow((noise[0].powi(4) / 5.0).min(3.0), GRIT_RESPONSE)], layer.grit);
        self.gain.ramp_to(level * strength * tremolo * grit).mix(&wave, output);
        true
    }

    fn filtered_noise(&mut self, noise: &MonoBlock, frequency: f32, resonance: f32) -> MonoBlock {
        let (centre, top) = (FilterCoefficients::new(frequency, resonance), FilterCoefficients::flat(frequency * 2.6));
        let [band, low] = &mut self.filters;
        generate_block(|frame| low.low_pass(band.band_pass(noise[frame], centre), top))
    }

    fn thud(&mut self, frequency: f32, brightness: f32) -> MonoBlock {
        let (note, drive) = (self.oscillators[0].sine(frequency), self.brightness.ramp_to(0.9 + 1.3 * brightness));
        generate_block(|frame| {
            let driven = note[frame] * drive.at(frame);
            driven / (1.0 + driven * driven).sqrt()
        })
    }

    fn partials(&mut self, frequency: f32, [second, third, fourth]: Overtones, brightness: f32) -> MonoBlock {
        let step_down = self.brightness.ramp_to(0.7 * brightness.sqrt());
        let mut partials = SILENCE;
        for (oscillator, ratio) in self.oscillators.iter_mut().zip([1.0, second, third, fourth]).rev() {
            let mut partial = oscillator.sine((frequency * ratio).min(MAX_FREQUENCY));
            step_down.mix(&partials, &mut partial);
            partials = partial;
        }
        partials
    }

    fn saws(&mut self, frequency: f32, cutoff: f32) -> MonoBlock {
        /// About six cents each way.
        const DETUNE: f32 = 1.0035;
        let (corner, top) = (FilterCoefficients::new(cutoff.min(8000.0), 1.1), FilterCoefficients::flat(9000.0));
        let (sharp, flat) = (self.oscillators[0].saw(frequency * DETUNE), self.oscillators[1].saw(frequency / DETUNE));
        let [tone_filter, top_filter] = &mut self.filters;
        // The two are unequal, so that their beating never cancels the note.
        generate_block(|frame| {
            top_filter.low_pass(tone_filter.low_pass(1.3 * sharp[frame] + 0.7 * flat[frame], corner), top)
        })
    }
}
