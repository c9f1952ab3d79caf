//! Players who come and go, and what they are called.

use systemflare_core::{Frame, PlayerId, Team};

use super::World;
use crate::actors::Stage;
use crate::{Player, PlayerStart, Score};

impl World {
    /// Brings in a player with a `score` from earlier in this match, in the first empty place or else a new one. They
    /// appear at a spawn a moment later. Where there are teams they join `team`, or else the smaller one.
    pub fn seat(&mut self, frame: Frame, team: Option<Team>, score: Score) -> PlayerId {
        let team = self.referee.next_team().map(|smaller| team.unwrap_or(smaller));
        let empty = self.players().iter().find(|player| !player.is_present()).map(Player::id);
        let id = empty.unwrap_or_else(|| self.spawn_player());
        self.occupy(id, frame, team, score);
        id
    }

    /// Moves a player to `team`, at one of whose spawns they appear a moment later. It is no death. They keep their own
    /// score, and each team keeps its points.
    pub fn change_team(&mut self, id: PlayerId, team: Team) {
        let (frame, score) = (self.player(id).body.frame(), self.referee.score(id));
        self.actors.dismiss(id, &mut Stage::new(&self.level, &mut Vec::new()));
        self.referee.vacate(id);
        self.occupy(id, frame, Some(team), score);
    }

    fn occupy(&mut self, id: PlayerId, frame: Frame, team: Option<Team>, score: Score) {
        let start = PlayerStart { position: self.player(id).position(), frame, team, ..PlayerStart::default() };
        let (life, tuning) = (self.referee.seat(id, team, score, &self.level.tuning), &self.level.tuning);
        self.actors.players[id.index()] =
            Player { life, health: 0.0, ..Player::new(id, start, &self.actors.terrain, tuning) };
    }

    /// Takes a player out, and leaves their place empty. Their team keeps their points.
    pub fn vacate(&mut self, id: PlayerId) {
        self.actors.dismiss(id, &mut Stage::new(&self.level, &mut Vec::new()));
        self.referee.vacate(id);
        self.set_name(id, None);
    }

    /// Renews a player's spawn protection.
    pub fn protect(&mut self, id: PlayerId) {
        self.actors.players[id.index()].protection = self.level.tuning.match_.protection;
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
