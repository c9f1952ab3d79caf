//! Levels that move without a click.

use systemflare_core::damp_toward;

use super::{BLOCK, BLOCK_TIME, Mono, Stereo};

/// A straight line across one block.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Ramp {
    start: f32,
    step: f32,
}

impl Ramp {
    pub(crate) fn between(start: f32, end: f32) -> Self {
        Self { start, step: (end - start) / BLOCK as f32 }
    }

    pub(crate) fn steady(gain: f32) -> Self {
        Self { start: gain, step: 0.0 }
    }

    pub(crate) fn at(self, frame: usize) -> f32 {
        self.start + self.step * (frame as i32 + 1) as f32
    }

    /// Adds `input`, at this gain, to `output`.
    pub(crate) fn mix(self, input: &Mono, output: &mut Mono) {
        for frame in 0..BLOCK {
            output[frame] += input[frame] * self.at(frame);
        }
    }

    /// As [`Self::mix_both`] with the line's corners rounded, for a gain that moves far in one block.
    pub(crate) fn ease_both(self, input: &Stereo, output: &mut Stereo) {
        let (share, rise) = (Self::between(0.0, 1.0), self.step * BLOCK as f32);
        for (input, output) in input.iter().zip(output) {
            for frame in 0..BLOCK {
                let share = share.at(frame);
                output[frame] += input[frame] * (self.start + rise * share * share * (3.0 - 2.0 * share));
            }
        }
    }

    pub(crate) fn mix_both(self, input: &Stereo, output: &mut Stereo) {
        input.iter().zip(output).for_each(|(input, output)| self.mix(input, output));
    }
}

/// A value that is carried from each block to the next. By default it starts at its first target.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Glide(Option<f32>);

impl Glide {
    pub(crate) const ZERO: Self = Self(Some(0.0));
    /// A gap this small cannot be heard. Closing it keeps silence exact, and clear of the slow denormal floats.
    const ARRIVED: f32 = 1e-4;

    pub(crate) fn value(self) -> f32 {
        self.0.unwrap_or_default()
    }

    /// Gets there within the block.
    pub(crate) fn to(&mut self, target: f32) -> Ramp {
        Ramp::between(self.0.replace(target).unwrap_or(target), target)
    }

    /// Closes `rate` of the gap per second.
    pub(crate) fn toward(&mut self, target: f32, rate: f32) -> Ramp {
        let now = self.0.unwrap_or(target);
        let next = damp_toward(f64::from(now), target.into(), rate.into(), BLOCK_TIME.into()) as f32;
        self.to(if (next - target).abs() < Self::ARRIVED { target } else { next })
    }

    /// As [`Self::toward`], for a control that needs no ramp.
    pub(crate) fn follow(&mut self, target: f32, rate: f32) -> f32 {
        self.toward(target, rate);
        self.value()
    }
}
