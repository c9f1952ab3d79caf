//! Players who come and go, and what they are called.

use systemflare_core::{BodyClass, PlayerId, Team};

use super::World;
use crate::mechanics::TickContext;
use crate::{Player, PlayerStart, Score};

impl World {
    /// Brings in a player with a `score` from earlier in this match, in the first empty place or else a new one. They
    /// appear at a spawn a moment later. Where there are teams they join `team`, or else the smaller one.
    pub fn join(&mut self, frame: BodyClass, team: Option<Team>, score: Score) -> PlayerId {
        let team = self.referee.smaller_team().map(|smaller| team.unwrap_or(smaller));
        let empty = self.players().iter().find(|player| !player.is_present()).map(Player::id);
        let id = empty.unwrap_or_else(|| self.spawn_player());
        self.fill_slot(id, frame, team, score);
        id
    }

    /// Moves a player to `team`, at one of whose spawns they appear a moment later. It is no death. They keep their own
    /// score, and each team keeps its points.
    pub fn change_team(&mut self, id: PlayerId, team: Team) {
        let (frame, score) = (self.player(id).body.body_class(), self.referee.score(id));
        self.actors.remove_from_play(id, &mut TickContext::new(&self.level, &mut Vec::new()));
        self.referee.vacate_slot(id);
        self.fill_slot(id, frame, Some(team), score);
    }

    fn fill_slot(&mut self, id: PlayerId, frame: BodyClass, team: Option<Team>, score: Score) {
        let start =
            PlayerStart { position: self.player(id).position(), body_class: frame, team, ..PlayerStart::default() };
        let (life, tuning) = (self.referee.occupy_slot(id, team, score, &self.level.tuning), &self.level.tuning);
        self.actors.players[id.index()] =
            Player { life, health: 0.0, ..Player::new(id, start, &self.actors.terrain, tuning) };
    }

    /// Takes a player out, and leaves their place empty. Their team keeps their points.
    pub fn leave(&mut self, id: PlayerId) {
        self.actors.remove_from_play(id, &mut TickContext::new(&self.level, &mut Vec::new()));
        self.referee.vacate_slot(id);
        self.set_name(id, None);
    }

    /// Renews a player's spawn protection.
    pub fn renew_spawn_protection(&mut self, id: PlayerId) {
        self.actors.players[id.index()].spawn_protection = self.level.tuning.match_.protection;
    }

    /// What a player calls themselves. A bot has no name of its own.
    pub fn name(&self, id: PlayerId) -> Option<&str> {
        self.names.get(id.index())?.as_deref()
    }

    /// Changes [`Self::name`], which no rule looks at.
    pub fn set_name(&mut self, id: PlayerId, name: Option<&str>) {
        if self.name(id) != name {
            self.names.resize(self.names.len().max(id.index() + 1), None);
            self.names[id.index()] = name.map(Into::into);
        }
    }
}
