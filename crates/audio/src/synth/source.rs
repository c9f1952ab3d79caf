//! One layer of a sound, while it plays.

use systemflare_core::Rng;

use crate::dsp::{Cutoff, Filter, Glide, Mono, Noise, Oscillator, SILENCE, along, block, lerp, sine};
use crate::patch::{Layer, Overtones, Timbre};

/// No tone goes above this many hertz, whatever force and Doppler do to it.
const HIGHEST: f32 = 13_000.0;
/// Per second. Any quicker, and grit would be heard as clicks.
const GRAIN_RESPONSE: f32 = 300.0;

/// How a layer is to be played over one block.
#[derive(Debug, Clone, Copy)]
pub(super) struct Touch {
    pub(super) hertz: f32,
    pub(super) level: f32,
    /// How strong its overtones are, from 0 to 1.
    pub(super) brightness: f32,
    pub(super) force: f32,
    /// A level too faint to be worth working out.
    pub(super) floor: f32,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Source {
    noise: Noise,
    oscillators: [Oscillator; 4],
    filters: [Filter; 2],
    flutter: Oscillator,
    grain: Glide,
    gain: Glide,
    brightness: Glide,
}

impl Source {
    pub(super) fn new(chance: &mut Rng) -> Self {
        // The first starts at rest, so that a thud always has the same punch.
        let mut oscillators = [Oscillator::default(); 4];
        oscillators[1] = Oscillator::at_random(chance);
        Self {
            noise: Noise::at_random(chance),
            oscillators,
            filters: Default::default(),
            flutter: Oscillator::at_random(chance),
            grain: Glide::ZERO,
            gain: Glide::ZERO,
            brightness: Glide::default(),
        }
    }

    /// Adds a block of `layer` to `output`. Returns whether there was anything to add.
    pub(super) fn play(&mut self, layer: &Layer, touch: Touch, output: &mut Mono) -> bool {
        let level = (touch.level * layer.gain * along(layer.entry, touch.force) - touch.floor).max(0.0);
        if level == 0.0 && self.gain.value() == 0.0 {
            return false;
        }
        let (hertz, noise) = (touch.hertz.min(HIGHEST), self.noise.block());
        let (wave, strength) = match layer.timbre {
            // A narrow or low band passes less of the noise, so it is turned up to match.
            Timbre::Air { resonance } => (self.air(noise, hertz, resonance), (1300.0 / (hertz * resonance)).sqrt()),
            Timbre::Thud => (self.thud(hertz, touch.brightness), 1.25),
            Timbre::Struck(overtones) => (self.ring(hertz, overtones, touch.brightness), 0.7),
            Timbre::Saw { opening } => (self.saws(hertz, hertz * (1.4 + opening * touch.brightness)), 0.65),
        };
        let flutter = 1.0 + layer.flutter[1] * sine(self.flutter.advance(layer.flutter[0]).at(0));
        let grain = lerp([1.0, self.grain.follow((noise[0].powi(4) / 5.0).min(3.0), GRAIN_RESPONSE)], layer.grit);
        self.gain.to(level * strength * flutter * grain).mix(&wave, output);
        true
    }

    fn air(&mut self, noise: &Mono, hertz: f32, resonance: f32) -> Mono {
        let (centre, top) = (Cutoff::new(hertz, resonance), Cutoff::flat(hertz * 2.6));
        let [band, low] = &mut self.filters;
        block(|frame| low.low(band.band(noise[frame], centre), top))
    }

    fn thud(&mut self, hertz: f32, brightness: f32) -> Mono {
        let (note, drive) = (self.oscillators[0].sine(hertz), self.brightness.to(0.9 + 1.3 * brightness));
        block(|frame| {
            let driven = note[frame] * drive.at(frame);
            driven / (1.0 + driven * driven).sqrt()
        })
    }

    fn ring(&mut self, hertz: f32, [second, third, fourth]: Overtones, brightness: f32) -> Mono {
        let step_down = self.brightness.to(0.7 * brightness.sqrt());
        let mut ring = SILENCE;
        for (oscillator, ratio) in self.oscillators.iter_mut().zip([1.0, second, third, fourth]).rev() {
            let mut partial = oscillator.sine((hertz * ratio).min(HIGHEST));
            step_down.mix(&ring, &mut partial);
            ring = partial;
        }
        ring
    }

    fn saws(&mut self, hertz: f32, cutoff: f32) -> Mono {
        /// About six cents each way.
        const DETUNE: f32 = 1.0035;
        let (corner, top) = (Cutoff::new(cutoff.min(8000.0), 1.1), Cutoff::flat(9000.0));
        let (sharp, flat) = (self.oscillators[0].saw(hertz * DETUNE), self.oscillators[1].saw(hertz / DETUNE));
        let [tone, lid] = &mut self.filters;
        // The two are unequal, so that their beating never cancels the note.
        block(|frame| lid.low(tone.low(1.3 * sharp[frame] + 0.7 * flat[frame], corner), top))
    }
}
