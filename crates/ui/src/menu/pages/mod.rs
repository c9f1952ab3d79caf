//! The menu's pages, a file for each. A page is one function from a [`MenuContext`] to a [`PageDesc`].

mod arenas;
mod career;
mod challenge;
mod change_match;
mod clip;
mod common;
mod connection;
mod credits;
mod extras;
mod ghosts;
mod host;
mod how_to_play;
mod how_to_survive;
mod internet_servers;
mod invite;
mod lessons;
mod level_panel;
mod lobby;
mod match_setup;
mod mutators;
mod online_menu;
mod pause;
mod player_actions;
mod players;
mod quick_play;
mod replay_pause;
mod replays;
mod results;
mod seats;
mod server;
mod server_browser;
mod settings;
mod title;
mod trial;
mod trial_results;
mod trials;
mod tuning;
mod tutorial_complete;
mod vote;
mod vote_mutators;
mod welcome;

use super::context::MenuContext;
use super::page::Page;
use super::page_desc::PageDesc;

/// The imports that nearly every page needs.
mod prelude {
    pub(super) use super::common;
    pub(super) use crate::menu::context::MenuContext;
    pub(super) use crate::menu::event::{HostAction, MenuRequest, OnlineAction};
    pub(super) use crate::menu::layout::{ListGeometry, ListSpace};
    pub(super) use crate::menu::page::Page;
    pub(super) use crate::menu::page_desc::{PageDesc, PagePainter};
    pub(super) use crate::menu::row::{ButtonStyle, ListItem, Row, RowAction};
}

pub(super) fn build(page: Page, context: MenuContext<'_>) -> PageDesc<'_> {
    match page {
        Page::Title => lessons::with_offer(title::page(context), context),
        Page::Welcome => welcome::page(context),
        Page::Career => career::ladder::page(context),
        Page::Cosmetics(kind) => career::cosmetics::page(context, kind),
        Page::Profile => career::profile::page(context),
        Page::MatchSetup => common::with_arena(match_setup::page(context), context),
        Page::Arenas => arenas::page(context),
        Page::Mutators => mutators::page(context),
        Page::Pause if context.online.is_in_match() => online_menu::page(context),
        Page::Pause if context.challenge.is_some() => challenge::pause(context),
        Page::Pause => pause::page(context),
        Page::Results if let Some(info) = context.challenge => {
            lessons::with_offer(challenge::results(context, info), context)
        }
        Page::Results => vote::with_ballot(lessons::with_offer(results::page(context), context), context),
        Page::Tuning => tuning::page(context),
        Page::Trials => trials::page(context),
        Page::Trial(id) => trial::page(context, id),
        Page::Ghosts(course) => ghosts::page(context, course),
        Page::Lessons => lessons::page(context),
        Page::TrialResults => trial_results::page(context),
        Page::TutorialComplete => tutorial_complete::page(context),
        Page::Replays => replays::page(context),
        Page::Clip => clip::page(context),
        Page::ReplayPause => replay_pause::page(context),
        Page::Settings(tab) => settings::page(context, tab),
        Page::Seats(page) => seats::page(context, page),
        Page::ServerBrowser => server_browser::page(context),
        Page::InternetServers => internet_servers::page(context),
        Page::QuickPlay => quick_play::page(context),
        Page::Host => common::with_arena(host::page(context), context),
        Page::Connection => connection::page(context),
        Page::Lobby => lobby::page(context),
        Page::Invite => invite::page(context),
        Page::ChangeMatch => common::with_arena(change_match::page(context), context),
        Page::VoteMutators => vote_mutators::page(context),
        Page::Players => players::page(context),
        Page::PlayerActions(id) => player_actions::page(context, id),
        Page::Server => server::page(context),
        Page::Extras => extras::page(),
        Page::HowToPlay => how_to_play::page(context),
        Page::HowToSurvive => how_to_survive::page(context),
        Page::Credits => credits::page(),
    }
}
