//! Where the sound goes: a sound card, or memory.

use rodio::mixer::{MixerSource, mixer};
use rodio::{DeviceSinkBuilder, MixerDeviceSink};
use systemflare_core::{PlayerId, Seed, TICK_RATE};
use systemflare_sim::World;

use crate::SAMPLE_RATE;
use crate::soundscape::Soundscape;
use crate::synth::{CHANNELS, RATE};

/// How loud each part of the mix is, from 0 to 1, as a slider shows it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Volumes {
    /// Everything.
    pub master: f64,
    /// Everything but the music.
    pub effects: f64,
    /// The music.
    pub music: f64,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 0.8, effects: 1.0, music: 0.7 }
    }
}

/// What a menu sounds like.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum MenuSound {
    /// The selection moved.
    Move,
    /// A value changed by a step.
    Adjust,
    /// Something was chosen.
    Confirm,
    /// A page was left.
    Back,
    /// A press had no effect.
    Refused,
}

/// The system's sound output.
pub struct Speakers(Option<(Soundscape, MixerDeviceSink)>);

impl Speakers {
    /// Plays through the default device, whenever there is one that works.
    pub fn open(seed: Seed) -> Self {
        Self(DeviceSinkBuilder::open_default_sink().ok().map(|device| (Soundscape::new(device.mixer(), seed), device)))
    }

    /// Plays the tick that `world` has just run, as `listener` hears it.
    pub fn hear(&mut self, world: &World, listener: PlayerId) {
        self.0.iter_mut().for_each(|(soundscape, _)| soundscape.hear(world, listener));
    }

    /// Fades to the calm of the menus until the next tick is heard. It is cheap to call each frame.
    pub fn idle(&mut self) {
        self.0.iter_mut().for_each(|(soundscape, _)| soundscape.hush());
    }

    /// Answers a press in a menu.
    pub fn play(&mut self, _: MenuSound) {}

    /// Sets the mix. It is cheap to call each frame.
    pub fn set_volumes(&mut self, _: Volumes) {}
}

/// The same mix as [`Speakers`] play, pulled tick by tick with no device.
pub struct Recorder {
    soundscape: Soundscape,
    mix: MixerSource,
}

impl Recorder {
    /// Starts in silence.
    pub fn new(seed: Seed) -> Self {
        let (mixer, mix) = mixer(CHANNELS, RATE);
        Self { soundscape: Soundscape::new(&mixer, seed), mix }
    }

    /// The samples of the tick that `world` has just run, left and right in turn.
    pub fn hear(&mut self, world: &World, listener: PlayerId) -> impl Iterator<Item = i16> {
        self.soundscape.hear(world, listener);
        let samples = (2 * SAMPLE_RATE / TICK_RATE) as usize;
        self.mix.by_ref().take(samples).map(|sample| (sample * f32::from(i16::MAX)) as i16)
    }
}
