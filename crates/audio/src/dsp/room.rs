//! A sense of space.

use super::{BLOCK, FRAME_TIME, Mono, SILENCE, Stereo};

/// Fed into every loop, to keep its tail out of the slow denormal floats.
const FLOOR: f32 = 1e-15;

/// A delay line, at least a block long.
pub(crate) struct Delay {
    samples: Vec<f32>,
    frame: usize,
}

impl Delay {
    pub(crate) fn new(frames: usize) -> Self {
        Self { samples: vec![0.0; frames], frame: 0 }
    }

    /// How much of a block fits before the line wraps round.
    fn before_wrap(&self) -> usize {
        (self.samples.len() - self.frame).min(BLOCK)
    }

    /// What was written a line's length ago.
    pub(crate) fn read(&self) -> Mono {
        let (mut block, split) = (SILENCE, self.before_wrap());
        block[..split].copy_from_slice(&self.samples[self.frame..][..split]);
        block[split..].copy_from_slice(&self.samples[..BLOCK - split]);
        block
    }

    /// Writes `input`, and `feedback` of `echo`.
    pub(crate) fn write(&mut self, input: &Mono, echo: &Mono, feedback: f32) {
        let (mut block, split) = (*input, self.before_wrap());
        for frame in 0..BLOCK {
            block[frame] += echo[frame] * feedback + FLOOR;
        }
        self.samples[self.frame..][..split].copy_from_slice(&block[..split]);
        self.samples[..BLOCK - split].copy_from_slice(&block[split..]);
        self.frame = (self.frame + BLOCK) % self.samples.len();
    }

    /// Smears `block` in time and leaves its colour alone: an all-pass filter.
    fn diffuse(&mut self, block: &mut Mono) {
        const SMEAR: f32 = 0.62;
        let echo = self.read();
        self.write(block, &echo, SMEAR);
        for frame in 0..BLOCK {
            block[frame] = echo[frame] * (1.0 - SMEAR * SMEAR) - block[frame] * SMEAR;
        }
    }
}

/// In frames. They are primes, so that the echoes never line up into a pitch.
const LINES: [usize; 8] = [1433, 1789, 2111, 2539, 2963, 3361, 3847, 4423];
const DIFFUSERS: [usize; 3] = [149, 379, 613];

/// Delay lines that all feed each other.
pub(crate) struct Reverb {
    diffusers: [Delay; DIFFUSERS.len()],
    lines: [Delay; LINES.len()],
    feedback: [f32; LINES.len()],
    /// Each line's last sample, which dulls the next.
    dulled: [f32; LINES.len()],
    /// The input's bass, which is left out because it would only boom.
    bass: f32,
}

impl Reverb {
    /// Its tail falls by 60 dB in `seconds`.
    pub(crate) fn new(seconds: f32) -> Self {
        Self {
            diffusers: DIFFUSERS.map(Delay::new),
            lines: LINES.map(Delay::new),
            feedback: LINES.map(|frames| 0.001f32.powf(frames as f32 * FRAME_TIME / seconds)),
            dulled: [0.0; LINES.len()],
            bass: 0.0,
        }
    }

    /// Adds the room's answer to `input` into `output`.
    pub(crate) fn run(&mut self, mut input: Mono, output: &mut Stereo) {
        for sample in &mut input {
            self.bass += 0.03 * (*sample + FLOOR - self.bass);
            *sample -= self.bass;
        }
        self.diffusers.iter_mut().for_each(|diffuser| diffuser.diffuse(&mut input));

        let (mut echoes, mut sum) = (self.lines.each_ref().map(Delay::read), SILENCE);
        for (line, echo) in echoes.iter_mut().enumerate() {
            let (ear, mut dulled) = (&mut output[line % 2], self.dulled[line]);
            let gain = if line % 4 < 2 { 0.35 } else { -0.35 };
            for frame in 0..BLOCK {
                dulled += 0.6 * (echo[frame] - dulled);
                ear[frame] += dulled * gain;
                echo[frame] = dulled * self.feedback[line];
                sum[frame] += echo[frame];
            }
            self.dulled[line] = dulled;
        }
        // Taking twice the mean from each line stirs them together, and neither adds energy nor loses any.
        for frame in 0..BLOCK {
            input[frame] -= sum[frame] * 2.0 / LINES.len() as f32;
        }
        self.lines.iter_mut().zip(&echoes).for_each(|(line, echo)| line.write(&input, echo, 1.0));
    }
}
