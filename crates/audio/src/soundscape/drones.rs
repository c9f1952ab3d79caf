//! What goes on sounding: the place, the wind, bodies and props.

use std::f64::consts::TAU;

use systemflare_core::math::{inverse_lerp, with_length};
use systemflare_core::{PlayerId, PropKind};
use systemflare_sim::{Player, PlayerState, Prop, PropState, Tether};

use super::hearing::{Emitter, Hearing};
use crate::cue::{Drone, Orbit, Owner};
use crate::dsp::lerp;
use crate::patches::{textures, tricks};
use crate::place::Place;

/// What is left of the ambience at Terminal, and of the wind under the worst threat.
const AMBIENCE_DUCKED: f32 = 0.08;
const WIND_DUCKED: f32 = 0.45;

/// The ambience, at this gain.
pub(super) fn ambience(gain: f32) -> impl Iterator<Item = Drone> {
    [Drone::new(&textures::STATION, 0.0, gain)].into_iter().chain(all_round(Drone::new(&textures::BREEZE, 0.0, gain)))
}

/// One for each ear. They differ by chance, which is what makes the sound wide.
fn all_round(drone: Drone) -> [Drone; 2] {
    [(Owner::LeftEar, -1.0), (Owner::RightEar, 1.0)].map(|(owner, pan)| Drone {
        owner,
        place: Place::Head(pan),
        ..drone
    })
}

impl Hearing<'_> {
    /// Comes last, since it makes way for the threats that the others have found.
    pub(super) fn air(&mut self) {
        let speeds = self.tuning.speeds();
        let speed = self.me.filter(|me| me.is_alive()).map_or(0.0, Player::speed);
        let rush = inverse_lerp(speed, speeds.base * 0.7, speeds.terminal) as f32;
        let wind = Drone::new(&textures::WIND, rush, rush.powf(1.3) * lerp([1.0, WIND_DUCKED], self.danger));
        // The ear that is turned into the wind gets more of it.
        let sideways = with_length(self.ears.velocity, 0.3).dot(&self.ears.right) as f32;
        for (ear, facing) in all_round(wind).into_iter().zip([-sideways, sideways]) {
            self.drone(Drone { gain: ear.gain * (1.0 + facing), ..ear });
        }
        ambience(lerp([1.0, AMBIENCE_DUCKED], rush.powf(0.8))).for_each(|drone| self.drone(drone));
    }

    pub(super) fn body(&mut self, player: &Player) {
        let (emitter, force, speeds) = (self.emitter(player), self.force(player.speed()), self.tuning.speeds());
        match player.state() {
            PlayerState::Dead => return,
            PlayerState::Slide => self.drone_by(player, emitter, Drone::new(&textures::SCRAPE, force, force.sqrt())),
            PlayerState::Line => self.drone_by(player, emitter, Drone::new(&tricks::GRIND, force, 1.0)),
            PlayerState::Skid => self.drone_by(player, emitter, Drone::new(&textures::SKID, force.sqrt(), 1.0)),
            _ => {}
        }
        if player.body().is_braking() {
            let charge = inverse_lerp(player.body().turbo_charge(), 0.0, self.tuning.turbo.full.seconds()) as f32;
            self.drone_by(player, emitter, Drone::new(&tricks::TURBO_CHARGE, charge, 1.0));
        } else if player.is_afterburning() || player.body().turbo_left().is_running() {
            self.drone_by(player, emitter, Drone::new(&tricks::BURN, force, 1.0));
        }
        if !self.is_me(player.id()) && player.speed() > speeds.base * 1.3 {
            let gain = inverse_lerp(player.speed(), speeds.base * 1.3, speeds.high) as f32;
            let emitter = if self.is_enemy(player) { self.on_course(emitter) } else { emitter };
            self.drone_by(player, emitter, Drone::new(&textures::BODY_FLIGHT, force, gain));
        }
        match player.tether() {
            Some(Tether::Player(target)) if self.is_me(target) => {
                self.drone_by(player, emitter.menacing(0.6), Drone::new(&textures::TETHERED, force, 0.8));
            }
            Some(Tether::World(_) | Tether::Player(_)) => {
                self.drone_by(player, emitter, Drone::new(&textures::REEL, force, lerp([0.6, 1.3], force)));
            }
            _ => {}
        }
        if let Some(charge) = player.rail().charge(self.tuning).map(|charge| charge as f32) {
            let drone = Drone::new(&textures::RAIL_CHARGE, charge, lerp([0.6, 1.0], charge));
            self.drone_by(player, self.taking_aim(player), drone);
        }
        if player.is_winding_up() && player.held_prop().is_some() {
            let swing = self.swing_force(player);
            self.drone_by(
                player,
                self.taking_aim(player),
                Drone::new(&textures::WIND_UP, swing, lerp([0.2, 1.0], swing)),
            );
        }
    }

    pub(super) fn prop(&mut self, prop: &Prop) {
        let emitter = Emitter { velocity: prop.motion.velocity, ..Emitter::still(prop.motion.position) };
        match prop.state {
            PropState::Flail { by } => self.flail(prop, by),
            PropState::Flying { by, .. } => {
                let texture = match prop.kind {
                    PropKind::Shard => &textures::SHARD_FLIGHT,
                    PropKind::Rail => &textures::RAIL_FLIGHT,
                    _ => &textures::CRATE_FLIGHT,
                };
                let (speed, whip_cap) = (emitter.velocity.norm(), self.tuning.scale(self.tuning.tiers.whip_cap));
                let drone = Drone::new(texture, inverse_lerp(speed, 0.0, whip_cap) as f32, self.force(speed));
                let emitter = if by.is_some_and(|by| !self.is_enemy(self.world.player(by))) {
                    emitter
                } else {
                    self.on_course(emitter)
                };
                self.drone_at(emitter, Owner::Prop(prop.id), drone);
            }
            _ => {}
        }
    }

    /// It whooshes as it travels the way that its owner looks, which is the moment to let go.
    fn flail(&mut self, prop: &Prop, by: PlayerId) {
        let owner = self.world.player(by);
        let (force, look) = (self.swing_force(owner), owner.aim().look());
        let ahead = with_length(prop.motion.position - owner.chest(self.tuning), 1.0).dot(&look);
        let onward = with_length(prop.motion.velocity - owner.velocity(), 1.0).dot(&look);
        let orbit = Orbit {
            phase: (ahead.atan2(onward) / TAU).rem_euclid(1.0) as f32,
            turns_a_second: (owner.swing().speed(self.tuning) / (TAU * self.tuning.whip.tether)).min(30.0) as f32,
        };
        let drone = Drone { orbit: Some(orbit), ..Drone::new(&textures::FLAIL, force, force.sqrt()) };
        // The listener's own flail ranks with the threats, since its timing matters as much.
        let wielder = if self.is_me(owner.id()) { self.emitter(owner).menacing(0.25) } else { self.taking_aim(owner) };
        self.drone_at(Emitter { position: prop.motion.position, ..wielder }, Owner::Prop(prop.id), drone);
    }

    fn swing_force(&self, player: &Player) -> f32 {
        inverse_lerp(player.swing().speed(self.tuning), 0.0, self.tuning.scale(self.tuning.tiers.whip_cap)) as f32
    }
}
