//! The public list of servers, as the menu shows and filters it. Its text comes from the network.

use std::net::SocketAddr;

use systemflare_sim::Mode;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ServerListInfo {
    /// Whom a search contacts, or why there is nobody to contact.
    pub notice: String,
    pub state: ListState,
    /// Before filtering, in the order to show them.
    pub servers: Vec<InternetServer>,
    pub filters: ListFilters,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ListState {
    /// There is no master to contact.
    #[default]
    Unavailable,
    /// The player has yet to ask for a search.
    Idle,
    Searching,
    Finished,
    /// No master answered.
    Failed,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InternetServer {
    pub address: SocketAddr,
    pub name: String,
    pub arena: String,
    /// `None` for one that this version does not have.
    pub mode: Option<Mode>,
    pub people: u16,
    pub max_people: u16,
    pub bots: u16,
    /// In milliseconds.
    pub ping: u16,
    pub has_password: bool,
}

/// A request from the pages of the public list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ListAction {
    /// Open the list. It is searched at once only if the player has already agreed to that.
    OpenList,
    /// The same for Quick play.
    OpenQuickPlay,
    /// Agree to contact the masters, and search the list.
    Search,
    /// Agree to contact the masters, and join the best server.
    FindMatch,
    PlayBots,
    Join(SocketAddr),
}

/// A filter that a row cycles through.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ListFilter {
    Mode,
    Availability,
    Ping,
}

/// The default lets every server through.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ListFilters {
    pub(in crate::menu) mode: Option<Mode>,
    pub(in crate::menu) availability: Availability,
    /// In milliseconds.
    pub(in crate::menu) max_ping: Option<u16>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::menu) enum Availability {
    #[default]
    Any,
    /// It has room, and no password.
    Open,
    WithPeople,
    OpenWithPeople,
}

impl ListFilters {
    /// Moves `filter` to its next or previous choice, wrapping.
    pub fn cycle(&mut self, filter: ListFilter, forward: bool) {
        use Availability::{Any, Open, OpenWithPeople, WithPeople};
        match filter {
            ListFilter::Mode => {
                let modes: Vec<_> = std::iter::once(None).chain(Mode::PLAYABLE.map(Some)).collect();
                cycle(&mut self.mode, &modes, forward);
            }
            ListFilter::Availability => {
                cycle(&mut self.availability, &[Any, Open, WithPeople, OpenWithPeople], forward)
            }
            ListFilter::Ping => cycle(&mut self.max_ping, &[None, Some(50), Some(100), Some(200)], forward),
        }
    }

    pub(in crate::menu) fn admits(&self, server: &InternetServer) -> bool {
        let (is_open, has_people) = (server.people < server.max_people && !server.has_password, server.people > 0);
        let is_available = match self.availability {
            Availability::Any => true,
            Availability::Open => is_open,
            Availability::WithPeople => has_people,
            Availability::OpenWithPeople => is_open && has_people,
        };
        is_available
            && self.mode.is_none_or(|mode| server.mode == Some(mode))
            && self.max_ping.is_none_or(|max_ping| server.ping <= max_ping)
    }
}

fn cycle<T: Copy + PartialEq>(value: &mut T, choices: &[T], forward: bool) {
    let index = choices.iter().position(|choice| choice == value).unwrap_or_default();
    *value = choices[(index + if forward { 1 } else { choices.len() - 1 }) % choices.len()];
}
