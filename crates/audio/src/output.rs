//! Where the sound goes: a sound card, or memory.

use rodio::mixer::{MixerSource, mixer};
use rodio::{DeviceSinkBuilder, MixerDeviceSink};
use systemflare_core::{PlayerId, Seed, TICK_RATE};
use systemflare_sim::World;

use crate::SAMPLE_RATE;
use crate::soundscape::Soundscape;
use crate::synth::{CHANNELS, RATE};

/// The system's sound output.
pub struct Speakers {
    soundscape: Soundscape,
    /// Sound stops when this is dropped.
    _device: MixerDeviceSink,
}

impl Speakers {
    /// Opens the default device, if there is one that works.
    pub fn open(seed: Seed) -> Option<Self> {
        let mut device = DeviceSinkBuilder::open_default_sink().ok()?;
        device.log_on_drop(false);
        Some(Self { soundscape: Soundscape::new(device.mixer(), seed), _device: device })
    }

    /// Plays the tick that `world` has just run, as `listener` hears it.
    pub fn hear(&mut self, world: &World, listener: PlayerId) {
        self.soundscape.hear(world, listener);
    }

    /// Fades to silence until the next tick is heard.
    pub fn hush(&mut self) {
        self.soundscape.hush();
    }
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
