//! The one source that the game adds to a mixer.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use rodio::{ChannelCount, SampleRate, Source};

use crate::SAMPLE_RATE;
use crate::bed::{Bed, Levels};
use crate::dsp::{Filter, Space};
use crate::voice::Voice;

pub(crate) const CHANNELS: ChannelCount = ChannelCount::new(2).expect("2 is not 0");
pub(crate) const RATE: SampleRate = SampleRate::new(SAMPLE_RATE).expect("the rate is not 0");

const MOST_VOICES: usize = 96;
const ECHO: f32 = 0.14;
const MUFFLED_HERTZ: f32 = 220.0;
/// Nothing is ever louder than this.
const CEILING: f32 = 0.9;

pub(crate) enum Cue {
    Levels(Levels),
    Play(Voice),
}

pub(crate) struct Synth {
    cues: Receiver<Cue>,
    bed: Bed,
    voices: Vec<Voice>,
    space: Space,
    mufflers: [Filter; 2],
    right_sample: Option<f32>,
}

impl Synth {
    pub(crate) fn new(cues: Receiver<Cue>, seed: u32) -> Self {
        Self {
            cues,
            bed: Bed::new(seed),
            voices: Vec::with_capacity(MOST_VOICES),
            space: Space::new(),
            mufflers: Default::default(),
            right_sample: None,
        }
    }

    fn frame(&mut self) -> [f32; 2] {
        for cue in self.cues.try_iter() {
            match cue {
                Cue::Levels(levels) => self.bed.target = levels,
                Cue::Play(voice) if self.voices.len() < MOST_VOICES => self.voices.push(voice),
                Cue::Play(_) => {}
            }
        }
        let voices = self
            .voices
            .iter_mut()
            .map(Voice::frame)
            .fold([0.0; 2], |sum, frame| [sum[0] + frame[0], sum[1] + frame[1]]);
        self.voices.retain(|voice| !voice.is_over());
        let (bed, echo) =
            (self.bed.frame(), self.space.run((voices[0] + voices[1]) * ECHO * (1.0 - self.bed.muffle())));
        [0, 1].map(|ear| {
            let clear = bed[ear] + voices[ear] + echo[ear];
            let muffled = self.mufflers[ear].run(clear, MUFFLED_HERTZ, 0.7).low;
            ((clear + (muffled - clear) * self.bed.muffle()) / CEILING).tanh() * CEILING
        })
    }
}

impl Iterator for Synth {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.right_sample.take().or_else(|| {
            let [left, right] = self.frame();
            self.right_sample = Some(right);
            Some(left)
        })
    }
}

impl Source for Synth {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        CHANNELS
    }

    fn sample_rate(&self) -> SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
