//! The synthesiser, as a stream of samples.

use std::time::Duration;

use rodio::{ChannelCount, SampleRate, Source};
use systemflare_core::Seed;

use crate::SAMPLE_RATE;
use crate::dsp::{BLOCK, SILENCE, Stereo};
use crate::mailbox::Mailbox;
use crate::synth::Synth;

pub(crate) const CHANNELS: ChannelCount = ChannelCount::new(2).expect("2 is not 0");
pub(crate) const RATE: SampleRate = SampleRate::new(SAMPLE_RATE).expect("the rate is not 0");

/// All the game's sound: endless samples from -1 to 1, at [`SAMPLE_RATE`]. In stereo, left and right come in turn.
pub struct MixSource {
    synth: Box<Synth>,
    block: Stereo,
    played: usize,
    has_backlog: bool,
    is_mono: bool,
}

impl MixSource {
    pub(crate) fn new(mailbox: Mailbox, seed: Seed) -> Self {
        let synth = Box::new(Synth::new(mailbox, seed));
        Self { synth, block: [SILENCE; 2], played: 2 * BLOCK, has_backlog: false, is_mono: false }
    }

    /// For a game that is already under way: what happens before the first sample is pulled is never heard.
    pub(super) fn joining_late(self) -> Self {
        Self { has_backlog: true, ..self }
    }

    /// For a device with this many channels. With one it is mixed down, since rodio would drop the right channel.
    pub(super) fn for_channels(self, channels: ChannelCount) -> Self {
        Self { is_mono: channels == ChannelCount::MIN, ..self }
    }

    fn next_stereo_sample(&mut self) -> f32 {
        if self.played == 2 * BLOCK {
            self.has_backlog = self.has_backlog && !self.synth.skip_backlog();
            (self.block, self.played) = (if self.has_backlog { [SILENCE; 2] } else { self.synth.block() }, 0);
        }
        let sample = self.block[self.played % 2][self.played / 2];
        self.played += 1;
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
