//! Who plays on which team and in which frame: joining, choosing, and keeping the teams even.

use std::cmp::Reverse;

use systemflare_core::Team;
use systemflare_net::ServerMessage;
use systemflare_sim::Prop;
use tracing::info;

use super::connection::Connection;
use super::team_assignment::{Member, Occasion, assign_teams};
use super::{Server, ServerPhase};

const TEAM_CHANGE_NOTICE: &str = "You were moved to even the teams. You keep your score.";

impl Server {
    /// Puts `client` in the match, with the score and the team of their old seat if they have one.
    pub(super) fn join_match(&mut self, client: &mut Connection) {
        let seat = client.seat.take().or_else(|| self.current.dropped_seats.reclaim(&client.identity()));
        let seat = seat.unwrap_or_default();
        let team = self.current.mode().has_teams().then(|| self.team_to_join(client, seat.team));
        client.player = Some(self.current.add_human(client.body_class, team, seat.score));
        (client.joined_at, client.moved_at) = (self.now, None);
        if self.phase() == ServerPhase::WarmUp {
            // The assignment at the end of this tick settles it.
            client.team = team.and(seat.team);
        } else {
            client.team = team;
            if team.is_some() && seat.team.is_some() && seat.team != team {
                client.moved_at = Some(self.now);
                client.send_notice(TEAM_CHANGE_NOTICE);
            }
        }
        (self.roster_is_stale, self.teams_are_stale) = (true, true);
    }

    /// Takes `client` out of the match. They keep their seat, to come back to.
    pub(super) fn leave_match(&mut self, client: &mut Connection) {
        if let Some(player) = client.player.take() {
            client.seat = Some(self.current.remove_human(player));
            (client.team, self.teams_are_stale) = (None, true);
        }
        self.roster_is_stale = true;
    }

    /// A newcomer never displaces a person, and cannot choose the team that is winning.
    fn team_to_join(&self, client: &Connection, old_team: Option<Team>) -> Team {
        let team_of = |is_friend: &dyn Fn(&Connection) -> bool| {
            self.connections.iter().filter(|other| is_friend(other)).find_map(|friend| friend.team)
        };
        let preferred = old_team
            .or(client.chosen_team.filter(|&team| !self.current.is_winning(team)))
            .or_else(|| team_of(&|other| client.shares_key_with(other)))
            .or_else(|| team_of(&|other| client.is_in_hosts_party() && other.is_in_hosts_party()))
            .or_else(|| Team::BOTH.into_iter().min_by_key(|&team| self.current.human_count(Some(team))))
            .unwrap_or(Team::Dawn);
        let capacity = self.rules.team_capacity(self.current.human_count(None) + 1);
        if self.current.human_count(Some(preferred)) < capacity { preferred } else { preferred.opponent() }
    }

    /// Gives people the teams and frames that they chose where it can, and keeps the teams within one player of each
    /// other. Nobody moves once the match is decided, since that would change who won.
    pub(super) fn arrange_players(&mut self) {
        match self.phase() {
            ServerPhase::WarmUp => {
                if std::mem::take(&mut self.teams_are_stale) {
                    self.reassign_teams(Occasion::BeforeMatch);
                }
            }
            ServerPhase::Match => {
                let capacity = self.rules.team_capacity(self.human_count());
                if Team::BOTH.into_iter().any(|team| self.current.human_count(Some(team)) > capacity) {
                    self.reassign_teams(Occasion::MidMatch);
                }
                self.grant_teams_at_respawn(capacity);
            }
            ServerPhase::Vote => return,
        }
        let is_warm_up = self.phase() == ServerPhase::WarmUp;
        for client in &self.connections {
            // In a match, a change waits for a death, or it would be a way out of a fight.
            if let Some(player) = client.player
                && (is_warm_up || self.current.world().is_about_to_respawn(player))
            {
                self.current.respawn_if_changed(player, client.body_class, client.team);
            }
        }
        self.current.balance_bots();
    }

    fn grant_teams_at_respawn(&mut self, capacity: usize) {
        for client in &mut self.connections {
            if let (Some(player), Some(team), Some(chosen)) = (client.player, client.team, client.chosen_team)
                && chosen != team
                && self.current.world().is_about_to_respawn(player)
                && self.current.human_count(Some(chosen)) < capacity
                && !self.current.is_winning(chosen)
            {
                client.team = Some(chosen);
                self.current.respawn_if_changed(player, client.body_class, client.team);
                self.roster_is_stale = true;
            }
        }
    }

    /// For each human player, their index among the connections and the team that they should be on.
    pub(super) fn best_teams(&self, occasion: Occasion) -> Vec<(usize, Team)> {
        let mut players: Vec<_> = self.connections.iter().enumerate().filter(|(_, it)| it.wants_a_place()).collect();
        // The latest to join is the first to be moved, sparing anybody who has been moved before.
        players.sort_by_key(|(_, client)| (client.moved_at, Reverse((client.joined_at, client.id))));
        let carrier = self.world().core().and_then(Prop::carrier).filter(|_| occasion == Occasion::MidMatch);
        let member = |(_, client): &(usize, &Connection)| Member {
            team: client.team,
            chosen_team: client.chosen_team,
            key: client.key,
            is_in_hosts_party: client.is_in_hosts_party(),
            has_core: carrier.is_some() && client.player == carrier,
        };
        let members: Vec<Member> = players.iter().map(member).collect();
        let teams = assign_teams(&members, self.rules.team_capacity(members.len()), occasion);
        players.iter().map(|(index, _)| *index).zip(teams).collect()
    }

    fn reassign_teams(&mut self, occasion: Occasion) {
        if !self.current.mode().has_teams() {
            return;
        }
        for (index, team) in self.best_teams(occasion) {
            let client = &mut self.connections[index];
            let old_team = client.team.replace(team);
            self.roster_is_stale |= old_team != client.team;
            if let Some(player) = client.player.filter(|&id| self.current.world().player(id).team() != client.team) {
                self.current.respawn_if_changed(player, client.body_class, client.team);
            }
            if old_team != Some(team.opponent()) {
                continue;
            }
            match occasion {
                Occasion::BeforeMatch if client.chosen_team == Some(team) => {}
                Occasion::BeforeMatch if client.chosen_team.is_none() => self.explain_move(index, team),
                Occasion::BeforeMatch | Occasion::MidMatch => self.announce_move(index),
            }
        }
    }

    /// Tells somebody who chose no team why they are now on `team`.
    fn explain_move(&mut self, index: usize, team: Team) {
        let client = &self.connections[index];
        let is_friend = |other: &Connection| {
            client.shares_key_with(other) || (client.is_in_hosts_party() && other.is_in_hosts_party())
        };
        let mut teammates = self.connections.iter().filter(|other| other.id != client.id && other.team == Some(team));
        let reason = if teammates.any(is_friend) { "to be with your friends" } else { "to even the teams" };
        self.connections[index].send_notice(&format!("You were moved to {}, {reason}.", team.name()));
    }

    fn announce_move(&mut self, index: usize) {
        self.connections[index].moved_at = Some(self.now);
        let name = self.connections[index].name.clone();
        info!(?name, "moved to the other team");
        for (other, client) in self.connections.iter_mut().enumerate().filter(|(_, client)| client.is_admitted()) {
            if other == index {
                client.send_notice(TEAM_CHANGE_NOTICE);
            } else {
                client.send(&ServerMessage::Notice(format!("{name} was moved to even the teams")));
            }
        }
    }
}
