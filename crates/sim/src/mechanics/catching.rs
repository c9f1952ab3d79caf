//! The catch button: it picks up a loose prop, and opens a short window in which an incoming prop is caught.

use systemflare_combat::catch::{catch_kind, reroute_speed, skid};
use systemflare_core::math::{direction, horizontal, reject};
use systemflare_core::{PlayerId, Tuning, Vec3};
use systemflare_physics::{ButtonState, Capsule};

use super::{Actors, TickContext};
use crate::{Action, CatchKind, CatchWindow, Event, Player, Prop, ThrowKind, Trick};

impl Actors {
    pub(super) fn update_catch(&mut self, id: PlayerId, ctx: &mut TickContext) {
        if self.player(id).button(Action::Catch) != ButtonState::Pressed {
            return;
        }
        let resting = self.nearest_pickup(id, ctx.tuning);
        if let Some(index) = resting {
            self.pick_up(id, index, ctx);
        }
        let opened = self.player_mut(id).catch.try_open(ctx.tuning);
        if resting.is_none() {
            ctx.events.push(if opened { Event::Reach { player: id } } else { Event::Refused { player: id } });
        }
    }

    /// The index of the nearest loose prop that is in reach and in sight.
    fn nearest_pickup(&self, id: PlayerId, tuning: &Tuning) -> Option<usize> {
        let (chest, body) = (self.player(id).chest(tuning), self.player(id).body.capsule(tuning));
        let distance = |prop: &Prop| body.offset_to(&Capsule::sphere(prop.motion.position, 0.0)).norm();
        (self.props.iter().enumerate())
            .filter(|(_, prop)| prop.is_loose() && distance(prop) <= tuning.catch.reach)
            .filter(|(_, prop)| self.terrain.has_line_of_sight(chest, prop.motion.position))
            .min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))
            .map(|(index, _)| index)
    }

    /// The fraction of this tick at which `player` catches a prop that moves by `displacement` in it.
    pub(super) fn catch_fraction(
        &self,
        player: &Player,
        prop: &Prop,
        displacement: Vec3,
        tuning: &Tuning,
    ) -> Option<f64> {
        if !player.catch.is_open() || !prop.can_be_caught() {
            return None;
        }
        let (chest, from) = (player.chest(tuning) - player.displacement, prop.motion.position);
        let relative = displacement - player.displacement;
        let fraction =
            Capsule::sphere(from, 0.0).time_of_impact(relative, &Capsule::sphere(chest, 0.0), tuning.catch.reach)?;
        let offset = from + relative * fraction - chest;
        let coming_from_front = offset.dot(&player.aim().look()) > 0.0 && offset.dot(&relative) < 0.0;
        (coming_from_front && self.terrain.has_line_of_sight(chest, from)).then_some(fraction)
    }

    /// With primary held, a catch can re-route the prop: throw it on at once. A fast one makes the catcher skid back.
    pub(super) fn catch(&mut self, id: PlayerId, index: usize, ctx: &mut TickContext) {
        let (prop, tuning) = (self.props[index], ctx.tuning);
        let (player, incoming) = (self.player_mut(id), prop.motion.velocity);
        let kind = catch_kind(incoming.norm(), player.button(Action::Primary) != ButtonState::Up, tuning);
        player.catch = CatchWindow::Ready;
        player.award_trick(Trick::Catch, ctx);
        ctx.events.push(Event::Catch { player: id, prop: prop.id, kind });

        if kind == CatchKind::Reroute {
            player.winding_up = false;
            let (look, speed) = (player.aim().look(), reroute_speed(incoming.norm(), player.speed(), tuning));
            let motion = self.launch_from_eye(id, prop.radius(tuning), look * speed, look, tuning);
            return self.throw(id, index, motion, ThrowKind::Reroute, ctx);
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
