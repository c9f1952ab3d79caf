//! Starting a duel's rounds: the line-up, the next level, and everybody's place in it.

use systemflare_core::{BodyClass, PlayerId, Team, Tick, Ticks};

use super::World;
use crate::debris::Debris;
use crate::mechanics::TickContext;
use crate::modes::Starts;
use crate::player::Life;
use crate::referee::find_free_position;
use crate::{Actors, Command, Duel, Event, MatchPhase, Place, Player, PlayerStart, RoundStage};

impl World {
    /// Starts a duel again from no score, with this line-up. See [`crate::Referee::next_line_up`].
    pub fn set_line_up(&mut self, line_up: &[Place]) {
        let Some(duel) = self.referee.duel() else { return };
        self.referee.apply_line_up(line_up, &mut self.actors, &self.level.tuning);
        let state = &mut self.referee.state;
        state.duel = Some(Duel { stage: RoundStage::Waiting, wins: [0; 2], clock: Ticks::ZERO, ..duel });
        state.has_ended = false;
        if let MatchPhase::Over(_) = state.phase {
            state.phase = MatchPhase::Playing(None);
        }
        self.place_players();
    }

    /// Whether the last tick started a duel's round, or started one over. Nothing that is shown should carry across it.
    pub fn has_round_started(&self) -> bool {
        // Nobody respawns in a round, except to start it.
        self.referee.duel().is_some_and(|duel| duel.stage != RoundStage::Waiting)
            && self.events.iter().any(|event| matches!(event, Event::Respawn { .. }))
    }

    /// Whether `id` waits in a duel's queue.
    pub fn is_queued(&self, id: PlayerId) -> bool {
        self.referee.duel().is_some() && self.player(id).is_present() && self.player(id).team.is_none()
    }

    /// In a duel, the partner who fights on once `id` has been dead for as long as a respawn would take.
    pub fn surviving_partner(&self, id: PlayerId) -> Option<PlayerId> {
        let (player, respawn) = (self.player(id), self.level.tuning.match_.respawn);
        let is_out = matches!(player.life, Life::Dead { for_ticks, .. } if for_ticks >= respawn);
        let team = self.referee.duel().and(player.team).filter(|_| is_out)?;
        self.referee.fighters(team).find(|&partner| self.player(partner).is_alive())
    }

    /// Adds a player at the back of a duel's queue. Before the first tick, they take a free place at once.
    pub(super) fn add_to_queue(&mut self, body_class: BodyClass, wish: Option<Team>) -> PlayerId {
        let id = self.add_player(PlayerStart { body_class, ..(&self.level.arena.spawns[0]).into() });
        self.bench(id);
        if self.next_tick == Tick(0) {
            let team = wish.filter(|&team| self.referee.has_room(team, &self.level.tuning));
            self.referee.set_side(id, team, &mut self.actors);
            self.referee.fill_sides(&mut self.actors, &self.level.tuning);
            self.place_players();
        }
        id
    }

    /// Runs last in an authoritative tick.
    pub(super) fn start_round_if_due(&mut self) {
        let Some(mut duel) = self.referee.duel() else { return };
        let level = self.level.clone();
        let countdown = match (duel.stage, self.referee.phase()) {
            (_, MatchPhase::Over(_)) | (RoundStage::Fight, _) => return,
            (RoundStage::Waiting, _) if self.referee.standings().len() < 2 => return,
            // The match's own countdown is running, or has been skipped.
            (RoundStage::Waiting, _) if self.next_tick == Tick(0) => None,
            (RoundStage::Waiting, _) => Some(level.tuning.match_.countdown),
            (RoundStage::Decided { since, .. }, _) if since < level.tuning.duel.aftermath => return,
            (RoundStage::Decided { .. }, _) => {
                duel.level = ((self.level_index() + 1) % self.levels.len()) as u8;
                Some(level.tuning.duel.get_ready)
            }
        };
        if duel.is_won(&level.tuning) {
            self.referee.apply_line_up(&self.referee.next_line_up(), &mut self.actors, &level.tuning);
            duel.wins = [0; 2];
        }
        self.referee.fill_sides(&mut self.actors, &level.tuning);
        self.referee.split_lone_pair(&mut self.actors);
        self.referee.state.duel = Some(Duel { stage: RoundStage::Fight, clock: Ticks::ZERO, ..duel });
        self.referee.state.phase = countdown.map_or(self.referee.phase(), MatchPhase::Countdown);
        self.referee.travelled = [0.0; 2];

        self.enter_level(duel.level.into());
        self.debris = self.fresh_debris.get(self.level_index()).map(Debris::new);
        self.add_arena_props();
        self.place_players();
        // The tick's other events were in the last arena.
        let fighters = self.actors.players.iter().filter(|player| player.is_alive());
        self.events = fighters.map(|player| Event::Respawn { player: player.id }).collect();
    }

    /// Changes to a level of the set, with no props and nothing broken. The players are left as they are.
    pub(super) fn enter_level(&mut self, index: usize) {
        self.level = self.levels[index].clone();
        let Actors { next_prop, is_predicted, .. } = self.actors;
        let players = std::mem::take(&mut self.actors.players);
        self.actors = Actors { players, next_prop, is_predicted, ..Actors::new(&self.level) };
    }

    /// Puts the fighters on their starts with full health, and everybody else out of play.
    fn place_players(&mut self) {
        let level = self.level.clone();
        let starts = Starts::of_round(&level, self.seed, self.referee.duel().map_or(0, |duel| duel.rounds));
        for id in self.actors.player_ids() {
            self.reset_player(id, (&level.arena.spawns[0]).into());
            self.bench(id);
        }
        let mut dawn_positions = Vec::new();
        for team in Team::BOTH {
            let spawn = starts.spawn(team);
            for (index, id) in self.referee.fighters(team).enumerate() {
                // A partner's place is searched for, so Dusk's takes the image of what Dawn's found.
                let image = dawn_positions.get(index).and_then(|&position| starts.mirror(position));
                let is_clear = |&feet: &_| level.terrain.is_clear(&level.standing_capsule(feet));
                let wanted = image.filter(|_| index > 0).filter(is_clear).unwrap_or(spawn.position);
                let position = find_free_position(wanted, &self.actors, &level);
                dawn_positions.extend((team == Team::Dawn).then_some(position));
                self.reset_player(id, PlayerStart { position, ..(&spawn).into() });
            }
        }
    }

    /// A player as new at `start`, in their own frame and team.
    fn reset_player(&mut self, id: PlayerId, start: PlayerStart) {
        let old = *self.player(id);
        let start = PlayerStart { body_class: old.body.body_class(), team: old.team, ..start };
        self.actors.remove_from_play(id, &mut TickContext::new(&self.level, &mut Vec::new()));
        let mut player = Player::new(id, start, &self.actors.terrain, &self.level.tuning);
        // A button that stayed down between rounds is not a new press.
        player.commands[0] = Command::new(start.aim, [0.0; 2], old.command().held());
        *self.actors.player_mut(id) = player;
    }

    /// Out of play, with no death counted.
    fn bench(&mut self, id: PlayerId) {
        let dead = Life::Dead { for_ticks: self.level.tuning.match_.respawn, spawn: None };
        let life = if self.referee.state.slots[id.index()].is_occupied { dead } else { Life::Absent };
        let player = self.actors.player_mut(id);
        (player.health, player.life) = (0.0, life);
    }
}
