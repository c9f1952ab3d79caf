//! The catch button: picking up, catching, skidding and re-routing.

use systemflare_combat::catch::{catch_kind, reroute_speed, skid};
use systemflare_core::math::{direction, horizontal, reject};
use systemflare_core::{PlayerId, Tuning, Vec3};
use systemflare_physics::{Button, Capsule};

use super::{Actors, Stage};
use crate::{Action, CatchKind, CatchWindow, Event, Player, Prop, ThrowKind, Trick};

impl Actors {
    pub(super) fn work_catch(&mut self, id: PlayerId, stage: &mut Stage) {
        if self.player(id).button(Action::Catch) != Button::Pressed {
            return;
        }
        let resting = self.resting_within_reach(id, stage.tuning);
        if let Some(index) = resting {
            self.pick_up(id, index, stage);
        }
        let opened = self.player_mut(id).catch.open(stage.tuning);
        if resting.is_none() {
            stage.events.push(if opened { Event::Reach { player: id } } else { Event::Refused { player: id } });
        }
    }

    fn resting_within_reach(&self, id: PlayerId, tuning: &Tuning) -> Option<usize> {
        let (chest, body) = (self.player(id).chest(tuning), self.player(id).body.capsule(tuning));
        let distance = |prop: &Prop| body.offset_to(&Capsule::ball(prop.motion.position, 0.0)).norm();
        (self.props.iter().enumerate())
            .filter(|(_, prop)| prop.is_loose() && distance(prop) <= tuning.catch.reach)
            .filter(|(_, prop)| self.terrain.sees(chest, prop.motion.position))
            .min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))
            .map(|(index, _)| index)
    }

    /// The share of the tick after which `player` catches a prop that moves by `travel` in it.
    pub(super) fn catch_at(&self, player: &Player, prop: &Prop, travel: Vec3, tuning: &Tuning) -> Option<f64> {
        if !player.catch.is_open() || !prop.can_be_caught() {
            return None;
        }
        let (chest, from) = (player.chest(tuning) - player.travel, prop.motion.position);
        let relative = travel - player.travel;
        let share = Capsule::ball(from, 0.0).first_within(relative, &Capsule::ball(chest, 0.0), tuning.catch.reach)?;
        let offset = from + relative * share - chest;
        let coming_from_front = offset.dot(&player.aim().look()) > 0.0 && offset.dot(&relative) < 0.0;
        (coming_from_front && self.terrain.sees(chest, from)).then_some(share)
    }

    pub(super) fn catch(&mut self, id: PlayerId, index: usize, stage: &mut Stage) {
        let (prop, tuning) = (self.props[index], stage.tuning);
        let (player, incoming) = (self.player_mut(id), prop.motion.velocity);
        let kind = catch_kind(incoming.norm(), player.button(Action::Primary) != Button::Up, tuning);
        player.catch = CatchWindow::Ready;
        player.do_trick(Trick::Catch, stage);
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
