//! Portals. A player whose move would enter one is put at its exit first, and makes the whole move from there. So no
//! swept test ever sees the jump between the two ends, and the wall behind a portal is never hit.

use systemflare_arena::{Portal, PortalShape};
use systemflare_core::math::{UP, look_rotation};
use systemflare_core::{DT, PlayerId, Vec3};
use systemflare_physics::{Capsule, Stance, Terrain};

use super::triggers::{MAX_PROP_RIDES, SKIN, extents, is_near, sweep};
use super::{Actors, Hook, TickContext};
use crate::transit::{Arrival, Carrier};
use crate::{Command, Event, Level, Player, Prop, PropState, Tether};

/// In AU: a portal this near to where a player arrived is shut to them.
const ARRIVAL_REACH: f64 = 0.25;

/// The fraction of `displacement` at which `body` is in `portal`. A door needs its centre within the opening.
fn contact(portal: &Portal, body: &Capsule, displacement: Vec3) -> Option<f64> {
    match portal.shape {
        PortalShape::Box => sweep(&portal.volume, body, displacement),
        PortalShape::Door => {
            let margin = Vec3::z() * (extents(body, &portal.volume.frame).z + SKIN);
            portal.volume.sweep(body.center(), displacement, margin)
        }
    }
}

/// Where `body`, which is at the entry, comes out: clear of the exit's own box, and of the terrain. `height` is how far
/// above a box's exit point its centre goes.
fn exit_place(portal: &Portal, body: &Capsule, height: f64, terrain: &Terrain) -> Capsule {
    let (exit, half) = (&portal.exit, portal.volume.size / 2.0);
    let (middle, offset) = match portal.shape {
        PortalShape::Box => (exit.center + UP * height, Vec3::zeros()),
        PortalShape::Door => {
            let reach = extents(body, exit);
            let room = (half - reach).sup(&Vec3::zeros()).component_mul(&Vec3::new(1.0, 1.0, 0.0));
            let offset = exit.to_local(portal.carry(body.center() - portal.volume.frame.center));
            (exit.center + exit.forward * (half.z + reach.z + 2.0 * SKIN), exit.to_world(offset.sup(&-room).inf(&room)))
        }
    };
    terrain.clear_place(body.translated(middle - body.center()), offset)
}

impl Player {
    /// Passes the portal that this tick's move would enter, if there is one. Returns its index.
    pub(crate) fn enter_portal(&mut self, pull: Vec3, level: &Level, terrain: &Terrain) -> Option<usize> {
        self.update_arrival(level);
        let index = self.portal_ahead(pull, level, terrain)?;
        self.pass_portal(index, level, terrain);
        Some(index)
    }

    /// The index of the first portal on the next move.
    pub(crate) fn portal_ahead(&self, pull: Vec3, level: &Level, terrain: &Terrain) -> Option<usize> {
        let (tuning, body) = (&level.tuning, self.body.capsule(&level.tuning));
        // A step up or down adds to the most that a tick moves.
        let reach = 2.0 * tuning.terminal * DT + tuning.carry.step;
        let is_candidate = |&(index, portal): &(usize, &Portal)| {
            self.is_alive() && is_near(&portal.volume, &body, reach) && self.can_enter(index, level)
        };
        let mut candidates = level.arena.portals.iter().enumerate().filter(is_candidate).peekable();
        candidates.peek()?;

        let (mut trial, input) = (self.body, self.move_input(pull, tuning));
        trial.step(&input, terrain, tuning, &mut |_| {});
        let displacement = trial.position() - self.position();
        let is_on_foot = matches!(self.body.stance(), Stance::Ground | Stance::Slide);
        let is_going_in = |portal: &Portal| {
            let [moved, wished] = [displacement, input.wish_dir].map(|vector| vector.dot(&portal.volume.frame.forward));
            portal.shape == PortalShape::Box
                || moved > 1e-6
                || (moved > -1e-6 && wished > 0.1)
                || (is_on_foot && portal.is_in_floor())
        };
        let (_, index) = (candidates.filter(|(_, portal)| is_going_in(portal)))
            .filter_map(|(index, portal)| Some((contact(portal, &body, displacement)?, index)))
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(index)
    }

    /// Whether the portal with this index would take them: they have not just arrived at it, or worn it out in a loop.
    pub fn can_enter(&self, portal: usize, level: &Level) -> bool {
        !self.transit.is_spent(Carrier::Portal(portal), &level.tuning)
            && level.arena.portals.get(portal).is_some_and(|portal| !self.has_arrived_at(portal, level))
    }

    fn has_arrived_at(&self, portal: &Portal, level: &Level) -> bool {
        self.transit.arrival.is_some_and(|arrival| {
            let body = self.body.capsule(&level.tuning);
            is_near(&portal.volume, &body.translated(arrival.center - body.center()), ARRIVAL_REACH)
        })
    }

    /// Forgets the arrival once the player has steered, and has either left its portals or turned back into one.
    fn update_arrival(&mut self, level: &Level) {
        let Some(mut arrival) = self.transit.arrival else { return };
        let wish_dir = if self.is_standing() { self.command().wish_dir() } else { Vec3::zeros() };
        if wish_dir != Vec3::zeros() {
            arrival.steering_left.count_down();
        }
        let body = self.body.capsule(&level.tuning);
        let is_still_in = |portal: &Portal| {
            let turns_back = portal.shape == PortalShape::Door && wish_dir.dot(&portal.volume.frame.forward) > 0.1;
            !turns_back && contact(portal, &body, Vec3::zeros()).is_some() && self.has_arrived_at(portal, level)
        };
        let is_kept = arrival.steering_left.is_running() || level.arena.portals.iter().any(is_still_in);
        self.transit.arrival = is_kept.then_some(arrival);
    }

    /// Puts the player, who is at the entry, at the exit.
    pub(crate) fn pass_portal(&mut self, index: usize, level: &Level, terrain: &Terrain) {
        let (portal, tuning) = (&level.arena.portals[index], &level.tuning);
        let body = self.body.capsule(tuning);
        let place = exit_place(portal, &body, body.height / 2.0, terrain);
        if portal.keeps_upright() {
            self.body.teleport_upright(place.feet, |vector| portal.carry(vector), tuning);
        } else {
            self.body.teleport_flung(place.feet, portal.carry(self.velocity()), terrain, tuning);
        }
        // Both commands turn, so that the difference between them, which feeds a swing, stays as it was.
        let turn = (portal.view_turn(self.aim().yaw()) * 100.0).round() as i32;
        self.commands = self.commands.map(|command| command.turned(turn));
        self.transit.turn = Command::wrap_yaw(i32::from(self.transit.turn) + turn);
        self.transit.teleports = self.transit.teleports.wrapping_add(1);
        self.transit.arrival = Some(Arrival::new(place.center()));
        self.transit.take(Carrier::Portal(index));
    }
}

impl Actors {
    /// Passes `id` through the portal ahead of them, with what they carry. Returns whether there was one.
    pub(super) fn enter_portal(&mut self, id: PlayerId, pull: Vec3, ctx: &mut TickContext) -> bool {
        let player = &mut self.players[id.index()];
        let (tether, old_aim) = (player.tether(), player.aim());
        let Some(portal) = player.enter_portal(pull, ctx.level, &self.terrain) else { return false };
        ctx.events.push(Event::Teleport { player: id, portal });
        match tether {
            // The mover has already let go of the anchor.
            Some(Tether::World(_)) => {
                player.hook = Hook::Ready;
                ctx.events.push(Event::Unhook { player: id });
            }
            Some(Tether::Player(_) | Tether::Enemy(_)) => self.release_hook(id, ctx),
            Some(Tether::Prop(_)) | None => {}
        }
        self.release_tethers_on(id, ctx);
        self.bring_props(id, old_aim.delta_to(self.player(id).aim())[0], ctx);
        // Each offset was measured at the entry.
        self.lag_compensation.retain(|compensation| compensation.victim != id);
        true
    }

    /// Moves a flail and a held prop to their player, who has just been turned by `turn` degrees.
    fn bring_props(&mut self, id: PlayerId, turn: f64, ctx: &TickContext) {
        let (tuning, chest) = (ctx.tuning, self.player(id).chest(ctx.tuning));
        if let Hook::Prop { prop, orbit, releasing } = self.player(id).hook {
            let orbit = orbit.teleported(turn, tuning);
            self.player_mut(id).hook = Hook::Prop { prop, orbit, releasing };
            let position = self.sweep_until_blocked(chest, orbit.arm(), tuning.body.radius / 2.0);
            if let Some(flail) = self.prop_mut(prop) {
                flail.motion.position = position;
            }
        }
        for prop in self.props.iter_mut().filter(|prop| prop.carrier() == Some(id)) {
            prop.teleports = prop.teleports.wrapping_add(1);
            if let PropState::Held { lag, .. } = &mut prop.state {
                (*lag, prop.motion.position) = (Vec3::zeros(), chest);
            }
        }
    }
}

impl Prop {
    /// The first portal on a path from `from`: the fraction of `displacement` that gets there, and its index.
    pub(crate) fn portal_in_path(&self, from: Vec3, displacement: Vec3, level: &Level) -> Option<(f64, usize)> {
        if self.rides >= MAX_PROP_RIDES {
            return None;
        }
        let body = Capsule::sphere(from, self.radius(&level.tuning));
        let entered = level.arena.portals.iter().enumerate().filter_map(|(index, portal)| {
            let fraction = contact(portal, &body, displacement)?;
            let is_going_in = match portal.shape {
                PortalShape::Box => fraction > 0.0,
                // It would fall straight back in at the other end.
                PortalShape::Door if portal.two_way && portal.is_u_turn() && self.rides > 0 => false,
                PortalShape::Door if portal.is_in_floor() => displacement.dot(&portal.volume.frame.forward) > -1e-3,
                PortalShape::Door => displacement.dot(&portal.volume.frame.forward) > 1e-6,
            };
            is_going_in.then_some((fraction, index))
        });
        entered.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Moves it from the entry, where it is, to the exit.
    pub(crate) fn pass_portal(&mut self, index: usize, level: &Level, terrain: &Terrain) -> Event {
        let (portal, tuning) = (&level.arena.portals[index], &level.tuning);
        let body = Capsule::sphere(self.motion.position, self.radius(tuning));
        // A rigid body keeps its own rotation.
        if !self.is_loose() {
            let tip = match portal.shape {
                PortalShape::Door => portal.carry(self.tip()),
                PortalShape::Box => {
                    let heading = look_rotation(self.motion.velocity.try_normalize(1e-9).unwrap_or(UP));
                    look_rotation(portal.exit.forward) * heading.inverse() * self.tip()
                }
            };
            self.motion.rotation = look_rotation(tip);
        }
        self.motion.position = exit_place(portal, &body, tuning.body.height * (2.0 / 3.0), terrain).center();
        self.motion.velocity = portal.carry(self.motion.velocity);
        (self.teleports, self.rides) = (self.teleports.wrapping_add(1), self.rides + 1);
        Event::PropTeleport { prop: self.id, portal: index, position: self.motion.position.into() }
    }
}
