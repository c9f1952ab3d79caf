//! Transitions of the screen state machine. Screens, the menu and the network return them, and `Game` applies them.

use std::path::PathBuf;

use systemflare_career::CosmeticKind;
use systemflare_net::{Client, Disconnect};
use systemflare_ui::{LevelId, Page, TextField};

use crate::catalog::ChallengeSource;
use crate::match_config::{MatchConfig, MatchLimits};
use crate::screens::LineUp;
use crate::seats::SeatId;

/// A change of screen, or of what is open over it.
#[must_use]
pub(crate) enum Transition {
    Stay,
    /// Replaces the screen on the next update, and moves on to the next seed.
    Switch(NextScreen),
    /// As `Switch`, for a screen that follows by itself, such as the next lesson.
    SwitchKeepingSeed(NextScreen),
    /// Returns to the main menu, which shows the reason.
    Disconnected(Disconnect),
    /// Frees a seat, while the others play on.
    RemoveSeat(SeatId),
    OpenMenu(Page),
    /// Goes to a page if the menu is open.
    PushPage(Page),
    CloseMenu,
    /// Opens the text input.
    EditText(TextField),
    Quit,
}

/// A screen that is yet to be loaded. Loading uploads meshes, so it waits for an update, which has the renderer.
pub(crate) enum NextScreen {
    Attract,
    /// The same, with the menu at the ladder, or at that tab of its cosmetics.
    Career(Option<CosmeticKind>),
    Match(MatchConfig, MatchLimits),
    /// As `Match`, for the duel that follows another.
    NextDuel(MatchConfig, MatchLimits, LineUp),
    Course(LevelId),
    Challenge(ChallengeSource),
    /// A client for each seat, in their order. Each has received its first match.
    Online(Vec<Client>),
    Replay(PathBuf),
}
