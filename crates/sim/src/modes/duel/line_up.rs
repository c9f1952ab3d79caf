//! Who fights in a duel, and who waits. A player with no team is in the queue, in the order of their ticket.

use systemflare_core::{PlayerId, Team, Tuning};

use crate::{Actors, Referee};

/// One entry in a line-up. Those with no `team` take what places are left, and then queue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub player: PlayerId,
    pub team: Option<Team>,
}

impl Referee {
    /// Those who wait for a place in a duel, the next first. Empty in any other mode.
    pub fn queue(&self) -> Vec<PlayerId> {
        if self.state.duel.is_some() { self.by_ticket(None) } else { Vec::new() }
    }

    /// The players on a side, alive or not, in the order that they came.
    pub fn fighters(&self, team: Team) -> impl Iterator<Item = PlayerId> + use<> {
        self.by_ticket(Some(team)).into_iter()
    }

    /// For the next match: the leaders keep their side, then comes the queue, and last the losers. With no leader,
    /// everybody keeps their place. Empty unless this is a duel.
    pub fn next_line_up(&self) -> Vec<Place> {
        let Some(duel) = self.state.duel else { return Vec::new() };
        let places = |from, team| self.by_ticket(from).into_iter().map(move |player| Place { player, team });
        let has_lost = |team: &Team| duel.leader() == Some(team.opponent());
        let staying = Team::BOTH.into_iter().filter(|team| !has_lost(team)).flat_map(|it| places(Some(it), Some(it)));
        let losers = Team::BOTH.into_iter().filter(has_lost).flat_map(|team| places(Some(team), None));
        staying.chain(places(None, None)).chain(losers).collect()
    }

    /// Reorders the queue as `line_up`, with the players that it leaves out last, and fills the sides from it.
    pub(crate) fn apply_line_up(&mut self, line_up: &[Place], actors: &mut Actors, tuning: &Tuning) {
        let place_of = |id: PlayerId| line_up.iter().position(|place| place.player == id);
        let mut order: Vec<PlayerId> = self.standings().into_iter().map(|(id, _)| id).collect();
        order.sort_by_key(|&id| (place_of(id).unwrap_or(usize::MAX), self.state.slots[id.index()].ticket, id));
        for (ticket, &id) in (1..).zip(&order) {
            self.state.slots[id.index()].ticket = ticket;
            self.set_side(id, None, actors);
        }
        for id in order {
            let wish = place_of(id).and_then(|index| line_up[index].team);
            self.set_side(id, wish.filter(|&team| self.has_room(team, tuning)), actors);
        }
        self.fill_sides(actors, tuning);
    }

    /// Brings each side to its size from the front of the queue, as far as there are players.
    pub(crate) fn fill_sides(&mut self, actors: &mut Actors, tuning: &Tuning) {
        for team in Team::BOTH {
            for extra in self.fighters(team).skip(tuning.duel.team_size as usize) {
                self.set_side(extra, None, actors);
            }
        }
        for id in self.queue() {
            let smaller = Team::BOTH.into_iter().min_by_key(|&team| self.team_size(team));
            self.set_side(id, smaller.filter(|&team| self.has_room(team, tuning)), actors);
        }
    }

    /// Two who are on one side with nobody against them fight each other.
    pub(crate) fn split_lone_pair(&mut self, actors: &mut Actors) {
        for team in Team::BOTH {
            if let Some(second) = self.fighters(team).nth(1).filter(|_| self.team_size(team.opponent()) == 0) {
                self.set_side(second, Some(team.opponent()), actors);
            }
        }
    }

    pub(crate) fn has_room(&self, team: Team, tuning: &Tuning) -> bool {
        self.team_size(team) < tuning.duel.team_size as usize
    }

    pub(crate) fn set_side(&mut self, id: PlayerId, team: Option<Team>, actors: &mut Actors) {
        self.state.slots[id.index()].team = team;
        actors.player_mut(id).team = team;
    }

    fn by_ticket(&self, team: Option<Team>) -> Vec<PlayerId> {
        let slots = (0..).map(PlayerId).zip(&self.state.slots);
        let mut members: Vec<_> = slots.filter(|(_, slot)| slot.is_occupied && slot.team == team).collect();
        members.sort_by_key(|(_, slot)| slot.ticket);
        members.into_iter().map(|(id, _)| id).collect()
    }
}
