//! The list of replays, the setting for how many are recorded, and the folders of clips and screenshots.

use std::time::Duration;

use egui::{Align2, vec2};
use systemflare_settings::SettingGroup;

use super::prelude::*;
use crate::format::{level_title, minutes_seconds, mode_and_arena, stopwatch};
use crate::menu::context::{ClipAction, ReplayDetails, ReplayEntry};
use crate::theme::{MUTED, body_font};

pub(super) fn page(MenuContext { replays, .. }: MenuContext<'_>) -> PageDesc<'_> {
    let items = replays.entries.iter().enumerate().map(|(index, entry)| Row::Item(item(index, entry)));
    let folder = |label, action, help| Row::button_with_help(label, MenuRequest::Clip(action), help);
    let folders = [
        folder(
            "Open clips",
            ClipAction::OpenClipsFolder,
            "Shows the clips that you have exported, in the file manager.",
        ),
        folder("Open screenshots", ClipAction::OpenScreenshotsFolder, "Shows your screenshots in the file manager."),
    ];
    let rows = items.chain(Row::settings(SettingGroup::Replays)).chain(folders).collect();
    let geometry = |_| ListGeometry { top: 112.0, width: 560.0, row_height: 48.0 };
    PageDesc::form(rows, geometry, move |canvas| {
        canvas.heading("REPLAYS");
        if replays.entries.is_empty() {
            let text = "No replays yet. Play a match, and it will be here.";
            canvas.painter.text(
                canvas.layout.help() + vec2(0.0, 56.0),
                Align2::LEFT_CENTER,
                text,
                body_font(20.0),
                MUTED,
            );
        }
    })
}

fn item(index: usize, entry: &ReplayEntry) -> ListItem {
    let action = MenuRequest::WatchReplay(index);
    let details = match &entry.details {
        Ok(details) => details,
        Err(error) => {
            let detail = "Cannot be played".to_owned();
            return ListItem { detail, help: error.clone(), ..ListItem::new(&entry.file_name, action) };
        }
    };
    let mut facts = vec![time_ago(details.age)];
    facts.push(match (details.run_time, details.is_best_run) {
        (None, _) => pluralize(details.players as u64, "player"),
        (Some(_), true) => "your best run".to_owned(),
        (Some(_), false) if entry.is_automatic => "your last run".to_owned(),
        (Some(_), false) => "a run".to_owned(),
    });
    facts.extend(details.is_truncated.then(|| "cut short".to_owned()));
    facts.extend((!entry.is_automatic).then(|| "kept".to_owned()));
    facts.extend((!details.mutators.is_empty()).then(|| details.mutators.titles()));
    let (title, value) = match details.run_time {
        Some(time) => (format!("TIME TRIAL  ·  {}", level_title(&details.arena)), stopwatch(time)),
        None => (mode_and_arena(details.mode, &details.arena), minutes_seconds(details.length.seconds() as u32)),
    };
    ListItem { detail: facts.join("  ·  "), value, help: help(entry, details), ..ListItem::new(title, action) }
}

fn help(entry: &ReplayEntry, details: &ReplayDetails) -> String {
    let subject = match (details.run_time, details.players) {
        (Some(_), _) => "Watch the run with its gates and timer".to_owned(),
        (None, 1) => "Watch it through the player's eyes".to_owned(),
        (None, players) => format!("Watch it through any of its {players} players' eyes"),
    };
    let fate = match details.run_time {
        _ if !entry.is_automatic => "It is kept for good.",
        Some(_) if details.is_best_run => "A faster run will replace it.",
        Some(_) => "Your next run will replace it.",
        None => "Newer matches will push it out.",
    };
    format!("{subject}, and export clips. {fate}")
}

fn pluralize(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn time_ago(age: Duration) -> String {
    let units = [(365 * 86_400, "year"), (86_400, "day"), (3600, "hour"), (60, "minute")];
    match units.into_iter().find(|(seconds, _)| age.as_secs() >= *seconds) {
        Some((seconds, unit)) => format!("{} ago", pluralize(age.as_secs() / seconds, unit)),
        None => "Just now".to_owned(),
    }
}
