//! What the game does as players join, leave, lose their pads and get them back.

use systemflare_core::Tick;
use systemflare_input::{InputEvent, PadBrand, PadId};
use systemflare_ui::{Page, SeatsPage, UiFeedback};

use super::Game;
use crate::seats::{Joining, Routed, SeatId};

pub(super) const LIST_PAGE: Page = Page::Seats(SeatsPage::List);
const UNPLUGGED_PAGE: Page = Page::Seats(SeatsPage::Unplugged);

impl Game {
    /// For the window to report what is printed on a pad.
    pub fn set_pad_brand(&mut self, pad: PadId, brand: PadBrand) {
        if self.context.seats.set_pad_brand(pad, brand) {
            self.context.refresh_seat_settings();
        }
    }

    /// Nobody joins in the middle of play, so that a stray press cannot split the screen.
    pub(super) fn joining(&self) -> Joining {
        let is_before_play = matches!(self.page(), Some(Page::Title | Page::Welcome | Page::MatchSetup | Page::Trials));
        let is_before_connecting =
            matches!(self.page(), Some(Page::ServerBrowser | Page::InternetServers | Page::Host | Page::Invite));
        if self.text_input.is_some() || self.next_screen.is_some() {
            Joining::Closed
        } else if self.page().is_none_or(|page| page == UNPLUGGED_PAGE) {
            Joining::Refilling
        } else if self.is_online() {
            Joining::Closed
        } else if self.page() == Some(LIST_PAGE) {
            Joining::Open
        } else if is_before_play || is_before_connecting {
            Joining::ByConfirm
        } else {
            Joining::Closed
        }
    }

    /// Returns the seat that `event` is to be handled for, if any.
    pub(super) fn handle_routed(&mut self, routed: Routed, event: InputEvent) -> Option<SeatId> {
        match routed {
            Routed::To(seat) => return Some(seat),
            Routed::Joined(seat) | Routed::Refilled(seat) => {
                if self.page() == Some(UNPLUGGED_PAGE) {
                    // It is for them to resume, when they are ready.
                    self.context.seats.set_operator(seat);
                }
                self.handle_seats_change();
                self.context.feedback.push(UiFeedback::Confirm);
                if self.page() != Some(LIST_PAGE) && self.page() != Some(UNPLUGGED_PAGE) {
                    let news = if routed == Routed::Joined(seat) { "has joined" } else { "is back" };
                    self.context.toasts.notify(&format!("{} {news}", self.context.shown_name(seat)));
                }
            }
            Routed::Unplugged(seat) => self.handle_unplugged(seat, event),
            Routed::SparePress => self.context.toasts.notify(self.how_to_join()),
            Routed::Ignored => {}
        }
        None
    }

    fn how_to_join(&self) -> &'static str {
        if self.context.seats.is_full() {
            "Four can play on one screen"
        } else if self.is_online() {
            "To join with that pad, leave the server first"
        } else {
            "To join with that pad, choose Split-screen in the menu"
        }
    }

    fn handle_unplugged(&mut self, seat: SeatId, event: InputEvent) {
        self.screen.handle_input(seat, event, &self.context);
        if let Some(open) = &mut self.menu {
            open.menu.release_all();
        }
        if self.context.seats.count() == 1 {
            self.context.toasts.notify_long("Your pad was unplugged. Plug it in again, or use the keyboard");
            if self.menu.is_none() && self.text_input.is_none() && self.next_screen.is_none() {
                self.pause_for(seat);
            }
            return;
        }
        self.close_interface_of(seat);
        if self.menu.is_some() || !self.screen.status().waits_for_pads {
            let name = self.context.shown_name(seat);
            self.context.toasts.notify_long(&format!("{name}'s pad was unplugged. Plug it in, and press a button"));
        }
        self.refresh_menu();
    }

    /// Closes a seat's text input, and any menu in their own view, which nobody else could close.
    fn close_interface_of(&mut self, seat: SeatId) {
        if self.context.seats.operator() == seat {
            self.text_input = None;
            if self.private_interface().is_some() {
                self.set_menu(None);
            }
        }
    }

    /// If that is all of them, the first stays.
    pub(super) fn remove_seats(&mut self, leaving: &[SeatId]) {
        for &seat in leaving.iter().rev() {
            self.close_interface_of(seat);
            self.context.seats.remove(seat);
        }
        self.handle_seats_change();
    }

    /// Stops an offline match for as long as anybody in it has no device. Call it before a frame's ticks.
    pub(super) fn wait_for_pads(&mut self) {
        let viewers = self.screen.viewers(&self.context);
        let is_waiting = viewers.iter().any(|&seat| self.context.seats.is_waiting(seat));
        if is_waiting && self.menu.is_none() && self.screen.status().waits_for_pads {
            self.set_menu(Some(UNPLUGGED_PAGE));
        } else if !is_waiting && self.page() == Some(UNPLUGGED_PAGE) {
            // Play that has begun stays paused until they are all ready.
            let has_begun = |seat| self.screen.player_of(seat).is_some_and(|(world, _)| world.next_tick() > Tick(0));
            let page = viewers.into_iter().any(has_begun).then_some(Page::Pause);
            self.set_menu(page);
        }
    }

    /// Call after anybody has joined, left, or changed their name, colour or profile.
    pub(super) fn handle_seats_change(&mut self) {
        self.context.refresh_seat_settings();
        self.screen.update_seats(&mut self.context);
        self.refresh_menu();
    }
}
