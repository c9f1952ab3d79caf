//! The menu's requests about the local players.

use systemflare_ui::{SeatAction, SeatChoice};

use crate::game::Game;
use crate::transition::Transition;

impl Game {
    pub(super) fn handle_seat_action(&mut self, action: SeatAction) -> Transition {
        match action {}
    }

    pub(super) fn cycle_seat_choice(&mut self, choice: SeatChoice, _forward: bool) -> Transition {
        match choice {}
    }
}
