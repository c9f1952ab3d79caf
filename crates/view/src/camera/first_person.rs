//! A player's eye and screen effects, eased from tick to tick.
//!
//! Each effect is kept at full strength, and held to the player's comfort only when a frame is drawn, so that a
//! setting shows at once in a paused game.

use systemflare_core::math::{UP, direction, inverse_lerp};
use systemflare_core::{DT, Tuning, Vec3, damp, damp_toward};
use systemflare_scene::Effects;
use systemflare_settings::Comfort;
use systemflare_sim::{Event, Player, Reaction, World};

use crate::flash_limiter::FlashLimiter;
use crate::{lerp, to_f32};

/// The wind streaks' pattern repeats after this long at Terminal, in seconds.
const STREAK_PERIOD: f64 = 22.0;
/// The eye never lags further than this from where it should be, in AU, so it stays out of floors and ceilings.
const MAX_LAG: f64 = 0.55;
/// The room that a shake may use above and beside the eye without leaving the capsule, in AU.
const MAX_SHAKE: Vec3 = Vec3::new(0.22, 0.14, 0.22);
/// A shockwave is felt from this many times its reach.
const SHOCKWAVE_SHAKE_RANGE: f64 = 3.0;

#[derive(Debug, Clone, Copy)]
struct CameraSample {
    /// The feet, less what is left of a step, which the body took at once.
    feet: Vec3,
    /// From there to the eye, which falls with the body.
    height: f64,
    /// The same for an eye that stays up.
    steady_height: f64,
    shake: Vec3,
    is_stunned: bool,
    heading: Vec3,
    fov_bonus: f64,
    streaks: f64,
    streak_phase: f64,
    monochrome: f64,
    flash: f64,
}

pub(crate) struct FirstPersonCamera {
    /// On the tick before last, and on the last.
    samples: [CameraSample; 2],
    step_lag: f64,
    /// A landing's push on the eye, and how far the eye has followed it.
    landing_dip: [f64; 2],
    /// The latest shove, in AU. It only ever moves the eye, so the aim stays true.
    shake_amplitude: Vec3,
    shake_age: f64,
}

impl FirstPersonCamera {
    pub(super) fn new(player: &Player, tuning: &Tuning) -> Self {
        let (cues, height) = (player.speed_effects(tuning), player.body().eye(tuning).y - player.position().y);
        let shot = CameraSample {
            feet: player.position(),
            height,
            steady_height: height,
            shake: Vec3::zeros(),
            is_stunned: !player.is_standing(),
            heading: direction(player.velocity()).unwrap_or(player.aim().look()),
            fov_bonus: cues.fov_bonus,
            streaks: cues.streaks,
            streak_phase: 0.0,
            monochrome: cues.monochrome,
            flash: 0.0,
        };
        Self {
            samples: [shot; 2],
            step_lag: 0.0,
            landing_dip: [0.0; 2],
            shake_amplitude: Vec3::zeros(),
            shake_age: 0.0,
        }
    }

    pub(super) fn update(&mut self, player: &Player, world: &World, flashes: &mut FlashLimiter) {
        let tuning = world.level().tuning();
        for event in world.events().iter().filter(|event| event.player().is_none_or(|id| id == player.id())) {
            self.handle_event(event, player, tuning, flashes);
        }
        let (last, cues, view) = (self.samples[1], player.speed_effects(tuning), &tuning.view);
        let settle = |from, to| damp_toward(from, to, view.eye_smoothing, DT);
        let follow = |from, to| damp_toward(from, to, view.cue_smoothing, DT);

        self.step_lag = settle(self.step_lag, 0.0).clamp(-MAX_LAG, MAX_LAG);
        self.landing_dip = [settle(self.landing_dip[0], 0.0), settle(self.landing_dip[1], self.landing_dip[0])];
        let dip = self.landing_dip[1].min(self.step_lag + MAX_LAG);
        let shake = self.shake_amplitude * (self.shake_age * 55.0).cos() - UP * dip;
        (self.shake_amplitude, self.shake_age) = (damp(self.shake_amplitude, 11.0, DT), self.shake_age + DT);

        let upright = player.body().eye(tuning).y - player.position().y;
        let [height, steady_height] =
            if player.is_standing() { [upright; 2] } else { [tuning.stun.eye, upright.min(last.steady_height)] };
        let heading = direction(player.velocity()).unwrap_or(last.heading);
        let next = CameraSample {
            feet: player.position() + UP * self.step_lag,
            height: settle(last.height, height),
            steady_height: settle(last.steady_height, steady_height),
            shake,
            is_stunned: !player.is_standing(),
            heading: damp_toward(last.heading, heading, view.eye_smoothing, DT),
            fov_bonus: follow(last.fov_bonus, cues.fov_bonus),
            streaks: follow(last.streaks, cues.streaks),
            streak_phase: last.streak_phase + player.speed() / tuning.terminal * DT / STREAK_PERIOD,
            monochrome: cues.monochrome,
            flash: damp(last.flash, 6.0, DT),
        };
        self.samples = [last, next];
    }

    fn handle_event(&mut self, event: &Event, player: &Player, tuning: &Tuning, flashes: &mut FlashLimiter) {
        let (look, right) = (player.aim().look(), player.aim().right());
        match *event {
            Event::Step { rise, .. } => self.step_lag -= rise,
            Event::Land { speed, .. } => self.landing_dip[0] = 2.5 * tuning.view.landing_dip * speed / tuning.terminal,
            Event::Bump { speed, .. } if speed >= tuning.speeds().chained => {
                self.start_shake((right + UP) * 0.12 * speed / tuning.terminal);
            }
            Event::Hit { direction, reaction, .. } => {
                let force = if reaction == Reaction::MicroStagger { 0.08 } else { 0.2 };
                self.start_shake((Vec3::from(direction) + right * 0.4 + UP * 0.3) * force);
            }
            Event::Throw { velocity, .. } => self.start_shake(Vec3::from(velocity) / tuning.terminal * -0.07),
            Event::Turbo { .. } => self.start_shake(look * -0.12),
            Event::Trip { .. } => self.start_shake(UP * -0.2),
            Event::Catch { .. } => self.start_shake(look * -0.15 - UP * 0.04),
            Event::Shockwave { position } | Event::Shatter { position, .. } => {
                let distance = (Vec3::from(position) - player.position()).norm();
                let nearness = inverse_lerp(distance, tuning.debris.shockwave_reach * SHOCKWAVE_SHAKE_RANGE, 0.0);
                self.start_shake((UP + right * 0.6) * 0.13 * nearness);
            }
            Event::Recover { .. } if flashes.try_screen_flash() => self.samples[1].flash = 1.0,
            Event::Respawn { .. } => {
                *self = Self::new(player, tuning);
                self.samples[1].flash = if flashes.try_screen_flash() { 0.5 } else { 0.0 };
            }
            _ => {}
        }
    }

    /// Starts a shake, unless a stronger one is under way.
    fn start_shake(&mut self, jolt: Vec3) {
        if jolt.norm() > self.shake_amplitude.norm() {
            (self.shake_amplitude, self.shake_age) = (jolt.sup(&-MAX_SHAKE).inf(&MAX_SHAKE), 0.0);
        }
    }

    pub(super) fn position(&self, blend: f64, comfort: &Comfort) -> Vec3 {
        let [from, to] = self.samples.map(|shot| {
            let height = if comfort.steady_stun { shot.steady_height } else { shot.height };
            let shake = if comfort.steady_stun && shot.is_stunned { 0.0 } else { comfort.shake };
            shot.feet + UP * height + shot.shake * shake
        });
        from.lerp(&to, blend)
    }

    pub(super) fn effects(&self, blend: f64, comfort: &Comfort) -> Effects {
        let [from, to] = self.samples;
        let mut effects = Effects::default();
        effects.fov_bonus = (lerp(from.fov_bonus, to.fov_bonus, blend) * comfort.fov_gain) as f32;
        effects.streaks = (lerp(from.streaks, to.streaks, blend) * comfort.streaks) as f32;
        effects.streak_axis = to_f32(from.heading.lerp(&to.heading, blend));
        effects.streak_phase = lerp(from.streak_phase, to.streak_phase, blend).fract() as f32;
        effects.monochrome = to.monochrome as f32;
        effects.flash = (lerp(from.flash, to.flash, blend) * comfort.flashes) as f32;
        effects
    }
}
