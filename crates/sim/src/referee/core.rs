//! The core: a crate that scores for its carrier's team, but only at speed.

use serde::{Deserialize, Serialize};
use systemflare_core::math::UP;
use systemflare_core::{PlayerId, PropId, PropKind, Vec3};

use crate::{Actors, Event, Level, Prop, PropStart, PropState};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct CoreState {
    pub(super) prop: PropId,
    #[serde(skip)]
    home: Vec3,
    #[serde(skip)]
    carrier: Option<PlayerId>,
}

impl CoreState {
    /// For a world that is only shown.
    pub(crate) fn from_visible(prop: PropId) -> Self {
        Self { prop, home: Vec3::zeros(), carrier: None }
    }

    /// It starts over the prop that is nearest to the middle of the spawns, since props lie where players can go.
    pub(super) fn new(actors: &mut Actors, level: &Level, events: &mut Vec<Event>) -> Self {
        let spawns = || level.arena.spawns.iter().map(|spawn| spawn.position);
        let middle = spawns().sum::<Vec3>() / spawns().count().max(1) as f64;
        let nearest = |a: &Vec3, b: &Vec3| (a - middle).norm().total_cmp(&(b - middle).norm());
        let spot = level.arena.props.iter().map(|spot| spot.position).min_by(nearest).or(spawns().min_by(nearest));
        Self::at(spot.unwrap_or_default() + UP * 2.0, actors, level, events)
    }

    fn at(home: Vec3, actors: &mut Actors, level: &Level, events: &mut Vec<Event>) -> Self {
        let prop = actors.add_prop(PropStart::new(PropKind::Crate, home), &level.tuning).id;
        events.push(Event::CoreReturn { prop, position: home.into() });
        Self { prop, home, carrier: None }
    }

    /// Returns whoever is scoring with it on this tick.
    pub(super) fn step(&mut self, actors: &mut Actors, level: &Level, events: &mut Vec<Event>) -> Option<PlayerId> {
        let tuning = &level.tuning;
        let is_forgotten = |prop: &Prop| {
            let is_idle = matches!(prop.state, PropState::Loose { idle } if idle >= tuning.match_.core_return);
            is_idle && (prop.motion.position - self.home).norm() > tuning.debris.shockwave_reach
        };
        let Some(prop) = actors.prop(self.prop).copied().filter(|prop| !is_forgotten(prop)) else {
            actors.props.retain(|prop| prop.id != self.prop);
            *self = Self::at(self.home, actors, level, events);
            return None;
        };
        let mut carrier = prop.carrier();
        if let Some(fallen) = carrier.take_if(|id| !actors.players[id.index()].is_standing()) {
            actors.empty_hand(fallen, tuning);
        }
        if let Some(player) = carrier.filter(|_| carrier != self.carrier) {
            events.push(Event::CoreTake { player });
        }
        self.carrier = carrier;
        carrier.filter(|id| actors.players[id.index()].speed() >= tuning.speeds().chained)
    }
}
