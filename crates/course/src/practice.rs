//! What a player practises on: launchers and dummies.

use systemflare_arena::SpawnPoint;
use systemflare_core::math::{UP, horizontal};
use systemflare_core::{Aim, PlayerId, PropKind, Ticks, Vec3};
use systemflare_sim::{ActionSet, Command, Player, PropStart, World};

/// Throws a crate at a player who is near it, on a steady beat.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Launcher {
    /// Where its crates appear.
    pub position: Vec3,
    pub(crate) speed: f64,
    pub(crate) interval: Ticks,
    pub(crate) range: f64,
}

impl Launcher {
    /// Runs one tick. `charge` is how long the player has been in its sights since its last throw.
    pub(crate) fn step(&self, charge: &mut Ticks, world: &mut World, at: PlayerId) {
        let (player, tuning) = (world.player(at), world.level().tuning());
        let offset = player.chest(tuning) - self.position;
        if offset.norm() > self.range || !world.terrain().has_line_of_sight(self.position, player.chest(tuning)) {
            return *charge = Ticks::ZERO;
        }
        // It waits for somebody who is down.
        charge.0 += u32::from(player.is_standing());
        if *charge >= self.interval {
            let time = (offset.norm() / self.speed).max(0.01);
            let falls = self.speed < tuning.speeds().chained;
            let mut start = PropStart::new(PropKind::Crate, self.position);
            start.velocity = offset / time + UP * if falls { tuning.scale(tuning.gravity) * time / 2.0 } else { 0.0 };
            world.add_prop(start);
            *charge = Ticks::ZERO;
        }
    }
}

/// A dummy does nothing but walk back to its post.
pub(crate) fn dummy_command(dummy: &Player, post: &SpawnPoint) -> Command {
    let way_back = horizontal(post.position - dummy.position());
    if way_back.norm() < 1.0 {
        Command::new(Aim::new(post.yaw, 0.0), [0.0; 2], ActionSet::NONE)
    } else {
        Command::new(Aim::from_direction(way_back), [0.0, 0.7], ActionSet::NONE)
    }
}
