//! Ropes. The player's own whips out, goes taut, and snaps back.

use std::f64::consts::PI;

use nalgebra::Isometry3;
use systemflare_core::math::progress;
use systemflare_core::{DT, PlayerId, Vec3};
use systemflare_scene::{Scene, Stroke, linear};
use systemflare_sim::{Event, Player, Tether, World};

use super::figure::Figures;
use super::models::{CYAN, PINK};
use super::narrow;

const SEGMENTS: u32 = 28;
/// Seconds to reach the anchor. The pull has begun already; this is only for the eye.
const FLIGHT: f64 = 0.05;
const RETURN: f64 = 0.12;

#[derive(Debug, Clone, Copy, Default)]
pub(super) enum Rope {
    #[default]
    Stowed,
    Out {
        end: Vec3,
        age: f64,
    },
    Returning {
        end: Vec3,
        age: f64,
    },
}

impl Rope {
    pub(super) fn is_out(&self) -> bool {
        !matches!(self, Self::Stowed)
    }

    pub(super) fn observe(&mut self, player: &Player, events: &[Event], world: &World) {
        let tuning = world.level().tuning();
        for event in events {
            match *event {
                Event::Hook { anchor, .. } => *self = Self::Out { end: anchor.into(), age: 0.0 },
                Event::HookMiss { .. } => {
                    *self = Self::Out {
                        end: player.body().eye(tuning) + player.aim().look() * tuning.hook.range,
                        age: 0.0,
                    };
                }
                _ => {}
            }
        }
        *self = match *self {
            Self::Out { end, age } if age < FLIGHT || player.tether().is_some() => {
                Self::Out { end: tether_end(player, world).unwrap_or(end), age: age + DT }
            }
            Self::Out { end, .. } => Self::Returning { end, age: DT },
            Self::Returning { end, age } if age < RETURN => Self::Returning { end, age: age + DT },
            _ => Self::Stowed,
        };
    }

    pub(super) fn draw(&self, scene: &mut Scene, muzzle: Vec3, eye: &Isometry3<f64>, blend: f64) {
        let now = |age: f64| age + (blend - 1.0) * DT;
        let (end, age, reach, slack) = match *self {
            Self::Stowed => return,
            Self::Out { end, age } => {
                (end, now(age), progress(now(age), 0.0, FLIGHT), progress(now(age), 0.26, 0.0).powi(2))
            }
            Self::Returning { end, age } => (end, now(age), progress(now(age), RETURN, 0.0).powi(3), 0.7),
        };
        let span = (end - muzzle) * reach;
        let point = |index: u32| {
            let along = f64::from(index) / f64::from(SEGMENTS);
            // Points crowd toward the hand, where perspective spreads them out.
            let distance = span.norm() * along.powi(4);
            let (sin, cos) = (along * 17.0 - age * 48.0).sin_cos();
            let whip =
                eye.rotation * Vec3::new(cos * 0.6, sin, 0.0) * (slack * (along * PI).sin() * 0.035 * (distance + 0.3));
            (narrow(muzzle + span * along.powi(4) + whip), (0.0016 + 0.0036 * distance.powf(0.8)) as f32)
        };
        for index in 0..SEGMENTS {
            let ((from, thin), (to, thick)) = (point(index), point(index + 1));
            let mut stroke = Stroke::new([from, to], thin, linear(CYAN) * 2.6);
            stroke.radii[1] = thick;
            scene.strokes.push(stroke);
        }
        let (tip, radius) = point(SEGMENTS);
        let mut grip =
            Stroke::new([tip + (narrow(muzzle) - tip).cap_magnitude(0.6); 2], radius * 6.0, linear(CYAN) * 4.0);
        (grip.softness, grip.opacity) = (1.0, 0.0);
        scene.strokes.push(grip);
    }
}

/// The far end of a player's rope.
pub(super) fn tether_end(player: &Player, world: &World) -> Option<Vec3> {
    match player.tether()? {
        Tether::World(anchor) => Some(anchor),
        Tether::Prop(prop) => world.actors().prop(prop).map(|prop| prop.motion.position),
        Tether::Player(target) => Some(world.player(target).chest(world.level().tuning())),
    }
}

pub(super) fn draw_others(scene: &mut Scene, world: &World, figures: &Figures, viewer: Option<PlayerId>, blend: f64) {
    for player in world.players().iter().filter(|player| Some(player.id()) != viewer) {
        let Some(end) = tether_end(player, world) else { continue };
        let mut stroke =
            Stroke::new([figures.hand(player.id(), false, blend), end].map(narrow), 0.04, linear(PINK) * 2.5);
        if player.tether() == viewer.map(Tether::Player) {
            stroke.radii[1] = 0.004;
        }
        scene.strokes.push(stroke);
    }
}
