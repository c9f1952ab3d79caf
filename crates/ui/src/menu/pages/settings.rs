//! The settings page. Its tabs are filled from the settings table and the list of input actions.

use egui::{Color32, Rect, pos2, vec2};
use systemflare_input::{DeviceKind, InputAction};
use systemflare_settings::{Crosshair, SettingGroup, Settings, UsedControls};

use super::prelude::*;
use crate::hud::crosshair::draw_preview;
use crate::menu::page::SettingsTab;
use crate::theme::CORAL;
use crate::widgets::slanted_rect;

pub(super) fn page(context: MenuContext<'_>, tab: SettingsTab) -> PageDesc<'_> {
    let mut rows = tab_rows(tab);
    rows.push(Row::button_with_help(
        "Restore defaults",
        RowAction::RestoreDefaults,
        "Puts everything on this tab back as it was at first.",
    ));
    let tabs = SettingsTab::ALL.iter().map(|&tab| (tab.into(), Page::Settings(tab))).collect();
    let geometry = |_| ListGeometry { top: 156.0, width: 720.0, row_height: 34.0 };
    let decorate = move |canvas: &PagePainter| {
        canvas.heading("SETTINGS");
        super::seats::draw_holder(canvas, context);
        if tab == SettingsTab::Hud {
            draw_crosshair_preview(canvas, context.settings.crosshair);
        }
    };
    PageDesc { tabs, ..PageDesc::form(rows, geometry, decorate) }
}

/// Beside the heading, against a dark, a middling and a bright background.
fn draw_crosshair_preview(&PagePainter { painter, layout, .. }: &PagePainter, crosshair: Crosshair) {
    for (index, background) in
        [Color32::from_gray(0xE4), CORAL, Color32::from_rgb(0x1C, 0x2A, 0x6E)].into_iter().enumerate()
    {
        let center = pos2(layout.list.right() - 60.0 - 116.0 * index as f32, 57.0);
        painter.add(slanted_rect(Rect::from_center_size(center, vec2(112.0, 92.0)), background));
        draw_preview(painter, center, crosshair);
    }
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
