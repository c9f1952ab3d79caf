//! What each page of the menu holds.

use systemflare_input::{Device, Function, PadLayout};
use systemflare_settings::{Group, SETTINGS, Setting, Settings};
use systemflare_sim::Mode;

/// One screen of the menu.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Page {
    /// The main menu.
    Title,
    /// The main menu of a first launch, which also offers the tutorial and the comfort settings.
    Welcome,
    /// The next match's rules.
    Setup,
    /// Over a stopped match.
    Pause,
    /// Over a finished one.
    Results,
    /// The time trials.
    Trials,
    /// The tutorial's rooms, and the practice range.
    Lessons,
    /// Over a finished time trial.
    Finish,
    /// Over the last lesson, finished.
    Graduation,
    /// One part of the settings.
    Settings(Tab),
    /// The moves, and their controls.
    HowToPlay,
    /// Who and what made the game.
    Credits,
}

/// One part of the settings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tab {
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

impl Tab {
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
        let bindings = |device| Function::ALL.iter().map(move |&function| Row::Binding(function, device));
        match self {
            Self::Controls => settings_of(Group::Controls).collect(),
            Self::Keys => bindings(Device::Keyboard).collect(),
            Self::Pad => settings_of(Group::Pad).collect(),
            // The first four are directions, which a stick gives.
            Self::Buttons => [Row::PadLayout].into_iter().chain(bindings(Device::Pad).skip(4)).collect(),
            Self::Video => settings_of(Group::Video).collect(),
            Self::Sound => settings_of(Group::Sound).collect(),
            Self::Comfort => [CALM].into_iter().chain(settings_of(Group::Comfort)).collect(),
        }
    }
}

/// What the menu asks of the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Request {
    /// Start the match that is set up.
    Start,
    /// Move its arena one along the list.
    Arena {
        /// Which way.
        forward: bool,
    },
    /// Go on with this one.
    Resume,
    /// Play this one again.
    Rematch,
    /// Start the course with this place on the shelf.
    Course(usize),
    /// Leave it for the main menu.
    Leave,
    /// Close the game.
    Quit,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Deed {
    Open(Page),
    Ask(Request),
    Back,
    Reset(Tab),
    Calm,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Row {
    /// Its label, what it does, and a line that says so.
    Button(&'static str, Deed, &'static str),
    Setting(&'static Setting),
    Binding(Function, Device),
    PadLayout,
    /// Only the game knows which arenas there are.
    Arena,
}

const CALM: Row = Row::Button("Calm the camera", Deed::Calm, "One press turns off every effect that moves or flashes.");
pub(super) const OPEN_SETTINGS: Row = Row::Button("Settings", Deed::Open(Page::Settings(Tab::Controls)), "");
pub(super) const LEAVE: Row = Row::Button("Main menu", Deed::Ask(Request::Leave), "");
pub(super) const QUIT: Row = Row::Button("Quit", Deed::Ask(Request::Quit), "");

impl Page {
    pub(super) fn rows(self, settings: &Settings) -> Vec<Row> {
        let open = |label, page| Row::Button(label, Deed::Open(page), "");
        let ask = |label, request| Row::Button(label, Deed::Ask(request), "");
        match self {
            Self::Title => vec![
                open("Play", Self::Setup),
                open("Time trial", Self::Trials),
                open("Tutorial", Self::Lessons),
                open("How to play", Self::HowToPlay),
                OPEN_SETTINGS,
                open("Credits", Self::Credits),
                QUIT,
            ],
            Self::Welcome => {
                let mut rows = Self::Title.rows(settings);
                rows.retain(|row| row.label() != TUTORIAL_OFFER.label());
                rows.splice(1..1, [TUTORIAL_OFFER, COMFORT_OFFER]);
                rows
            }
            Self::Pause => {
                vec![ask("Resume", Request::Resume), OPEN_SETTINGS, ask("Restart", Request::Rematch), LEAVE, QUIT]
            }
            Self::Results => vec![ask("Rematch", Request::Rematch), open("New match", Self::Setup), LEAVE],
            Self::Setup => {
                let start = Row::Button("Start", Deed::Ask(Request::Start), "Get fast, then hit somebody.");
                let is_limit =
                    |row: &Row| matches!(row, Row::Setting(it) if matches!(it.path[1], "score_limit" | "minutes"));
                let applies = |row: &Row| settings.setup.mode != Mode::Roam || !is_limit(row);
                [start, Row::Arena].into_iter().chain(settings_of(Group::Match).filter(applies)).collect()
            }
            Self::Settings(tab) => {
                let reset = Row::Button("Restore defaults", Deed::Reset(tab), "For this tab only.");
                tab.rows().into_iter().chain([reset]).collect()
            }
            Self::HowToPlay | Self::Credits => vec![Row::Button("Back", Deed::Back, "")],
            // The shelf has their rows.
            Self::Trials | Self::Lessons | Self::Finish | Self::Graduation => Vec::new(),
        }
    }

    /// Whether it opens by itself, while the player may still be pressing things.
    pub(super) fn is_result(self) -> bool {
        matches!(self, Self::Results | Self::Finish | Self::Graduation)
    }

    /// Whether it is a list of values, and not a few large buttons.
    pub(super) fn is_form(self) -> bool {
        matches!(self, Self::Setup | Self::Settings(_) | Self::Trials | Self::Lessons)
    }
}

const TUTORIAL_OFFER: Row = Row::Button("Tutorial", Deed::Open(Page::Lessons), "New here? Learn by doing.");
const COMFORT_OFFER: Row =
    Row::Button("Comfort", Deed::Open(Page::Settings(Tab::Comfort)), "Prone to motion sickness?");

fn settings_of(group: Group) -> impl Iterator<Item = Row> {
    SETTINGS.iter().filter(move |setting| setting.group == group).map(Row::Setting)
}

impl Row {
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Button(label, ..) => label,
            Self::Setting(setting) => setting.label,
            Self::Binding(function, _) => function.names().1,
            Self::PadLayout => "Layout",
            Self::Arena => "Arena",
        }
    }

    /// Whether it is one that a first launch draws attention to.
    pub(super) fn is_offer(self) -> bool {
        [TUTORIAL_OFFER, COMFORT_OFFER].contains(&self)
    }

    pub(super) fn help(self) -> &'static str {
        match self {
            Self::Button(.., help) => help,
            Self::Setting(setting) => setting.help,
            Self::Binding(_, Device::Keyboard) => "Any key, mouse button or turn of the wheel, in either slot.",
            Self::Binding(_, Device::Pad) => "Any button or trigger, in either slot.",
            Self::Arena => "Files in a folder named arenas, beside your settings, are listed too.",
            Self::PadLayout => "Bumper jump lets you jump, slide and hook with your thumb still on the stick.",
        }
    }

    /// Moves a value one step. Other rows have none.
    pub(super) fn step(self, settings: &mut Settings, up: bool) {
        match self {
            Self::Setting(setting) => setting.step(settings, up),
            Self::PadLayout => {
                let bindings = &mut settings.handling.bindings;
                let was_standard = bindings.pad_layout() == Some(PadLayout::Standard);
                bindings.set_pad_layout(if was_standard { PadLayout::BumperJump } else { PadLayout::Standard });
            }
            Self::Button(..) | Self::Binding(..) | Self::Arena => {}
        }
    }

    pub(super) fn reset(self, settings: &mut Settings) {
        match self {
            Self::Setting(setting) => setting.reset(settings),
            Self::Binding(_, device) => settings.handling.bindings.reset(device),
            Self::PadLayout => settings.handling.bindings.reset(Device::Pad),
            Self::Button(..) | Self::Arena => {}
        }
    }

    /// Why a binding needs the player's attention, if it does.
    pub(super) fn warning(self, settings: &Settings) -> Option<String> {
        let Self::Binding(function, device) = self else { return None };
        let bindings = &settings.handling.bindings;
        let conflict = bindings.of(function, device).into_iter().flatten().find_map(|control| {
            let other = bindings.functions(control).find(|other| *other != function)?;
            let outcome = if [function, other].contains(&Function::Restart) { "never restarts" } else { "does both" };
            Some(format!("{} is also bound to {}, so it {outcome}.", settings.labels.of(control), other.names().1))
        });
        let is_unbound = bindings.first(function, device).is_none() && function != Function::QuickTurn;
        conflict.or_else(|| is_unbound.then(|| format!("Nothing is bound to {}.", function.names().1)))
    }
}
