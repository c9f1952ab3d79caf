//! Feedback to the listening player that has no event: presses that did nothing, and the heartbeat of a stun.

use systemflare_sim::Action;

use super::context::SoundContext;
use crate::patches::{combat, movement, signals};
use crate::sound::{OneShot, Priority};

/// Makes sure that every press is heard within its tick.
pub(super) fn play_presses(context: &mut SoundContext) {
    use Action::{Catch, Dash, Hook, Jump, Primary, Secondary, Slide};
    let Some(me) = context.me.filter(|me| me.is_standing()) else { return };
    let has_acted = context.world.events().iter().any(|event| event.player() == Some(me.id()));
    if me.has_pressed(Primary) {
        context.play_action(me.id(), &combat::GRIP);
    } else if !has_acted && [Jump, Slide, Dash, Hook, Secondary, Catch].iter().any(|&action| me.has_pressed(action)) {
        context.play_action(me.id(), &movement::RUSTLE);
    }
}

/// A heartbeat at the start of each equal part of a stun, in time with the HUD's meter.
pub(super) fn play_stun_pulse(context: &mut SoundContext) {
    let Some(progress) = context.me.and_then(|me| me.stun_progress(context.tuning)) else { return };
    let (length, beats) = (u64::from(context.tuning.stun.time.0), u64::from(context.tuning.stun.heartbeats));
    let elapsed = (progress * length as f64).round() as u64;
    if (elapsed * beats).checked_rem(length).is_some_and(|into_beat| into_beat < beats) {
        play_heartbeat(context);
    }
}

pub(super) fn play_heartbeat(context: &mut SoundContext) {
    context.play(OneShot { priority: Priority::Heartbeat, ..OneShot::new(&signals::HEARTBEAT, 1.0) });
}
