//! The aimed throw, whose speed comes from swinging the view, and the launch that every kind of throw shares.

use systemflare_core::math::look_rotation;
use systemflare_core::{PlayerId, Ticks, Tuning, Vec3};
use systemflare_physics::{ButtonState, PropMotion};

use super::{Actors, Hook, TickContext};
use crate::{Action, Event, Player, ThrowKind};

impl Player {
    /// Resets the swing. Only one fast enough to hurt starts the cooldown, so dropping a prop costs nothing.
    pub(super) fn spend_swing(&mut self, tuning: &Tuning) {
        if std::mem::take(&mut self.swing).speed(tuning) >= tuning.speeds().base {
            self.follow_through = tuning.whip.follow_through;
        }
    }
}

impl Actors {
    /// Turning the view builds up the swing, which sets the speed of a throw or a flail.
    pub(super) fn update_swing(&mut self, id: PlayerId, ctx: &TickContext) {
        let has_flail = matches!(self.player(id).hook, Hook::Prop { .. })
            || self.whipped_player(id).is_some()
            || self.whipped_enemy(id).is_some();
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

    /// On the release of primary, throws the whipped player or enemy, or else the flail, or else the held prop.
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
            return self.throw_player(id, target, throw.velocity, ctx);
        }
        if let Some(enemy) = self.whipped_enemy(id) {
            return self.throw_enemy(id, enemy, throw.velocity, ctx);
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
}
