//! Despawning: removes lost and idle props, and keeps their number within the limits.

use systemflare_core::{PropId, Ticks, Tuning};

use crate::{Actors, Level, Prop};

/// In an unbounded arena, a shot that hits nothing flies for ever. Past this many, the oldest are removed.
const MAX_FLYING: usize = 5000;
/// An arena prop that is idle within this distance of its spawn, in AU, is left alone.
const HOME_RADIUS: f64 = 2.0;

pub(crate) fn despawn_props(actors: &mut Actors, level: &Level) {
    despawn_lost_props(actors, level);
    despawn_excess_props(actors, &level.tuning);
    despawn_excess_projectiles(actors);
}

/// Removes the props that are out of bounds or have been idle for too long, and respawns those that the arena places.
fn despawn_lost_props(actors: &mut Actors, level: &Level) {
    let is_lost = |prop: &Prop| {
        let position = prop.motion.position;
        let is_moving = prop.idle_time().is_none_or(|idle| idle <= Ticks(1));
        let is_outside = is_moving && level.is_out_of_bounds(position);
        let is_stale = prop.idle_time() >= Some(level.tuning.debris.idle);
        let has_strayed =
            || prop.arena_index.is_none_or(|index| (position - level.arena.props[index].position).norm() > HOME_RADIUS);
        (is_outside && (prop.is_loose() || prop.is_flying())) || (is_stale && has_strayed())
    };
    let first_lost = actors.props.iter().position(is_lost).unwrap_or(actors.props.len());
    let lost = actors.props.extract_if(first_lost.., |prop| is_lost(prop));
    let to_respawn: Vec<usize> = lost.filter_map(|prop| prop.arena_index).collect();
    for index in to_respawn {
        actors.add_arena_prop(index, level);
    }
}

/// Over the tuning's limit, removes the loose props that have been idle for longest, except the arena's own.
fn despawn_excess_props(actors: &mut Actors, tuning: &Tuning) {
    let excess = actors.props.len().saturating_sub(tuning.debris.limit as usize);
    if excess > 0 {
        let removable = actors.props.iter().filter(|prop| prop.is_loose() && prop.arena_index.is_none());
        let mut removed: Vec<(Option<Ticks>, PropId)> = removable.map(|prop| (prop.idle_time(), prop.id)).collect();
        removed.sort_by_key(|&(idle, id)| (std::cmp::Reverse(idle), id));
        removed.truncate(excess);
        removed.sort_by_key(|&(_, id)| id);
        actors.props.retain(|prop| removed.binary_search_by_key(&prop.id, |&(_, id)| id).is_err());
    }
}

fn despawn_excess_projectiles(actors: &mut Actors) {
    let is_projectile = |prop: &Prop| prop.is_flying() && prop.arena_index.is_none();
    if actors.props.len() > MAX_FLYING {
        let excess = actors.props.iter().filter(|prop| is_projectile(prop)).count().saturating_sub(MAX_FLYING);
        actors.props.extract_if(.., |prop| is_projectile(prop)).take(excess).for_each(drop);
    }
}
