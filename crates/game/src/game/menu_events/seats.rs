//! The menu's requests about the local players. Each is for whoever pressed.

use systemflare_ui::{SeatAction, SeatChoice};

use crate::game::Game;
use crate::transition::Transition;

impl Game {
    pub(super) fn handle_seat_action(&mut self, action: SeatAction) -> Transition {
        // A menu in one view goes with its player.
        let closes_menu = action == SeatAction::DropWaiting || self.private_interface().is_some();
        let seats = &mut self.context.seats;
        let operator = seats.operator();
        // From the last, so that the first is the one who stays if all of them would go.
        for seat in seats.ids().into_iter().rev() {
            let leaves = match action {
                SeatAction::Leave => seat == operator,
                SeatAction::PlayAlone => seat != operator,
                SeatAction::DropWaiting => seats.is_waiting(seat),
            };
            if leaves {
                seats.remove(seat);
            }
        }
        self.handle_seats_change();
        if closes_menu { Transition::CloseMenu } else { Transition::Stay }
    }

    pub(super) fn cycle_seat_choice(&mut self, choice: SeatChoice, forward: bool) -> Transition {
        let seat = self.context.seats.operator();
        match choice {
            SeatChoice::Profile => self.context.seats.cycle_profile(seat, forward),
            SeatChoice::Color => self.context.cycle_accent(seat, forward),
            SeatChoice::Team => self.context.seats.cycle_team(seat, forward),
        }
        self.handle_seats_change();
        Transition::Stay
    }
}
