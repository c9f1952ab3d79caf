//! A camera that the watcher flies. It goes through walls, and keeps to real time however fast the world runs.

use systemflare_core::math::UP;
use systemflare_core::{Aim, Vec3, damp_toward};
use systemflare_sim::{Action, Command, Player, World};

/// It starts this many AU behind the player that it leaves, and this far above their eyes.
const SET_BACK: [f64; 2] = [6.0, 2.0];
/// How clear of walls it starts, in AU.
const CLEARANCE: f64 = 0.3;
/// Its speed as a share of Terminal, plain and with dash held.
const SPEEDS: [f64; 2] = [0.4, 1.5];
/// How fast it takes up a speed, per second.
const RESPONSE: f64 = 9.0;
/// How far outside the arena's bounds it may go, in AU.
const BOUNDS_MARGIN: f64 = 40.0;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct FreeCamera {
    pub(super) position: Vec3,
    velocity: Vec3,
}

impl FreeCamera {
    /// With `player` in sight, and the way to look so that they are.
    pub(super) fn behind(player: &Player, world: &World) -> (Self, Aim) {
        let eye = player.body().eye(world.level().tuning());
        let back = UP * SET_BACK[1] - player.aim().forward() * SET_BACK[0];
        let position = world.terrain().sweep_sphere(eye, CLEARANCE, back).map_or(eye + back, |stop| stop.center);
        (Self { position, velocity: Vec3::zeros() }, Aim::new(player.aim().yaw(), -10.0))
    }

    /// Over the arena's first spawn.
    pub(super) fn at_spawn(world: &World) -> (Self, Aim) {
        let spawn = world.level().arena().spawns.first();
        let (feet, yaw) = spawn.map(|spawn| (spawn.position, spawn.yaw)).unwrap_or_default();
        (Self { position: feet + UP * SET_BACK[1], velocity: Vec3::zeros() }, Aim::new(yaw, 0.0))
    }

    /// It moves the way that it looks. Catch is up, and the hook is down.
    pub(super) fn update(&mut self, command: Command, seconds: f64, world: &World) {
        let (aim, wish, is_held) = (command.aim(), command.wish_dir(), |action| command.held().contains(action));
        let rise = f64::from(is_held(Action::Catch)) - f64::from(is_held(Action::Hook));
        let way = aim.look() * wish.dot(&aim.forward()) + aim.right() * wish.dot(&aim.right()) + UP * rise;
        let speed = SPEEDS[usize::from(is_held(Action::Dash))] * world.level().tuning().terminal;
        self.velocity = damp_toward(self.velocity, way.cap_magnitude(1.0) * speed, RESPONSE, seconds);
        self.position += self.velocity * seconds;
        if let Some(bounds) = world.level().arena().bounds {
            self.position =
                self.position.sup(&bounds.min.add_scalar(-BOUNDS_MARGIN)).inf(&bounds.max.add_scalar(BOUNDS_MARGIN));
        }
    }
}
