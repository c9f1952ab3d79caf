//! The crate's two front ends: one plays through a device, and one renders offline.

use rodio::mixer::{MixerSource, mixer};
use systemflare_core::{Seed, TICK_RATE};
use systemflare_sim::World;

use crate::device::{AudioDevice, CHANNELS, DeviceRequest, DeviceWatchdog, MixSource, RATE, SystemDevice};
use crate::dsp::SAMPLE_RATE;
use crate::queue::CommandQueue;
use crate::soundscape::{AudioListener, Soundscape, UiSound};
use crate::volumes::Volumes;

/// Plays the game through a sound device. No call waits for the device, and none fails without one.
pub struct AudioOutput {
    soundscape: Soundscape,
    _watchdog: DeviceWatchdog,
}

impl AudioOutput {
    /// Plays through the system's default device, whenever there is one that works.
    pub fn open(seed: Seed) -> Self {
        Self::with_device(seed, SystemDevice::open)
    }

    /// Plays through whatever `open` returns. It is called on another thread, and again while there is no device.
    pub fn with_device<D: AudioDevice>(
        seed: Seed,
        open: impl FnMut(DeviceRequest) -> Option<D> + Send + 'static,
    ) -> Self {
        let queue = CommandQueue::default();
        Self { _watchdog: DeviceWatchdog::start(queue.clone(), seed, open), soundscape: Soundscape::new(queue) }
    }

    /// Plays the tick that `world` has just run, as `listener` hears it.
    pub fn play_tick(&mut self, world: &World, listener: impl Into<AudioListener>) {
        self.soundscape.play_tick(world, listener.into());
    }

    /// Fades to the menus' ambience and music, until the next tick is played. It is cheap to call every frame.
    pub fn idle(&mut self) {
        self.soundscape.idle();
    }

    pub fn play_ui_sound(&mut self, sound: UiSound) {
        self.soundscape.play_ui_sound(sound);
    }

    /// It is cheap to call every frame.
    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.soundscape.set_volumes(volumes);
    }
}

/// Renders the same mix as [`AudioOutput`], tick by tick and with no device.
pub struct AudioRecorder {
    soundscape: Soundscape,
    mix: MixerSource,
}

impl AudioRecorder {
    /// Starts in silence, at the default volumes.
    pub fn new(seed: Seed) -> Self {
        let queue = CommandQueue::default();
        let (mixer, mix) = mixer(CHANNELS, RATE);
        mixer.add(MixSource::new(queue.clone(), seed));
        Self { soundscape: Soundscape::new(queue), mix }
    }

    /// The interleaved stereo samples of the tick that `world` has just run.
    pub fn record_tick(&mut self, world: &World, listener: impl Into<AudioListener>) -> impl Iterator<Item = i16> {
        self.soundscape.play_tick(world, listener.into());
        self.pull_tick()
    }

    /// As [`Self::record_tick`], for split-screen, with a listener for each view.
    pub fn record_split_tick(&mut self, world: &World, listeners: &[AudioListener]) -> impl Iterator<Item = i16> {
        for (view, listener) in listeners.iter().enumerate() {
            self.play_tick(world, listener.in_view(view, listeners.len()));
        }
        self.pull_tick()
    }

    /// Plays a tick whose samples the next recorded one will have, as for a view with a world of its own.
    pub fn play_tick(&mut self, world: &World, listener: AudioListener) {
        self.soundscape.play_tick(world, listener);
    }

    /// The samples of a tick's time spent in a menu.
    pub fn record_idle_tick(&mut self) -> impl Iterator<Item = i16> {
        self.soundscape.idle();
        self.pull_tick()
    }

    pub fn play_ui_sound(&mut self, sound: UiSound) {
        self.soundscape.play_ui_sound(sound);
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.soundscape.set_volumes(volumes);
    }

    fn pull_tick(&mut self) -> impl Iterator<Item = i16> {
        let samples = (2 * SAMPLE_RATE / TICK_RATE) as usize;
        self.mix.by_ref().take(samples).map(|sample| (sample * f32::from(i16::MAX)).round() as i16)
    }
}
