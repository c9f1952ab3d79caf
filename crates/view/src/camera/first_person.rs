//! The first-person camera: step smoothing, landing dip, screen shake and the full-screen effects.
//!
//! Effects are stored at full strength and scaled by the comfort settings when a frame is drawn, so a changed setting
//! shows at once in a paused game.

use systemflare_analysis::survival::is_down;
use systemflare_core::math::{UP, direction, inverse_lerp};
use systemflare_core::{DT, Tuning, Vec3, damp, damp_toward};
use systemflare_scene::Effects;
use systemflare_settings::Comfort;
use systemflare_sim::{Event, Player, Reaction, SurvivalEvent, World};

use crate::flash_limiter::FlashLimiter;
use crate::math::{lerp, to_f32};

/// The period of the wind streaks' pattern at Terminal, in seconds.
const STREAK_PERIOD: f64 = 22.0;
/// The limit on step smoothing and landing dip, in AU. It keeps the camera out of floors and ceilings.
const MAX_LAG: f64 = 0.55;
/// The limit on shake along each axis, in AU. It keeps the camera inside the player's capsule.
const MAX_SHAKE: Vec3 = Vec3::new(0.22, 0.14, 0.22);
/// In radians per second.
const SHAKE_FREQUENCY: f64 = 55.0;
/// The damping rates of a shake and of a flash, per second.
const SHAKE_DECAY: f64 = 11.0;
const FLASH_DECAY: f64 = 6.0;
/// The damping rate at which a downed player's camera leaves their body, and the colour that then drains.
const PULL_BACK_RATE: f64 = 5.0;
const DOWNED_MONOCHROME: f64 = 0.4;
const PORTAL_FLASH: f64 = 0.3;
/// A shockwave shakes the camera within this multiple of its reach.
const SHOCKWAVE_SHAKE_RANGE: f64 = 3.0;

/// The camera's position and screen effects at one tick.
#[derive(Debug, Clone, Copy)]
struct CameraSample {
    /// The player's position plus the step smoothing offset.
    feet: Vec3,
    /// The eye's height above `feet`. It drops in a stun.
    height: f64,
    /// The eye's height with the `steady_stun` setting, under which it does not drop.
    steady_height: f64,
    shake: Vec3,
    is_stunned: bool,
    /// The direction of travel, which the wind streaks converge on.
    heading: Vec3,
    fov_bonus: f64,
    streaks: f64,
    streak_phase: f64,
    monochrome: f64,
    flash: f64,
    /// From 0 in the eyes to 1 behind a downed body.
    pull_back: f64,
}

pub(crate) struct FirstPersonCamera {
    /// The previous tick's and the current tick's.
    samples: [CameraSample; 2],
    /// Step smoothing: the body climbs a step at once, and this vertical offset decays so that the camera follows.
    step_lag: f64,
    /// A landing's downward offset, then the same low-pass filtered.
    landing_dip: [f64; 2],
    /// In AU. Shake translates the camera and never rotates it, so the aim stays true.
    shake_amplitude: Vec3,
    shake_age: f64,
    /// The player's count of portals at the current tick.
    teleports: u8,
}

impl FirstPersonCamera {
    pub(super) fn new(player: &Player, tuning: &Tuning) -> Self {
        let (speed_effects, height) = (player.speed_effects(tuning), player.body().eye(tuning).y - player.position().y);
        let sample = CameraSample {
            feet: player.position(),
            height,
            steady_height: height,
            shake: Vec3::zeros(),
            is_stunned: !player.is_standing(),
            heading: direction(player.velocity()).unwrap_or(player.aim().look()),
            fov_bonus: speed_effects.fov_bonus,
            streaks: speed_effects.streaks,
            streak_phase: 0.0,
            monochrome: speed_effects.monochrome,
            flash: 0.0,
            pull_back: 0.0,
        };
        Self {
            samples: [sample; 2],
            step_lag: 0.0,
            landing_dip: [0.0; 2],
            shake_amplitude: Vec3::zeros(),
            shake_age: 0.0,
            teleports: player.teleports(),
        }
    }

    pub(super) fn update(&mut self, player: &Player, world: &World, flash_limiter: &mut FlashLimiter) {
        let tuning = world.level().tuning();
        for event in world.events().iter().filter(|event| event.player().is_none_or(|id| id == player.id())) {
            self.handle_event(event, player, tuning, flash_limiter);
        }
        if std::mem::replace(&mut self.teleports, player.teleports()) != player.teleports() {
            // The frames of this tick run on from the exit, so that neither the jump nor a pause shows.
            self.samples[1].feet = player.position() + UP * self.step_lag - player.velocity() * DT;
            self.samples[1].heading = direction(player.velocity()).unwrap_or(player.aim().look());
        }
        let (previous, speed_effects, view) = (self.samples[1], player.speed_effects(tuning), &tuning.view);
        let smooth_eye = |from, to| damp_toward(from, to, view.eye_smoothing, DT);
        let smooth_effect = |from, to| damp_toward(from, to, view.cue_smoothing, DT);

        self.step_lag = smooth_eye(self.step_lag, 0.0).clamp(-MAX_LAG, MAX_LAG);
        self.landing_dip = [smooth_eye(self.landing_dip[0], 0.0), smooth_eye(self.landing_dip[1], self.landing_dip[0])];
        let dip = self.landing_dip[1].min(self.step_lag + MAX_LAG);
        let shake = self.shake_amplitude * (self.shake_age * SHAKE_FREQUENCY).cos() - UP * dip;
        self.shake_amplitude = damp(self.shake_amplitude, SHAKE_DECAY, DT);
        self.shake_age += DT;

        let upright = player.body().eye(tuning).y - player.position().y;
        let [height, steady_height] =
            if player.is_standing() { [upright; 2] } else { [tuning.stun.eye, upright.min(previous.steady_height)] };
        let heading = direction(player.velocity()).unwrap_or(previous.heading);
        let pull_back =
            if is_down(player, world) { damp_toward(previous.pull_back, 1.0, PULL_BACK_RATE, DT) } else { 0.0 };
        let next = CameraSample {
            feet: player.position() + UP * self.step_lag,
            height: smooth_eye(previous.height, height),
            steady_height: smooth_eye(previous.steady_height, steady_height),
            shake,
            is_stunned: !player.is_standing(),
            heading: damp_toward(previous.heading, heading, view.eye_smoothing, DT),
            fov_bonus: smooth_effect(previous.fov_bonus, speed_effects.fov_bonus),
            streaks: smooth_effect(previous.streaks, speed_effects.streaks),
            streak_phase: previous.streak_phase + player.speed() / tuning.terminal * DT / STREAK_PERIOD,
            monochrome: speed_effects.monochrome.max(DOWNED_MONOCHROME * pull_back),
            flash: damp(previous.flash, FLASH_DECAY, DT),
            pull_back,
        };
        self.samples = [previous, next];
    }

    fn handle_event(&mut self, event: &Event, player: &Player, tuning: &Tuning, flash_limiter: &mut FlashLimiter) {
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
            Event::Launch { speed, .. } => self.start_shake(UP * -(0.06 + 0.08 * speed / tuning.terminal)),
            Event::Teleport { .. } if flash_limiter.try_screen_flash() => self.samples[1].flash = PORTAL_FLASH,
            Event::Trip { .. } => self.start_shake(UP * -0.2),
            Event::Catch { .. } => self.start_shake(look * -0.15 - UP * 0.04),
            Event::Shockwave { position } | Event::Shatter { position, .. } => {
                let distance = (Vec3::from(position) - player.position()).norm();
                let proximity = inverse_lerp(distance, tuning.debris.shockwave_reach * SHOCKWAVE_SHAKE_RANGE, 0.0);
                self.start_shake((UP + right * 0.6) * 0.13 * proximity);
            }
            // A swarm gives a rattle, and anything larger a jolt.
            Event::Survival(SurvivalEvent::EnemyDeath { kind, player: Some(_), .. }) => {
                self.start_shake((right * 0.5 - look) * 0.07 * kind.tuning(tuning).radius);
            }
            Event::Survival(SurvivalEvent::EnemyAttack { kind, position, .. }) if kind.properties().is_boss => {
                let distance = (Vec3::from(position) - player.position()).norm();
                self.start_shake(UP * 0.14 * inverse_lerp(distance, 2.0 * kind.tuning(tuning).range, 0.0));
            }
            Event::Recover { .. } if flash_limiter.try_screen_flash() => self.samples[1].flash = 1.0,
            Event::Respawn { .. } => {
                *self = Self::new(player, tuning);
                self.samples[1].flash = if flash_limiter.try_screen_flash() { 0.5 } else { 0.0 };
            }
            Event::Jump { .. }
            | Event::Bump { .. }
            | Event::Dash { .. }
            | Event::DashRefused { .. }
            | Event::Slide { .. }
            | Event::Brake { .. }
            | Event::TurboCancel { .. }
            | Event::Trick { .. }
            | Event::Hook { .. }
            | Event::HookMiss { .. }
            | Event::Unhook { .. }
            | Event::TetherBreak { .. }
            | Event::Kick { .. }
            | Event::Pickup { .. }
            | Event::Hurl { .. }
            | Event::Charge { .. }
            | Event::Reach { .. }
            | Event::Refused { .. }
            | Event::Knockdown { .. }
            | Event::Recover { .. }
            | Event::Death { .. }
            | Event::CoreTake { .. }
            | Event::CoreReturn { .. }
            | Event::Clatter { .. }
            | Event::Scuff { .. }
            | Event::Teleport { .. }
            | Event::PropTeleport { .. }
            | Event::Survival(_)
            | Event::RopeSpent { .. } => {}
        }
    }

    /// Starts a shake, unless a stronger one is running.
    fn start_shake(&mut self, amplitude: Vec3) {
        if amplitude.norm() > self.shake_amplitude.norm() {
            self.shake_amplitude = amplitude.sup(&-MAX_SHAKE).inf(&MAX_SHAKE);
            self.shake_age = 0.0;
        }
    }

    pub(super) fn position(&self, alpha: f64, comfort: &Comfort) -> Vec3 {
        let [from, to] = self.samples.map(|sample| {
            let height = if comfort.steady_stun { sample.steady_height } else { sample.height };
            let shake = if comfort.steady_stun && sample.is_stunned { 0.0 } else { comfort.shake };
            sample.feet + UP * height + sample.shake * shake
        });
        from.lerp(&to, alpha)
    }

    pub(super) fn pull_back(&self, alpha: f64) -> f64 {
        lerp(self.samples[0].pull_back, self.samples[1].pull_back, alpha)
    }

    pub(super) fn effects(&self, alpha: f64, comfort: &Comfort) -> Effects {
        let [from, to] = self.samples;
        let mut effects = Effects::default();
        effects.fov_bonus = (lerp(from.fov_bonus, to.fov_bonus, alpha) * comfort.fov_gain) as f32;
        effects.streaks = (lerp(from.streaks, to.streaks, alpha) * comfort.streaks) as f32;
        effects.streak_axis = to_f32(from.heading.lerp(&to.heading, alpha));
        effects.streak_phase = lerp(from.streak_phase, to.streak_phase, alpha).fract() as f32;
        effects.monochrome = to.monochrome as f32;
        effects.flash = (lerp(from.flash, to.flash, alpha) * comfort.flashes) as f32;
        effects
    }
}
