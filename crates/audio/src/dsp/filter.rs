//! A state-variable filter, which stays stable while its cutoff sweeps.

use std::f32::consts::PI;

use super::FRAME_TIME;

/// A filter's setting, worked out once a block.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cutoff {
    /// How each of the two states moves with the band state, and with the input.
    band: [f32; 2],
    low: [f32; 2],
}

impl Cutoff {
    pub(crate) fn new(hertz: f32, resonance: f32) -> Self {
        let slope = (PI * hertz.clamp(10.0, 15_000.0) * FRAME_TIME).tan();
        let scale = 2.0 / (1.0 + slope * (slope + 1.0 / resonance));
        Self { band: [scale - 1.0, scale * slope], low: [scale * slope, scale * slope * slope] }
    }

    /// With no peak at the corner.
    pub(crate) fn flat(hertz: f32) -> Self {
        Self::new(hertz, 0.7)
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Filter {
    band: f32,
    low: f32,
}

impl Filter {
    /// What is below the cutoff.
    pub(crate) fn low(&mut self, input: f32, cutoff: Cutoff) -> f32 {
        self.run(input, cutoff).1
    }

    /// What is round the cutoff, raised by the resonance.
    pub(crate) fn band(&mut self, input: f32, cutoff: Cutoff) -> f32 {
        self.run(input, cutoff).0
    }

    fn run(&mut self, input: f32, Cutoff { band, low }: Cutoff) -> (f32, f32) {
        let (before, above) = (*self, input - self.low);
        self.band = band[0] * before.band + band[1] * above;
        self.low = before.low + low[0] * before.band + low[1] * above;
        ((before.band + self.band) / 2.0, (before.low + self.low) / 2.0)
    }

    /// For a filter whose input may fall silent, once a block: it must not decay into the slow denormal floats.
    pub(crate) fn settle(&mut self) {
        if self.band.abs() + self.low.abs() < 1e-9 {
            *self = Self::default();
        }
    }
}
