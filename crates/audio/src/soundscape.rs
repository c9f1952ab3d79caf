//! What one player hears of the world.

use std::f64::consts::TAU;
use std::sync::mpsc::{Sender, channel};

use rodio::mixer::Mixer;
use systemflare_core::math::{direction, progress};
use systemflare_core::{Chance, DT, PlayerId, Seed, Stream, TICK_RATE, Ticks, Tuning, Vec3};
use systemflare_sim::{CatchKind, Event, HitKind, Phase, Player, PlayerState, Tether, ThrowKind, World};

use crate::bed::Levels;
use crate::sounds::Sound;
use crate::synth::{Cue, Synth};
use crate::voice::Voice;

/// What is left of the ambience at Terminal.
const DUCKED: f64 = 0.1;
const INAUDIBLE: f32 = 0.04;
/// At this distance, in AU, a sound is about a third as loud.
const EARSHOT: f64 = 14.0;

pub(crate) struct Soundscape {
    cues: Sender<Cue>,
    chance: Chance,
    /// Steps taken on foot; each whole number is a footfall.
    stride: f64,
    /// Turns of the flail; each whole number is a whoosh.
    revolutions: f64,
    /// The last heartbeat of this stun that was played.
    heartbeat: Option<u32>,
}

impl Soundscape {
    pub(crate) fn new(mixer: &Mixer, seed: Seed) -> Self {
        let (cues, receiver) = channel();
        let mut chance = seed.stream(Stream::Effects);
        mixer.add(Synth::new(receiver, noise_seed(&mut chance)));
        Self { cues, chance, stride: 0.0, revolutions: 0.0, heartbeat: None }
    }

    /// Plays the tick that `world` has just run.
    pub(crate) fn hear(&mut self, world: &World, listener: PlayerId) {
        let (listener, tuning) = (world.player(listener), world.level().tuning());
        self.send(Cue::Levels(levels(listener, tuning)));
        self.walk(listener, tuning);
        self.whirl(listener, tuning);
        self.keep_time(listener, world);
        for event in world.events() {
            self.acknowledge(event, listener);
            let own_speed = event.player().map_or(0.0, |player| world.player(player).speed());
            if let Some((sound, speed)) = sound_of(event, own_speed) {
                self.play(
                    sound,
                    speed / tuning.terminal,
                    ears(listener, event.position(world) - listener.chest(tuning)),
                );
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

    fn whirl(&mut self, listener: &Player, tuning: &Tuning) {
        let speed = listener.swing().speed(tuning);
        if matches!(listener.tether(), Some(Tether::Prop(_))) {
            self.revolutions += speed * DT / (TAU * tuning.whip.tether);
        }
        if self.revolutions >= 1.0 {
            self.revolutions -= 1.0;
            self.play(Sound::Whoosh, speed / tuning.terminal, [1.0; 2]);
        }
    }

    /// The heartbeat of a stun, and the countdown.
    fn keep_time(&mut self, listener: &Player, world: &World) {
        let tuning = world.level().tuning();
        let beat = listener.stabilisation(tuning).map(|steadied| (steadied * f64::from(tuning.stun.heartbeats)) as u32);
        if std::mem::replace(&mut self.heartbeat, beat) != beat && beat.is_some() {
            self.play(Sound::Heartbeat, 1.0, [1.0; 2]);
        }
        if let Phase::Countdown(Ticks(left)) = world.referee().phase()
            && (left == 1 || (left + 1).is_multiple_of(TICK_RATE))
        {
            self.play(Sound::Count, f64::from(left == 1), [1.0; 2]);
        }
    }

    /// What only the player concerned hears.
    fn acknowledge(&mut self, event: &Event, listener: &Player) {
        let me = listener.id();
        match *event {
            Event::Hit { attacker, .. } if attacker == Some(me) => self.play(Sound::Marker, 0.0, [1.0; 2]),
            Event::Death { killer, .. } if killer == Some(me) => self.play(Sound::Marker, 1.0, [1.0; 2]),
            Event::Recover { player } if player == me => self.play(Sound::Recover, 1.0, [1.0; 2]),
            Event::Catch { player, kind: CatchKind::Skid, .. } if player == me => {
                self.play(Sound::Screech, 1.0, [1.0; 2]);
                self.play(Sound::Heartbeat, 1.0, [1.0; 2]);
            }
            _ => {}
        }
    }

    fn play(&mut self, sound: Sound, force: f64, ears: [f32; 2]) {
        if ears[0].max(ears[1]) < INAUDIBLE {
            return;
        }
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
    if listener.state() == PlayerState::Stunned {
        return Levels { muffle: 1.0, ..Levels::default() };
    }
    let pace = (speed / speeds.terminal).sqrt();
    Levels {
        ambience: 1.0 - (1.0 - DUCKED) * wind.sqrt(),
        wind,
        scrape: if listener.state() == PlayerState::Slide { pace } else { 0.0 },
        reel: if listener.body().anchor().is_some() { 0.3 + 0.7 * pace } else { 0.0 },
        muffle: 0.0,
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
        Event::Pickup { .. } => (Sound::Pickup, own_speed),
        Event::Throw { kind: ThrowKind::Rail, velocity, .. } => (Sound::Rail, Vec3::from(velocity).norm()),
        Event::Throw { velocity, .. } | Event::Hurl { velocity, .. } => (Sound::Throw, Vec3::from(velocity).norm()),
        Event::Charge { .. } => (Sound::Charge, own_speed),
        Event::Reach { .. } => (Sound::Reach, own_speed),
        Event::Refused { .. } => (Sound::Refused, own_speed),
        Event::Catch { .. } => (Sound::Catch, own_speed),
        Event::Hit { kind: HitKind::Pierce | HitKind::Rail, speed, .. } => (Sound::Pierce, speed),
        Event::Hit { speed, .. } => (Sound::Blunt, speed),
        Event::TetherBreak { .. } => (Sound::Snap, own_speed),
        Event::Clatter { speed, .. } => (Sound::Kick, speed),
        Event::Shatter { .. } => (Sound::Shatter, f64::MAX),
        _ => return None,
    })
}

/// The left and right gain of a sound that is `offset` from the listener.
fn ears(listener: &Player, offset: Vec3) -> [f32; 2] {
    let rightward = direction(offset).map_or(0.0, |toward| toward.dot(&listener.aim().right()) * 0.85);
    let loudness = (EARSHOT / (EARSHOT + offset.norm())).powf(1.5);
    [1.0 - rightward, 1.0 + rightward].map(|share| (share.sqrt() * loudness) as f32)
}
