//! Oscillators and noise.

use std::sync::LazyLock;

use systemflare_core::{Rng, RngStream, Seed};

use super::{
    BLOCK_FRAMES, BLOCK_TIME, FRAME_TIME, FilterCoefficients, MonoBlock, Ramp, StateVariableFilter, generate_block,
};

/// How far `turns` is from the nearest whole number.
fn wrapped(turns: f32) -> f32 {
    /// 1.5 × 2²³. Adding it pushes the fraction out of a float. Unlike `round`, it vectorises.
    const ROUNDING_BIAS: f32 = 12_582_912.0;
    turns - ((turns + ROUNDING_BIAS) - ROUNDING_BIAS)
}

/// The sine of an angle in turns, by a polynomial that is accurate to three decimals.
pub(crate) fn sine(turns: f32) -> f32 {
    let x = 2.0 * wrapped(turns);
    let square = x * x;
    x * (1.0 - square) * (3.1406 + square * (0.4368 * square - 2.0048))
}

/// A phase accumulator, so the frequency can change from block to block without a click.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Oscillator(f32);

impl Oscillator {
    pub(crate) fn with_random_phase(rng: &mut Rng) -> Self {
        Self(rng.range(0.0, 1.0) as f32)
    }

    pub(crate) fn sine(&mut self, frequency: f32) -> MonoBlock {
        let phase = self.advance(frequency);
        generate_block(|frame| sine(phase.at(frame)))
    }

    /// A band-limited sawtooth (PolyBLEP): its edge is rounded over two frames, so that it does not alias.
    pub(crate) fn saw(&mut self, frequency: f32) -> MonoBlock {
        let (phase, period) = (self.advance(frequency), 1.0 / (frequency * FRAME_TIME));
        generate_block(|frame| {
            let from_edge = wrapped(phase.at(frame));
            let rounding = (1.0 - from_edge.abs() * period).max(0.0);
            2.0 * from_edge - (1.0 - rounding * rounding).copysign(from_edge)
        })
    }

    /// Advances by a block, and returns the phase at each of its frames.
    pub(crate) fn advance(&mut self, frequency: f32) -> Ramp {
        let (start, end) = (self.0, self.0 + frequency * BLOCK_TIME);
        self.0 = wrapped(end);
        Ramp::between(start, end)
    }
}

/// About five seconds: too long to be heard as a loop.
const NOISE_FRAMES: usize = 3200 * BLOCK_FRAMES;

/// White noise, low-passed at 12 kHz, with a mean square near 1.
static NOISE: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let mut rng = Seed::default().stream(RngStream::Effects);
    let white: Vec<f32> = (0..NOISE_FRAMES).map(|_| rng.range(-2.7, 2.7) as f32).collect();
    let (mut filters, cutoff) = ([StateVariableFilter::default(); 3], FilterCoefficients::flat(12_000.0));
    // The filters are warmed up on the end of the loop, so that it has no seam.
    let warm_up = &white[NOISE_FRAMES - 256..];
    let mut soften = |&sample: &f32| filters.iter_mut().fold(sample, |sample, filter| filter.low_pass(sample, cutoff));
    warm_up.iter().chain(&white).map(&mut soften).collect::<Vec<_>>().split_off(warm_up.len())
});

/// A position in the one shared loop of noise, counted in blocks.
#[derive(Debug, Clone, Copy)]
pub(crate) struct NoiseCursor(usize);

impl NoiseCursor {
    /// Builds the shared noise table now, so that the audio thread never has to.
    pub(crate) fn init_table() {
        LazyLock::force(&NOISE);
    }

    pub(crate) fn with_random_phase(rng: &mut Rng) -> Self {
        Self(rng.range(0.0, (NOISE_FRAMES / BLOCK_FRAMES) as f64) as usize)
    }

    pub(crate) fn next_block(&mut self) -> &'static MonoBlock {
        let (blocks, _) = NOISE.as_chunks();
        self.0 = (self.0 + 1) % blocks.len();
        &blocks[self.0]
    }
}
