//! Each local player's part in a server's lobby: being ready, their team and frame, and their votes.

use systemflare_core::{BodyClass, Team};
use systemflare_net::{LobbyRequest, RosterEntry};
use systemflare_ui::{LobbyAction, LobbyInfo, LobbySeat, Page, UiFeedback, WarmUpBanner};

use super::Game;
use crate::hot_reload::cycle_index;
use crate::network::lobby_info;
use crate::screens::{ActiveScreen, Hotkey};
use crate::seats::SeatId;
use crate::transition::Transition;

/// `None` is either.
const TEAM_CHOICES: [Option<Team>; 3] = [None, Some(Team::Dawn), Some(Team::Dusk)];

impl Game {
    /// Reads the lobby from the connections, for the menu and the banner.
    pub(super) fn refresh_lobby(&mut self) {
        let seats = &self.context.seats;
        self.network.lobby = if let ActiveScreen::Online(session) = self.screen.as_active() {
            let numbered =
                (1..).zip(seats.ids()).map(|(number, seat)| LobbySeat { number, device: seats.device(seat) });
            let seated: Vec<_> = numbered.zip(session.clients()).collect();
            lobby_info(&seated, seats.index_of(seats.operator()).unwrap_or_default())
        } else {
            None
        };
    }

    /// A vote that the host has cut short for a warm-up leaves no results to show.
    pub(super) fn close_outdated_results(&mut self) {
        if matches!(self.page(), Some(Page::Results | Page::VoteMutators)) && self.is_warm_up() {
            self.apply(Transition::CloseMenu);
        }
    }

    /// Makes `seat` ready or not, without the menu. Returns whether `hotkey` did that.
    pub(super) fn handle_ready_key(&mut self, seat: SeatId, hotkey: Hotkey) -> bool {
        let is_playing = self.roster_entry(seat).is_some_and(|entry| entry.player.is_some());
        let applies =
            hotkey.action == WarmUpBanner::READY_ACTION && hotkey.page.is_none() && is_playing && self.is_warm_up();
        if applies {
            self.toggle_ready(seat);
            self.context.feedback.push(UiFeedback::Confirm);
        }
        applies
    }

    pub(super) fn handle_lobby_action(&mut self, action: LobbyAction) {
        let seat = self.context.seats.operator();
        match action {
            LobbyAction::ToggleReady => self.toggle_ready(seat),
            LobbyAction::VoteArena(index) => self.screen.send_lobby_request(seat, LobbyRequest::VoteArena(index)),
            LobbyAction::VoteMode(mode) => self.screen.send_lobby_request(seat, LobbyRequest::VoteMode(mode)),
            LobbyAction::VoteMutators(set) => self.screen.send_lobby_request(seat, LobbyRequest::VoteMutators(set)),
        }
    }

    pub(super) fn cycle_team(&mut self, forward: bool) {
        let seat = self.context.seats.operator();
        let Some(team) = self.roster_entry(seat).map(|entry| step(&TEAM_CHOICES, entry.chosen_team, forward)) else {
            return;
        };
        self.screen.send_lobby_request(seat, LobbyRequest::Team(team));
    }

    /// The frame is also kept for the player's next match.
    pub(super) fn cycle_frame(&mut self, forward: bool) {
        let seat = self.context.seats.operator();
        let Some(frame) = self.roster_entry(seat).map(|entry| step(BodyClass::ALL, entry.body_class, forward)) else {
            return;
        };
        self.screen.send_lobby_request(seat, LobbyRequest::Frame(frame));
        self.context.edit_settings(seat, |settings| settings.setup.body_class = frame);
    }

    fn toggle_ready(&mut self, seat: SeatId) {
        let is_ready = self.roster_entry(seat).is_some_and(|entry| entry.is_ready);
        self.screen.send_lobby_request(seat, LobbyRequest::Ready(!is_ready));
    }

    fn is_warm_up(&self) -> bool {
        self.network.lobby.as_ref().is_some_and(LobbyInfo::is_warm_up)
    }

    fn roster_entry(&self, seat: SeatId) -> Option<&RosterEntry> {
        let ActiveScreen::Online(session) = self.screen.as_active() else { return None };
        session.clients().nth(self.context.seats.index_of(seat)?)?.own_entry()
    }
}

/// The choice after `current` or before it, wrapping.
fn step<T: Copy + PartialEq>(choices: &[T], current: T, forward: bool) -> T {
    choices[cycle_index(choices.iter().position(|choice| *choice == current), choices.len(), forward)]
}
