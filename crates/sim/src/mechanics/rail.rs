//! The rail: a charged shot that creates a fast, straight-flying shard.

use systemflare_core::{PlayerId, PropKind, Vec3};
use systemflare_physics::ButtonState;

use super::{Actors, TickContext};
use crate::{Action, Event, PropStart, ThrowKind};

impl Actors {
    /// Holding secondary charges the rail, and releasing it fires.
    pub(super) fn update_rail(&mut self, id: PlayerId, ctx: &mut TickContext) {
        let (player, tuning) = (self.player_mut(id), ctx.tuning);
        if !tuning.attacks.rail {
            player.rail.cancel();
            let is_pressed = player.button(Action::Secondary) == ButtonState::Pressed;
            return ctx.events.extend(is_pressed.then_some(Event::Refused { player: id }));
        }
        match (player.button(Action::Secondary), player.rail.charge(tuning)) {
            (ButtonState::Pressed | ButtonState::Held, None) => {
                player.rail.start_charging();
                ctx.events.push(Event::Charge { player: id });
            }
            (ButtonState::Up, Some(_)) if player.is_cancelling() => player.rail.cancel(),
            (ButtonState::Up, Some(_)) => {
                let Some(speed) = player.rail.fire(player.speed(), tuning) else {
                    return ctx.events.push(Event::Refused { player: id });
                };
                let (look, index) = (player.aim().look(), self.props.len());
                // Added as a shard, since a new prop of a non-ballistic kind would be launched at once.
                let radius = self.add_prop(PropStart::new(PropKind::Shard, Vec3::zeros()), tuning).radius(tuning);
                self.props[index].kind = PropKind::Rail;
                let motion = self.launch_from_eye(id, radius, look * speed, look, tuning);
                self.throw(id, index, motion, ThrowKind::Rail, ctx);
            }
            (ButtonState::Pressed | ButtonState::Held, Some(_)) | (ButtonState::Up, None) => {}
        }
    }
}
