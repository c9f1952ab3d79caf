//! The replays that the menu offers, and the rows of the pages about them.

use std::time::Duration;

use egui::{Align2, Painter, Pos2};
use systemflare_core::Ticks;
use systemflare_settings::SettingGroup;
use systemflare_sim::Mode;

use super::item::Item;
use super::pages::{LEAVE, OPEN_SETTINGS, QUIT, RESUME, settings_of};
use super::rows::{Deed, Row};
use super::{Menu, MenuRequest, Page};
use crate::scores::{minutes_seconds, mode_and_arena};
use crate::theme::{MUTED, body};

/// One file in the player's folder of replays.
#[derive(Debug, Clone)]
pub struct ReplayEntry {
    /// Its name, without the folder.
    pub file_name: String,
    /// Whether newer ones will push it out.
    pub is_automatic: bool,
    /// What is in it, or why it cannot be played.
    pub details: Result<ReplayDetails, String>,
}

/// What a replay holds.
#[derive(Debug, Clone)]
pub struct ReplayDetails {
    /// The kind of game.
    pub mode: Mode,
    /// Where it was played.
    pub arena: String,
    /// How many took part.
    pub players: usize,
    /// How long it plays for.
    pub length: Ticks,
    /// How long ago it was recorded.
    pub age: Duration,
    /// Whether it stops without its proper end.
    pub is_truncated: bool,
}

/// Every replay that can be picked.
#[derive(Debug, Clone, Default)]
pub struct ReplayList {
    /// In the order that [`Request::Watch`] counts them.
    pub entries: Vec<ReplayEntry>,
    /// The one that is being watched, or that is of the match just played.
    pub current: Option<usize>,
}

impl Menu {
    /// Whether it is at a page about replays, and has not been given them.
    pub fn needs_reels(&self) -> bool {
        self.reels.is_none() && matches!(self.place.page, Page::Replays | Page::ReplayPause | Page::Results)
    }

    /// Gives it the replays.
    pub fn set_reels(&mut self, reels: ReplayList) {
        self.reels = Some(reels);
    }

    fn reels(&self) -> &[ReplayEntry] {
        self.reels.as_ref().map_or(&[], |reels| &reels.entries)
    }

    fn current_reel(&self) -> Option<usize> {
        self.reels.as_ref()?.current
    }

    pub(super) fn replay_rows(&self) -> Vec<Row> {
        let reels = self.reels().iter().enumerate().map(|(index, reel)| Row::Item(reel.item(index)));
        reels.chain(settings_of(SettingGroup::Replays)).collect()
    }

    /// For the results of a match, if it was recorded.
    pub(super) fn replay_offer(&self) -> Option<Row> {
        self.current_reel().map(|index| Row::ask("Watch replay", MenuRequest::WatchReplay(index)))
    }

    pub(super) fn screening_rows(&self) -> Vec<Row> {
        let is_passing =
            self.current_reel().and_then(|index| self.reels().get(index)).is_some_and(|it| it.is_automatic);
        let keep = is_passing.then(|| Row::ask("Keep this replay", MenuRequest::KeepReplay));
        [RESUME]
            .into_iter()
            .chain(keep)
            .chain([Row::open("All replays", Page::Replays), OPEN_SETTINGS, LEAVE, QUIT])
            .collect()
    }

    pub(super) fn paint_lack_of_reels(&self, painter: &Painter, at: Pos2) {
        if self.reels().is_empty() {
            painter.text(
                at,
                Align2::LEFT_CENTER,
                "No replays yet. Play a match, and it will be here.",
                body(20.0),
                MUTED,
            );
        }
    }
}

impl ReplayDetails {
    /// Of a whole match that was only just recorded.
    pub fn new(mode: Mode, arena: String, players: usize, length: Ticks) -> Self {
        Self { mode, arena, players, length, age: Duration::ZERO, is_truncated: false }
    }
}

impl ReplayEntry {
    /// One that is kept for good.
    pub fn new(file: String, footage: Result<ReplayDetails, String>) -> Self {
        Self { file_name: file, is_automatic: false, details: footage }
    }

    fn item(&self, index: usize) -> Item {
        let mut item = Item::new(self.file_name.clone(), Deed::Ask(MenuRequest::WatchReplay(index)));
        match &self.details {
            Ok(footage) => {
                let players = Some(count(footage.players as u64, "player"));
                let notes = [(footage.is_truncated, "cut short"), (!self.is_automatic, "kept")];
                let notes = notes.map(|(holds, note)| holds.then(|| note.to_owned()));
                let facts: Vec<_> = [Some(ago(footage.age)), players].into_iter().chain(notes).flatten().collect();
                (item.title, item.detail) = (mode_and_arena(footage.mode, &footage.arena), facts.join("  ·  "));
                (item.figure, item.help) = (minutes_seconds(footage.length.seconds() as u32), self.file_name.clone());
            }
            Err(cause) => (item.detail, item.help) = ("Cannot be played".to_owned(), cause.clone()),
        }
        item
    }
}

fn count(number: u64, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

fn ago(age: Duration) -> String {
    let units = [(365 * 86_400, "year"), (86_400, "day"), (3600, "hour"), (60, "minute")];
    let unit = units.into_iter().find(|(seconds, _)| age.as_secs() >= *seconds);
    unit.map_or("Just now".to_owned(), |(seconds, name)| format!("{} ago", count(age.as_secs() / seconds, name)))
}
