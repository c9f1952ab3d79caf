//! Spawn point selection (far from other players), and respawning.

use systemflare_arena::SpawnPoint;
use systemflare_core::{PlayerId, Team};

use super::{Referee, find_free_position};
use crate::mechanics::{Actors, TickContext};
use crate::player::Life;
use crate::{Command, Event, Level, Player, PlayerStart};

impl Referee {
    /// The index of a random one of the spawn points furthest from every player who is alive or about to respawn. A
    /// team uses only its own half of the arena, if that has enough of them.
    pub(crate) fn pick_safe_spawn(&mut self, team: Option<Team>, players: &[Player], level: &Level) -> Option<usize> {
        let choices = level.tuning.match_.safest_spawns as usize;
        let occupied_position = |player: &Player| match player.life {
            Life::Standing | Life::Stunned { .. } => Some(player.position()),
            Life::Dead { spawn: reserved, .. } => Some(level.arena.spawns.get(reserved?)?.position),
            Life::Absent => None,
        };
        let clearance = |spawn: &SpawnPoint| {
            let positions = players.iter().filter_map(occupied_position);
            positions.map(|position| (position - spawn.position).norm()).fold(f64::MAX, f64::min)
        };
        let mut candidates: Vec<(f64, usize)> = level.arena.spawns.iter().map(clearance).zip(0..).collect();
        let is_in_own_half = |(_, index): &(f64, usize)| {
            let z = level.arena.spawns[*index].position.z;
            z != 0.0 && (z > 0.0) == (team == Some(Team::Dawn))
        };
        if team.is_some() && candidates.iter().filter(|candidate| is_in_own_half(candidate)).count() >= choices {
            candidates.retain(is_in_own_half);
        }
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        let best_clearance = candidates.first()?.0;
        // In an empty arena, all are equally safe.
        if best_clearance != f64::MAX {
            candidates.truncate(choices);
        }
        candidates.retain(|(clearance, _)| *clearance >= best_clearance / 2.0);
        self.rng.choose(&candidates).map(|(_, index)| *index)
    }

    /// Picks a dead player's spawn point ahead of time, so that clients hear of it and can predict the respawn.
    pub(crate) fn reserve_spawn(&mut self, id: PlayerId, actors: &mut Actors, level: &Level) {
        let (player, rules) = (actors.player(id), &level.tuning.match_);
        if let Life::Dead { for_ticks, spawn: None } = player.life
            && for_ticks.0 + rules.spawn_notice.0 >= rules.respawn.0
        {
            let spawn = self.pick_safe_spawn(player.team, &actors.players, level);
            actors.player_mut(id).life = Life::Dead { for_ticks, spawn };
        }
    }
}

pub(crate) fn respawn_if_due(id: PlayerId, actors: &mut Actors, ctx: &mut TickContext) {
    let (dead, tuning) = (actors.player(id), ctx.tuning);
    if let Life::Dead { for_ticks, spawn: Some(spawn) } = dead.life
        && for_ticks >= tuning.match_.respawn
        && let Some(spawn) = ctx.level.arena.spawns.get(spawn)
    {
        let position = find_free_position(spawn.position, actors, ctx.level);
        let start = PlayerStart { position, body_class: dead.body.body_class(), team: dead.team, ..spawn.into() };
        let mut player = Player::new(id, start, &actors.terrain, tuning);
        player.spawn_protection = tuning.match_.protection;
        // A button that stayed down through death is not a new press.
        player.commands[0] = Command::new(start.aim, [0.0; 2], dead.command().held());
        *actors.player_mut(id) = player;
        ctx.events.push(Event::Respawn { player: id });
    }
}
