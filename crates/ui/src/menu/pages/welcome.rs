//! The main menu on a first launch, which highlights the comfort settings.

use super::prelude::*;
use super::title;
use crate::menu::page::SettingsTab;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let (mut page, comfort) = (title::page(context), Page::Settings(SettingsTab::Comfort));
    if let Some(row) = page.rows.iter_mut().find(|row| matches!(row.action(), Some(RowAction::Open(Page::Settings(_)))))
    {
        *row = Row::styled_button(ButtonStyle::Highlighted, "Settings", comfort, "Prone to motion sickness?");
    }
    page
}
