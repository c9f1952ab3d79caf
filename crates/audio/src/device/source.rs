//! The mixer's blocks, as a rodio source of interleaved samples.

use std::time::Duration;

use rodio::{ChannelCount, SampleRate, Source};
use systemflare_core::Seed;

use crate::dsp::{BLOCK_FRAMES, SAMPLE_RATE, SILENCE, StereoBlock};
use crate::mixer::Mixer;
use crate::queue::CommandQueue;

pub(crate) const CHANNELS: ChannelCount = ChannelCount::new(2).expect("2 is not 0");
pub(crate) const RATE: SampleRate = SampleRate::new(SAMPLE_RATE).expect("the rate is not 0");

/// All the game's sound: endless samples from -1 to 1, at [`SAMPLE_RATE`]. In stereo, left and right come in turn.
pub struct MixSource {
    mixer: Box<Mixer>,
    block: StereoBlock,
    /// How many interleaved samples of `block` have been played.
    cursor: usize,
    has_backlog: bool,
    is_mono: bool,
}

impl MixSource {
    pub(crate) fn new(queue: CommandQueue, seed: Seed) -> Self {
        let mixer = Box::new(Mixer::new(queue, seed));
        Self { mixer, block: [SILENCE; 2], cursor: 2 * BLOCK_FRAMES, has_backlog: false, is_mono: false }
    }

    /// For a game that is already under way: sounds queued before the first sample is pulled are dropped.
    pub(super) fn skipping_backlog(self) -> Self {
        Self { has_backlog: true, ..self }
    }

    /// Downmixes for a mono device, where rodio would drop the right channel.
    pub(super) fn for_channels(self, channels: ChannelCount) -> Self {
        Self { is_mono: channels == ChannelCount::MIN, ..self }
    }

    fn next_stereo_sample(&mut self) -> f32 {
        if self.cursor == 2 * BLOCK_FRAMES {
            self.has_backlog = self.has_backlog && !self.mixer.skip_backlog();
            (self.block, self.cursor) = (if self.has_backlog { [SILENCE; 2] } else { self.mixer.render() }, 0);
        }
        let sample = self.block[self.cursor % 2][self.cursor / 2];
        self.cursor += 1;
        sample
    }
}

impl Iterator for MixSource {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let sample = self.next_stereo_sample();
        Some(if self.is_mono { (sample + self.next_stereo_sample()) / 2.0 } else { sample })
    }
}

impl Source for MixSource {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        if self.is_mono { ChannelCount::MIN } else { CHANNELS }
    }

    fn sample_rate(&self) -> SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
