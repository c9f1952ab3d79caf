//! The menu's output: sounds to play, changed settings, and requests for the game to carry out.

use systemflare_career::ChallengeId;
use systemflare_core::Mutator;
use systemflare_settings::Settings;
use systemflare_sim::Mode;

use super::context::{
    CareerAction, ClipAction, LevelFolder, LevelId, ListAction, ListFilter, SeatAction, SeatChoice, TrialAction,
};
use super::feedback::UiFeedback;
use crate::widgets::TextField;

#[derive(Debug, Clone, PartialEq)]
pub enum MenuEvent {
    Feedback(UiFeedback),
    /// Replace the settings with these.
    SetSettings(Box<Settings>),
    Request(MenuRequest),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MenuRequest {
    /// Start the match that the settings describe.
    StartMatch,
    /// Select the next or previous entry of a list.
    Cycle {
        list: ChoiceList,
        forward: bool,
    },
    /// Close the menu.
    Resume,
    /// Play the current match or course again.
    Restart,
    StartCourse(LevelId),
    /// Whether it is open is for the page to check.
    StartChallenge(ChallengeId),
    Career(CareerAction),
    Trial(TrialAction),
    /// Play the next match in this arena, and go back a page.
    SelectArena(LevelId),
    /// Show it in the file manager.
    OpenFolder(LevelFolder),
    /// With an index into [`ReplayList::entries`](super::ReplayList::entries).
    WatchReplay(usize),
    /// Exempt the current replay from automatic deletion.
    KeepReplay,
    Clip(ClipAction),
    /// Set one number, by its dotted key and in the units of a tuning file.
    SetTuning {
        key: &'static str,
        value: f64,
    },
    /// Drop the tuning panel's changes.
    RevertTuning,
    /// Save the tuning as a new file.
    SaveTuning,
    Seat(SeatAction),
    Online(OnlineAction),
    Host(HostAction),
    Lobby(LobbyAction),
    /// Go to the main menu.
    Leave,
    Quit,
}

/// A list whose entries only the game knows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChoiceList {
    Arenas,
    Tunings,
    /// None, and each mutator alone.
    Mutators,
    /// Off and on.
    Mutator(Mutator),
    /// See [`ServerAccess`](super::ServerAccess).
    Access,
    /// Whether the player's own server is on the public list.
    Listing,
    /// In a lobby, for the local player who pressed.
    Team,
    Frame,
    Seat(SeatChoice),
    Filter(ListFilter),
}

/// A request from the online pages.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OnlineAction {
    /// Open a text input.
    Edit(TextField),
    /// With an index into [`OnlineInfo::servers`](super::OnlineInfo::servers).
    Join(usize),
    List(ListAction),
    /// Connect to the last server again.
    Retry,
    /// Accept the last server's new certificate, and connect again.
    Trust,
    /// Start a server with the match that the settings describe.
    Host,
    /// The same, with an invite.
    HostWithInvite,
    ToggleSpectate,
    /// With an [`OnlinePlayer::id`](super::OnlinePlayer::id).
    ToggleMute(u32),
}

/// A request about the player's own server. Each `u32` is an [`OnlinePlayer::id`](super::OnlinePlayer::id).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HostAction {
    /// Get an invite code.
    Invite,
    CopyCode,
    ReplaceCode,
    StopInviting,
    /// With an index into [`OnlineInfo::share_addresses`](super::OnlineInfo::share_addresses).
    CopyAddress(usize),
    Kick(u32),
    Ban(u32),
    /// End the warm-up or the vote.
    StartMatch,
    ReturnToWarmUp,
    /// Open [`Page::ChangeMatch`](super::Page::ChangeMatch), with the settings set to what is being played.
    EditMatch,
    /// Play the match that the settings describe.
    ApplyMatch,
}

/// A request to the server, for the local player who pressed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LobbyAction {
    ToggleReady,
    /// By its place on the ballot.
    VoteArena(u8),
    VoteMode(Mode),
    /// All that they want on.
    VoteMutators(systemflare_core::Mutators),
}
