//! The pages about the local players, and the rows and decoration that other pages take from them.

mod cards;
mod list;
mod race_results;
mod unplugged;

pub(super) use cards::{accent_color, draw_holder, draw_strip};
use systemflare_core::Team;

use super::prelude::*;
use crate::menu::context::{SeatChoice, SeatInfo, SeatsPage};
use crate::menu::event::ChoiceList;
use crate::menu::row::Choice;

pub(super) fn page(context: MenuContext<'_>, page: SeatsPage) -> PageDesc<'_> {
    match page {
        SeatsPage::List => list::page(context),
        SeatsPage::Unplugged => unplugged::page(context),
        SeatsPage::RaceResults => race_results::page(context),
    }
}

/// Opens the page on which local players join and leave.
pub(super) fn link() -> Row {
    Row::button_with_help("Split-screen", Page::Seats(SeatsPage::List), "Up to four can play on this screen.")
}

pub(super) fn team_choice(seat: &SeatInfo) -> Row {
    let help = "Each of you picks with your own pad. Auto is the smaller team, and bots even the sides.";
    choice(SeatChoice::Team, "Your team", team_label(seat.team).to_owned(), help)
}

fn choice(choice: SeatChoice, label: &'static str, value: String, help: &str) -> Row {
    Row::Choice(Choice { list: ChoiceList::Seat(choice), label, value, help: help.to_owned() })
}

fn team_label(team: Option<Team>) -> &'static str {
    team.map_or("Auto", Team::name)
}
