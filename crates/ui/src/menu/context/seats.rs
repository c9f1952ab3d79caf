//! The local players, as the menu shows and changes them.

use systemflare_core::{BodyClass, PlayerId, Team, Ticks};
use systemflare_input::DeviceKind;
use systemflare_settings::{Accent, ProfileId};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct SeatsInfo {
    /// In the order of the views.
    pub list: Vec<SeatInfo>,
    /// The index of whoever is working the menu. Its personal rows are theirs.
    pub operator: usize,
    /// The standings of the race under the menu, best first.
    pub race: Vec<RaceResult>,
    /// Whether anybody waits for a place in the duel under the menu.
    pub has_queue: bool,
    /// Whether they play together against waves, and so have nobody to have a rematch with.
    pub has_waves: bool,
}

impl SeatsInfo {
    pub const MAX_SEATS: usize = 4;

    /// Whether more than one person is playing on this machine.
    pub fn is_split(&self) -> bool {
        self.list.len() > 1
    }

    pub fn operating(&self) -> Option<&SeatInfo> {
        self.list.get(self.operator)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct SeatInfo {
    pub name: String,
    pub profile: ProfileId,
    pub accent: Accent,
    pub body_class: BodyClass,
    /// The team that they picked.
    pub team: Option<Team>,
    /// `None` while they wait for one.
    pub device: Option<DeviceKind>,
    /// Whether they are waiting because their pad was unplugged.
    pub is_unplugged: bool,
    /// Their player in the match under the menu.
    pub player: Option<PlayerId>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct RaceResult {
    pub name: String,
    pub accent: Accent,
    /// From 1. Racers can tie.
    pub place: usize,
    /// Their best in this race.
    pub time: Option<Ticks>,
    /// Their own record before it.
    pub earlier_best: Option<Ticks>,
    pub is_running: bool,
}

/// A page about the local players.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SeatsPage {
    /// Who is playing on this machine.
    List,
    /// Asks for a pad for each player who has none.
    Unplugged,
    RaceResults,
}

/// A request from one of those pages, on behalf of whoever pressed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SeatAction {
    Leave,
    /// Everybody else leaves.
    PlayAlone,
    /// Everybody who has no device leaves, and play goes on.
    DropWaiting,
}

/// A value of a local player's that a row cycles through.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SeatChoice {
    Profile,
    Color,
    Team,
}
