//! A player's eye and screen effects, eased from tick to tick.
//!
//! Each effect is kept at full strength, and held to the player's comfort only when a frame is drawn, so that a
//! setting shows at once in a paused game.

use systemflare_core::math::{UP, direction, progress};
use systemflare_core::{DT, Tuning, Vec3, damp, damp_toward};
use systemflare_scene::Effects;
use systemflare_settings::Comfort;
use systemflare_sim::{Event, Player, Reaction, World};

use crate::flashes::Flashes;
use crate::{mix, narrow};

/// The wind streaks' pattern repeats after this long at Terminal, in seconds.
const STREAK_CYCLE: f64 = 22.0;
/// The eye never lags further than this from where it should be, in AU, so it stays out of floors and ceilings.
const MOST_LAG: f64 = 0.55;
/// The room that a shake may use above and beside the eye without leaving the capsule, in AU.
const MOST_JOLT: Vec3 = Vec3::new(0.22, 0.14, 0.22);
/// A shockwave is felt from this many times its reach.
const FELT_WITHIN: f64 = 3.0;

#[derive(Debug, Clone, Copy)]
struct Shot {
    /// The feet, less what is left of a step, which the body took at once.
    footing: Vec3,
    /// From there to the eye, which falls with the body.
    height: f64,
    /// The same for an eye that stays up.
    steady_height: f64,
    shake: Vec3,
    is_down: bool,
    heading: Vec3,
    fov_bonus: f64,
    streaks: f64,
    streak_phase: f64,
    monochrome: f64,
    flash: f64,
}

pub(crate) struct Eye {
    /// On the tick before last, and on the last.
    shots: [Shot; 2],
    step_lag: f64,
    /// A landing's push on the eye, and how far the eye has followed it.
    dip: [f64; 2],
    /// The latest shove, in AU. It only ever moves the eye, so the aim stays true.
    jolt: Vec3,
    since_jolt: f64,
}

impl Eye {
    pub(super) fn new(player: &Player, tuning: &Tuning) -> Self {
        let (cues, height) = (player.cues(tuning), player.body().eye(tuning).y - player.position().y);
        let shot = Shot {
            footing: player.position(),
            height,
            steady_height: height,
            shake: Vec3::zeros(),
            is_down: !player.is_standing(),
            heading: direction(player.velocity()).unwrap_or(player.aim().look()),
            fov_bonus: cues.fov_bonus,
            streaks: cues.streaks,
            streak_phase: 0.0,
            monochrome: cues.monochrome,
            flash: 0.0,
        };
        Self { shots: [shot; 2], step_lag: 0.0, dip: [0.0; 2], jolt: Vec3::zeros(), since_jolt: 0.0 }
    }

    pub(super) fn observe(&mut self, player: &Player, world: &World, flashes: &mut Flashes) {
        let tuning = world.level().tuning();
        for event in world.events().iter().filter(|event| event.player().is_none_or(|id| id == player.id())) {
            self.feel(event, player, tuning, flashes);
        }
        let (last, cues, view) = (self.shots[1], player.cues(tuning), &tuning.view);
        let settle = |from, to| damp_toward(from, to, view.eye_smoothing, DT);
        let follow = |from, to| damp_toward(from, to, view.cue_smoothing, DT);

        self.step_lag = settle(self.step_lag, 0.0).clamp(-MOST_LAG, MOST_LAG);
        self.dip = [settle(self.dip[0], 0.0), settle(self.dip[1], self.dip[0])];
        let dip = self.dip[1].min(self.step_lag + MOST_LAG);
        let shake = self.jolt * (self.since_jolt * 55.0).cos() - UP * dip;
        (self.jolt, self.since_jolt) = (damp(self.jolt, 11.0, DT), self.since_jolt + DT);

        let upright = player.body().eye(tuning).y - player.position().y;
        let [height, steady_height] =
            if player.is_standing() { [upright; 2] } else { [tuning.stun.eye, upright.min(last.steady_height)] };
        let heading = direction(player.velocity()).unwrap_or(last.heading);
        let next = Shot {
            footing: player.position() + UP * self.step_lag,
            height: settle(last.height, height),
            steady_height: settle(last.steady_height, steady_height),
            shake,
            is_down: !player.is_standing(),
            heading: damp_toward(last.heading, heading, view.eye_smoothing, DT),
            fov_bonus: follow(last.fov_bonus, cues.fov_bonus),
            streaks: follow(last.streaks, cues.streaks),
            streak_phase: last.streak_phase + player.speed() / tuning.terminal * DT / STREAK_CYCLE,
            monochrome: cues.monochrome,
            flash: damp(last.flash, 6.0, DT),
        };
        self.shots = [last, next];
    }

    fn feel(&mut self, event: &Event, player: &Player, tuning: &Tuning, flashes: &mut Flashes) {
        let (look, right) = (player.aim().look(), player.aim().right());
        match *event {
            Event::Step { rise, .. } => self.step_lag -= rise,
            Event::Land { speed, .. } => self.dip[0] = 2.5 * tuning.view.landing_dip * speed / tuning.terminal,
            Event::Bump { speed, .. } if speed >= tuning.speeds().chained => {
                self.shove((right + UP) * 0.12 * speed / tuning.terminal);
            }
            Event::Hit { direction, reaction, .. } => {
                let force = if reaction == Reaction::MicroStagger { 0.08 } else { 0.2 };
                self.shove((Vec3::from(direction) + right * 0.4 + UP * 0.3) * force);
            }
            Event::Throw { velocity, .. } => self.shove(Vec3::from(velocity) / tuning.terminal * -0.07),
            Event::Turbo { .. } => self.shove(look * -0.12),
            Event::Trip { .. } => self.shove(UP * -0.2),
            Event::Catch { .. } => self.shove(look * -0.15 - UP * 0.04),
            Event::Shockwave { position } | Event::Shatter { position, .. } => {
                let distance = (Vec3::from(position) - player.position()).norm();
                let nearness = progress(distance, tuning.debris.shockwave_reach * FELT_WITHIN, 0.0);
                self.shove((UP + right * 0.6) * 0.13 * nearness);
            }
            Event::Recover { .. } if flashes.allow_screen() => self.shots[1].flash = 1.0,
            Event::Respawn { .. } => {
                *self = Self::new(player, tuning);
                self.shots[1].flash = if flashes.allow_screen() { 0.5 } else { 0.0 };
            }
            _ => {}
        }
    }

    /// Starts a shake, unless a stronger one is under way.
    fn shove(&mut self, jolt: Vec3) {
        if jolt.norm() > self.jolt.norm() {
            (self.jolt, self.since_jolt) = (jolt.sup(&-MOST_JOLT).inf(&MOST_JOLT), 0.0);
        }
    }

    pub(super) fn position(&self, blend: f64, comfort: &Comfort) -> Vec3 {
        let [from, to] = self.shots.map(|shot| {
            let height = if comfort.steady_stun { shot.steady_height } else { shot.height };
            let shake = if comfort.steady_stun && shot.is_down { 0.0 } else { comfort.shake };
            shot.footing + UP * height + shot.shake * shake
        });
        from.lerp(&to, blend)
    }

    pub(super) fn effects(&self, blend: f64, comfort: &Comfort) -> Effects {
        let [from, to] = self.shots;
        let mut effects = Effects::default();
        effects.fov_bonus = (mix(from.fov_bonus, to.fov_bonus, blend) * comfort.fov_gain) as f32;
        effects.streaks = (mix(from.streaks, to.streaks, blend) * comfort.streaks) as f32;
        effects.streak_axis = narrow(from.heading.lerp(&to.heading, blend));
        effects.streak_phase = mix(from.streak_phase, to.streak_phase, blend).fract() as f32;
        effects.monochrome = to.monochrome as f32;
        effects.flash = (mix(from.flash, to.flash, blend) * comfort.flashes) as f32;
        effects
    }
}
