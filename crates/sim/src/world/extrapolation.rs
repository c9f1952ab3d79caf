//! Dead reckoning: cheap estimates of where loose props and players will be, without stepping the whole world.

use systemflare_core::math::{UP, direction, reject};
use systemflare_core::{DT, Tuning, Vec3, damp};
use systemflare_physics::Terrain;

use super::World;
use crate::{Actors, Command, Level, Player};

/// The fraction of its speed that a sliding loose prop is assumed to lose each second.
const GROUND_FRICTION: f64 = 3.0;

/// In a predicted world, this replaces rigid-body physics: each moving loose prop falls and slides as a sphere would.
pub(super) fn extrapolate_loose_props(actors: &mut Actors, tuning: &Tuning) {
    let Actors { props, terrain, .. } = actors;
    for prop in props.iter_mut().filter(|prop| prop.is_loose() && !prop.is_resting()) {
        let (radius, motion) = (prop.radius(tuning), &mut prop.motion);
        motion.velocity -= UP * tuning.scale(tuning.gravity) * DT;
        let displacement = motion.velocity * DT;
        let ahead =
            direction(displacement).and_then(|dir| terrain.raycast(motion.position, dir, displacement.norm() + radius));
        let below = || (displacement.y < 0.0).then(|| terrain.raycast(motion.position, -UP, radius * 1.5)).flatten();
        if let Some(hit) = ahead.or_else(below) {
            motion.velocity = damp(reject(motion.velocity, hit.normal), GROUND_FRICTION, DT);
        }
        motion.position += motion.velocity * DT;
    }
}

impl Player {
    /// The player after one tick of movement for each of `commands`, ignoring all other players and props. `None`
    /// repeats the last command. The server uses it to work out where a client displayed this player.
    pub fn extrapolate(mut self, commands: impl IntoIterator<Item = Option<Command>>, world: &World) -> Self {
        for command in commands {
            self.step_alone(command.unwrap_or(self.unturned(self.command())), &world.level, world.terrain());
        }
        self
    }

    /// One tick of movement, with pads and portals and nothing else.
    pub(crate) fn step_alone(&mut self, command: Command, level: &Level, terrain: &Terrain) {
        let (tuning, mut moves) = (&level.tuning, Vec::new());
        self.begin_tick(command, tuning);
        self.enter_portal(Vec3::zeros(), level, terrain);
        let (from, input) = (self.position(), self.move_input(Vec3::zeros(), tuning));
        self.body.step(&input, terrain, tuning, &mut |event| moves.push(event));
        self.displacement = self.position() - from;
        self.touch_pads(&mut moves, level);
        self.update_ride(&moves, level);
    }
}
