//! Sounds that no event announces, and that are found by comparing one tick with the last.

use systemflare_core::{BodyClass, DT, PropId, Tick, Vec3};
use systemflare_sim::{PlayerState, PropState, World};

use super::hearing::{Emitter, Hearing};
use crate::cue::Cue;
use crate::patches::{combat, movement};

const STEPS_A_SECOND_AT_BASE: f64 = 3.4;
/// A loose prop that loses this share of Base in one tick has struck something.
const KNOCK: f64 = 0.25;
/// Lethal speed is announced again only after dropping below this share of it.
const SLOWED: f64 = 0.85;

#[derive(Debug, Default)]
pub(super) struct Memory {
    /// The tick that was heard last.
    tick: Tick,
    /// How far each player is toward their next footfall.
    strides: Vec<f64>,
    /// Of the props that were moving freely, in order of id.
    velocities: Vec<(PropId, Vec3)>,
    was_slow: bool,
    was_charging: bool,
}

impl Memory {
    /// Forgets everything unless `world` carries on from the last one heard.
    pub(super) fn follow(&mut self, world: &World) {
        if world.next_tick().0 != self.tick.0 + 1 {
            *self = Self::default();
        }
        self.tick = world.next_tick();
        self.strides.resize(world.players().len(), 0.5);
    }

    /// What `prop`'s velocity was on the last tick.
    pub(super) fn velocity_of(&self, prop: PropId) -> Vec3 {
        self.velocities.binary_search_by_key(&prop, |(id, _)| *id).map_or(Vec3::zeros(), |at| self.velocities[at].1)
    }

    pub(super) fn compare(&mut self, hearing: &mut Hearing) {
        self.footsteps(hearing);
        self.knocks(hearing);
        self.thresholds(hearing);
    }

    fn footsteps(&mut self, hearing: &mut Hearing) {
        for (player, stride) in hearing.world.players().iter().zip(&mut self.strides) {
            if player.state() == PlayerState::Ground {
                *stride += (player.speed() / hearing.tuning.speeds().base).sqrt() * STEPS_A_SECOND_AT_BASE * DT;
            }
            if *stride >= 1.0 {
                *stride -= 1.0;
                // Other people's feet are news, and one's own are not.
                let emitter = hearing.emitter(player).menacing(0.15);
                let tread = match player.body().body_class() {
                    BodyClass::Light => &movement::LIGHT_FOOTSTEP,
                    BodyClass::Heavy => &movement::HEAVY_FOOTSTEP,
                    _ => &movement::FOOTSTEP,
                };
                hearing.play_by(player, emitter, tread, hearing.force(player.speed()));
            }
        }
    }

    fn knocks(&mut self, hearing: &mut Hearing) {
        let (props, least) = (hearing.world.props(), KNOCK * hearing.tuning.speeds().base);
        let was_moving = |id| Some(self.velocity_of(id)).filter(|velocity| velocity.norm() > least);
        for prop in props.iter().filter(|prop| prop.is_loose()) {
            let lost = was_moving(prop.id).map_or(0.0, |was| (was - prop.motion.velocity).dot(&was.normalize()));
            if lost > least {
                // One that has just struck somebody has had its sound, so this is never the big one.
                let force = hearing.force(lost).min(0.25);
                hearing.play_at(Emitter::still(prop.motion.position), hearing.material(prop.id), force);
            }
        }
        let free = props.iter().filter(|prop| matches!(prop.state, PropState::Loose { .. } | PropState::Flying { .. }));
        self.velocities.clear();
        self.velocities.extend(free.map(|prop| (prop.id, prop.motion.velocity)).filter(|(_, v)| v.norm() > least));
    }

    fn thresholds(&mut self, hearing: &mut Hearing) {
        let (Some(me), high) = (hearing.me, hearing.tuning.speeds().high) else { return };
        if self.was_slow && me.speed() >= high && me.is_standing() {
            hearing.cue(Cue::new(&movement::LETHAL_SPEED, 1.0));
        }
        self.was_slow = me.speed() < if self.was_slow { high } else { high * SLOWED };

        let charge = me.rail().charge(hearing.tuning);
        let is_ready = charge == Some(1.0) && me.rail().is_loaded();
        if self.was_charging && is_ready {
            hearing.cue(Cue::new(&combat::RAIL_FULL, 1.0));
        }
        self.was_charging = charge.is_some() && !is_ready;
    }
}
