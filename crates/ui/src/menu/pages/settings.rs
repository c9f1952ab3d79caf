//! The settings page. Its tabs are filled from the settings table and the list of input actions.

use systemflare_input::{DeviceKind, InputAction};
use systemflare_settings::{SettingGroup, Settings, UsedControls};

use super::prelude::*;
use crate::menu::page::SettingsTab;

pub(super) fn page(tab: SettingsTab) -> PageDesc<'static> {
    let mut rows = tab_rows(tab);
    rows.push(Row::button_with_help(
        "Restore defaults",
        RowAction::RestoreDefaults,
        "Puts everything on this tab back as it was at first.",
    ));
    let tabs = SettingsTab::ALL.iter().map(|&tab| (tab.into(), Page::Settings(tab))).collect();
    let geometry = |_| ListGeometry { top: 156.0, width: 720.0, row_height: 36.0 };
    PageDesc { tabs, ..PageDesc::form(rows, geometry, |canvas| _ = canvas.heading("SETTINGS")) }
}

fn tab_rows(tab: SettingsTab) -> Vec<Row> {
    let actions = InputAction::ALL.iter().copied();
    match tab {
        SettingsTab::Controls => Row::settings(SettingGroup::Controls).collect(),
        SettingsTab::Keys => actions.map(|action| Row::Binding(action, DeviceKind::Keyboard)).collect(),
        SettingsTab::Pad => Row::settings(SettingGroup::Pad).collect(),
        SettingsTab::Buttons => {
            // On a pad, movement comes from a stick.
            let buttons = actions.filter(|action| !InputAction::MOVEMENT.contains(action));
            [Row::PadLayout].into_iter().chain(buttons.map(|action| Row::Binding(action, DeviceKind::Pad))).collect()
        }
        SettingsTab::Video => Row::settings(SettingGroup::Video).collect(),
        SettingsTab::Hud => {
            let (help, forget) =
                ("Each shows until you use its control again.", RowAction::EditSettings(forget_controls));
            Row::settings(SettingGroup::Hud)
                .chain([Row::button_with_help("Show key hints again", forget, help)])
                .collect()
        }
        SettingsTab::Sound => Row::settings(SettingGroup::Sound).collect(),
        SettingsTab::Comfort => {
            let help = "One press turns off every effect that moves or flashes, and the killcam.";
            let calm = Row::button_with_help("Calm the camera", RowAction::EditSettings(calm_camera), help);
            [calm].into_iter().chain(Row::settings(SettingGroup::Comfort)).collect()
        }
    }
}

fn calm_camera(settings: &mut Settings) {
    settings.comfort = settings.comfort.calmed();
}

fn forget_controls(settings: &mut Settings) {
    settings.used_controls = UsedControls::default();
}
