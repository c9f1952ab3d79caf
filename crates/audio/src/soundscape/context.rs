//! Collects one tick's sounds: places them relative to the listener, boosts threats, and culls what is inaudible.

use systemflare_core::math::{angle_between, inverse_lerp};
use systemflare_core::{PlayerId, Tuning, Vec3};
use systemflare_sim::{Player, World};

use super::listener::Ears;
use crate::dsp::lerp;
use crate::music::MusicCue;
use crate::patch::Patch;
use crate::queue::MAX_QUEUED_ONE_SHOTS;
use crate::sound::{Loop, LoopOwner, OneShot, Priority, Subject};
use crate::spatial::{ListenerPose, PointSource, SoundPlacement};

/// As a multiple of Terminal: that of real air when Terminal is 60.
const SPEED_OF_SOUND: f64 = 343.0 / 60.0;
/// What the worst threat multiplies a sound's gain by: for a listener at rest, and in the wind at Terminal.
const THREAT_GAIN: [f32; 2] = [2.0, 2.8];
/// What it multiplies the falloff distance by, at the same two speeds.
const THREAT_FALLOFF: [f32; 2] = [4.0, 9.0];
/// A sound with no more gain than this at the listener is culled.
const INAUDIBLE_GAIN: f32 = 0.025;
/// Head-locked loops are not counted.
const MAX_WORLD_LOOPS: usize = 12;

/// Something in the world that makes a sound.
#[derive(Debug, Clone, Copy)]
pub(super) struct SoundEmitter {
    pub(super) position: Vec3,
    pub(super) velocity: Vec3,
    /// How dangerous it is to the listener, from 0 to 1. A threat is louder, and carries further.
    pub(super) threat: f64,
}

impl SoundEmitter {
    pub(super) fn fixed(position: Vec3) -> Self {
        Self { position, velocity: Vec3::zeros(), threat: 0.0 }
    }

    pub(super) fn with_threat(self, threat: f64) -> Self {
        Self { threat, ..self }
    }

    fn priority(&self) -> Priority {
        if self.threat > 0.2 { Priority::Vital } else { Priority::Cosmetic }
    }
}

pub(super) struct SoundContext<'a> {
    pub(super) world: &'a World,
    pub(super) tuning: &'a Tuning,
    /// The player who is listening. `None` for a free camera.
    pub(super) me: Option<&'a Player>,
    pub(super) listener: ListenerPose,
    /// The worst threat among the loops so far, weighted by its loudness. It ducks the wind and the music.
    pub(super) max_threat: f32,
    /// Where the music is to go on from, if this tick starts a match or a wave.
    pub(super) music_cue: Option<MusicCue>,
    /// Each with its gain at the listener.
    one_shots: Vec<(OneShot, f32)>,
    /// Each with its gain at the listener.
    world_loops: Vec<(Loop, f32)>,
    head_locked_loops: Vec<Loop>,
}

impl<'a> SoundContext<'a> {
    /// `None` if the listener is a player that `world` does not have.
    pub(super) fn new(world: &'a World, ears: Ears) -> Option<Self> {
        let tuning = world.level().tuning();
        let (me, position, aim) = match ears {
            Ears::Player(id) => {
                let me = world.players().get(id.index())?;
                (Some(me), me.body().eye(tuning), me.aim())
            }
            Ears::Camera(position, aim) => (None, position, aim),
        };
        let listener = ListenerPose {
            position,
            velocity: me.map(Player::velocity).unwrap_or_default(),
            forward: aim.look(),
            right: aim.right(),
            speed_of_sound: SPEED_OF_SOUND * tuning.terminal,
        };
        Some(Self {
            world,
            tuning,
            me,
            listener,
            max_threat: 0.0,
            music_cue: None,
            one_shots: Vec::new(),
            world_loops: Vec::new(),
            head_locked_loops: Vec::new(),
        })
    }

    /// The force with which something at `speed` plays a patch.
    pub(super) fn force(&self, speed: f64) -> f32 {
        inverse_lerp(speed, 0.0, self.tuning.terminal) as f32
    }

    pub(super) fn is_me(&self, player: PlayerId) -> bool {
        self.me.is_some_and(|me| me.id() == player)
    }

    pub(super) fn is_enemy(&self, player: &Player) -> bool {
        self.me.is_some_and(|me| player.is_enemy_of(me))
    }

    pub(super) fn emitter(&self, player: &Player) -> SoundEmitter {
        SoundEmitter { position: player.chest(self.tuning), velocity: player.velocity(), threat: 0.0 }
    }

    /// `emitter`, with a threat by its closest approach: whether it will pass close, soon, and fast enough to hurt.
    pub(super) fn with_approach_threat(&self, emitter: SoundEmitter) -> SoundEmitter {
        let offset = emitter.position - self.listener.position;
        let closing = emitter.velocity - self.listener.velocity;
        let seconds = -offset.dot(&closing) / closing.norm_squared();
        if seconds.is_nan() || seconds <= 0.0 {
            return emitter;
        }
        let (miss, speeds) = ((offset + closing * seconds).norm(), self.tuning.speeds());
        let close = inverse_lerp(miss, 4.0 + offset.norm() / 10.0, 1.5);
        let soon = inverse_lerp(seconds, 2.2, 1.0);
        let fast = inverse_lerp(emitter.velocity.norm(), speeds.base, speeds.chained);
        emitter.with_threat(close * soon * fast)
    }

    /// The emitter of a player who is readying a weapon. An enemy is a threat if near, or facing the listener.
    pub(super) fn aiming_emitter(&self, player: &Player) -> SoundEmitter {
        let emitter = self.emitter(player);
        if !self.is_me(player.id()) && !self.is_enemy(player) {
            return emitter;
        }
        let to_listener = self.listener.position - emitter.position;
        let degrees = angle_between(player.aim().look(), to_listener).to_degrees();
        let near = inverse_lerp(to_listener.norm(), 25.0, 6.0);
        emitter.with_threat(inverse_lerp(degrees, 40.0, 12.0).max(0.5 * near))
    }

    /// Plays a head-locked one-shot.
    pub(super) fn play(&mut self, sound: OneShot) {
        self.one_shots.push((sound, 1.0));
    }

    pub(super) fn play_at(&mut self, emitter: SoundEmitter, patch: &'static Patch, force: f32) {
        let (placement, gain) = self.placement_and_gain(emitter, patch.falloff);
        let audible_gain = gain * self.listener.spatialize(&placement, 0.0).gain;
        if audible_gain > INAUDIBLE_GAIN {
            let (priority, subject) = (emitter.priority(), Subject::Place);
            let sound = OneShot { placement, gain, priority, subject, ..OneShot::new(patch, force) };
            self.one_shots.push((sound, audible_gain));
        }
    }

    /// Head-locked if `player` is the listener, and otherwise from `emitter`.
    pub(super) fn play_from(&mut self, player: &Player, emitter: SoundEmitter, patch: &'static Patch, force: f32) {
        self.about(player.id(), |context| {
            if context.is_me(player.id()) {
                context.play(OneShot::new(patch, force));
            } else {
                context.play_at(emitter, patch, force);
            }
        });
    }

    /// Marks what `play` adds as `player`'s, since they hear it in their head and others hear it in the world.
    pub(super) fn about(&mut self, player: PlayerId, play: impl FnOnce(&mut Self)) {
        let before = self.one_shots.len();
        play(self);
        for (sound, _) in &mut self.one_shots[before..] {
            sound.subject = Subject::Player(player);
        }
    }

    /// The sound of something that `player` does. It moves with them, and has the force of their speed.
    pub(super) fn play_action(&mut self, player: PlayerId, patch: &'static Patch) {
        let player = self.world.player(player);
        self.play_from(player, self.with_approach_threat(self.emitter(player)), patch, self.force(player.speed()));
    }

    /// Plays a head-locked loop.
    pub(super) fn play_loop(&mut self, sound: Loop) {
        self.head_locked_loops.push(sound);
    }

    pub(super) fn play_loop_at(&mut self, emitter: SoundEmitter, owner: LoopOwner, sound: Loop) {
        let (placement, boost) = self.placement_and_gain(emitter, sound.patch.falloff);
        let gain = sound.gain * boost;
        let audible_gain = gain * self.listener.spatialize(&placement, 0.0).gain;
        if audible_gain > INAUDIBLE_GAIN {
            self.max_threat = self.max_threat.max(emitter.threat as f32 * audible_gain.min(1.0).sqrt());
            let sound = Loop { owner, placement, gain, priority: emitter.priority(), ..sound };
            self.world_loops.push((sound, audible_gain));
        }
    }

    /// Head-locked if `player` is the listener, and otherwise from `emitter`.
    pub(super) fn play_loop_from(&mut self, player: &Player, emitter: SoundEmitter, sound: Loop) {
        let owner = LoopOwner::Player(player.id());
        if self.is_me(player.id()) {
            self.play_loop(Loop { owner, ..sound });
        } else {
            self.play_loop_at(emitter, owner, sound);
        }
    }

    /// The sounds that there is room for, most important first. Only these are tested for occlusion.
    pub(super) fn finish(mut self) -> (Vec<OneShot>, Vec<Loop>) {
        self.one_shots.sort_by(|a, b| b.0.priority.cmp(&a.0.priority).then(b.1.total_cmp(&a.1)));
        self.world_loops.sort_by(|a, b| b.0.priority.cmp(&a.0.priority).then(b.1.total_cmp(&a.1)));
        let one_shots = (self.one_shots.iter().take(MAX_QUEUED_ONE_SHOTS))
            .map(|(sound, _)| OneShot { placement: self.with_occlusion(sound.placement), ..*sound });
        let world_loops = (self.world_loops.iter().take(MAX_WORLD_LOOPS))
            .map(|(sound, _)| Loop { placement: self.with_occlusion(sound.placement), ..*sound });
        (one_shots.collect(), self.head_locked_loops.iter().copied().chain(world_loops).collect())
    }

    /// The placement and the gain of a sound from `emitter`, both boosted by its threat.
    fn placement_and_gain(
        &self,
        SoundEmitter { position, velocity, threat }: SoundEmitter,
        falloff: f64,
    ) -> (SoundPlacement, f32) {
        let wind = self.force(self.listener.velocity.norm());
        let [gain, falloff_scale] =
            [THREAT_GAIN, THREAT_FALLOFF].map(|worst| lerp([1.0, lerp(worst, wind)], threat as f32));
        let source =
            PointSource { position, velocity, falloff: falloff * f64::from(falloff_scale), is_occluded: false };
        (SoundPlacement::World(source), gain)
    }

    fn with_occlusion(&self, placement: SoundPlacement) -> SoundPlacement {
        /// The ray stops this far short, so that a sound on a surface is not occluded by it.
        const CLEARANCE: f64 = 1.0;
        let SoundPlacement::World(source) = placement else { return placement };
        let near_side = source.position + (self.listener.position - source.position).cap_magnitude(CLEARANCE);
        let is_occluded = !self.world.terrain().has_line_of_sight(self.listener.position, near_side);
        SoundPlacement::World(PointSource { is_occluded, ..source })
    }
}
