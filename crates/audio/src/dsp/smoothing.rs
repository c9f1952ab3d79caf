//! Parameter smoothing, so that a change of gain makes no click.

use systemflare_core::damp_toward;

use super::{BLOCK_FRAMES, BLOCK_TIME, MonoBlock, StereoBlock};

/// Linear interpolation across one block.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Ramp {
    start: f32,
    step: f32,
}

impl Ramp {
    pub(crate) fn between(start: f32, end: f32) -> Self {
        Self { start, step: (end - start) / BLOCK_FRAMES as f32 }
    }

    pub(crate) fn constant(gain: f32) -> Self {
        Self { start: gain, step: 0.0 }
    }

    pub(crate) fn at(self, frame: usize) -> f32 {
        self.start + self.step * (frame as i32 + 1) as f32
    }

    /// Adds `input`, at this gain, to `output`.
    pub(crate) fn mix(self, input: &MonoBlock, output: &mut MonoBlock) {
        for frame in 0..BLOCK_FRAMES {
            output[frame] += input[frame] * self.at(frame);
        }
    }

    /// As [`Self::mix_stereo`] with smoothstep easing, for a gain that moves far in one block.
    pub(crate) fn mix_stereo_eased(self, input: &StereoBlock, output: &mut StereoBlock) {
        let (t, rise) = (Self::between(0.0, 1.0), self.step * BLOCK_FRAMES as f32);
        for (input, output) in input.iter().zip(output) {
            for frame in 0..BLOCK_FRAMES {
                let t = t.at(frame);
                output[frame] += input[frame] * (self.start + rise * t * t * (3.0 - 2.0 * t));
            }
        }
    }

    pub(crate) fn mix_stereo(self, input: &StereoBlock, output: &mut StereoBlock) {
        for (input, output) in input.iter().zip(output) {
            self.mix(input, output);
        }
    }
}

/// A parameter that moves smoothly from block to block. By default it starts at its first target.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct SmoothedValue(Option<f32>);

impl SmoothedValue {
    pub(crate) const ZERO: Self = Self(Some(0.0));
    /// A gap this small is inaudible. Closing it keeps silence exact, and avoids slow denormal floats.
    const SNAP_DISTANCE: f32 = 1e-4;

    pub(crate) fn value(self) -> f32 {
        self.0.unwrap_or_default()
    }

    /// Reaches `target` within this block.
    pub(crate) fn ramp_to(&mut self, target: f32) -> Ramp {
        Ramp::between(self.0.replace(target).unwrap_or(target), target)
    }

    /// Approaches `target` exponentially, at `rate` per second.
    pub(crate) fn ramp_toward(&mut self, target: f32, rate: f32) -> Ramp {
        let now = self.0.unwrap_or(target);
        let next = damp_toward(f64::from(now), target.into(), rate.into(), BLOCK_TIME.into()) as f32;
        self.ramp_to(if (next - target).abs() < Self::SNAP_DISTANCE { target } else { next })
    }

    /// As [`Self::ramp_toward`], for a parameter that is constant over a block.
    pub(crate) fn follow(&mut self, target: f32, rate: f32) -> f32 {
        self.ramp_toward(target, rate);
        self.value()
    }
}
