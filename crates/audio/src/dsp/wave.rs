//! Raw waves.

use std::sync::LazyLock;

use systemflare_core::{Rng, RngStream, Seed};

use super::{BLOCK, BLOCK_TIME, Cutoff, FRAME_TIME, Filter, Mono, Ramp, block};

/// How far `turns` is from the nearest whole number.
fn wrapped(turns: f32) -> f32 {
    /// Adding this pushes the fraction out of a float. Unlike `round`, it runs on several samples at once.
    const ROUNDER: f32 = 12_582_912.0;
    turns - ((turns + ROUNDER) - ROUNDER)
}

/// The sine of an angle in turns, to three decimals.
pub(crate) fn sine(turns: f32) -> f32 {
    let x = 2.0 * wrapped(turns);
    let square = x * x;
    x * (1.0 - square) * (3.1406 + square * (0.4368 * square - 2.0048))
}

/// A wave whose pitch can move from block to block without a click.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Oscillator(f32);

impl Oscillator {
    pub(crate) fn at_random(chance: &mut Rng) -> Self {
        Self(chance.range(0.0, 1.0) as f32)
    }

    pub(crate) fn sine(&mut self, hertz: f32) -> Mono {
        let phase = self.advance(hertz);
        block(|frame| sine(phase.at(frame)))
    }

    /// A sawtooth whose edge is rounded over two frames, so that it does not alias.
    pub(crate) fn saw(&mut self, hertz: f32) -> Mono {
        let (phase, period) = (self.advance(hertz), 1.0 / (hertz * FRAME_TIME));
        block(|frame| {
            let from_edge = wrapped(phase.at(frame));
            let rounding = (1.0 - from_edge.abs() * period).max(0.0);
            2.0 * from_edge - (1.0 - rounding * rounding).copysign(from_edge)
        })
    }

    /// Moves on by a block, and returns the phases in it.
    pub(crate) fn advance(&mut self, hertz: f32) -> Ramp {
        let (start, end) = (self.0, self.0 + hertz * BLOCK_TIME);
        self.0 = wrapped(end);
        Ramp::between(start, end)
    }
}

/// About five seconds: too long to be heard as a loop.
const NOISE_FRAMES: usize = 3200 * BLOCK;

/// White noise with the hiss above 12 kHz taken off, and a mean square near 1.
static NOISE: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let mut chance = Seed::default().stream(RngStream::Effects);
    let white: Vec<f32> = (0..NOISE_FRAMES).map(|_| chance.range(-2.7, 2.7) as f32).collect();
    let (mut filters, cutoff) = ([Filter::default(); 3], Cutoff::flat(12_000.0));
    // The filters are run in on the end of the loop, so that it has no seam.
    let run_in = &white[NOISE_FRAMES - 256..];
    let mut soften = |&sample: &f32| filters.iter_mut().fold(sample, |sample, filter| filter.low(sample, cutoff));
    run_in.iter().chain(&white).map(&mut soften).collect::<Vec<_>>().split_off(run_in.len())
});

/// A place in the one shared loop of noise.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Noise(usize);

impl Noise {
    /// Builds the loop now, so that the audio thread never has to.
    pub(crate) fn prepare() {
        LazyLock::force(&NOISE);
    }

    pub(crate) fn at_random(chance: &mut Rng) -> Self {
        Self(chance.range(0.0, (NOISE_FRAMES / BLOCK) as f64) as usize)
    }

    pub(crate) fn block(&mut self) -> &'static Mono {
        let (blocks, _) = NOISE.as_chunks();
        self.0 = (self.0 + 1) % blocks.len();
        &blocks[self.0]
    }
}
