//! The kinds of row that pages are made of. A page's rows are made afresh whenever they are needed, so a row may hold
//! any text or value that the game has given the menu.

use systemflare_input::{DeviceKind, InputAction, PadLayout};
use systemflare_settings::{Setting, SettingKind, Settings};

use super::dials::Reading;
use super::item::Item;
use super::{ChoiceList, MenuRequest, OnlineAction, Page, SettingsTab};
use crate::TextField;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Deed {
    Open(Page),
    Ask(MenuRequest),
    Back,
    Reset(SettingsTab),
    Calm,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Row {
    /// Its label, what it does, and a line that says so.
    Button(&'static str, Deed, &'static str),
    Item(Item),
    /// Something typed, as it is shown.
    Text(TextField, String),
    Setting(&'static Setting),
    Binding(InputAction, DeviceKind),
    PadLayout,
    Pick(Pick),
    Dial(Reading),
}

/// The choice from one of the game's lists.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Pick {
    pub(super) list: ChoiceList,
    pub(super) label: &'static str,
    pub(super) chosen: String,
    pub(super) help: &'static str,
}

impl Row {
    pub(super) fn open(label: &'static str, page: Page) -> Self {
        Self::Button(label, Deed::Open(page), "")
    }

    pub(super) fn ask(label: &'static str, request: MenuRequest) -> Self {
        Self::Button(label, Deed::Ask(request), "")
    }

    pub(super) fn label(&self) -> &str {
        match self {
            Self::Button(label, ..) => label,
            Self::Item(item) => &item.title,
            Self::Text(field, _) => field.label(),
            Self::Setting(setting) => setting.label,
            Self::Binding(function, _) => function.names().1,
            Self::PadLayout => "Layout",
            Self::Pick(pick) => pick.label,
            Self::Dial(reading) => reading.dial.label,
        }
    }

    pub(super) fn help(&self, settings: &Settings) -> &str {
        match self {
            Self::Button(.., help) => help,
            Self::Item(item) => &item.help,
            Self::Text(field, _) => field.help(),
            Self::Setting(setting) => setting.help_for(settings),
            Self::Binding(_, DeviceKind::Keyboard) => "Any key, mouse button or turn of the wheel, in either slot.",
            Self::Binding(_, DeviceKind::Pad) => "Any button or trigger, in either slot.",
            Self::PadLayout => "Bumper jump lets you jump, slide and hook with your thumb still on the stick.",
            Self::Pick(pick) => pick.help,
            Self::Dial(reading) => reading.dial.help,
        }
    }

    /// What choosing it does, unless it is a value.
    pub(super) fn deed(&self) -> Option<Deed> {
        match *self {
            Self::Button(_, deed, _) | Self::Item(Item { deed, .. }) => Some(deed),
            Self::Text(field, _) => Some(Deed::Ask(MenuRequest::Online(OnlineAction::Edit(field)))),
            _ => None,
        }
    }

    pub(super) fn is_slider(&self) -> bool {
        matches!(self, Self::Dial(_) | Self::Setting(Setting { kind: SettingKind::Slider { .. }, .. }))
    }

    /// Whether its value has ends, and so may be stepped again and again by a direction that is held.
    pub(super) fn is_number(&self) -> bool {
        self.is_slider() || matches!(self, Self::Setting(Setting { kind: SettingKind::Presets(_), .. }))
    }

    /// Moves a setting one step. Other rows have none.
    pub(super) fn step(&self, settings: &mut Settings, up: bool) {
        match self {
            Self::Setting(setting) => setting.step(settings, up),
            Self::PadLayout => {
                let bindings = &mut settings.input.bindings;
                let was_standard = bindings.pad_layout() == Some(PadLayout::Standard);
                bindings.set_pad_layout(if was_standard { PadLayout::BumperJump } else { PadLayout::Standard });
            }
            _ => {}
        }
    }

    pub(super) fn reset(&self, settings: &mut Settings) {
        match *self {
            Self::Setting(setting) => setting.reset(settings),
            Self::Binding(_, device) => settings.input.bindings.reset(device),
            Self::PadLayout => settings.input.bindings.reset(DeviceKind::Pad),
            _ => {}
        }
    }

    /// Why a binding needs the player's attention, if it does.
    pub(super) fn warning(&self, settings: &Settings) -> Option<String> {
        let Self::Binding(function, device) = *self else { return None };
        let bindings = &settings.input.bindings;
        let conflict = bindings.slots(function, device).into_iter().flatten().find_map(|control| {
            let other = bindings.actions(control).find(|other| *other != function)?;
            let outcome = match [function, other].into_iter().find(|each| each.interrupts()) {
                Some(InputAction::Restart) => "never restarts",
                Some(InputAction::Chat) => "never opens the chat",
                Some(_) => "never opens the panel",
                None => "does both",
            };
            Some(format!("{} is also bound to {}, so it {outcome}.", settings.labels.label(control), other.names().1))
        });
        let is_needed = !matches!(function, InputAction::QuickTurn | InputAction::Tuning | InputAction::Chat);
        let is_missing = is_needed && bindings.first(function, device).is_none();
        conflict.or_else(|| is_missing.then(|| format!("Nothing is bound to {}.", function.names().1)))
    }
}
