//! The eye and the screen effects, eased from tick to tick.

use nalgebra::Isometry3;
use systemflare_core::math::{UP, direction};
use systemflare_core::{Aim, DT, Tuning, Vec3, damp, damp_toward};
use systemflare_scene::Scene;
use systemflare_settings::Comfort;
use systemflare_sim::{Event, Player, Reaction};

use super::{narrow, pose};

/// The wind streaks' pattern repeats after this long at Terminal, in seconds.
const STREAK_CYCLE: f64 = 22.0;
/// The eye never lags further than this from where it should be, in AU, so it stays out of floors and ceilings.
const MOST_LAG: f64 = 0.55;

#[derive(Debug, Clone, Copy)]
struct Shot {
    eye: Vec3,
    heading: Vec3,
    fov_bonus: f64,
    streaks: f64,
    streak_phase: f64,
    monochrome: f64,
    flash: f64,
}

pub(super) struct CameraRig {
    /// On the tick before last, and on the last.
    shots: [Shot; 2],
    eye_height: f64,
    /// What is left of a step, which the body took at once.
    step_lag: f64,
    /// A landing's push on the eye, and how far the eye has followed it.
    dip: [f64; 2],
    /// A hit's or a throw's shove, in AU. It only ever moves the eye, so the aim stays true.
    jolt: Vec3,
    age: f64,
}

impl CameraRig {
    pub(super) fn new(player: &Player, tuning: &Tuning) -> Self {
        let (cues, eye) = (player.cues(tuning), player.body().eye(tuning));
        let shot = Shot {
            eye,
            heading: direction(player.velocity()).unwrap_or(player.aim().look()),
            fov_bonus: cues.fov_bonus,
            streaks: cues.streaks,
            streak_phase: 0.0,
            monochrome: cues.monochrome,
            flash: 0.0,
        };
        Self {
            shots: [shot; 2],
            eye_height: eye.y - player.position().y,
            step_lag: 0.0,
            dip: [0.0; 2],
            jolt: Vec3::zeros(),
            age: 0.0,
        }
    }

    pub(super) fn observe(&mut self, player: &Player, events: &[Event], tuning: &Tuning) {
        let view = &tuning.view;
        for event in events {
            match *event {
                Event::Step { rise, .. } => self.step_lag -= rise,
                Event::Land { speed, .. } => self.dip[0] = 2.5 * view.landing_dip * speed / tuning.terminal,
                Event::Hit { direction, reaction, .. } => {
                    self.jolt = Vec3::from(direction) * if reaction == Reaction::MicroStagger { 0.1 } else { 0.25 };
                }
                Event::Throw { velocity, .. } => self.jolt = Vec3::from(velocity) / tuning.terminal * -0.06,
                Event::Catch { .. } => self.jolt = player.aim().look() * -0.15,
                Event::Recover { .. } => self.shots[1].flash = 1.0,
                Event::Respawn { .. } => *self = Self::new(player, tuning),
                _ => {}
            }
        }
        self.age += DT;
        self.jolt = damp(self.jolt, 9.0, DT);
        let shake = self.jolt * (self.age * 55.0).cos();
        let height =
            if player.is_standing() { player.body().eye(tuning).y - player.position().y } else { tuning.stun.eye };
        self.eye_height = damp_toward(self.eye_height, height, view.eye_smoothing, DT);
        self.step_lag = damp(self.step_lag, view.eye_smoothing, DT).clamp(-MOST_LAG, MOST_LAG);
        self.dip =
            [damp(self.dip[0], view.eye_smoothing, DT), damp_toward(self.dip[1], self.dip[0], view.eye_smoothing, DT)];
        let lag = (self.step_lag - self.dip[1]).max(-MOST_LAG);

        let (last, cues) = (self.shots[1], player.cues(tuning));
        let follow = |from, to| damp_toward(from, to, view.cue_smoothing, DT);
        let next = Shot {
            eye: player.position() + UP * (self.eye_height + lag) + shake,
            heading: damp_toward(
                last.heading,
                direction(player.velocity()).unwrap_or(last.heading),
                view.eye_smoothing,
                DT,
            ),
            fov_bonus: follow(last.fov_bonus, cues.fov_bonus),
            streaks: follow(last.streaks, cues.streaks),
            streak_phase: last.streak_phase + player.speed() / tuning.terminal * DT / STREAK_CYCLE,
            monochrome: cues.monochrome,
            flash: damp(last.flash, 6.0, DT),
        };
        self.shots = [last, next];
    }

    /// Sets the scene's camera and effects, and returns the eye's pose. The aim is used as it is, with no easing.
    pub(super) fn frame(&self, scene: &mut Scene, aim: Aim, blend: f64, comfort: &Comfort) -> Isometry3<f64> {
        let [from, to] = self.shots;
        let between = |from: f64, to: f64| from + (to - from) * blend;
        let eye = from.eye.lerp(&to.eye, blend);
        scene.camera.position = narrow(eye);
        scene.camera.rotation = aim.rotation().cast();
        scene.camera.fov = comfort.fov as f32;
        scene.effects.fov_bonus = between(from.fov_bonus, to.fov_bonus) as f32;
        scene.effects.streaks = between(from.streaks, to.streaks) as f32;
        scene.effects.streak_axis = narrow(from.heading.lerp(&to.heading, blend));
        scene.effects.streak_phase = between(from.streak_phase, to.streak_phase).fract() as f32;
        scene.effects.monochrome = to.monochrome as f32;
        scene.effects.flash = between(from.flash, to.flash) as f32;
        pose(eye, aim.rotation())
    }
}
