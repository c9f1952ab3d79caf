//! The prop in a player's hand: picking it up, carrying it and dropping it.

use systemflare_core::math::with_length;
use systemflare_core::{DT, PlayerId, Tuning, Vec3};
use systemflare_physics::PropMotion;

use super::{Actors, TickContext};
use crate::{Event, Player, PropState};

impl Player {
    pub(super) fn hand_position(&self, tuning: &Tuning) -> Vec3 {
        self.body.eye(tuning)
            + self.aim().rotation() * Vec3::new(tuning.hand.right, -tuning.hand.down, -tuning.hand.ahead)
    }
}

impl Actors {
    pub(super) fn pick_up(&mut self, id: PlayerId, index: usize, ctx: &mut TickContext) {
        self.take_in_hand(id, index, ctx.tuning);
        ctx.events.push(Event::Pickup { player: id, prop: self.props[index].id });
    }

    /// Drops any prop that was already held.
    pub(super) fn take_in_hand(&mut self, id: PlayerId, index: usize, tuning: &Tuning) {
        self.empty_hand(id, tuning);
        let player = &mut self.players[id.index()];
        let prop = &mut self.props[index];
        player.held_prop = Some(prop.id);
        prop.state = PropState::Held { by: id, lag: prop.motion.position - player.hand_position(tuning) };
        prop.motion.velocity = player.velocity();
    }

    pub(crate) fn empty_hand(&mut self, id: PlayerId, tuning: &Tuning) {
        let Some(index) = self.player_mut(id).held_prop.take().and_then(|prop| self.prop_index(prop)) else { return };
        let (chest, velocity) = (self.player(id).chest(tuning), self.player(id).velocity());
        // A prop in hand can be partly in a wall, and must not be left there.
        let prop = self.props[index];
        self.props[index].motion.position =
            self.sweep_until_blocked(chest, prop.motion.position - chest, prop.radius(tuning));
        self.props[index].drop_loose(velocity, tuning);
    }

    /// Keeps a prop at the hand. `lag` is its offset from there, which shrinks to zero after a pickup.
    pub(super) fn update_held_prop(&mut self, index: usize, by: PlayerId, lag: Vec3, tuning: &Tuning) {
        let player = &self.players[by.index()];
        // Fast enough to arrive in time from the hook's whole range.
        let closing = tuning.hook.range / tuning.whip.yank.seconds() * (lag.norm() / tuning.hook.range).sqrt() * 2.0;
        let lag = with_length(lag, (lag.norm() - closing * DT).max(0.0));
        let eye = player.body.eye(tuning);
        let position = self.sweep_until_blocked(eye, player.hand_position(tuning) + lag - eye, tuning.hand.clearance);
        let prop = &mut self.props[index];
        prop.state = PropState::Held { by, lag };
        prop.motion = PropMotion { position, rotation: player.aim().rotation(), velocity: player.velocity() };
    }
}
