//! The catch button: picking up, catching, skidding and re-routing.

use systemflare_combat::catch::{catch_kind, reroute_speed, skid};
use systemflare_core::math::{direction, horizontal, reject};
use systemflare_core::{PlayerId, Tuning, Vec3};
use systemflare_physics::{ButtonState, Capsule};

use super::{Actors, TickContext};
use crate::{Action, CatchKind, CatchWindow, Event, Player, Prop, ThrowKind, Trick};

impl Actors {
    pub(super) fn update_catch(&mut self, id: PlayerId, stage: &mut TickContext) {
        if self.player(id).button(Action::Catch) != ButtonState::Pressed {
            return;
        }
        let resting = self.nearest_pickup(id, stage.tuning);
        if let Some(index) = resting {
            self.pick_up(id, index, stage);
        }
        let opened = self.player_mut(id).catch.try_open(stage.tuning);
        if resting.is_none() {
            stage.events.push(if opened { Event::Reach { player: id } } else { Event::Refused { player: id } });
        }
    }

    fn nearest_pickup(&self, id: PlayerId, tuning: &Tuning) -> Option<usize> {
        let (chest, body) = (self.player(id).chest(tuning), self.player(id).body.capsule(tuning));
        let distance = |prop: &Prop| body.offset_to(&Capsule::sphere(prop.motion.position, 0.0)).norm();
        (self.props.iter().enumerate())
            .filter(|(_, prop)| prop.is_loose() && distance(prop) <= tuning.catch.reach)
            .filter(|(_, prop)| self.terrain.has_line_of_sight(chest, prop.motion.position))
            .min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))
            .map(|(index, _)| index)
    }

    /// The share of the tick after which `player` catches a prop that moves by `travel` in it.
    pub(super) fn catch_fraction(&self, player: &Player, prop: &Prop, travel: Vec3, tuning: &Tuning) -> Option<f64> {
        if !player.catch.is_open() || !prop.can_be_caught() {
            return None;
        }
        let (chest, from) = (player.chest(tuning) - player.displacement, prop.motion.position);
        let relative = travel - player.displacement;
        let share =
            Capsule::sphere(from, 0.0).time_of_impact(relative, &Capsule::sphere(chest, 0.0), tuning.catch.reach)?;
        let offset = from + relative * share - chest;
        let coming_from_front = offset.dot(&player.aim().look()) > 0.0 && offset.dot(&relative) < 0.0;
        (coming_from_front && self.terrain.has_line_of_sight(chest, from)).then_some(share)
    }

    pub(super) fn catch(&mut self, id: PlayerId, index: usize, stage: &mut TickContext) {
        let (prop, tuning) = (self.props[index], stage.tuning);
        let (player, incoming) = (self.player_mut(id), prop.motion.velocity);
        let kind = catch_kind(incoming.norm(), player.button(Action::Primary) != ButtonState::Up, tuning);
        player.catch = CatchWindow::Ready;
        player.award_trick(Trick::Catch, stage);
        stage.events.push(Event::Catch { player: id, prop: prop.id, kind });

        if kind == CatchKind::Reroute {
            player.winding_up = false;
            let (look, speed) = (player.aim().look(), reroute_speed(incoming.norm(), player.speed(), tuning));
            let motion = self.launch_from_eye(id, prop.radius(tuning), look * speed, look, tuning);
            return self.throw(id, index, motion, ThrowKind::Reroute, stage);
        }
        if kind == CatchKind::Skid {
            let (time, shove) = skid(incoming.norm(), tuning.prop(prop.kind).mass, player.mass(tuning), tuning);
            let back = direction(horizontal(incoming)).unwrap_or(-player.aim().forward());
            let velocity = player.velocity();
            player.body.set_velocity(reject(velocity, back) + back * (velocity.dot(&back).max(0.0) + shove), tuning);
            player.skid = time;
        }
        self.take_in_hand(id, index, tuning);
    }
}
