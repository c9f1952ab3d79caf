//! The runs in the player's folder of ghosts, each of which can be raced.

use super::prelude::*;
use crate::format::{level_title, stopwatch};
use crate::menu::context::{GhostEntry, LevelId, TrialAction};

/// The row that leads here. The ghosts of `course` will come first.
pub(super) fn link(course: Option<LevelId>) -> Row {
    Row::button_with_help("Race a ghost", Page::Ghosts(course), "Race a run that a friend has sent you.")
}

pub(super) fn page(context: MenuContext<'_>, course: Option<LevelId>) -> PageDesc<'_> {
    let ghosts = &context.courses.ghosts;
    let favored = course.and_then(|id| context.courses.get(id)?.level.summary()).map(|summary| &summary.name);
    let mut entries: Vec<_> = ghosts.entries.iter().enumerate().collect();
    entries.sort_by_key(|&(_, entry)| {
        let details = entry.details.as_ref().ok();
        (details.is_none(), details.map(|it| (Some(&it.course) != favored, &it.course, it.time)))
    });
    let mut rows: Vec<Row> = entries.into_iter().map(|(index, entry)| Row::Item(item(index, entry))).collect();
    let help = match (ghosts.entries.len(), ghosts.unlisted) {
        (0, _) if ghosts.is_complete => {
            "No ghosts yet. Put a friend's run in this folder, or drop it on this window.".into()
        }
        (_, 0) => "Put a friend's run in this folder, or drop it on this window.".into(),
        (listed, _) => format!("Only the first {listed} files in this folder are listed."),
    };
    rows.push(Row::button_with_help("Open the folder", MenuRequest::Trial(TrialAction::OpenGhostFolder), help));
    let geometry = |_| ListGeometry { top: 120.0, width: 600.0, row_height: 48.0 };
    PageDesc { resets_selection: true, ..PageDesc::form(rows, geometry, |canvas| _ = canvas.heading("GHOSTS")) }
}

fn item(index: usize, entry: &GhostEntry) -> ListItem {
    let action = MenuRequest::Trial(TrialAction::RaceGhost(index));
    match &entry.details {
        Ok(details) => ListItem {
            detail: entry.file_name.clone(),
            value: stopwatch(details.time),
            help: "Race it on its own trial. It never becomes your record.".to_owned(),
            ..ListItem::new(format!("{}  ·  {}", level_title(&details.course), details.runner), action)
        },
        Err(error) => ListItem {
            detail: "Cannot be raced".to_owned(),
            help: error.clone(),
            ..ListItem::new(&entry.file_name, action)
        },
    }
}
