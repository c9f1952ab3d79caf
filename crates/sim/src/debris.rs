//! The second stage of a tick: loose props, which rapier moves.

use std::sync::Arc;

use systemflare_core::math::{UP, direction, horizontal, reject, with_length};
use systemflare_core::{DT, Polyhedron, PropId, Ticks, Tuning, Vec3};
use systemflare_physics::{Capsule, LooseProps, PropMotion, Terrain};

use crate::{Actors, Event, Level, Player, Prop, PropState};

/// Slower than this, in AU per second, a prop is idle.
pub(crate) const STILL: f64 = 0.3;
/// Rapier's memory creeps up as bodies come and go, so after this many have gone, its world is built afresh.
const REMOVALS_BEFORE_RENEWAL: usize = 500;
/// With no bounds, a shot that hits nothing flies for ever. Past this many, the oldest are removed.
const MAX_FLYING: usize = 5000;

#[derive(Clone)]
pub(crate) struct Debris {
    loose: LooseProps,
    /// The terrain with no props in it, to start again from.
    blank: Arc<LooseProps>,
    /// Bodies taken out of `loose` since it was blank.
    removed: usize,
}

impl Debris {
    pub(crate) fn new(level: &Level) -> Self {
        let blank = LooseProps::new(level.solids(), &level.tuning);
        Self { loose: blank.clone(), blank: Arc::new(blank), removed: 0 }
    }

    pub(crate) fn step(&mut self, actors: &mut Actors, level: &Level, events: &mut Vec<Event>) {
        clear_clutter(actors, level);
        self.mirror(&actors.props, level);
        self.launch_by_shockwaves(&actors.props, events, &level.tuning);
        self.kick(actors, &level.tuning, events);
        self.tumble(actors, &level.tuning);
    }

    /// Gives rapier a body for each prop that has come loose, and takes back those that no longer are.
    fn mirror(&mut self, props: &[Prop], level: &Level) {
        let loose = || props.iter().filter(|prop| prop.is_loose());
        if self.loose.ids().eq(loose().map(|prop| prop.id)) {
            return;
        }
        let is_loose = |id| props.binary_search_by_key(&id, |prop| prop.id).is_ok_and(|index| props[index].is_loose());
        if self.removed >= REMOVALS_BEFORE_RENEWAL {
            (self.loose, self.removed) = (LooseProps::clone(&self.blank), 0);
        }
        let known: Vec<PropId> = self.loose.ids().collect();
        for &id in known.iter().filter(|&&id| !is_loose(id)) {
            self.loose.remove(id);
            self.removed += 1;
        }
        for prop in loose().filter(|prop| known.binary_search(&prop.id).is_err()) {
            let body = level.tuning.prop(prop.kind);
            let standard = Polyhedron::cuboid(Vec3::new(body.width, body.width, body.length));
            let shape =
                prop.piece.map_or(&standard, |piece| &level.barriers[piece.barrier.index()].pieces[piece.index].shape);
            self.loose.insert(prop.id, shape, body.mass, prop.motion, &level.tuning);
        }
    }

    fn launch_by_shockwaves(&mut self, props: &[Prop], events: &[Event], tuning: &Tuning) {
        let debris = &tuning.debris;
        for event in events {
            let Event::Shockwave { position } = *event else { continue };
            for prop in props {
                let offset = prop.motion.position - Vec3::from(position);
                if offset.norm() <= debris.shockwave_reach {
                    let strength =
                        tuning.scale(debris.shockwave) * (1.0 - 0.5 * offset.norm() / debris.shockwave_reach);
                    self.push(prop, (with_length(horizontal(offset), 0.6) + UP * 0.8) * strength, tuning);
                }
            }
        }
    }

    /// Players are not in rapier's world, where a fast capsule would pass through a sleeping prop. They kick instead.
    fn kick(&mut self, actors: &Actors, tuning: &Tuning, events: &mut Vec<Event>) {
        let widest = tuning.props.crate_.length.max(tuning.props.shard.length) / 2.0 + tuning.body.radius;
        for player in actors.players.iter().filter(|player| player.is_alive() && player.speed() > STILL) {
            let (at, reach) = (player.position(), widest + player.speed() * DT);
            let near = |prop: &&Prop| {
                (prop.motion.position.x - at.x).abs() <= reach && (prop.motion.position.z - at.z).abs() <= reach
            };
            for prop in actors.props.iter().filter(near).filter(|prop| prop.is_loose()) {
                if let Some(push) = kick_of(player, prop, tuning) {
                    self.push(prop, push, tuning);
                    events.push(Event::Kick { player: player.id, prop: prop.id, speed: push.norm() });
                }
            }
        }
    }

    fn push(&mut self, prop: &Prop, push: Vec3, tuning: &Tuning) {
        let velocity = (prop.motion.velocity + push).cap_magnitude(tuning.scale(tuning.tiers.whip_cap));
        self.loose.launch(prop.id, velocity, (UP.cross(&push) * 0.5).cap_magnitude(12.0));
    }

    fn tumble(&mut self, actors: &mut Actors, tuning: &Tuning) {
        let Actors { props, terrain, .. } = actors;
        for prop in props.iter_mut() {
            if let PropState::Loose { idle } = &mut prop.state {
                idle.count_up();
            }
        }
        let (mut remaining, mut stopped) = (props.iter_mut(), Vec::new());
        self.loose.step(terrain, |id, moved| {
            let Some(prop) = remaining.find(|prop| prop.id == id) else { return };
            let held_back = kept_out_of_walls(prop.motion.position, moved, terrain, tuning);
            stopped.extend(held_back.map(|motion| (id, motion)));
            prop.motion = held_back.unwrap_or(moved);
            if moved.velocity.norm_squared() > STILL * STILL {
                prop.state = PropState::LOOSE;
            }
        });
        stopped.into_iter().for_each(|(id, motion)| self.loose.put(id, motion));
    }
}

/// The velocity that `player` adds to a prop that they are about to run into.
fn kick_of(player: &Player, prop: &Prop, tuning: &Tuning) -> Option<Vec3> {
    let (body, size) = (player.body.capsule(tuning), tuning.prop(prop.kind));
    let ball = Capsule::ball(prop.motion.position, 0.0);
    body.first_within(player.velocity() * DT, &ball, body.radius + (size.width + size.length) / 4.0)?;
    let away = direction(horizontal(prop.motion.position - player.position()))?;
    let closing = (player.velocity() - prop.motion.velocity).dot(&away).min(player.velocity().dot(&away));
    (closing > STILL).then(|| (away + UP * tuning.props.kick_lift) * (closing * tuning.props.kick))
}

/// Where a fast prop should be instead, if rapier has let its centre cross a surface.
fn kept_out_of_walls(from: Vec3, moved: PropMotion, terrain: &Terrain, tuning: &Tuning) -> Option<PropMotion> {
    let (travel, clearance) = (moved.position - from, tuning.props.shard.width / 2.0);
    let hit = (travel.norm() > clearance / 2.0).then(|| terrain.ray(from, travel.normalize(), travel.norm()))??;
    let velocity =
        reject(moved.velocity, hit.normal) + hit.normal * moved.velocity.dot(&hit.normal).abs() * tuning.props.bounce;
    // A ray that starts inside, as in a barrier that has just re-formed, is left for rapier to push out.
    (hit.distance > 0.0).then_some(PropMotion { position: hit.point + hit.normal * clearance, velocity, ..moved })
}

/// Removes what is lost, stale or over the limit, and puts the arena's own props back.
fn clear_clutter(actors: &mut Actors, level: &Level) {
    let (debris, spots) = (&level.tuning.debris, &level.arena.props);
    let idle = |prop: &Prop| if let PropState::Loose { idle } = prop.state { Some(idle) } else { None };
    let is_lost = |prop: &Prop| {
        let outside = level.arena.bounds.is_some_and(|bounds| !bounds.contains(prop.motion.position));
        let strayed = || prop.home.is_none_or(|home| (prop.motion.position - spots[home].position).norm() > 2.0);
        (outside && (prop.is_loose() || prop.is_flying())) || (idle(prop) >= Some(debris.idle) && strayed())
    };
    let homes: Vec<usize> = actors.props.extract_if(.., |prop| is_lost(prop)).filter_map(|prop| prop.home).collect();
    for home in homes {
        actors.add_prop((&spots[home]).into(), &level.tuning).home = Some(home);
    }

    let excess = actors.props.len().saturating_sub(debris.limit as usize);
    if excess > 0 {
        let mut fading: Vec<(Option<Ticks>, PropId)> = actors
            .props
            .iter()
            .filter(|prop| prop.is_loose() && prop.home.is_none())
            .map(|prop| (idle(prop), prop.id))
            .collect();
        fading.sort_by_key(|&(idle, id)| (std::cmp::Reverse(idle), id));
        fading.truncate(excess);
        fading.sort_by_key(|&(_, id)| id);
        actors.props.retain(|prop| fading.binary_search_by_key(&prop.id, |&(_, id)| id).is_err());
    }

    let is_shot = |prop: &Prop| prop.is_flying() && prop.home.is_none();
    if actors.props.len() > MAX_FLYING {
        let oldest = actors.props.iter().filter(|prop| is_shot(prop)).count().saturating_sub(MAX_FLYING);
        actors.props.extract_if(.., |prop| is_shot(prop)).take(oldest).for_each(drop);
    }
}
