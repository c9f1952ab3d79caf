//! What the listening player hears of their own condition: lethal speed and low health.

use systemflare_analysis::condition::{LethalCrossing, LethalState, THROB_TICKS, low_health};
use systemflare_core::math::inverse_lerp;
use systemflare_core::{TICK_RATE, Ticks};
use systemflare_sim::{Player, World};

use super::context::SoundContext;
use crate::dsp::lerp;
use crate::patches::condition as patches;
use crate::sound::{Loop, OneShot};

/// The gain of the lethal chord under the worst threat.
const DUCKED_LETHAL_GAIN: f32 = 0.4;
/// Health returns only at speed, so it can stay low for long. The alarm settles over this time after the last hit.
const ALARM_SETTLE_TIME: Ticks = Ticks(8 * TICK_RATE);
const SETTLED_ALARM_GAIN: f32 = 0.5;
/// The alarm's gain at Terminal, where it competes with the wind.
const ALARM_GAIN_AT_TERMINAL: f32 = 1.8;

#[derive(Debug)]
pub(super) struct ConditionSounds {
    lethal: LethalState,
    /// Of the last tick, from 0 to 1.
    low_health: f64,
    since_hurt: Ticks,
}

impl ConditionSounds {
    /// The condition that `me` is already in is not announced.
    pub(super) fn new(world: &World, me: &Player) -> Self {
        let tuning = world.level().tuning();
        Self { lethal: LethalState::new(me, tuning), low_health: low_health(me, tuning), since_hurt: Ticks::ZERO }
    }

    /// The threats must have been added, since they duck it.
    pub(super) fn play(&mut self, context: &mut SoundContext, me: &Player) {
        self.play_lethal(context, me);
        self.play_low_health(context, me);
    }

    fn play_lethal(&mut self, context: &mut SoundContext, me: &Player) {
        match self.lethal.observe(me, context.tuning) {
            Some(LethalCrossing::Entered) => context.play(OneShot::new(&patches::LETHAL_ENTERED, 1.0)),
            Some(LethalCrossing::Left) if me.is_standing() => context.play(OneShot::new(&patches::LETHAL_LEFT, 1.0)),
            // A knockdown and a death have sounds of their own.
            Some(LethalCrossing::Left) | None => {}
        }
        if self.lethal.is_lethal() {
            let speeds = context.tuning.speeds();
            let force = inverse_lerp(me.speed(), speeds.high, speeds.terminal) as f32;
            let gain = lerp([1.0, 1.3], force) * lerp([1.0, DUCKED_LETHAL_GAIN], context.max_threat);
            context.play_loop(Loop::new(&patches::LETHAL, force, gain));
        }
    }

    fn play_low_health(&mut self, context: &mut SoundContext, me: &Player) {
        let level = low_health(me, context.tuning);
        let before = std::mem::replace(&mut self.low_health, level);
        self.since_hurt.count_up();
        if level > before {
            self.since_hurt = Ticks::ZERO;
        }
        if level == 0.0 {
            if before > 0.0 && me.is_alive() {
                context.play(OneShot::new(&patches::HEALED, 1.0));
            }
            return;
        }
        let settled = inverse_lerp(self.since_hurt.seconds(), 0.0, ALARM_SETTLE_TIME.seconds()) as f32;
        let force = level as f32;
        let gain = lerp([0.2, 1.0], force)
            * lerp([1.0, SETTLED_ALARM_GAIN], settled)
            * lerp([1.0, ALARM_GAIN_AT_TERMINAL], context.force(me.speed()));
        context.play_loop(Loop::new(&patches::LOW_HEALTH, force, gain));
        if me.is_standing() && context.world.next_tick().0.is_multiple_of(THROB_TICKS) {
            context.play(OneShot { gain, ..OneShot::new(&patches::LOW_HEALTH_ALARM, force) });
        }
    }
}
