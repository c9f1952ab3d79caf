//! The player's hands: holding a prop, the aimed throw (primary), and the rail, a charged shot (secondary).

use systemflare_core::math::{look_rotation, with_length};
use systemflare_core::{DT, PlayerId, PropKind, Ticks, Tuning, Vec3};
use systemflare_physics::{ButtonState, PropMotion};

use super::{Actors, Hook, TickContext};
use crate::{Action, Event, Player, PropStart, PropState, ThrowKind};

impl Player {
    /// Resets the swing. Only one fast enough to hurt starts the cooldown, so dropping a prop costs nothing.
    pub(super) fn spend_swing(&mut self, tuning: &Tuning) {
        if std::mem::take(&mut self.swing).speed(tuning) >= tuning.speeds().base {
            self.follow_through = tuning.whip.follow_through;
        }
    }

    pub(super) fn hand_position(&self, tuning: &Tuning) -> Vec3 {
        self.body.eye(tuning)
            + self.aim().rotation() * Vec3::new(tuning.hand.right, -tuning.hand.down, -tuning.hand.ahead)
    }
}

impl Actors {
    /// Turning the view builds up the swing, which sets the speed of a throw or a flail.
    pub(super) fn update_swing(&mut self, id: PlayerId, ctx: &TickContext) {
        let has_flail = matches!(self.player(id).hook, Hook::Prop { .. }) || self.whipped_player(id).is_some();
        let player = self.player_mut(id);
        player.winding_up |= player.button(Action::Primary) == ButtonState::Pressed;
        let [now, before] = player.commands;
        let is_ready = !player.follow_through.is_running();
        if is_ready && (has_flail || (player.winding_up && player.held_prop.is_some())) {
            let is_aiming = !now.held().contains(Action::QuickTurn);
            player.swing.update(if is_aiming { before.aim().delta_to(now.aim()) } else { [0.0; 2] }, ctx.tuning);
        } else {
            player.swing = Default::default();
        }
    }

    /// On the release of primary, throws the whipped player, or else the flail, or else the held prop.
    pub(super) fn update_throw(&mut self, id: PlayerId, ctx: &mut TickContext) {
        if !self.player(id).winding_up || self.player(id).button(Action::Primary) != ButtonState::Up {
            return;
        }
        let (player, tuning) = (*self.player(id), ctx.tuning);
        self.player_mut(id).winding_up = false;
        if player.is_cancelling() {
            return;
        }
        let throw = player.swing.aimed_throw(player.aim(), player.velocity(), tuning);
        if let Some(target) = self.whipped_player(id) {
            return self.hurl(id, target, throw.velocity, ctx);
        }
        let flail = if let Hook::Prop { prop, .. } = player.hook { Some(prop) } else { None };
        // The hand is busy while the rail charges.
        let prop = flail.or(player.held_prop.filter(|_| player.rail.charge(tuning).is_none()));
        let Some(index) = prop.and_then(|prop| self.prop_index(prop)) else {
            return ctx.events.push(Event::Refused { player: id });
        };
        let motion = self.launch_from_eye(id, self.props[index].radius(tuning), throw.velocity, throw.tip, tuning);
        self.throw(id, index, motion, ThrowKind::Aimed, ctx);
        if flail.is_some() {
            self.release_hook(id, ctx);
        } else {
            self.player_mut(id).held_prop = None;
        }
    }

    /// Holding secondary charges the rail, and releasing it fires.
    pub(super) fn update_rail(&mut self, id: PlayerId, ctx: &mut TickContext) {
        let (player, tuning) = (self.player_mut(id), ctx.tuning);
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
                let radius = self.add_prop(PropStart::new(PropKind::Shard, Vec3::zeros()), tuning).radius(tuning);
                self.props[index].kind = PropKind::Rail;
                let motion = self.launch_from_eye(id, radius, look * speed, look, tuning);
                self.throw(id, index, motion, ThrowKind::Rail, ctx);
            }
            (ButtonState::Pressed | ButtonState::Held, Some(_)) | (ButtonState::Up, None) => {}
        }
    }

    /// A start on the view ray, so that the prop flies through what is under the crosshair.
    pub(super) fn launch_from_eye(
        &self,
        id: PlayerId,
        radius: f64,
        velocity: Vec3,
        tip: Vec3,
        tuning: &Tuning,
    ) -> PropMotion {
        let player = self.player(id);
        let position =
            self.sweep_until_blocked(player.body.eye(tuning), player.aim().look() * tuning.hand.launch, radius);
        PropMotion { position, rotation: look_rotation(tip), velocity }
    }

    /// Where a sphere that moves from `from` by `offset` ends up, if terrain stops it.
    pub(super) fn sweep_until_blocked(&self, from: Vec3, offset: Vec3, radius: f64) -> Vec3 {
        self.terrain.sweep_sphere(from, radius, offset).map_or(from + offset, |contact| contact.center)
    }

    /// Launches a prop. As any attack does, it ends the thrower's spawn protection.
    pub(super) fn throw(
        &mut self,
        id: PlayerId,
        index: usize,
        motion: PropMotion,
        kind: ThrowKind,
        ctx: &mut TickContext,
    ) {
        let prop = &mut self.props[index];
        prop.motion = motion;
        prop.launch(Some(id), kind.into(), motion.velocity, ctx.tuning);
        ctx.events.push(Event::Throw { player: id, prop: prop.id, kind, velocity: prop.motion.velocity.into() });
        let player = self.player_mut(id);
        player.spawn_protection = Ticks::ZERO;
        match kind {
            ThrowKind::Aimed | ThrowKind::Tangential => player.spend_swing(ctx.tuning),
            ThrowKind::Reroute => player.swing = Default::default(),
            ThrowKind::Rail => {}
        }
    }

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
