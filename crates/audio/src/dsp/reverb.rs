//! Delay lines, and a reverb made of them: a feedback delay network (FDN) behind all-pass diffusers.

use super::{BLOCK_FRAMES, FRAME_TIME, MonoBlock, SILENCE, StereoBlock};

/// Added in every feedback loop, to keep its tail out of the slow denormal floats.
const ANTI_DENORMAL: f32 = 1e-15;

/// A delay line, at least a block long.
pub(crate) struct DelayLine {
    samples: Vec<f32>,
    frame: usize,
}

impl DelayLine {
    pub(crate) fn new(frames: usize) -> Self {
        Self { samples: vec![0.0; frames], frame: 0 }
    }

    /// How much of a block fits before the line wraps round.
    fn before_wrap(&self) -> usize {
        (self.samples.len() - self.frame).min(BLOCK_FRAMES)
    }

    /// The block that was written a line's length ago.
    pub(crate) fn read(&self) -> MonoBlock {
        let (mut block, split) = (SILENCE, self.before_wrap());
        block[..split].copy_from_slice(&self.samples[self.frame..][..split]);
        block[split..].copy_from_slice(&self.samples[..BLOCK_FRAMES - split]);
        block
    }

    /// Writes `input + echo * feedback`, and advances by a block.
    pub(crate) fn write(&mut self, input: &MonoBlock, echo: &MonoBlock, feedback: f32) {
        let (mut block, split) = (*input, self.before_wrap());
        for frame in 0..BLOCK_FRAMES {
            block[frame] += echo[frame] * feedback + ANTI_DENORMAL;
        }
        self.samples[self.frame..][..split].copy_from_slice(&block[..split]);
        self.samples[..BLOCK_FRAMES - split].copy_from_slice(&block[split..]);
        self.frame = (self.frame + BLOCK_FRAMES) % self.samples.len();
    }

    /// A Schroeder all-pass filter: it smears `block` in time and leaves its spectrum alone.
    fn diffuse(&mut self, block: &mut MonoBlock) {
        const FEEDBACK: f32 = 0.62;
        let echo = self.read();
        self.write(block, &echo, FEEDBACK);
        for frame in 0..BLOCK_FRAMES {
            block[frame] = echo[frame] * (1.0 - FEEDBACK * FEEDBACK) - block[frame] * FEEDBACK;
        }
    }
}

/// Lengths in frames. They are primes, so that the echoes never line up into a pitch.
const LINES: [usize; 8] = [1433, 1789, 2111, 2539, 2963, 3361, 3847, 4423];
const DIFFUSERS: [usize; 3] = [149, 379, 613];

pub(crate) struct Reverb {
    diffusers: [DelayLine; DIFFUSERS.len()],
    lines: [DelayLine; LINES.len()],
    feedback: [f32; LINES.len()],
    /// The state of each line's one-pole low-pass filter, which damps the highs.
    damped: [f32; LINES.len()],
    /// The state of a one-pole filter that takes out the input's bass, which would only boom.
    bass: f32,
}

impl Reverb {
    /// `seconds` is the RT60: the time in which the tail falls by 60 dB.
    pub(crate) fn new(seconds: f32) -> Self {
        Self {
            diffusers: DIFFUSERS.map(DelayLine::new),
            lines: LINES.map(DelayLine::new),
            feedback: LINES.map(|frames| 0.001f32.powf(frames as f32 * FRAME_TIME / seconds)),
            damped: [0.0; LINES.len()],
            bass: 0.0,
        }
    }

    /// Adds the reverberation of `input` to `output`.
    pub(crate) fn process(&mut self, mut input: MonoBlock, output: &mut StereoBlock) {
        for sample in &mut input {
            self.bass += 0.03 * (*sample + ANTI_DENORMAL - self.bass);
            *sample -= self.bass;
        }
        for diffuser in &mut self.diffusers {
            diffuser.diffuse(&mut input);
        }

        let (mut echoes, mut sum) = (self.lines.each_ref().map(DelayLine::read), SILENCE);
        for (line, echo) in echoes.iter_mut().enumerate() {
            let (channel, mut damped) = (&mut output[line % 2], self.damped[line]);
            let gain = if line % 4 < 2 { 0.35 } else { -0.35 };
            for frame in 0..BLOCK_FRAMES {
                damped += 0.6 * (echo[frame] - damped);
                channel[frame] += damped * gain;
                echo[frame] = damped * self.feedback[line];
                sum[frame] += echo[frame];
            }
            self.damped[line] = damped;
        }
        // A Householder matrix: taking twice the mean from each line mixes them all, and conserves energy.
        for frame in 0..BLOCK_FRAMES {
            input[frame] -= sum[frame] * 2.0 / LINES.len() as f32;
        }
        for (line, echo) in self.lines.iter_mut().zip(&echoes) {
            line.write(&input, echo, 1.0);
        }
    }
}
