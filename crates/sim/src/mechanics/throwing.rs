//! Held debris, the aimed throw and the rail-shard.

use systemflare_core::math::{look_rotation, with_length};
use systemflare_core::{DT, PlayerId, PropKind, Ticks, Tuning, Vec3};
use systemflare_physics::{ButtonState, PropMotion};

use super::{Actors, Hook, TickContext};
use crate::{Action, Event, Player, PropStart, PropState, ThrowKind};

impl Player {
    /// Only a swing that could hurt takes time to recover from, so dropping a prop costs nothing.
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
    pub(super) fn update_swing(&mut self, id: PlayerId, stage: &TickContext) {
        let has_flail = matches!(self.player(id).hook, Hook::Prop { .. }) || self.whipped_player(id).is_some();
        let player = self.player_mut(id);
        player.winding_up |= player.button(Action::Primary) == ButtonState::Pressed;
        let [now, before] = player.commands;
        let is_ready = !player.follow_through.is_running();
        if is_ready && (has_flail || (player.winding_up && player.held_prop.is_some())) {
            let aimed = !now.held().contains(Action::QuickTurn);
            player.swing.update(if aimed { before.aim().delta_to(now.aim()) } else { [0.0; 2] }, stage.tuning);
        } else {
            player.swing = Default::default();
        }
    }

    pub(super) fn update_throw(&mut self, id: PlayerId, stage: &mut TickContext) {
        if !self.player(id).winding_up || self.player(id).button(Action::Primary) != ButtonState::Up {
            return;
        }
        let (player, tuning) = (*self.player(id), stage.tuning);
        self.player_mut(id).winding_up = false;
        if player.is_cancelling() {
            return;
        }
        let throw = player.swing.aimed_throw(player.aim(), player.velocity(), tuning);
        if let Some(target) = self.whipped_player(id) {
            return self.hurl(id, target, throw.velocity, stage);
        }
        let (prop, from_hook) = match player.hook {
            Hook::Prop { prop, .. } => (Some(prop), true),
            // The hand is busy while the rail charges.
            _ => (player.held_prop.filter(|_| player.rail.charge(tuning).is_none()), false),
        };
        let Some(index) = prop.and_then(|prop| self.prop_index(prop)) else {
            return stage.events.push(Event::Refused { player: id });
        };
        let motion = self.launch_from_eye(id, self.props[index].radius(tuning), throw.velocity, throw.tip, tuning);
        self.throw(id, index, motion, ThrowKind::Aimed, stage);
        if from_hook {
            self.release_hook(id, stage);
        } else {
            self.player_mut(id).held_prop = None;
        }
    }

    pub(super) fn update_rail(&mut self, id: PlayerId, stage: &mut TickContext) {
        let (player, tuning) = (self.player_mut(id), stage.tuning);
        match (player.button(Action::Secondary), player.rail.charge(tuning)) {
            (ButtonState::Pressed | ButtonState::Held, None) => {
                player.rail.start_charging();
                stage.events.push(Event::Charge { player: id });
            }
            (ButtonState::Up, Some(_)) if player.is_cancelling() => player.rail.cancel(),
            (ButtonState::Up, Some(_)) => {
                let Some(speed) = player.rail.fire(player.speed(), tuning) else {
                    return stage.events.push(Event::Refused { player: id });
                };
                let (look, index) = (player.aim().look(), self.props.len());
                let radius = self.add_prop(PropStart::new(PropKind::Shard, Vec3::zeros()), tuning).radius(tuning);
                self.props[index].kind = PropKind::Rail;
                let motion = self.launch_from_eye(id, radius, look * speed, look, tuning);
                self.throw(id, index, motion, ThrowKind::Rail, stage);
            }
            _ => {}
        }
    }

    /// A start on the eye's ray, so that the prop flies through what the crosshair is on.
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

    /// As far along `offset` as a ball can get from `from`.
    pub(super) fn sweep_until_blocked(&self, from: Vec3, offset: Vec3, radius: f64) -> Vec3 {
        self.terrain.sweep_sphere(from, radius, offset).map_or(from + offset, |stop| stop.center)
    }

    pub(super) fn throw(
        &mut self,
        id: PlayerId,
        index: usize,
        motion: PropMotion,
        kind: ThrowKind,
        stage: &mut TickContext,
    ) {
        let prop = &mut self.props[index];
        prop.motion = motion;
        prop.launch(Some(id), kind.into(), motion.velocity, stage.tuning);
        stage.events.push(Event::Throw { player: id, prop: prop.id, kind, velocity: prop.motion.velocity.into() });
        let player = self.player_mut(id);
        player.spawn_protection = Ticks::ZERO;
        match kind {
            ThrowKind::Aimed | ThrowKind::Tangential => player.spend_swing(stage.tuning),
            ThrowKind::Reroute => player.swing = Default::default(),
            ThrowKind::Rail => {}
        }
    }

    pub(super) fn pick_up(&mut self, id: PlayerId, index: usize, stage: &mut TickContext) {
        self.take_in_hand(id, index, stage.tuning);
        stage.events.push(Event::Pickup { player: id, prop: self.props[index].id });
    }

    /// A full hand drops the old prop.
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
