//! The main menu on a first launch, which highlights the tutorial and the comfort settings.

use super::prelude::*;
use super::title;
use crate::menu::page::SettingsTab;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let highlighted =
        |label, page: Page, help: &'static str| Row::styled_button(ButtonStyle::Highlighted, label, page, help);
    let offers = [
        highlighted("Tutorial", Page::Lessons, "New here? Learn by doing."),
        highlighted("Comfort", Page::Settings(SettingsTab::Comfort), "Prone to motion sickness?"),
    ];
    let mut page = title::page(context);
    page.rows.retain(|row| !matches!(row.action(), Some(RowAction::Open(Page::Lessons | Page::Replays))));
    page.rows.splice(1..1, offers);
    page
}
