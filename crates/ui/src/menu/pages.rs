//! What each page of the menu holds.

use systemflare_course::CourseKind;
use systemflare_input::{DeviceKind, InputAction};
use systemflare_settings::{SETTINGS, SettingGroup, Settings};
use systemflare_sim::Mode;

use super::rows::{Deed, Row};
use super::{Menu, MenuRequest};

/// One screen of the menu.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Page {
    /// The main menu.
    Title,
    /// The main menu of a first launch, which also offers the tutorial and the comfort settings.
    Welcome,
    /// The next match's rules.
    MatchSetup,
    /// Over a stopped match.
    Pause,
    /// Over a finished one.
    Results,
    /// Sliders for the numbers of the game, beside a graph of speed.
    Tuning,
    /// The time trials.
    Trials,
    /// The tutorial's rooms, and the practice range.
    Lessons,
    /// Over a finished time trial.
    TrialResults,
    /// Over the last lesson, finished.
    TutorialComplete,
    /// The recorded matches.
    Replays,
    /// Over a replay.
    ReplayPause,
    /// One part of the settings.
    Settings(SettingsTab),
    /// The list of servers.
    ServerBrowser,
    /// The player's own server, before it starts.
    Host,
    /// A call to a server, or why it ended.
    Connection,
    /// Everybody else on the server.
    Players,
    /// What a host can do about the guest with this number.
    Player(u32),
    /// The player's own server, while it runs.
    Server,
    /// The moves, and their controls.
    HowToPlay,
    /// Who and what made the game.
    Credits,
}

/// One part of the settings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SettingsTab {
    /// The mouse, and what is held or toggled.
    Controls,
    /// Bindings on keyboard and mouse.
    Keys,
    /// The sticks and motors.
    Pad,
    /// Bindings on the pad.
    Buttons,
    /// The window and the picture.
    Video,
    /// The mix.
    Sound,
    /// The view's effects and colours.
    Comfort,
}

impl SettingsTab {
    /// From left to right.
    pub const ALL: &[Self] =
        &[Self::Controls, Self::Keys, Self::Pad, Self::Buttons, Self::Video, Self::Sound, Self::Comfort];

    pub(super) fn label(self) -> &'static str {
        ["CONTROLS", "KEYS", "PAD", "BUTTONS", "VIDEO", "SOUND", "COMFORT"][self as usize]
    }

    pub(super) fn neighbour(self, right: bool) -> Self {
        Self::ALL[(self as usize + if right { 1 } else { Self::ALL.len() - 1 }) % Self::ALL.len()]
    }

    pub(super) fn rows(self) -> Vec<Row> {
        let bindings = |device| InputAction::ALL.iter().map(move |&function| Row::Binding(function, device));
        match self {
            Self::Controls => settings_of(SettingGroup::Controls).collect(),
            Self::Keys => bindings(DeviceKind::Keyboard).collect(),
            Self::Pad => settings_of(SettingGroup::Pad).collect(),
            // The first four are directions, which a stick gives.
            Self::Buttons => [Row::PadLayout].into_iter().chain(bindings(DeviceKind::Pad).skip(4)).collect(),
            Self::Video => settings_of(SettingGroup::Video).collect(),
            Self::Sound => settings_of(SettingGroup::Sound).collect(),
            Self::Comfort => [CALM].into_iter().chain(settings_of(SettingGroup::Comfort)).collect(),
        }
    }
}

const CALM: Row = Row::Button("Calm the camera", Deed::Calm, "One press turns off every effect that moves or flashes.");
pub(super) const OPEN_SETTINGS: Row = Row::Button("Settings", Deed::Open(Page::Settings(SettingsTab::Controls)), "");
pub(super) const OPEN_TUNING: Row = Row::Button("Tuning", Deed::Open(Page::Tuning), "");
const OPEN_REPLAYS: Row = Row::Button("Replays", Deed::Open(Page::Replays), "");
pub(super) const RESUME: Row = Row::Button("Resume", Deed::Ask(MenuRequest::Resume), "");
pub(super) const BACK: Row = Row::Button("Back", Deed::Back, "");
pub(super) const LEAVE: Row = Row::Button("Main menu", Deed::Ask(MenuRequest::Leave), "");
pub(super) const QUIT: Row = Row::Button("Quit", Deed::Ask(MenuRequest::Quit), "");

impl Menu {
    /// Where a match is, and by what rules.
    fn match_rows(&self, settings: &Settings) -> impl Iterator<Item = Row> {
        let is_limit = |row: &Row| matches!(row, Row::Setting(it) if matches!(it.path[1], "score_limit" | "minutes"));
        let rules =
            settings_of(SettingGroup::Match).filter(move |row| settings.setup.mode != Mode::Roam || !is_limit(row));
        [self.bench.arena()].into_iter().chain(rules).chain([self.bench.tuning()])
    }

    pub(super) fn rows(&self, settings: &Settings) -> Vec<Row> {
        match self.place.page {
            page @ (Page::Pause | Page::Results) if let Some(rows) = self.lobby.over_play(page) => rows,
            Page::ServerBrowser => self.lobby.finder(settings),
            Page::Host => self.lobby.host_form(self.match_rows(settings), settings),
            Page::Connection => self.lobby.call(),
            Page::Players => self.lobby.people(),
            Page::Player(id) => self.lobby.dealings(id),
            Page::Server => self.lobby.server(&self.bench),
            Page::Title => title(),
            Page::Welcome => {
                let mut rows = title();
                rows.retain(|row| ![TUTORIAL_OFFER.label(), OPEN_REPLAYS.label()].contains(&row.label()));
                rows.splice(1..1, [TUTORIAL_OFFER, COMFORT_OFFER]);
                rows
            }
            Page::Pause => self.shelf.pause().unwrap_or_else(|| {
                vec![RESUME, OPEN_SETTINGS, Row::ask("Restart", MenuRequest::Restart), OPEN_TUNING, LEAVE, QUIT]
            }),
            Page::Results => {
                let again = [Row::ask("Rematch", MenuRequest::Restart), Row::open("New match", Page::MatchSetup)];
                again.into_iter().chain(self.replay_offer()).chain([LEAVE]).collect()
            }
            Page::Replays => self.replay_rows(),
            Page::ReplayPause => self.screening_rows(),
            Page::MatchSetup => {
                let start = Row::Button("Start", Deed::Ask(MenuRequest::StartMatch), "Get fast, then hit somebody.");
                [start].into_iter().chain(self.match_rows(settings)).collect()
            }
            Page::Settings(tab) => {
                let reset = Row::Button("Restore defaults", Deed::Reset(tab), "For this tab only.");
                tab.rows().into_iter().chain([reset]).collect()
            }
            Page::HowToPlay | Page::Credits => vec![BACK],
            Page::Tuning => self.bench.panel(),
            Page::Trials => self.shelf.list(&[CourseKind::Trial]).chain(self.bench.tuning_if_any()).collect(),
            Page::Lessons => self.shelf.list(&[CourseKind::Lesson, CourseKind::Practice]).collect(),
            Page::TrialResults => self.shelf.finish(),
            Page::TutorialComplete => self.shelf.graduation(),
        }
    }
}

fn title() -> Vec<Row> {
    vec![
        Row::open("Play", Page::MatchSetup),
        Row::open("Online", Page::ServerBrowser),
        Row::open("Time trial", Page::Trials),
        Row::open("Tutorial", Page::Lessons),
        OPEN_REPLAYS,
        Row::open("How to play", Page::HowToPlay),
        OPEN_SETTINGS,
        Row::open("Credits", Page::Credits),
        QUIT,
    ]
}

impl Page {
    /// Whether it opens by itself, while the player may still be pressing things.
    pub(super) fn is_result(self) -> bool {
        matches!(self, Self::Results | Self::TrialResults | Self::TutorialComplete)
    }

    /// Whether going back from it resumes play, if no other page led to it.
    pub(super) fn is_over_play(self) -> bool {
        matches!(self, Self::Pause | Self::Tuning | Self::ReplayPause)
    }

    /// Whether it is a list of values, and not a few large buttons.
    pub(super) fn is_form(self) -> bool {
        matches!(
            self,
            Self::MatchSetup | Self::Settings(_) | Self::Tuning | Self::Trials | Self::Lessons | Self::Replays
        ) || matches!(self, Self::ServerBrowser | Self::Host | Self::Players | Self::Player(_) | Self::Server)
    }
}

const TUTORIAL_OFFER: Row = Row::Button("Tutorial", Deed::Open(Page::Lessons), "New here? Learn by doing.");
const COMFORT_OFFER: Row =
    Row::Button("Comfort", Deed::Open(Page::Settings(SettingsTab::Comfort)), "Prone to motion sickness?");

pub(super) fn settings_of(group: SettingGroup) -> impl Iterator<Item = Row> {
    SETTINGS.iter().filter(move |setting| setting.group == group).map(Row::Setting)
}

impl Row {
    /// Whether it is one that a first launch draws attention to.
    pub(super) fn is_offer(&self) -> bool {
        [TUTORIAL_OFFER, COMFORT_OFFER].contains(self)
    }
}
