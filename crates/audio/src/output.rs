//! Where the sound goes: a sound card, or memory.

use rodio::mixer::{MixerSource, mixer};
use systemflare_core::{Aim, PlayerId, Seed, TICK_RATE, Vec3};
use systemflare_sim::World;

use crate::SAMPLE_RATE;
use crate::device::{AudioDevice, CHANNELS, DeviceRequest, Keeper, MixSource, RATE, SystemDevice};
use crate::mailbox::Mailbox;
use crate::soundscape::Soundscape;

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
        Self::new(0.8, 1.0, 0.7)
    }
}

impl Volumes {
    /// From the three sliders.
    pub const fn new(master: f64, effects: f64, music: f64) -> Self {
        Self { master, effects, music }
    }

    /// Of the effects and of the music. A slider is squared, so that halfway sounds about half as loud.
    pub(crate) fn gains(self) -> [f32; 2] {
        let gain = |slider: f64| if slider > 0.0 { slider.min(1.0).powi(2) as f32 } else { 0.0 };
        [self.effects, self.music].map(|part| gain(self.master) * gain(part))
    }
}

/// Whose ears the world is heard with.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum AudioListener {
    /// A player's.
    Player(PlayerId),
    /// Those of a camera that is here and looks this way.
    Camera(Vec3, Aim),
}

impl From<PlayerId> for AudioListener {
    fn from(player: PlayerId) -> Self {
        Self::Player(player)
    }
}

/// A sound that the world does not make: a menu's, or a course's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UiSound {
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
    /// A goal of a course was met.
    Checkpoint,
    /// Its last goal was.
    Finish,
    /// The run has earned a better medal.
    Medal,
}

/// The system's sound output. No call waits for a device, and none minds if there is not one.
pub struct AudioOutput {
    soundscape: Soundscape,
    _keeper: Keeper,
}

impl AudioOutput {
    /// Plays through the default device, whenever there is one that works.
    pub fn open(seed: Seed) -> Self {
        Self::with_device(seed, SystemDevice::open)
    }

    /// Plays through whatever `open` gives. It is called on another thread, again and again while there is no device.
    pub fn with_device<D: AudioDevice>(
        seed: Seed,
        open: impl FnMut(DeviceRequest) -> Option<D> + Send + 'static,
    ) -> Self {
        let mailbox = Mailbox::default();
        Self { _keeper: Keeper::start(mailbox.clone(), seed, open), soundscape: Soundscape::new(mailbox) }
    }

    /// Plays the tick that `world` has just run, as `listener` hears it.
    pub fn play_tick(&mut self, world: &World, listener: impl Into<AudioListener>) {
        self.soundscape.hear(world, listener.into());
    }

    /// Fades to the calm of the menus until the next tick is heard. It is cheap to call each frame.
    pub fn idle(&mut self) {
        self.soundscape.idle();
    }

    /// Answers a press in a menu.
    pub fn play_ui_sound(&mut self, sound: UiSound) {
        self.soundscape.play(sound);
    }

    /// Sets the mix. It is cheap to call each frame.
    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.soundscape.set_volumes(volumes);
    }
}

/// The same mix as [`Speakers`] play, pulled tick by tick with no device.
pub struct AudioRecorder {
    soundscape: Soundscape,
    mix: MixerSource,
}

impl AudioRecorder {
    /// Starts in silence, at the default volumes.
    pub fn new(seed: Seed) -> Self {
        let ((mixer, mix), mailbox) = (mixer(CHANNELS, RATE), Mailbox::default());
        mixer.add(MixSource::new(mailbox.clone(), seed));
        Self { soundscape: Soundscape::new(mailbox), mix }
    }

    /// The samples of the tick that `world` has just run, left and right in turn.
    pub fn record_tick(&mut self, world: &World, listener: impl Into<AudioListener>) -> impl Iterator<Item = i16> {
        self.soundscape.hear(world, listener.into());
        self.tick()
    }

    /// The samples of a tick's time spent in a menu.
    pub fn record_idle_tick(&mut self) -> impl Iterator<Item = i16> {
        self.soundscape.idle();
        self.tick()
    }

    /// As [`Speakers::play`].
    pub fn play_ui_sound(&mut self, sound: UiSound) {
        self.soundscape.play(sound);
    }

    /// As [`Speakers::set_volumes`].
    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.soundscape.set_volumes(volumes);
    }

    fn tick(&mut self) -> impl Iterator<Item = i16> {
        let samples = (2 * SAMPLE_RATE / TICK_RATE) as usize;
        self.mix.by_ref().take(samples).map(|sample| (sample * f32::from(i16::MAX)).round() as i16)
    }
}
