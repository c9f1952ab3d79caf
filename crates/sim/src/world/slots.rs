//! Player slots: adding players, joining and leaving in mid-match, changing team or frame, names and colours.

use systemflare_core::{BodyClass, Cosmetics, PlayerId, PlayerSet, Team, Ticks};

use super::World;
use crate::mechanics::TickContext;
use crate::player::Life;
use crate::referee::find_free_position;
use crate::{Player, PlayerStart, Score};

impl World {
    /// Adds a live player exactly at `start`. Panics past [`PlayerSet::CAPACITY`].
    pub fn add_player(&mut self, start: PlayerStart) -> PlayerId {
        assert!(self.actors.players.len() < PlayerSet::CAPACITY, "the world is full");
        let id = PlayerId(self.actors.players.len() as u16);
        let start = self.with_mode_team(start);
        self.actors.players.push(Player::new(id, start, &self.actors.terrain, &self.level.tuning));
        self.referee.state.add_slot(start.team);
        id
    }

    /// Weakens a live player, as a course does its dummies.
    pub fn set_health(&mut self, id: PlayerId, health: f64) {
        self.actors.player_mut(id).health = health;
    }

    /// [`Self::spawn_player_as`] with the default body class.
    pub fn spawn_player(&mut self) -> PlayerId {
        self.spawn_player_as(BodyClass::default())
    }

    /// Adds a live player at a spawn point away from the others. The first goes to the arena's first spawn point. In a
    /// team mode, each goes to the smaller team, and to its half of the arena. Against waves, all start together.
    /// In a duel they join the queue.
    pub fn spawn_player_as(&mut self, body_class: BodyClass) -> PlayerId {
        self.spawn_player_on(body_class, None)
    }

    /// As [`Self::spawn_player_as`], but in a team mode they go to `team` if one is given.
    pub fn spawn_player_on(&mut self, body_class: BodyClass, team: Option<Team>) -> PlayerId {
        if self.referee.duel().is_some() {
            return self.add_to_queue(body_class, team);
        }
        let team = self.referee.team_for(team);
        let is_together = self.referee.mode().info().has_waves;
        let first = (is_together || (self.actors.players.is_empty() && team.is_none())).then_some(0);
        let spawn = first.or_else(|| self.referee.pick_safe_spawn(team, &self.actors.players, &self.level));
        let spawn = spawn.and_then(|index| self.level.arena.spawns.get(index));
        let start = spawn.map(PlayerStart::from).unwrap_or_default();
        let position = find_free_position(start.position, &self.actors, &self.level);
        self.add_player(PlayerStart { position, body_class, team, ..start })
    }

    /// Puts a player in the first free slot, or a new one, with their `score` from earlier in this match. They spawn a
    /// moment later. In a team mode they join `team`, or else the smaller one.
    pub fn join(&mut self, body_class: BodyClass, team: Option<Team>, score: Score) -> PlayerId {
        let team = self.referee.team_for(team);
        let free = self.players().iter().find(|player| !player.is_present()).map(Player::id);
        let id = free.unwrap_or_else(|| self.spawn_player());
        self.fill_slot(id, body_class, team, score);
        id
    }

    /// Removes a player, and frees their slot. Their team keeps their points.
    pub fn leave(&mut self, id: PlayerId) {
        self.clear_slot(id);
        self.set_name(id, None);
        self.set_accent(id, None);
        self.set_cosmetics(id, Cosmetics::default());
    }

    /// Moves a player to `team`, where they respawn a moment later with no death counted. They keep their own score,
    /// and each team keeps its points.
    pub fn change_team(&mut self, id: PlayerId, team: Team) {
        self.respawn_as(id, self.player(id).body.body_class(), Some(team));
    }

    /// As [`Self::change_team`], and changes their frame too. `team` is `None` in a mode without teams.
    ///
    /// In a duel they keep their side or their place in the queue, and are out until the next round.
    pub fn respawn_as(&mut self, id: PlayerId, body_class: BodyClass, team: Option<Team>) {
        let (slot, is_duel) = (self.referee.state.slots[id.index()], self.referee.duel().is_some());
        self.clear_slot(id);
        self.fill_slot(id, body_class, if is_duel { slot.team } else { team }, slot.score);
        self.referee.state.slots[id.index()].ticket = slot.ticket;
    }

    /// Whether a player has been dead for so long that [`Self::respawn_as`] would not bring them back any sooner.
    pub fn is_about_to_respawn(&self, id: PlayerId) -> bool {
        if self.referee.duel().is_some() {
            return !self.player(id).is_alive();
        }
        let rules = &self.level.tuning.match_;
        let notice = rules.spawn_notice.0.max(1);
        matches!(self.player(id).life, Life::Dead { for_ticks, .. } if for_ticks.0 + notice >= rules.respawn.0)
    }

    fn clear_slot(&mut self, id: PlayerId) {
        // This happens between ticks, so its events are discarded.
        self.actors.remove_from_play(id, &mut TickContext::new(&self.level, &mut Vec::new()));
        self.referee.state.vacate_slot(id);
    }

    /// The player starts dead, and just due to have a spawn point reserved.
    fn fill_slot(&mut self, id: PlayerId, body_class: BodyClass, team: Option<Team>, score: Score) {
        let tuning = &self.level.tuning;
        let start = PlayerStart { position: self.player(id).position(), body_class, team, ..PlayerStart::default() };
        let start = self.with_mode_team(start);
        let for_ticks = Ticks(tuning.match_.respawn.0.saturating_sub(tuning.match_.spawn_notice.0));
        *self.actors.player_mut(id) = Player {
            life: Life::Dead { for_ticks, spawn: None },
            health: 0.0,
            ..Player::new(id, start, &self.actors.terrain, tuning)
        };
        self.referee.state.occupy_slot(id, start.team, score);
    }

    /// Against waves there is one team, whatever was asked for.
    fn with_mode_team(&self, start: PlayerStart) -> PlayerStart {
        let team = if self.referee.mode().info().has_waves { self.referee.team_for(None) } else { start.team };
        PlayerStart { team, ..start }
    }

    pub fn renew_spawn_protection(&mut self, id: PlayerId) {
        self.actors.player_mut(id).spawn_protection = self.level.tuning.match_.protection;
    }

    /// The name that a player chose. A bot has none.
    pub fn name(&self, id: PlayerId) -> Option<&str> {
        self.names.get(id.index())?.as_deref()
    }

    /// Names are for display: no rule reads them.
    pub fn set_name(&mut self, id: PlayerId, name: Option<&str>) {
        if self.name(id) != name {
            self.names.resize(self.names.len().max(id.index() + 1), None);
            self.names[id.index()] = name.map(Into::into);
        }
    }

    /// The index of the colour that a player chose, which may be out of range. A bot has none.
    pub fn accent(&self, id: PlayerId) -> Option<u8> {
        *self.accents.get(id.index())?
    }

    /// Colours are for display: no rule reads them.
    pub fn set_accent(&mut self, id: PlayerId, accent: Option<u8>) {
        if self.accent(id) != accent {
            self.accents.resize(self.accents.len().max(id.index() + 1), None);
            self.accents[id.index()] = accent;
        }
    }

    pub fn cosmetics(&self, id: PlayerId) -> Cosmetics {
        self.cosmetics.get(id.index()).copied().unwrap_or_default()
    }

    pub fn set_cosmetics(&mut self, id: PlayerId, cosmetics: Cosmetics) {
        if self.cosmetics(id) != cosmetics {
            self.cosmetics.resize(self.cosmetics.len().max(id.index() + 1), Cosmetics::default());
            self.cosmetics[id.index()] = cosmetics;
        }
    }
}
