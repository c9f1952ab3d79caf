//! The identifiers of the menu's pages. Each page's contents are in the file of the same name in `pages`.

use strum::{IntoStaticStr, VariantArray};
use systemflare_career::CosmeticKind;

use super::context::{LevelFolder, LevelId, SeatsPage};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Page {
    /// The main menu.
    Title,
    /// The main menu on a first launch.
    Welcome,
    /// The ladder of challenges.
    Career,
    Cosmetics(CosmeticKind),
    Profile,
    MatchSetup,
    /// The choice of the next match's arena.
    Arenas,
    /// The choice of the next match's mutators.
    Mutators,
    Pause,
    /// The results of a match.
    Results,
    /// The tuning panel.
    Tuning,
    Trials,
    /// One time trial.
    Trial(LevelId),
    /// The runs that friends have sent, with those of this trial first.
    Ghosts(Option<LevelId>),
    Lessons,
    /// The results of a time trial.
    TrialResults,
    TutorialComplete,
    Replays,
    ReplayPause,
    /// Exports a part of the replay that is being watched.
    Clip,
    Settings(SettingsTab),
    /// The local players.
    Seats(SeatsPage),
    ServerBrowser,
    /// The public list.
    InternetServers,
    QuickPlay,
    /// The setup of the player's own server.
    Host,
    /// The progress of a connection attempt, or why it ended.
    Connection,
    /// Who is on the server, and the choices of team and frame.
    Lobby,
    /// Whom an invite would contact, and then its code.
    Invite,
    /// The host's changes of mode, arena, rules and bots.
    ChangeMatch,
    /// The vote on the next match's mutators.
    VoteMutators,
    /// Everybody else on the server.
    Players,
    /// The host's actions on the client with this id.
    PlayerActions(u32),
    /// The player's own server, while it runs.
    Server,
    Extras,
    HowToPlay,
    HowToSurvive,
    Credits,
}

impl Page {
    /// Whether the game must load [`CourseList`](super::CourseList) for this page, even with no course in progress.
    pub fn needs_courses(self) -> bool {
        matches!(self, Self::Trials | Self::Trial(_) | Self::Ghosts(_) | Self::Lessons)
    }

    /// Whether it is the main menu, which leads with the player's next goal.
    pub fn is_main(self) -> bool {
        matches!(self, Self::Title | Self::Welcome)
    }

    /// The folder whose files it lists, which the game must watch while it is open.
    pub fn listed_folder(self) -> Option<LevelFolder> {
        let arenas = (self == Self::Arenas).then_some(LevelFolder::Arenas);
        arenas.or(self.needs_courses().then_some(LevelFolder::Courses))
    }

    /// Whether the game must load [`ReplayList`](super::ReplayList) for this page.
    pub fn needs_replays(self) -> bool {
        matches!(self, Self::Replays | Self::ReplayPause | Self::Clip | Self::TrialResults | Self::Results)
    }
}

/// The tabs of the settings page, from left to right. A tab's label is its name in capitals.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "UPPERCASE")]
pub enum SettingsTab {
    /// The mouse, and the hold-or-toggle choices.
    Controls,
    /// Keyboard and mouse bindings.
    Keys,
    /// Sticks and rumble.
    Pad,
    /// Pad bindings.
    Buttons,
    Video,
    Hud,
    Sound,
    Comfort,
}

impl SettingsTab {
    pub const ALL: &[Self] = Self::VARIANTS;
}
