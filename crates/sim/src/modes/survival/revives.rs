//! Getting players back into a survival match: after they are downed, after a fall, and when they join.

use systemflare_core::{PlayerId, Tuning, Vec3};
use systemflare_physics::Capsule;

use super::WaveStage;
use crate::mechanics::{Actors, TickContext};
use crate::player::Life;
use crate::referee::{MatchState, find_free_position};
use crate::{Attack, Command, DeathCause, Event, Level, Player, PlayerStart, SurvivalEvent};

/// Gets up each downed player whom a friend passes at speed, and all of them in a break.
pub(super) fn revive_players(state: &MatchState, stage: WaveStage, actors: &mut Actors, ctx: &mut TickContext) {
    let (tuning, rules) = (ctx.tuning, &ctx.tuning.survival);
    for id in actors.player_ids() {
        let downed = *actors.player(id);
        let Life::Dead { for_ticks, .. } = downed.life else { continue };
        // Somebody who has just joined is dead without having died.
        if state.slots[id.index()].score.deaths == 0 {
            let friend = actors.players.iter().find(|other| other.is_alive()).unwrap_or(&downed);
            let start = nearest_spawn(friend.position(), id, actors, ctx.level);
            stand_up(id, start, tuning.body.health, actors, ctx);
            continue;
        }
        let friend = actors.players.iter().find(|other| is_passing(other, &downed, actors, tuning));
        let by = friend.filter(|_| for_ticks >= rules.revive_after).map(Player::id);
        if by.is_some() || stage != WaveStage::Fight {
            let start = PlayerStart { position: downed.position(), aim: downed.aim(), ..PlayerStart::default() };
            stand_up(id, start, tuning.body.health * rules.revive_health, actors, ctx);
            ctx.events.push(SurvivalEvent::Revive { player: id, by }.into());
        }
    }
}

/// Whether `friend` came within reach of `downed` on this tick, at Chained or faster and in sight.
fn is_passing(friend: &Player, downed: &Player, actors: &Actors, tuning: &Tuning) -> bool {
    let (path, body): (Capsule, Capsule) = (friend.previous_capsule(tuning), downed.body.capsule(tuning));
    friend.is_standing()
        && friend.speed() >= tuning.speeds().chained
        && path.time_of_impact(friend.displacement, &body, tuning.survival.revive_reach).is_some()
        && actors.terrain.has_line_of_sight(friend.chest(tuning), body.center())
}

/// Puts whoever has left the arena at a spawn point, at a cost in health. A downed body is brought back too, so that it
/// can be reached.
pub(super) fn return_fallen(actors: &mut Actors, ctx: &mut TickContext) {
    for id in actors.player_ids() {
        let fallen = *actors.player(id);
        if !fallen.is_present() || !fallen.has_left_arena(ctx.level) {
            continue;
        }
        let start = nearest_spawn(fallen.position(), id, actors, ctx.level);
        let health = fallen.health - ctx.tuning.survival.fall_damage;
        if fallen.is_alive() {
            ctx.events.push(SurvivalEvent::Fall { player: id }.into());
        }
        if fallen.is_alive() && health > 0.0 {
            actors.remove_from_play(id, ctx);
            stand_up(id, start, health, actors, ctx);
            continue;
        }
        if fallen.is_alive() {
            actors.kill(id, None, DeathCause::OutOfBounds, Attack::Other, ctx);
        }
        let at_spawn = renewed(&fallen, start, actors, ctx.tuning);
        let body = actors.player_mut(id);
        (body.body, body.below_floor) = (at_spawn.body, at_spawn.below_floor);
        body.transit.teleports = body.transit.teleports.wrapping_add(1);
    }
}

fn nearest_spawn(point: Vec3, id: PlayerId, actors: &Actors, level: &Level) -> PlayerStart {
    let distance = |position: Vec3| (position - point).norm();
    let nearest = level.arena.spawns.iter().min_by(|a, b| distance(a.position).total_cmp(&distance(b.position)));
    let start = nearest.map_or(PlayerStart { aim: actors.player(id).aim(), ..PlayerStart::default() }, Into::into);
    PlayerStart { position: find_free_position(start.position, actors, level), ..start }
}

fn renewed(old: &Player, start: PlayerStart, actors: &Actors, tuning: &Tuning) -> Player {
    let start = PlayerStart { body_class: old.body.body_class(), team: old.team, ..start };
    Player::new(old.id, start, &actors.terrain, tuning)
}

fn stand_up(id: PlayerId, start: PlayerStart, health: f64, actors: &mut Actors, ctx: &mut TickContext) {
    let old = actors.player(id);
    let mut player = renewed(old, start, actors, ctx.tuning);
    (player.health, player.spawn_protection) = (health, ctx.tuning.match_.protection);
    // A button that stayed down meanwhile is not a new press.
    player.commands[0] = Command::new(start.aim, [0.0; 2], old.command().held());
    *actors.player_mut(id) = player;
    ctx.events.push(Event::Respawn { player: id });
}
