//! The kinds of row that pages are made of. Rows are rebuilt whenever they are needed, and hold no state.

use std::borrow::Cow;

use egui::Color32;
use systemflare_career::{ChallengeId, Stars};
use systemflare_course::Medal;
use systemflare_input::{DeviceKind, InputAction};
use systemflare_settings::{SETTINGS, Setting, SettingGroup, SettingKind, Settings};

use super::context::{LevelEntry, VoteOption};
use super::event::{ChoiceList, HostAction, LobbyAction, MenuRequest, OnlineAction};
use super::page::Page;
use super::tuning_slider::TuningSlider;
use crate::theme::MUTED;
use crate::widgets::TextField;

#[derive(Debug, Clone)]
pub(super) enum Row {
    Button(Button),
    Item(ListItem),
    Card(Card),
    Vote(BallotEntry),
    /// Opens a text input. The string is the value as displayed.
    Text(TextField, String),
    Setting(&'static Setting),
    /// Both binding slots of an action.
    Binding(InputAction, DeviceKind),
    /// Switches between the presets of pad bindings.
    PadLayout,
    Choice(Choice),
    Tuning(TuningSlider),
}

/// What confirming a row does.
#[derive(Debug, Clone, Copy)]
pub(super) enum RowAction {
    Open(Page),
    Back,
    Request(MenuRequest),
    EditSettings(fn(&mut Settings)),
    /// Resets every setting and binding on the page, after a second press.
    RestoreDefaults,
    /// It has yet to be earned.
    Refuse,
}

impl From<Page> for RowAction {
    fn from(page: Page) -> Self {
        Self::Open(page)
    }
}

impl From<MenuRequest> for RowAction {
    fn from(request: MenuRequest) -> Self {
        Self::Request(request)
    }
}

impl From<OnlineAction> for RowAction {
    fn from(action: OnlineAction) -> Self {
        Self::Request(MenuRequest::Online(action))
    }
}

impl From<HostAction> for RowAction {
    fn from(action: HostAction) -> Self {
        Self::Request(MenuRequest::Host(action))
    }
}

impl From<LobbyAction> for RowAction {
    fn from(action: LobbyAction) -> Self {
        Self::Request(MenuRequest::Lobby(action))
    }
}

#[derive(Debug, Clone)]
pub(super) struct Button {
    pub(super) label: &'static str,
    pub(super) action: RowAction,
    pub(super) help: Cow<'static, str>,
    pub(super) style: ButtonStyle,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ButtonStyle {
    Normal,
    /// A form's main button, in larger text.
    Primary,
    /// In the accent colour, with its help beside the label.
    Highlighted,
}

/// An entry in a list of lessons, replays, servers or players. Any of its text may be empty.
#[derive(Debug, Clone)]
pub(super) struct ListItem {
    /// Two or three characters at the left, such as its number.
    pub(super) prefix: String,
    pub(super) title: String,
    /// A second line, for a page whose rows are tall enough.
    pub(super) detail: String,
    /// A few characters at the right.
    pub(super) value: String,
    pub(super) value_color: Color32,
    pub(super) help: String,
    pub(super) action: RowAction,
}

impl ListItem {
    pub(super) fn new(title: impl Into<String>, action: impl Into<RowAction>) -> Self {
        Self {
            prefix: String::new(),
            title: title.into(),
            detail: String::new(),
            value: String::new(),
            value_color: MUTED,
            help: String::new(),
            action: action.into(),
        }
    }
}

/// A cell of a grid. Any of its text may be empty.
#[derive(Debug, Clone)]
pub(super) struct Card {
    /// Whose picture it has. `None` for the card that opens the player's folder, and for a challenge with no picture.
    pub(super) level: Option<LevelEntry>,
    pub(super) title: String,
    /// A second line.
    pub(super) detail: String,
    /// A few characters at the right of the second line.
    pub(super) value: String,
    pub(super) medal: Option<Medal>,
    pub(super) challenge: Option<ChallengeBadge>,
    /// Whether it is ticked, as the one in use.
    pub(super) is_chosen: bool,
    pub(super) action: RowAction,
    /// The page that the options key opens.
    pub(super) options: Option<Page>,
}

/// How the player stands on a card's challenge.
#[derive(Debug, Clone, Copy)]
pub(super) struct ChallengeBadge {
    pub(super) id: ChallengeId,
    pub(super) stars: Stars,
    /// `None` once it is open.
    pub(super) stars_to_open: Option<u32>,
}

#[derive(Debug, Clone)]
pub(super) struct BallotEntry {
    pub(super) option: VoteOption,
    /// The first of each kind has the kind's name beside it.
    pub(super) kind: Option<&'static str>,
    /// `None` for a mode, and for an arena that only the server has.
    pub(super) level: Option<LevelEntry>,
}

/// The current entry of a list that the game cycles through.
#[derive(Debug, Clone)]
pub(super) struct Choice {
    pub(super) list: ChoiceList,
    pub(super) label: &'static str,
    pub(super) value: String,
    /// Describes the current entry.
    pub(super) help: String,
}

impl Row {
    pub(super) fn button(label: &'static str, action: impl Into<RowAction>) -> Self {
        Self::button_with_help(label, action, "")
    }

    pub(super) fn button_with_help(
        label: &'static str,
        action: impl Into<RowAction>,
        help: impl Into<Cow<'static, str>>,
    ) -> Self {
        Self::styled_button(ButtonStyle::Normal, label, action, help)
    }

    pub(super) fn styled_button(
        style: ButtonStyle,
        label: &'static str,
        action: impl Into<RowAction>,
        help: impl Into<Cow<'static, str>>,
    ) -> Self {
        Self::Button(Button { label, action: action.into(), help: help.into(), style })
    }

    pub(super) fn text(field: TextField, value: &str, placeholder: &str) -> Self {
        Self::Text(field, if value.is_empty() { placeholder.to_owned() } else { field.display_text(value) })
    }

    /// A row for each setting in `group`.
    pub(super) fn settings(group: SettingGroup) -> impl Iterator<Item = Self> {
        SETTINGS.iter().filter(move |setting| setting.group == group).map(Self::Setting)
    }

    pub(super) fn label(&self) -> &str {
        match self {
            Self::Button(button) => button.label,
            Self::Item(item) => &item.title,
            Self::Card(card) => &card.title,
            Self::Vote(entry) => &entry.option.name,
            Self::Text(field, _) => field.label(),
            Self::Setting(setting) => setting.label,
            Self::Binding(action, _) => action.label(),
            Self::PadLayout => "Layout",
            Self::Choice(choice) => choice.label,
            Self::Tuning(slider) => slider.def.label,
        }
    }

    pub(super) fn help(&self, settings: &Settings) -> &str {
        match self {
            Self::Button(button) => &button.help,
            Self::Item(item) => &item.help,
            Self::Card(Card { level: Some(_), .. }) => "",
            Self::Card(Card { level: None, .. }) => {
                "Save a TrenchBroom .map or a .toml file in this folder, and it is listed here at once. \
                 Save it again while you play, and the level changes round you."
            }
            Self::Vote(entry) => entry.option.help,
            Self::Text(field, _) => field.help(),
            Self::Setting(setting) => setting.help_for(settings),
            Self::Binding(action, _) => action.help(),
            Self::PadLayout => "Bumper jump lets you jump, slide and hook with your thumb still on the stick.",
            Self::Choice(choice) => &choice.help,
            Self::Tuning(slider) => slider.def.help,
        }
    }

    /// `None` for a row that edits a value in place.
    pub(super) fn action(&self) -> Option<RowAction> {
        match self {
            Self::Button(Button { action, .. })
            | Self::Item(ListItem { action, .. })
            | Self::Card(Card { action, .. }) => Some(*action),
            Self::Vote(entry) => Some(entry.option.action.into()),
            Self::Text(field, _) => Some(OnlineAction::Edit(*field).into()),
            Self::Setting(_) | Self::Binding(..) | Self::PadLayout | Self::Choice(_) | Self::Tuning(_) => None,
        }
    }

    /// The level whose picture it shows.
    pub(super) fn level(&self) -> Option<&LevelEntry> {
        if let Self::Card(Card { level, .. }) | Self::Vote(BallotEntry { level, .. }) = self {
            level.as_ref()
        } else {
            None
        }
    }

    /// For a choice, a page that shows all there is to choose from. Confirming opens it.
    pub(super) fn picker(&self) -> Option<Page> {
        let Self::Choice(Choice { list, .. }) = self else { return None };
        let pickers = [(ChoiceList::Arenas, Page::Arenas), (ChoiceList::Mutators, Page::Mutators)];
        pickers.into_iter().find(|(own, _)| own == list).map(|(_, page)| page)
    }

    pub(super) fn is_slider(&self) -> bool {
        matches!(self, Self::Tuning(_) | Self::Setting(Setting { kind: SettingKind::Slider { .. }, .. }))
    }

    /// Whether its value stops at limits and does not wrap, so that a held direction may repeat.
    pub(super) fn has_limits(&self) -> bool {
        self.is_slider() || matches!(self, Self::Setting(Setting { kind: SettingKind::Presets(_), .. }))
    }

    /// Restores the default of the setting, or of the whole device's bindings, that it edits.
    pub(super) fn reset(&self, settings: &mut Settings) {
        match *self {
            Self::Setting(setting) => setting.reset(settings),
            Self::Binding(_, device) => settings.input.bindings.reset(device),
            Self::PadLayout => settings.input.bindings.reset(DeviceKind::Pad),
            Self::Button(_)
            | Self::Item(_)
            | Self::Card(_)
            | Self::Vote(_)
            | Self::Text(..)
            | Self::Choice(_)
            | Self::Tuning(_) => {}
        }
    }

    /// A message, if this is a binding that conflicts with another or is missing.
    pub(super) fn warning(&self, settings: &Settings) -> Option<String> {
        let Self::Binding(action, device) = *self else { return None };
        let bindings = &settings.input.bindings;
        let conflict = bindings.slots(action, device).into_iter().flatten().find_map(|control| {
            let other = bindings.actions(control).find(|other| *other != action)?;
            let consequence = match [action, other].into_iter().find(|action| action.interrupts()) {
                Some(InputAction::Restart) => "never restarts",
                Some(InputAction::Chat) => "never opens the chat",
                Some(InputAction::Screenshot) => "never takes a screenshot",
                Some(_) => "never opens the panel",
                None => "does both",
            };
            Some(format!("{} is also bound to {}, so it {consequence}.", settings.labels.label(control), other.label()))
        });
        let is_optional = matches!(
            action,
            InputAction::QuickTurn | InputAction::Tuning | InputAction::Chat | InputAction::Screenshot
        );
        let is_missing = !is_optional && bindings.first(action, device).is_none();
        conflict.or_else(|| is_missing.then(|| format!("Nothing is bound to {}.", action.label())))
    }
}
