//! What the menu asks of the game.

/// What the menu asks of the game.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Request {
    /// Start the match that is set up.
    Start,
    /// Move one along a list.
    Pick {
        /// Which list.
        list: List,
        /// Which way.
        forward: bool,
    },
    /// Go on with this match.
    Resume,
    /// Play it again.
    Rematch,
    /// Start the course with this place on the shelf.
    Course(usize),
    /// Watch the replay with this place among the reels.
    Watch(usize),
    /// Keep the replay that is being watched for good.
    KeepReplay,
    /// Set one number of the tuning.
    Tune {
        /// Its dotted key.
        key: &'static str,
        /// As a file would give it.
        value: f64,
    },
    /// Put the tuning back as its file has it.
    Untune,
    /// Keep the tuning as a new file.
    SaveTuning,
    /// Do something online.
    Online(super::Errand),
    /// Leave for the main menu.
    Leave,
    /// Close the game.
    Quit,
}

/// A list of choices that only the game knows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum List {
    /// The built-in arenas, and the player's own.
    Arenas,
    /// The standard tuning, and the player's files.
    Tunings,
    /// Who may join the player's own server.
    Access,
}
