//! The one-shots of each simulation event.

use systemflare_core::math::inverse_lerp;
use systemflare_core::{PlayerId, Vec3};
use systemflare_sim::{CatchKind, Event, HitKind, SurvivalEvent, Tether, ThrowKind, Trick};

use super::context::{SoundContext, SoundEmitter};
use super::history::SoundHistory;
use super::listener_feedback::play_heartbeat;
use super::props::impact_patch;
use crate::dsp::lerp;
use crate::patch::Patch;
use crate::patches::{combat, impacts, kills, movement, signals, survival, transit, tricks};
use crate::sound::{OneShot, Subject, Topic};
use crate::spatial::SoundPlacement;

/// A barrier of this many pieces shatters with full force.
const LARGE_BARRIER_PIECES: f32 = 16.0;

/// `history` must still hold the tick before the event's.
pub(super) fn play(context: &mut SoundContext, event: &Event, history: &SoundHistory) {
    let (world, tuning) = (context.world, context.tuning);
    let here = SoundEmitter::fixed(event.position(world));
    match *event {
        Event::Jump { player } => context.play_action(player, &movement::JUMP),
        Event::Step { player, .. } => context.play_action(player, &movement::FOOTSTEP),
        Event::Dash { player } => context.play_action(player, &movement::DASH),
        Event::Slide { player } => context.play_action(player, &movement::SLIDE),
        Event::Scuff { player } => context.play_action(player, &movement::SCUFF),
        Event::RopeSpent { player } => context.play_action(player, &movement::ROPE_SPENT),
        Event::Launch { player, .. } => context.play_action(player, &transit::LAUNCH),
        Event::Teleport { player, portal } => play_teleport(context, player, portal),
        Event::PropTeleport { .. } => context.play_at(here, &transit::PROP_ARRIVAL, 0.5),
        Event::Survival(SurvivalEvent::Fall { player }) => context.play_action(player, &survival::FALL),
        // `enemies` and `waves` take a tick's events together.
        Event::Survival(_) => {}
        Event::Brake { player } => context.play_action(player, &tricks::BRAKE),
        Event::Turbo { player, .. } => context.play_action(player, &tricks::TURBO),
        Event::TurboCancel { player } => context.play_action(player, &tricks::DISARM),
        Event::CoreTake { player } => {
            let is_good = !context.is_enemy(world.player(player));
            let patch = if is_good { &tricks::CORE_WON } else { &tricks::CORE_LOST };
            context.play(OneShot::news(patch, Topic::Core, is_good));
        }
        Event::CoreReturn { .. } => {
            context.play(OneShot { gain: 0.6, ..OneShot::news(&movement::RESPAWN, Topic::Core, false) })
        }
        Event::Trip { player } => context.play_action(player, &tricks::TRIP),
        Event::Trick { player, kind, .. } => play_trick(context, player, kind),
        Event::Hook { player, anchor } => context.about(player, |context| play_hook(context, player, anchor.into())),
        Event::HookMiss { player } => context.play_action(player, &movement::HOOK_MISS),
        Event::Unhook { player } => context.play_action(player, &movement::UNHOOK),
        Event::TetherBreak { player, .. } => context.play_action(player, &combat::TETHER_SNAP),
        Event::Pickup { player, .. } => context.play_action(player, &combat::PICKUP),
        Event::Charge { player } => context.play_action(player, &combat::RAIL_DRAW),
        Event::Reach { player } => context.play_action(player, &combat::REACH),
        Event::DashRefused { player } | Event::Refused { player } => context.play_action(player, &signals::REFUSAL),
        Event::Knockdown { player } => context.play_action(player, &impacts::TUMBLE),
        Event::Recover { player } => context.play_action(player, &signals::RECOVERY),
        Event::Respawn { player } => context.play_action(player, &movement::RESPAWN),
        Event::Land { player, speed } => play_impact(context, player, &impacts::LANDING, speed),
        Event::Bump { player, speed } => play_impact(context, player, &impacts::WALL, speed),
        // Pushing a prop along is a stream of tiny kicks, which would only rattle.
        Event::Kick { speed, .. } if speed < tuning.speeds().base / 6.0 => {}
        Event::Kick { player, prop, speed } => play_impact(context, player, impact_patch(world, prop), speed / 2.0),
        Event::Throw { player, kind, velocity, .. } => {
            let patch = match kind {
                ThrowKind::Aimed | ThrowKind::Tangential | ThrowKind::Reroute => &combat::THROW,
                ThrowKind::Rail => &combat::RAIL_SHOT,
            };
            play_throw(context, player, patch, velocity.into());
        }
        Event::Hurl { player, velocity, .. } => play_throw(context, player, &combat::THROW, velocity.into()),
        Event::Catch { player, prop, kind } => play_catch(context, player, kind, history.velocity_of(prop).norm()),
        Event::Hit { victim, attacker, kind, speed, damage, direction, .. } => {
            play_hit(context, victim, kind, speed, direction.into());
            let marker = hit_marker(context, victim, damage);
            confirm(context, attacker, victim, marker);
        }
        Event::Death { player, killer, .. } => {
            play_impact(context, player, &impacts::DEATH, 0.0);
            confirm(context, killer, player, OneShot::new(&kills::KILL_MARKER, 1.0));
        }
        Event::Clatter { prop, speed, .. } => context.play_at(here, impact_patch(world, prop), context.force(speed)),
        Event::Shockwave { .. } => context.play_at(here, &impacts::SHOCKWAVE, 0.0),
        Event::Shatter { pieces, .. } => {
            context.play_at(here, &impacts::SHATTER, (0.6 + 0.4 * pieces as f32 / LARGE_BARRIER_PIECES).min(1.0));
        }
    }
}

/// A sound that stays where `player` is now.
fn play_impact(context: &mut SoundContext, player: PlayerId, patch: &'static Patch, speed: f64) {
    let player = context.world.player(player);
    context.play_from(player, SoundEmitter::fixed(player.chest(context.tuning)), patch, context.force(speed));
}

/// Others also hear the portal that they left by.
fn play_teleport(context: &mut SoundContext, player: PlayerId, portal: usize) {
    context.play_action(player, &transit::ARRIVAL);
    if let Some(portal) = context.world.level().arena().portals.get(portal).filter(|_| !context.is_me(player)) {
        let force = context.force(context.world.player(player).speed());
        context.play_at(SoundEmitter::fixed(portal.volume.frame.center), &transit::DEPARTURE, force);
    }
}

fn play_hook(context: &mut SoundContext, player: PlayerId, anchor: Vec3) {
    context.play_action(player, &movement::HOOK_FIRE);
    let holder = context.world.player(player);
    if matches!(holder.tether(), Some(Tether::Player(target)) if context.is_me(target)) {
        context.play_at(context.emitter(holder).with_threat(0.5), &combat::SNAGGED, 0.0);
    } else if context.is_me(holder.id()) {
        let placement = pan_toward(context, anchor - context.listener.position);
        let force = context.force(holder.speed());
        context.play(OneShot { placement, gain: 0.7, ..OneShot::new(&movement::HOOK_BITE, force) });
    } else {
        context.play_at(SoundEmitter::fixed(anchor), &movement::HOOK_BITE, 0.0);
    }
}

fn play_trick(context: &mut SoundContext, player: PlayerId, kind: Trick) {
    match kind {
        Trick::BoostJump => context.play_action(player, &tricks::BOOST),
        Trick::Line => context.play_action(player, &tricks::GRAB),
        Trick::Disarm => context.play_action(player, &tricks::DISARM),
        // Its `Event::Catch` makes the sound.
        Trick::Catch => {}
    }
    if context.is_me(player) {
        let is_full = context.world.player(player).flow().level(context.tuning) == context.tuning.flow.levels;
        context.play(OneShot::new(&tricks::FLOW, f32::from(is_full)));
    }
}

/// It comes from the thrower, with the threat of what they threw.
fn play_throw(context: &mut SoundContext, player: PlayerId, patch: &'static Patch, velocity: Vec3) {
    let thrower = context.world.player(player);
    let emitter = context.emitter(thrower);
    let threat = context.with_approach_threat(SoundEmitter { velocity, ..emitter }).threat;
    context.play_from(thrower, emitter.with_threat(threat), patch, context.force(velocity.norm() / 1.25));
}

fn play_catch(context: &mut SoundContext, player: PlayerId, kind: CatchKind, speed: f64) {
    play_impact(context, player, &combat::CATCH, speed);
    match kind {
        CatchKind::Clean => {}
        CatchKind::Reroute => context.play_action(player, &combat::REROUTE),
        CatchKind::Skid => {
            context.play_action(player, &combat::SCREECH);
            if context.is_me(player) {
                play_heartbeat(context);
            }
        }
    }
}

fn play_hit(context: &mut SoundContext, victim: PlayerId, kind: HitKind, speed: f64, direction: Vec3) {
    let patch = match kind {
        HitKind::Pierce | HitKind::Rail => &impacts::PIERCING_HIT,
        HitKind::Blunt | HitKind::Flat | HitKind::Stomp | HitKind::Crash => &impacts::BLUNT_HIT,
    };
    if context.is_me(victim) {
        let placement = pan_toward(context, -direction);
        let subject = Subject::Player(victim);
        context.play(OneShot { placement, gain: 1.2, subject, ..OneShot::new(patch, context.force(speed)) });
    } else {
        play_impact(context, victim, patch, speed);
    }
}

/// It is higher, by up to a fifth, the less health the victim has left.
fn hit_marker(context: &SoundContext, victim: PlayerId, damage: f64) -> OneShot {
    let share = |health| inverse_lerp(health, 0.0, context.tuning.body.health) as f32;
    let pitch = lerp([1.5, 1.0], share(context.world.player(victim).health()));
    OneShot { pitch, ..OneShot::new(&kills::HIT_MARKER, share(damage)) }
}

/// Confirms the listener's own hit or kill, however far away it is.
fn confirm(context: &mut SoundContext, attacker: Option<PlayerId>, victim: PlayerId, marker: OneShot) {
    if attacker.is_some_and(|attacker| context.is_me(attacker)) && !context.is_me(victim) {
        context.play(marker);
    }
}

/// Head-locked, and panned part of the way toward `direction`.
fn pan_toward(context: &SoundContext, direction: Vec3) -> SoundPlacement {
    SoundPlacement::HeadLocked(0.6 * direction.cap_magnitude(1.0).dot(&context.listener.right) as f32)
}
