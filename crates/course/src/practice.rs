//! Practice targets: crate launchers and dummies.

use systemflare_arena::SpawnPoint;
use systemflare_core::math::{UP, horizontal};
use systemflare_core::{Aim, PlayerId, PropKind, Ticks, Vec3};
use systemflare_sim::{ActionSet, Command, Player, PropStart, World};

/// Throws a crate at a fixed interval, at a player who is in range and in sight.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Launcher {
    /// Where its crates appear.
    pub position: Vec3,
    pub(crate) speed: f64,
    pub(crate) interval: Ticks,
    pub(crate) range: f64,
}

impl Launcher {
    /// Runs one tick. `charge` is how long the player has been in range and in sight since the last throw.
    pub(crate) fn step(&self, charge: &mut Ticks, world: &mut World, target: PlayerId) {
        let (player, tuning) = (world.player(target), world.level().tuning());
        let offset = player.chest(tuning) - self.position;
        if offset.norm() > self.range || !world.terrain().has_line_of_sight(self.position, player.chest(tuning)) {
            *charge = Ticks::ZERO;
            return;
        }
        // It pauses while the player is stunned.
        charge.0 += u32::from(player.is_standing());
        if *charge >= self.interval {
            let time = (offset.norm() / self.speed).max(0.01);
            let falls = self.speed < tuning.speeds().chained;
            // A crate below Chained falls, so it is lobbed.
            let velocity = offset / time + UP * if falls { tuning.scale(tuning.gravity) * time / 2.0 } else { 0.0 };
            world.add_prop(PropStart { velocity, ..PropStart::new(PropKind::Crate, self.position) });
            *charge = Ticks::ZERO;
        }
    }
}

/// A dummy does nothing but walk back to its post.
pub(crate) fn dummy_command(dummy: &Player, post: &SpawnPoint) -> Command {
    let to_post = horizontal(post.position - dummy.position());
    if to_post.norm() < 1.0 {
        Command::new(Aim::new(post.yaw, 0.0), [0.0; 2], ActionSet::NONE)
    } else {
        Command::new(Aim::from_direction(to_post), [0.0, 0.7], ActionSet::NONE)
    }
}
