//! One tick as one player hears it: what each part of the soundscape adds its sounds to.

use systemflare_core::math::{angle_between, inverse_lerp};
use systemflare_core::{PlayerId, Tuning, Vec3};
use systemflare_sim::{Player, World};

use crate::AudioListener;
use crate::cue::{Cue, Drone, Owner, Rank};
use crate::dsp::lerp;
use crate::mailbox::MOST_CUES;
use crate::patch::Patch;
use crate::place::{Ears, Place, Spot};

/// As a multiple of Terminal: that of real air when Terminal is 60.
const SPEED_OF_SOUND: f64 = 343.0 / 60.0;
/// The worst threat is this much louder than the same thing when it is harmless, and carries this much further: for a
/// listener at rest, and in the wind at Terminal.
const THREAT_GAIN: [f32; 2] = [2.0, 2.8];
const THREAT_REACH: [f32; 2] = [4.0, 9.0];
const INAUDIBLE: f32 = 0.025;
/// The most drones from out in the world that are heard at once.
const MOST_DRONES: usize = 12;

/// Something out in the world that makes a sound.
#[derive(Debug, Clone, Copy)]
pub(super) struct Emitter {
    pub(super) position: Vec3,
    pub(super) velocity: Vec3,
    /// How much of a threat it is to the listener, from 0 to 1.
    pub(super) menace: f64,
}

impl Emitter {
    pub(super) fn still(position: Vec3) -> Self {
        Self { position, velocity: Vec3::zeros(), menace: 0.0 }
    }

    pub(super) fn menacing(self, menace: f64) -> Self {
        Self { menace, ..self }
    }

    fn rank(&self) -> Rank {
        if self.menace > 0.2 { Rank::Vital } else { Rank::Decoration }
    }
}

pub(super) struct Hearing<'a> {
    pub(super) world: &'a World,
    pub(super) tuning: &'a Tuning,
    /// A camera is nobody.
    pub(super) me: Option<&'a Player>,
    pub(super) ears: Ears,
    /// The worst menace among the drones, less for one that is far off.
    pub(super) danger: f32,
    /// Each with its gain at the ears.
    cues: Vec<(Cue, f32)>,
    distant_drones: Vec<(Drone, f32)>,
    own_drones: Vec<Drone>,
}

impl<'a> Hearing<'a> {
    /// Fails for a player that `world` does not have.
    pub(super) fn new(world: &'a World, listener: AudioListener) -> Option<Self> {
        let tuning = world.level().tuning();
        let (me, position, aim) = match listener {
            AudioListener::Player(id) => {
                world.players().get(id.index()).map(|me| (Some(me), me.body().eye(tuning), me.aim()))?
            }
            AudioListener::Camera(position, aim) => (None, position, aim),
        };
        let ears = Ears {
            position,
            velocity: me.map(Player::velocity).unwrap_or_default(),
            forward: aim.look(),
            right: aim.right(),
            speed_of_sound: SPEED_OF_SOUND * tuning.terminal,
        };
        let (cues, distant_drones, own_drones) = Default::default();
        Some(Self { world, tuning, me, ears, danger: 0.0, cues, distant_drones, own_drones })
    }

    pub(super) fn force(&self, speed: f64) -> f32 {
        inverse_lerp(speed, 0.0, self.tuning.terminal) as f32
    }

    pub(super) fn is_me(&self, player: PlayerId) -> bool {
        self.me.is_some_and(|me| me.id() == player)
    }

    pub(super) fn is_enemy(&self, player: &Player) -> bool {
        self.me.is_some_and(|me| player.is_enemy_of(me))
    }

    pub(super) fn emitter(&self, player: &Player) -> Emitter {
        Emitter { position: player.chest(self.tuning), velocity: player.velocity(), menace: 0.0 }
    }

    /// `thing`, with the menace of its course: whether it will come close, soon, and fast enough to hurt.
    pub(super) fn on_course(&self, thing: Emitter) -> Emitter {
        let (offset, closing) = (thing.position - self.ears.position, thing.velocity - self.ears.velocity);
        let seconds = -offset.dot(&closing) / closing.norm_squared();
        if seconds.is_nan() || seconds <= 0.0 {
            return thing;
        }
        let (miss, speeds) = ((offset + closing * seconds).norm(), self.tuning.speeds());
        let on_target = inverse_lerp(miss, 4.0 + offset.norm() / 10.0, 1.5);
        thing.menacing(
            on_target
                * inverse_lerp(seconds, 2.2, 1.0)
                * inverse_lerp(thing.velocity.norm(), speeds.base, speeds.chained),
        )
    }

    /// `enemy`, with the menace of a weapon that they are readying: most when they face the listener.
    pub(super) fn taking_aim(&self, enemy: &Player) -> Emitter {
        let emitter = self.emitter(enemy);
        if !self.is_me(enemy.id()) && !self.is_enemy(enemy) {
            return emitter;
        }
        let degrees = angle_between(enemy.aim().look(), self.ears.position - emitter.position).to_degrees();
        let near = inverse_lerp((self.ears.position - emitter.position).norm(), 25.0, 6.0);
        emitter.menacing(inverse_lerp(degrees, 40.0, 12.0).max(0.5 * near))
    }

    /// The place and the gain of a sound from `emitter` that would have this `reach` if it were harmless.
    fn stage(&self, emitter: Emitter, reach: f64) -> (Place, f32) {
        let (Emitter { position, velocity, menace }, rush) = (emitter, self.force(self.ears.velocity.norm()));
        let [gain, carry] = [THREAT_GAIN, THREAT_REACH].map(|most| lerp([1.0, lerp(most, rush)], menace as f32));
        (Place::World(Spot { position, velocity, reach: reach * f64::from(carry), hidden: false }), gain)
    }

    pub(super) fn cue(&mut self, cue: Cue) {
        self.cues.push((cue, 1.0));
    }

    pub(super) fn play_at(&mut self, emitter: Emitter, patch: &'static Patch, force: f32) {
        let (place, gain) = self.stage(emitter, patch.reach);
        let heard = gain * self.ears.hear(&place, 0.0).gain;
        if heard > INAUDIBLE {
            self.cues.push((Cue { place, gain, rank: emitter.rank(), ..Cue::new(patch, force) }, heard));
        }
    }

    /// In the head if `player` is the listener, and otherwise from `emitter`.
    pub(super) fn play_by(&mut self, player: &Player, emitter: Emitter, patch: &'static Patch, force: f32) {
        if self.is_me(player.id()) { self.cue(Cue::new(patch, force)) } else { self.play_at(emitter, patch, force) }
    }

    pub(super) fn drone(&mut self, drone: Drone) {
        self.own_drones.push(drone);
    }

    pub(super) fn drone_at(&mut self, emitter: Emitter, owner: Owner, drone: Drone) {
        let (place, emphasis) = self.stage(emitter, drone.texture.reach);
        let gain = drone.gain * emphasis;
        let heard = gain * self.ears.hear(&place, 0.0).gain;
        if heard > INAUDIBLE {
            self.danger = self.danger.max(emitter.menace as f32 * heard.min(1.0).sqrt());
            self.distant_drones.push((Drone { owner, place, gain, rank: emitter.rank(), ..drone }, heard));
        }
    }

    /// In the head if `player` is the listener, and otherwise from `emitter`.
    pub(super) fn drone_by(&mut self, player: &Player, emitter: Emitter, drone: Drone) {
        if self.is_me(player.id()) {
            self.drone(drone)
        } else {
            self.drone_at(emitter, Owner::Player(player.id()), drone)
        }
    }

    /// What there is room to play, the most important first.
    pub(super) fn finish(mut self) -> (Vec<Cue>, Vec<Drone>) {
        self.cues.sort_by(|a, b| b.0.rank.cmp(&a.0.rank).then(b.1.total_cmp(&a.1)));
        self.distant_drones.sort_by(|a, b| b.0.rank.cmp(&a.0.rank).then(b.1.total_cmp(&a.1)));
        let cues = self.cues.iter().take(MOST_CUES);
        let distant = self.distant_drones.iter().take(MOST_DRONES);
        let distant = distant.map(|(drone, _)| Drone { place: self.past_walls(drone.place), ..*drone });
        (
            cues.map(|(cue, _)| Cue { place: self.past_walls(cue.place), ..*cue }).collect(),
            self.own_drones.iter().copied().chain(distant).collect(),
        )
    }

    fn past_walls(&self, place: Place) -> Place {
        /// A sound on a surface is not behind it.
        const CLEARANCE: f64 = 1.0;
        let Place::World(spot) = place else { return place };
        let near_side = spot.position + (self.ears.position - spot.position).cap_magnitude(CLEARANCE);
        Place::World(Spot { hidden: !self.world.terrain().has_line_of_sight(self.ears.position, near_side), ..spot })
    }
}
