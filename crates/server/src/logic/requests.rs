//! The server's handlers for what a player asks of the lobby: ready, team, frame and votes.

use systemflare_core::{BodyClass, Team};
use systemflare_net::{LobbyRequest, Vote};

use super::connection::Connection;
use super::stages::ServerStage;
use super::vote::may_vote;
use super::{Server, ServerPhase};

impl Server {
    pub(super) fn handle_lobby_request(&mut self, client: &mut Connection, request: LobbyRequest) {
        match request {
            LobbyRequest::Ready(is_ready) => {
                if self.phase() == ServerPhase::WarmUp && client.player.is_some() {
                    client.is_ready = is_ready;
                }
            }
            LobbyRequest::Team(team) => self.choose_team(client, team),
            LobbyRequest::Frame(body_class) => self.choose_frame(client, body_class),
            LobbyRequest::VoteArena(index) => self.cast_vote(client, Vote { arena: Some(index), ..client.vote }),
            LobbyRequest::VoteMode(mode) => self.cast_vote(client, Vote { mode: Some(mode), ..client.vote }),
            LobbyRequest::VoteMutators(set) => self.cast_vote(client, Vote { mutators: Some(set), ..client.vote }),
        }
        self.choices_are_stale = true;
    }

    fn choose_team(&self, client: &mut Connection, team: Option<Team>) {
        if team == client.chosen_team {
            return;
        }
        (client.chosen_team, client.has_new_team_choice) = (team, true);
        if self.phase() == ServerPhase::Match && team.is_some_and(|team| client.team == Some(team.opponent())) {
            client.send_notice("You change teams at a respawn, once that team has room and is not ahead.");
        }
    }

    /// A choice of team can move somebody else, so one that comes too soon after the last waits for its turn.
    pub(super) fn apply_team_choice_if_due(&mut self, client: &mut Connection) {
        if client.has_new_team_choice && client.team_choice_limit.try_take() {
            (client.has_new_team_choice, self.teams_are_stale) = (false, true);
        }
    }

    fn choose_frame(&self, client: &mut Connection, body_class: BodyClass) {
        let worn = client.player.map(|player| self.world().player(player).body().body_class());
        let is_first_change = worn == Some(client.body_class) && body_class != client.body_class;
        client.body_class = body_class;
        if self.phase() == ServerPhase::Match && is_first_change {
            client.send_notice("Your frame changes when you next respawn.");
        }
    }

    fn cast_vote(&self, client: &mut Connection, vote: Vote) {
        if !matches!(&self.stage, ServerStage::Vote(candidates) if candidates.allow(vote)) {
            return;
        }
        if may_vote(client, &self.connections) {
            client.vote = vote;
        } else {
            client.send_notice("Four people at your machine or address have voted already.");
        }
    }
}
