//! The parts that every sound is built from.

use std::f32::consts::{PI, TAU};

use crate::SAMPLE_RATE;

/// Seconds in one frame.
pub(crate) const FRAME: f32 = 1.0 / SAMPLE_RATE as f32;

/// White noise from -1 to 1.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Noise(u32);

impl Noise {
    pub(crate) fn new(seed: u32) -> Self {
        Self(seed.wrapping_mul(0x9E37_79B9) | 1)
    }

    pub(crate) fn sample(&mut self) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0 as i32 as f32 / i32::MAX as f32
    }
}

/// A sine whose pitch can move without a click.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Oscillator(f32);

impl Oscillator {
    pub(crate) fn sample(&mut self, hertz: f32) -> f32 {
        self.0 = (self.0 + hertz * FRAME).fract();
        (self.0 * TAU).sin()
    }
}

/// A state-variable filter, which stays stable while its cutoff sweeps.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Filter([f32; 2]);

pub(crate) struct Filtered {
    pub(crate) low: f32,
    pub(crate) band: f32,
}

impl Filter {
    pub(crate) fn run(&mut self, input: f32, hertz: f32, resonance: f32) -> Filtered {
        let gain = (PI * hertz.min(16_000.0) * FRAME).tan();
        let [band_state, low_state] = self.0;
        let band = (band_state + gain * (input - low_state)) / (1.0 + gain * (gain + 1.0 / resonance));
        let low = low_state + gain * band;
        self.0 = [2.0 * band - band_state, 2.0 * low - low_state];
        Filtered { low, band: band / resonance }
    }
}

/// A few decaying echoes: enough air to put a sound in a large place.
pub(crate) struct Space {
    lines: [Vec<f32>; 4],
    dulled: [f32; 4],
    frame: usize,
}

impl Space {
    pub(crate) fn new() -> Self {
        // Prime lengths, so that the echoes never line up into a pitch.
        Self { lines: [2039, 2999, 3833, 5003].map(|frames| vec![0.0; frames]), dulled: [0.0; 4], frame: 0 }
    }

    pub(crate) fn run(&mut self, input: f32) -> [f32; 2] {
        const FEEDBACK: f32 = 0.6;
        // Keeps the tail out of the denormal floats, which are slow.
        const FLOOR: f32 = 1e-12;
        self.frame += 1;
        let echoes: [f32; 4] = std::array::from_fn(|line| self.lines[line][self.frame % self.lines[line].len()]);
        let mixed = echoes.iter().sum::<f32>() / 2.0;
        for ((line, dulled), echo) in self.lines.iter_mut().zip(&mut self.dulled).zip(echoes) {
            *dulled += 0.3 * (input + FLOOR + (echo - mixed) * FEEDBACK - *dulled);
            let at = self.frame % line.len();
            line[at] = *dulled;
        }
        [echoes[0] + echoes[2], echoes[1] + echoes[3]]
    }
}
