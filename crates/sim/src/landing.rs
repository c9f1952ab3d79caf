//! Where pads and portals put a player, found by stepping one. Bots, the pacemaker and `check` plan with it.

use systemflare_core::{Aim, PlayerId, TICK_RATE, Ticks, Vec3};
use systemflare_physics::Stance;

use crate::{Level, Player, PlayerStart};

/// A longer flight is taken to have no end.
const MAX_FLIGHT: Ticks = Ticks(10 * TICK_RATE);

/// A player's first footing after a flight.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Landing {
    /// The position of the feet.
    pub position: Vec3,
    pub velocity: Vec3,
    pub aim: Aim,
    /// How long it took to get there.
    pub time: Ticks,
}

impl Level {
    /// Where a player who gives no input first stands, through any pads and portals on the way. `None` if they leave
    /// the bounds, or have found no footing in 10 s, as over a pad that throws straight up.
    pub fn coast(&self, start: PlayerStart) -> Option<Landing> {
        self.coast_on(self.lone_player(start))
    }

    /// [`Self::coast`] from rest in the middle of the pad with this index.
    pub fn pad_landing(&self, pad: usize) -> Option<Landing> {
        self.coast(PlayerStart { position: self.arena.pads[pad].volume.base(), ..PlayerStart::default() })
    }

    /// [`Self::coast`] for a player who runs into the portal with this index.
    pub fn portal_landing(&self, portal: usize) -> Option<Landing> {
        self.coast_on(self.player_through(portal))
    }

    /// The feet of a player who has just run into the middle of the portal with this index.
    pub fn portal_exit(&self, portal: usize) -> Vec3 {
        self.player_through(portal).position()
    }

    fn lone_player(&self, start: PlayerStart) -> Player {
        Player::new(PlayerId(0), start, &self.terrain, &self.tuning)
    }

    fn player_through(&self, portal: usize) -> Player {
        let volume = &self.arena.portals[portal].volume;
        let position = if volume.frame.is_steep() { volume.frame.center } else { volume.base() };
        let velocity = volume.frame.forward * self.tuning.speeds().base;
        let aim = Aim::new(volume.frame.yaw, 0.0);
        let mut player = self.lone_player(PlayerStart { position, velocity, aim, ..PlayerStart::default() });
        player.pass_portal(portal, self, &self.terrain);
        player
    }

    fn coast_on(&self, mut player: Player) -> Option<Landing> {
        let command = player.unturned(player.command());
        for time in (1..=MAX_FLIGHT.0).map(Ticks) {
            player.step_alone(command, self, &self.terrain);
            let position = player.position();
            if self.is_out_of_bounds(position) {
                return None;
            }
            let is_on_foot = matches!(player.body.stance(), Stance::Ground | Stance::Slide);
            if is_on_foot && !player.is_on_pad() && player.portal_ahead(Vec3::zeros(), self, &self.terrain).is_none() {
                return Some(Landing { position, velocity: player.velocity(), aim: player.aim(), time });
            }
        }
        None
    }
}
