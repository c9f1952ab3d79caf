//! What one player hears of the world.

use std::sync::mpsc::{Sender, channel};

use rodio::mixer::Mixer;
use systemflare_core::math::{direction, progress};
use systemflare_core::{Chance, DT, PlayerId, Seed, Stream, Tuning, Vec3};
use systemflare_sim::{Event, Player, PlayerState, World};

use crate::bed::Levels;
use crate::sounds::Sound;
use crate::synth::{Cue, Synth};
use crate::voice::Voice;

/// What is left of the ambience at Terminal.
const DUCKED: f64 = 0.1;
/// At this distance, in AU, a sound is half as loud.
const HALF_LOUDNESS: f64 = 14.0;

pub(crate) struct Soundscape {
    cues: Sender<Cue>,
    chance: Chance,
    /// Steps taken on foot; each whole number is a footfall.
    stride: f64,
}

impl Soundscape {
    pub(crate) fn new(mixer: &Mixer, seed: Seed) -> Self {
        let (cues, receiver) = channel();
        let mut chance = seed.stream(Stream::Effects);
        mixer.add(Synth::new(receiver, noise_seed(&mut chance)));
        Self { cues, chance, stride: 0.0 }
    }

    /// Plays the tick that `world` has just run.
    pub(crate) fn hear(&mut self, world: &World, listener: PlayerId) {
        let (listener, tuning) = (world.player(listener), world.level().tuning());
        self.send(Cue::Levels(levels(listener, tuning)));
        self.walk(listener, tuning);
        for event in world.events() {
            let source = world.player(event.player());
            if let Some((sound, speed)) = sound_of(event, source.speed()) {
                self.play(sound, speed / tuning.terminal, ears(listener, source.position()));
            }
        }
    }

    /// Fades out everything that would otherwise go on.
    pub(crate) fn hush(&mut self) {
        self.send(Cue::Levels(Levels::default()));
    }

    fn walk(&mut self, listener: &Player, tuning: &Tuning) {
        const STEPS_A_SECOND_AT_BASE: f64 = 3.4;
        if listener.state() == PlayerState::Ground {
            self.stride += (listener.speed() / tuning.speeds().base).sqrt() * STEPS_A_SECOND_AT_BASE * DT;
        }
        if self.stride >= 1.0 {
            self.stride -= 1.0;
            self.play(Sound::Footstep, 0.0, [1.0; 2]);
        }
    }

    fn play(&mut self, sound: Sound, force: f64, ears: [f32; 2]) {
        let detune = self.chance.between(0.94, 1.06) as f32;
        for mut layer in sound.layers(force.clamp(0.0, 1.0) as f32) {
            layer.pitch = layer.pitch.map(|hertz| hertz * detune);
            let voice = Voice::new(layer, ears, noise_seed(&mut self.chance));
            self.send(Cue::Play(voice));
        }
    }

    fn send(&self, cue: Cue) {
        // This fails only once the device has gone, and then there is nobody to hear it.
        let _ = self.cues.send(cue);
    }
}

fn noise_seed(chance: &mut Chance) -> u32 {
    chance.between(0.0, u32::MAX.into()) as u32
}

fn levels(listener: &Player, tuning: &Tuning) -> Levels {
    let (speed, speeds) = (listener.speed(), tuning.speeds());
    let wind = progress(speed, speeds.base * 0.8, speeds.terminal).powf(1.4);
    let pace = (speed / speeds.terminal).sqrt();
    Levels {
        ambience: 1.0 - (1.0 - DUCKED) * wind.sqrt(),
        wind,
        scrape: if listener.state() == PlayerState::Slide { pace } else { 0.0 },
        reel: if listener.body().anchor().is_some() { 0.3 + 0.7 * pace } else { 0.0 },
    }
}

/// The sound of an event, and the speed that sets its force.
fn sound_of(event: &Event, own_speed: f64) -> Option<(Sound, f64)> {
    Some(match *event {
        Event::Jump { .. } => (Sound::Jump, own_speed),
        Event::Land { speed, .. } => (Sound::Land, speed),
        Event::Bump { speed, .. } => (Sound::Bump, speed),
        Event::Dash { .. } => (Sound::Dash, own_speed),
        Event::DashRefused { .. } => (Sound::Refused, own_speed),
        Event::Slide { .. } => (Sound::Slide, own_speed),
        Event::Hook { .. } => (Sound::Hook, own_speed),
        Event::HookMiss { .. } => (Sound::HookMiss, own_speed),
        Event::Unhook { .. } => (Sound::Unhook, own_speed),
        Event::Kick { speed, .. } => (Sound::Kick, speed),
        Event::Death { .. } => (Sound::Death, own_speed),
        Event::Respawn { .. } => (Sound::Respawn, own_speed),
        _ => return None,
    })
}

/// The left and right gain of a sound at `source`.
fn ears(listener: &Player, source: Vec3) -> [f32; 2] {
    let offset = source - listener.position();
    let rightward = direction(offset).map_or(0.0, |toward| toward.dot(&listener.aim().right()) * 0.85);
    let loudness = HALF_LOUDNESS / (HALF_LOUDNESS + offset.norm());
    [1.0 - rightward, 1.0 + rightward].map(|share| (share.sqrt() * loudness) as f32)
}
