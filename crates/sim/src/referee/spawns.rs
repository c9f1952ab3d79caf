//! Where a player comes in, and bringing back the dead.

use systemflare_arena::SpawnPoint;
use systemflare_core::{PlayerId, Team};

use super::{Referee, find_free_position};
use crate::player::Life;
use crate::{Actors, Command, Event, Level, Player, PlayerStart};

impl Referee {
    /// One of the spawns furthest from everybody who is alive or about to be, in `team`'s own half if it has enough
    /// there.
    pub(crate) fn pick_safe_spawn(&mut self, team: Option<Team>, players: &[Player], level: &Level) -> Option<usize> {
        let choices = level.tuning.match_.safest_spawns as usize;
        let nearest = |spawn: &SpawnPoint| {
            let places = players.iter().filter_map(|player| match player.life {
                Life::Dead { spawn: Some(due), .. } => Some(level.arena.spawns.get(due)?.position),
                _ => player.is_alive().then(|| player.position()),
            });
            places.map(|place| (place - spawn.position).norm()).fold(f64::MAX, f64::min)
        };
        let mut spawns: Vec<(f64, usize)> = level.arena.spawns.iter().map(nearest).zip(0..).collect();
        let is_own = |(_, index): &(f64, usize)| {
            let side = level.arena.spawns[*index].position.z;
            side != 0.0 && (side > 0.0) == (team == Some(Team::Dawn))
        };
        if team.is_some() && spawns.iter().filter(|spawn| is_own(spawn)).count() >= choices {
            spawns.retain(is_own);
        }
        spawns.sort_by(|a, b| b.0.total_cmp(&a.0));
        let safest = spawns.first()?.0;
        // With nobody about, all are as safe as each other.
        spawns.truncate(if safest == f64::MAX { usize::MAX } else { choices });
        spawns.retain(|(distance, _)| *distance >= safest / 2.0);
        self.rng.choose(&spawns).map(|(_, spawn)| *spawn)
    }

    pub(super) fn reserve_spawn(&mut self, id: PlayerId, actors: &mut Actors, level: &Level) {
        let player = &actors.players[id.index()];
        if let Life::Dead { for_ticks, spawn: None } = player.life
            && for_ticks.0 + level.tuning.match_.spawn_notice.0 >= level.tuning.match_.respawn.0
        {
            let spawn = self.pick_safe_spawn(player.team, &actors.players, level);
            actors.players[id.index()].life = Life::Dead { for_ticks, spawn };
        }
    }
}

pub(super) fn respawn(id: PlayerId, actors: &mut Actors, level: &Level, events: &mut Vec<Event>) {
    let (old, tuning) = (actors.players[id.index()], &level.tuning);
    if let Life::Dead { for_ticks, spawn: Some(spawn) } = old.life
        && for_ticks >= tuning.match_.respawn
        && let Some(spawn) = level.arena.spawns.get(spawn)
    {
        let position = find_free_position(spawn.position, actors, level);
        let start = PlayerStart { position, body_class: old.body.body_class(), team: old.team, ..spawn.into() };
        let mut player = Player::new(id, start, &actors.terrain, tuning);
        player.spawn_protection = tuning.match_.protection;
        // A button that stayed down through death is not a new press.
        player.commands[0] = Command::new(start.aim, [0.0; 2], old.commands[0].held());
        actors.players[id.index()] = player;
        events.push(Event::Respawn { player: id });
    }
}
