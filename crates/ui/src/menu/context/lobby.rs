//! Who is on the server and what they are waiting for, as the lobby, the warm-up's banner and the vote show it.

use systemflare_core::{BodyClass, Mutators, Team};
use systemflare_input::DeviceId;
use systemflare_settings::Accent;
use systemflare_sim::Mode;

use crate::menu::event::LobbyAction;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LobbyInfo {
    pub stage: LobbyStage,
    pub mode: Mode,
    pub arena: String,
    pub mutators: Mutators,
    /// Whether players can choose their team: with teams, and before a duel of pairs.
    pub has_team_choice: bool,
    /// Those who wait for a place in a duel or in survival, by name, the next first.
    pub queue: Vec<String>,
    /// Every person, the local players and the spectators included.
    pub members: Vec<LobbyMember>,
    /// The team of each bot.
    pub bots: Vec<Option<Team>>,
    /// The [`LobbySeat::number`] of whoever is working the menu.
    pub operator: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LobbyStage {
    WarmUp {
        /// In seconds. `None` if it lasts until the host starts or all are ready.
        starts_in: Option<u16>,
    },
    Match,
    Vote {
        arenas: Vec<VoteOption>,
        modes: Vec<VoteOption>,
        /// Any number can be chosen, and lead. It is empty if the server has no vote on them.
        mutators: Vec<VoteOption>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LobbyMember {
    pub name: String,
    /// `None` for a spectator.
    pub accent: Option<Accent>,
    pub is_playing: bool,
    pub team: Option<Team>,
    /// What they asked for. It differs from `team` while they wait for room.
    pub chosen_team: Option<Team>,
    pub body_class: BodyClass,
    pub is_ready: bool,
    pub is_host: bool,
    /// `None` unless they are at this machine.
    pub seat: Option<LobbySeat>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LobbySeat {
    /// From 1, in the order of the views.
    pub number: usize,
    pub device: Option<DeviceId>,
}

/// An arena, a mode or a mutator on the ballot.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct VoteOption {
    pub name: String,
    pub help: &'static str,
    pub votes: u8,
    /// Whether it would be played if the vote ended now.
    pub is_leading: bool,
    /// Whether it has the vote of whoever is working the menu.
    pub is_chosen: bool,
    pub action: LobbyAction,
}

impl LobbyInfo {
    pub fn is_warm_up(&self) -> bool {
        matches!(self.stage, LobbyStage::WarmUp { .. })
    }

    /// The local player with this [`LobbySeat::number`].
    pub(crate) fn at_seat(&self, number: usize) -> Option<&LobbyMember> {
        self.members.iter().find(|member| member.seat.is_some_and(|seat| seat.number == number))
    }

    pub(crate) fn local_count(&self) -> usize {
        self.members.iter().filter(|member| member.seat.is_some()).count()
    }

    /// What the warm-up is waiting for, as the local player with this number is told.
    pub(crate) fn waiting_for(&self, seat: usize) -> String {
        let own = self.at_seat(seat).map(|member| member.name.as_str());
        let late = self.members.iter().filter(|member| member.is_playing && !member.is_ready);
        let mut names: Vec<&str> = late.map(|member| member.name.as_str()).collect();
        if let Some(index) = names.iter().position(|name| Some(*name) == own) {
            names.remove(index);
            names.insert(0, "you");
        }
        match names[..] {
            // A host who is alone is not started by being ready.
            _ if self.members.iter().filter(|member| member.is_playing).count() < 2 => "Waiting for players".to_owned(),
            [] => "Everybody is ready".to_owned(),
            [only] => format!("Waiting for {only} to be ready"),
            [first, second] => format!("Waiting for {first} and {second}"),
            [first, ..] => format!("Waiting for {first} and {} others", names.len() - 1),
        }
    }
}
