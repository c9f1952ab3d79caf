//! One layer of a short sound: a source, a pitch sweep and an envelope.

use crate::dsp::{FRAME, Filter, Noise, Oscillator};

#[derive(Debug, Clone, Copy)]
pub(crate) enum Timbre {
    /// Noise in a band round the pitch, narrower with more resonance.
    Air(f32),
    /// A saturated tone: the weight of an impact.
    Body,
    /// A tone with overtones that are out of tune: struck metal.
    Metal,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Layer {
    pub(crate) timbre: Timbre,
    /// Hertz at the start and at the end.
    pub(crate) pitch: [f32; 2],
    /// Seconds to full level, and seconds in all.
    pub(crate) time: [f32; 2],
    pub(crate) gain: f32,
}

pub(crate) struct Voice {
    layer: Layer,
    /// Left and right gain.
    ears: [f32; 2],
    age: f32,
    noise: Noise,
    filter: Filter,
    oscillators: [Oscillator; 2],
}

impl Voice {
    pub(crate) fn new(layer: Layer, ears: [f32; 2], seed: u32) -> Self {
        Self {
            layer,
            ears,
            age: 0.0,
            noise: Noise::new(seed),
            filter: Filter::default(),
            oscillators: Default::default(),
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.age >= self.layer.time[1]
    }

    pub(crate) fn frame(&mut self) -> [f32; 2] {
        let Layer { timbre, pitch: [from, to], time: [attack, length], gain } = self.layer;
        self.age += FRAME;
        let left = (1.0 - self.age / length).max(0.0);
        let envelope = (self.age / attack).min(1.0) * left * left * left;
        let hertz = to + (from - to) * left * left * left;
        let [carrier, overtone] = &mut self.oscillators;
        let sample = match timbre {
            // A narrow or low band passes less of the noise, so it is turned up to match.
            Timbre::Air(resonance) => {
                self.filter.run(self.noise.sample(), hertz, resonance).band * (resonance * 6000.0 / hertz).sqrt()
            }
            Timbre::Body => (carrier.sample(hertz) * (1.0 + 1.5 * envelope)).tanh(),
            Timbre::Metal => carrier.sample(hertz) * (0.5 + 0.7 * left * overtone.sample(hertz * 1.73)),
        };
        self.ears.map(|ear| sample * envelope * gain * ear)
    }
}
