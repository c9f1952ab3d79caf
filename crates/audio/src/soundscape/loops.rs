//! The loops that the world's state asks for: those of players and props, the wind and the ambience.

use std::f64::consts::TAU;

use systemflare_core::math::{inverse_lerp, with_length};
use systemflare_core::{PlayerId, Tuning};
use systemflare_sim::{Player, PlayerState, Prop, PropState, Tether};

use super::context::{SoundContext, SoundEmitter};
use super::props::PropSounds;
use crate::dsp::lerp;
use crate::patches::{loops, tricks};
use crate::sound::{Loop, LoopOwner, Revolution};
use crate::spatial::SoundPlacement;

/// The ambience's gain at Terminal.
const DUCKED_AMBIENCE_GAIN: f32 = 0.08;
/// The wind's gain under the worst threat.
const DUCKED_WIND_GAIN: f32 = 0.45;

pub(super) fn play_players_and_props(context: &mut SoundContext) {
    for player in context.world.players() {
        play_player(context, player);
    }
    for prop in context.world.props() {
        play_prop(context, prop);
    }
}

pub(super) fn ambience(gain: f32) -> [Loop; 3] {
    let [left, right] = stereo_pair(Loop::new(&loops::BREEZE, 0.0, gain));
    [Loop::new(&loops::STATION, 0.0, gain), left, right]
}

/// One copy for each ear. Their noise is uncorrelated, which makes the sound wide.
fn stereo_pair(sound: Loop) -> [Loop; 2] {
    let panned = |owner, pan| Loop { owner, placement: SoundPlacement::HeadLocked(pan), ..sound };
    [panned(LoopOwner::LeftEar, -1.0), panned(LoopOwner::RightEar, 1.0)]
}

/// The threats must have been added, since they duck the wind.
pub(super) fn play_wind_and_ambience(context: &mut SoundContext) {
    let speeds = context.tuning.speeds();
    let speed = context.me.filter(|me| me.is_alive()).map_or(0.0, Player::speed);
    let force = inverse_lerp(speed, speeds.base * 0.7, speeds.terminal) as f32;
    let wind = Loop::new(&loops::WIND, force, force.powf(1.3) * lerp([1.0, DUCKED_WIND_GAIN], context.max_threat));
    // The ear that is turned into the wind gets more of it.
    let sideways = with_length(context.listener.velocity, 0.3).dot(&context.listener.right) as f32;
    for (ear, facing) in stereo_pair(wind).into_iter().zip([-sideways, sideways]) {
        context.play_loop(Loop { gain: ear.gain * (1.0 + facing), ..ear });
    }
    for sound in ambience(lerp([1.0, DUCKED_AMBIENCE_GAIN], force.powf(0.8))) {
        context.play_loop(sound);
    }
}

fn play_player(context: &mut SoundContext, player: &Player) {
    let (tuning, speeds) = (context.tuning, context.tuning.speeds());
    let (emitter, force) = (context.emitter(player), context.force(player.speed()));
    match player.state() {
        PlayerState::Dead => return,
        PlayerState::Slide => context.play_loop_from(player, emitter, Loop::new(&loops::SCRAPE, force, force.sqrt())),
        PlayerState::Line => context.play_loop_from(player, emitter, Loop::new(&tricks::GRIND, force, 1.0)),
        PlayerState::Skid => context.play_loop_from(player, emitter, Loop::new(&loops::SKID, force.sqrt(), 1.0)),
        PlayerState::Ground | PlayerState::Air | PlayerState::Stunned => {}
    }
    if player.body().is_braking() {
        let charge = inverse_lerp(player.body().turbo_charge(), 0.0, tuning.turbo.full.seconds()) as f32;
        context.play_loop_from(player, emitter, Loop::new(&tricks::TURBO_CHARGE, charge, 1.0));
    } else if player.is_afterburning() || player.body().turbo_left().is_running() {
        context.play_loop_from(player, emitter, Loop::new(&tricks::BURN, force, 1.0));
    }
    if !context.is_me(player.id()) && player.speed() > speeds.base * 1.3 {
        let gain = inverse_lerp(player.speed(), speeds.base * 1.3, speeds.high) as f32;
        let emitter = if context.is_enemy(player) { context.with_approach_threat(emitter) } else { emitter };
        context.play_loop_from(player, emitter, Loop::new(&loops::BODY_FLIGHT, force, gain));
    }
    match player.tether() {
        Some(Tether::Player(target)) if context.is_me(target) => {
            context.play_loop_from(player, emitter.with_threat(0.6), Loop::new(&loops::TETHERED, force, 0.8));
        }
        Some(Tether::World(_) | Tether::Player(_) | Tether::Enemy(_)) => {
            context.play_loop_from(player, emitter, Loop::new(&loops::REEL, force, lerp([0.6, 1.3], force)));
        }
        Some(Tether::Prop(_)) | None => {}
    }
    if let Some(charge) = player.rail().charge(tuning).map(|charge| charge as f32) {
        let sound = Loop::new(&loops::RAIL_CHARGE, charge, lerp([0.6, 1.0], charge));
        context.play_loop_from(player, context.aiming_emitter(player), sound);
    }
    if player.is_winding_up() && player.held_prop().is_some() {
        let swing = swing_force(player, tuning);
        let sound = Loop::new(&loops::WIND_UP, swing, lerp([0.2, 1.0], swing));
        context.play_loop_from(player, context.aiming_emitter(player), sound);
    }
}

fn play_prop(context: &mut SoundContext, prop: &Prop) {
    match prop.state {
        PropState::Flail { by } => play_flail(context, prop, by),
        PropState::Flying { by, .. } => play_projectile(context, prop, by),
        PropState::Loose { .. } | PropState::Held { .. } => {}
    }
}

fn play_projectile(context: &mut SoundContext, prop: &Prop, thrower: Option<PlayerId>) {
    let (speed, whip_cap) = (prop.motion.velocity.norm(), context.tuning.scale(context.tuning.tiers.whip_cap));
    let force = inverse_lerp(speed, 0.0, whip_cap) as f32;
    let sound = Loop::new(PropSounds::of(prop.kind).flight, force, context.force(speed));
    let emitter = SoundEmitter { position: prop.motion.position, velocity: prop.motion.velocity, threat: 0.0 };
    let is_friendly = thrower.is_some_and(|thrower| !context.is_enemy(context.world.player(thrower)));
    let emitter = if is_friendly { emitter } else { context.with_approach_threat(emitter) };
    context.play_loop_at(emitter, LoopOwner::Prop(prop.id), sound);
}

/// It swells as it travels the way that its owner looks, which is the moment to let go.
fn play_flail(context: &mut SoundContext, prop: &Prop, owner: PlayerId) {
    let (owner, tuning) = (context.world.player(owner), context.tuning);
    let (force, look) = (swing_force(owner, tuning), owner.aim().look());
    let ahead = with_length(prop.motion.position - owner.chest(tuning), 1.0).dot(&look);
    let onward = with_length(prop.motion.velocity - owner.velocity(), 1.0).dot(&look);
    let revolution = Revolution {
        phase: (ahead.atan2(onward) / TAU).rem_euclid(1.0) as f32,
        turns_per_second: (owner.swing().speed(tuning) / (TAU * tuning.whip.tether)).min(30.0) as f32,
    };
    let sound = Loop { revolution: Some(revolution), ..Loop::new(&loops::FLAIL, force, force.sqrt()) };
    // The listener's own flail has the priority of a threat, since its timing matters as much.
    let emitter = if context.is_me(owner.id()) {
        context.emitter(owner).with_threat(0.25)
    } else {
        context.aiming_emitter(owner)
    };
    context.play_loop_at(SoundEmitter { position: prop.motion.position, ..emitter }, LoopOwner::Prop(prop.id), sound);
}

fn swing_force(player: &Player, tuning: &Tuning) -> f32 {
    inverse_lerp(player.swing().speed(tuning), 0.0, tuning.scale(tuning.tiers.whip_cap)) as f32
}
