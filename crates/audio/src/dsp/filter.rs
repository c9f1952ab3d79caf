//! A state-variable filter with trapezoidal integration (TPT), which stays stable while its cutoff sweeps.

use std::f32::consts::PI;

use super::FRAME_TIME;

/// A cutoff and a resonance, in the form that the filter uses. They are computed once a block.
#[derive(Debug, Clone, Copy)]
pub(crate) struct FilterCoefficients {
    /// How each of the two states moves with the band state, and with the input.
    band: [f32; 2],
    low: [f32; 2],
}

impl FilterCoefficients {
    pub(crate) fn new(frequency: f32, resonance: f32) -> Self {
        let g = (PI * frequency.clamp(10.0, 15_000.0) * FRAME_TIME).tan();
        let scale = 2.0 / (1.0 + g * (g + 1.0 / resonance));
        Self { band: [scale - 1.0, scale * g], low: [scale * g, scale * g * g] }
    }

    /// With no resonant peak (Butterworth).
    pub(crate) fn flat(frequency: f32) -> Self {
        Self::new(frequency, 0.7)
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct StateVariableFilter {
    band: f32,
    low: f32,
}

impl StateVariableFilter {
    pub(crate) fn low_pass(&mut self, input: f32, cutoff: FilterCoefficients) -> f32 {
        self.process(input, cutoff).1
    }

    /// Its gain at the cutoff is the resonance.
    pub(crate) fn band_pass(&mut self, input: f32, cutoff: FilterCoefficients) -> f32 {
        self.process(input, cutoff).0
    }

    fn process(&mut self, input: f32, FilterCoefficients { band, low }: FilterCoefficients) -> (f32, f32) {
        let (before, above) = (*self, input - self.low);
        self.band = band[0] * before.band + band[1] * above;
        self.low = before.low + low[0] * before.band + low[1] * above;
        ((before.band + self.band) / 2.0, (before.low + self.low) / 2.0)
    }

    /// Call once a block if the input may fall silent, so that the state does not decay into slow denormal floats.
    pub(crate) fn flush_denormals(&mut self) {
        if self.band.abs() + self.low.abs() < 1e-9 {
            *self = Self::default();
        }
    }
}
