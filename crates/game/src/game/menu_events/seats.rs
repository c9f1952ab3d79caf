//! The menu's requests about the local players. Each is for whoever pressed.

use systemflare_ui::{SeatAction, SeatChoice};

use crate::game::Game;
use crate::transition::Transition;

impl Game {
    pub(super) fn handle_seat_action(&mut self, action: SeatAction) -> Transition {
        let seats = &self.context.seats;
        let mut leaving = seats.ids();
        leaving.retain(|&seat| match action {
            SeatAction::Leave => seat == seats.operator(),
            SeatAction::PlayAlone => seat != seats.operator(),
            SeatAction::DropWaiting => seats.is_waiting(seat),
        });
        // On a shared page, they may have pressed a row that was shown for somebody else.
        if self.is_online() && leaving.contains(&seats.first()) {
            let name = self.context.shown_name(seats.first());
            self.context.toasts.notify(&format!("{name} cannot leave the server without the others"));
            return Transition::Stay;
        }
        let closes_menu = match action {
            SeatAction::Leave => false,
            SeatAction::PlayAlone => self.private_interface().is_some(),
            SeatAction::DropWaiting => true,
        };
        self.remove_seats(&leaving);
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
