//! One-shots that have no event, and are found by comparing a tick with the last: footsteps, bounces, a full rail.

use systemflare_core::{BodyClass, DT, PropId, Tick, Vec3};
use systemflare_sim::{PlayerState, PropState, World};

use super::context::{SoundContext, SoundEmitter};
use super::props::PropSounds;
use crate::patches::{combat, movement};
use crate::sound::OneShot;

const STEPS_PER_SECOND_AT_BASE: f64 = 3.4;
/// A loose prop that loses more than this share of Base in one tick has hit something.
const MIN_BOUNCE: f64 = 0.25;

#[derive(Debug, Default)]
pub(super) struct SoundHistory {
    last_tick: Tick,
    /// Each player's progress toward their next footstep, from 0 to 1.
    strides: Vec<f64>,
    /// Of the props that were moving freely, sorted by id.
    velocities: Vec<(PropId, Vec3)>,
    was_charging_rail: bool,
}

impl SoundHistory {
    /// Forgets everything unless `world` is one tick on from the last.
    pub(super) fn begin_tick(&mut self, world: &World) {
        if world.next_tick().0 != self.last_tick.0 + 1 {
            *self = Self::default();
        }
        self.last_tick = world.next_tick();
        self.strides.resize(world.players().len(), 0.5);
    }

    /// The velocity that `prop` had on the last tick.
    pub(super) fn velocity_of(&self, prop: PropId) -> Vec3 {
        self.velocities.binary_search_by_key(&prop, |(id, _)| *id).map_or(Vec3::zeros(), |at| self.velocities[at].1)
    }

    /// Plays what has changed since the last tick, and remembers this one.
    pub(super) fn play_changes(&mut self, context: &mut SoundContext) {
        self.play_footsteps(context);
        self.play_bounces(context);
        self.play_full_rail(context);
    }

    fn play_footsteps(&mut self, context: &mut SoundContext) {
        for (player, stride) in context.world.players().iter().zip(&mut self.strides) {
            if player.state() == PlayerState::Ground {
                *stride += (player.speed() / context.tuning.speeds().base).sqrt() * STEPS_PER_SECOND_AT_BASE * DT;
            }
            if *stride >= 1.0 {
                *stride -= 1.0;
                // A slight threat, so that other players' footsteps carry.
                let emitter = context.emitter(player).with_threat(0.15);
                let patch = match player.body().body_class() {
                    BodyClass::Light => &movement::LIGHT_FOOTSTEP,
                    BodyClass::Standard => &movement::FOOTSTEP,
                    BodyClass::Heavy => &movement::HEAVY_FOOTSTEP,
                };
                context.play_from(player, emitter, patch, context.force(player.speed()));
            }
        }
    }

    fn play_bounces(&mut self, context: &mut SoundContext) {
        let (props, min_speed) = (context.world.props(), MIN_BOUNCE * context.tuning.speeds().base);
        for prop in props.iter().filter(|prop| prop.is_loose()) {
            let before = self.velocity_of(prop.id);
            let was_moving = before.norm() > min_speed;
            let lost = if was_moving { (before - prop.motion.velocity).dot(&before.normalize()) } else { 0.0 };
            if lost > min_speed {
                // Capped, because a prop that has just hit a player has had its loud sound from the event.
                let force = context.force(lost).min(0.25);
                context.play_at(SoundEmitter::fixed(prop.motion.position), PropSounds::of(prop.kind).impact, force);
            }
        }
        let free = props.iter().filter(|prop| matches!(prop.state, PropState::Loose { .. } | PropState::Flying { .. }));
        let moving = free.filter(|prop| prop.motion.velocity.norm() > min_speed);
        self.velocities.clear();
        self.velocities.extend(moving.map(|prop| (prop.id, prop.motion.velocity)));
    }

    fn play_full_rail(&mut self, context: &mut SoundContext) {
        let Some(me) = context.me else { return };
        let charge = me.rail().charge(context.tuning);
        let is_ready = charge == Some(1.0) && me.rail().is_loaded();
        if self.was_charging_rail && is_ready {
            context.play(OneShot::new(&combat::RAIL_FULL, 1.0));
        }
        self.was_charging_rail = charge.is_some() && !is_ready;
    }
}
