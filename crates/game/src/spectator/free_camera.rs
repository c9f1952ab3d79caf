//! The spectator's noclip camera.

use systemflare_core::math::UP;
use systemflare_core::{Aim, Vec3, damp_toward};
use systemflare_sim::{Action, Command, Player, World};

/// It starts this many AU behind the player that it leaves.
const START_DISTANCE: f64 = 6.0;
/// It starts this many AU above their eyes.
const START_HEIGHT: f64 = 2.0;
/// In degrees.
const START_PITCH: f64 = -10.0;
/// How clear of walls it starts, in AU.
const CLEARANCE: f64 = 0.3;
/// As a fraction of Terminal.
const SPEED: f64 = 0.4;
/// As `SPEED`, with dash held.
const FAST_SPEED: f64 = 1.5;
/// The damping rate of its velocity, per second.
const DAMPING: f64 = 9.0;
/// How far outside the arena's bounds it may go, in AU.
const BOUNDS_MARGIN: f64 = 40.0;

pub(super) struct FreeCamera {
    pub(super) position: Vec3,
    velocity: Vec3,
}

impl FreeCamera {
    pub(super) fn at(position: Vec3) -> Self {
        Self { position, velocity: Vec3::zeros() }
    }

    /// A camera with `player` in sight, and the aim that shows them.
    pub(super) fn behind(player: &Player, world: &World) -> (Self, Aim) {
        let eye = player.body().eye(world.level().tuning());
        let offset = UP * START_HEIGHT - player.aim().forward() * START_DISTANCE;
        let position = world.terrain().sweep_sphere(eye, CLEARANCE, offset).map_or(eye + offset, |hit| hit.center);
        (Self::at(position), Aim::new(player.aim().yaw(), START_PITCH))
    }

    /// A camera over the arena's first spawn point, and the way that it faces.
    pub(super) fn at_spawn(world: &World) -> (Self, Aim) {
        let spawn = world.level().arena().spawns.first();
        let (feet, yaw) = spawn.map(|spawn| (spawn.position, spawn.yaw)).unwrap_or_default();
        (Self::at(feet + UP * START_HEIGHT), Aim::new(yaw, 0.0))
    }

    /// Forward is along the view. Catch flies up, and the hook flies down.
    pub(super) fn update(&mut self, command: Command, seconds: f64, world: &World) {
        let (aim, wish, held) = (command.aim(), command.wish_dir(), command.held());
        let rise = f64::from(held.contains(Action::Catch)) - f64::from(held.contains(Action::Hook));
        let direction = aim.look() * wish.dot(&aim.forward()) + aim.right() * wish.dot(&aim.right()) + UP * rise;
        let speed = if held.contains(Action::Dash) { FAST_SPEED } else { SPEED } * world.level().tuning().terminal;
        self.velocity = damp_toward(self.velocity, direction.cap_magnitude(1.0) * speed, DAMPING, seconds);
        self.position += self.velocity * seconds;
        if let Some(bounds) = world.level().arena().bounds {
            let (min, max) = (bounds.min.add_scalar(-BOUNDS_MARGIN), bounds.max.add_scalar(BOUNDS_MARGIN));
            self.position = self.position.sup(&min).inf(&max);
        }
    }
}
