//! What pads and portals share: a body's reach into a trigger box, and the wearing out of a ride.

use systemflare_arena::{Frame, TriggerBox};
use systemflare_core::Vec3;
use systemflare_physics::{Capsule, MoveEvent, Stance};

use crate::{Action, Level, Player};

/// In AU. A body touches a box from this far away, so that one set flush in a wall or a floor comes before the solid.
pub(super) const SKIN: f64 = 0.05;
/// A prop that nobody handles takes this many pads and portals, so that no loop keeps it going for ever.
pub(super) const MAX_PROP_RIDES: u8 = 8;

/// How far `body` extends from its centre along each of the frame's axes.
pub(super) fn extents(body: &Capsule, frame: &Frame) -> Vec3 {
    let along = |axis: Vec3| body.radius + (body.height / 2.0 - body.radius) * axis.y.abs();
    Vec3::new(along(frame.right), along(frame.up), along(frame.forward))
}

/// The fraction of `displacement` at which `body` first touches `volume`.
pub(super) fn sweep(volume: &TriggerBox, body: &Capsule, displacement: Vec3) -> Option<f64> {
    volume.sweep(body.center(), displacement, extents(body, &volume.frame).add_scalar(SKIN))
}

/// Whether `body` is within `distance` of `volume`, along each of its axes.
pub(super) fn is_near(volume: &TriggerBox, body: &Capsule, distance: f64) -> bool {
    volume.contains(body.center(), extents(body, &volume.frame).add_scalar(SKIN + distance))
}

impl Player {
    /// Ends the ride at a move of the player's own, or once they steer on foot, slow and clear. `moves` are this
    /// tick's.
    pub(crate) fn update_ride(&mut self, moves: &[MoveEvent], level: &Level) {
        let Some(mut ride) = self.transit.ride else { return };
        let (arena, speeds, body) = (&level.arena, level.tuning.speeds(), self.body.capsule(&level.tuning));
        let is_own_move = moves.iter().any(|event| matches!(event, MoveEvent::Jumped | MoveEvent::Dashed))
            || (self.has_pressed(Action::Hook) && self.tether().is_some());
        let has_ended = match self.body.stance() {
            Stance::Line => true,
            Stance::Air => false,
            Stance::Ground | Stance::Slide => {
                let portals = arena.portals.iter().map(|portal| &portal.volume);
                let mut volumes = arena.pads.iter().map(|pad| &pad.volume).chain(portals);
                let is_steering = self.command().wish_dir() != Vec3::zeros();
                is_steering && self.speed() < speeds.chained && !volumes.any(|volume| is_near(volume, &body, 0.0))
            }
        };
        if self.speed() >= speeds.high {
            ride.lethal_time.count_up();
        }
        self.transit.ride = (!is_own_move && !has_ended).then_some(ride);
    }
}
