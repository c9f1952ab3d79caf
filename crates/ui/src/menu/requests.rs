//! What the menu asks of the game.

/// What the menu asks of the game.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MenuRequest {
    /// Start the match that is set up.
    StartMatch,
    /// Move one along a list.
    Cycle {
        /// Which list.
        list: ChoiceList,
        /// Which way.
        forward: bool,
    },
    /// Go on with this match.
    Resume,
    /// Play it again.
    Restart,
    /// Start the course with this place on the shelf.
    StartCourse(usize),
    /// Watch the replay with this place among the reels.
    WatchReplay(usize),
    /// Keep the replay that is being watched for good.
    KeepReplay,
    /// Set one number of the tuning.
    SetTuning {
        /// Its dotted key.
        key: &'static str,
        /// As a file would give it.
        value: f64,
    },
    /// Put the tuning back as its file has it.
    RevertTuning,
    /// Keep the tuning as a new file.
    SaveTuning,
    /// Do something online.
    Online(super::OnlineAction),
    /// Leave for the main menu.
    Leave,
    /// Close the game.
    Quit,
}

/// A list of choices that only the game knows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChoiceList {
    /// The built-in arenas, and the player's own.
    Arenas,
    /// The standard tuning, and the player's files.
    Tunings,
    /// Who may join the player's own server.
    Access,
}
