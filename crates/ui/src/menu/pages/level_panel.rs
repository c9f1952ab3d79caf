//! What the pages of arenas and trials share: a level's card, its details beside the page, and the player's own.

use egui::{Align2, Color32, FontId, Rect, Shape, vec2};
use systemflare_career::SurvivalBoard;

use super::prelude::*;
use crate::format::thousands;
use crate::menu::context::{LevelEntry, LevelFolder, LevelState, LevelSummary};
use crate::menu::draw_card::draw_picture;
use crate::menu::grid::Section;
use crate::menu::row::Card;
use crate::theme::{AMBER, CORAL, CYAN, FAINT, INK, MUTED, WHITE, body_font, display_font};
use crate::widgets::{clipped_text, truncated_text};

const PADDING: f32 = 14.0;
const BORDER: f32 = 5.0;
const PANEL: Color32 = Color32::from_rgb(0x1B, 0x1F, 0x40);

/// A card with only the level's name.
pub(super) fn card(level: &LevelEntry, action: MenuRequest) -> Card {
    Card {
        level: Some(level.clone()),
        title: level.name.to_uppercase(),
        detail: if level.is_broken() { "Cannot be read".to_owned() } else { String::new() },
        value: String::new(),
        medal: None,
        challenge: None,
        is_chosen: false,
        action: action.into(),
        options: None,
    }
}

/// Adds the section of the player's own levels, which ends with a card that opens their folder.
pub(super) fn add_own(
    (rows, sections): (&mut Vec<Row>, &mut Vec<Section>),
    cards: Vec<Card>,
    folder: LevelFolder,
    unlisted: usize,
) {
    let count = cards.len();
    let note = match count {
        0 => "None yet".to_owned(),
        1 => "1 file".to_owned(),
        2.. => format!("{count} files"),
    };
    let warning = (unlisted > 0).then(|| format!("The folder is over its limit: {unlisted} more not listed"));
    sections.push(Section { title: "YOUR OWN".to_owned(), note, warning, cards: count + 1 });
    let open_folder = Card {
        level: None,
        title: "OPEN FOLDER".to_owned(),
        detail: ".map or .toml".to_owned(),
        value: String::new(),
        medal: None,
        challenge: None,
        is_chosen: false,
        action: MenuRequest::OpenFolder(folder).into(),
        options: None,
    };
    rows.extend(cards.into_iter().chain([open_folder]).map(Row::Card));
}

/// Who an arena suits. A file that does not say has only its spawns to go by.
pub(super) fn suits(summary: &LevelSummary) -> String {
    match summary.players.as_ref().map(|players| (*players.start(), *players.end())) {
        Some((1, 1)) => "1 player".to_owned(),
        Some((least, most)) if least == most => format!("{most} players"),
        Some((least, most)) => format!("{least} to {most} players"),
        None if summary.spawns == 1 => "1 spawn".to_owned(),
        None => format!("{} spawns", summary.spawns),
    }
}

/// A column of text beside the page. Each piece goes under the last, and is cut to the room that is left.
pub(super) struct Panel<'a> {
    canvas: &'a PagePainter<'a>,
    background: egui::layers::ShapeIdx,
    /// What is still free.
    room: Rect,
    has_reserved: bool,
}

impl<'a> Panel<'a> {
    pub(super) fn new(canvas: &'a PagePainter<'a>) -> Self {
        let room = canvas.layout.panel().shrink(PADDING);
        let bottom = if canvas.has_chat { canvas.side_area_above_chat().bottom() - PADDING } else { room.bottom() };
        Self { canvas, background: canvas.painter.add(Shape::Noop), room: room.with_max_y(bottom), has_reserved: false }
    }

    /// Starts with the level's picture, its name and `subtitle`.
    pub(super) fn of(canvas: &'a PagePainter<'a>, level: &LevelEntry, subtitle: &str, context: MenuContext) -> Self {
        let mut panel = Self::new(canvas);
        if !level.is_broken() {
            panel.picture(level, context);
        }
        panel.line(&level.name.to_uppercase(), display_font(22.0), WHITE);
        panel.line(subtitle, body_font(14.0), CYAN);
        panel
    }

    /// It comes before any text.
    pub(super) fn picture(&mut self, level: &LevelEntry, context: MenuContext) {
        let picture = self.canvas.layout.panel_picture();
        draw_picture(self.canvas.painter, picture, level, context.pictures);
        self.room.min.y = picture.bottom() + 8.0;
    }

    /// The level's sentence or its error, and for one of the player's own, what was skipped and its file.
    pub(super) fn describe(&mut self, level: &LevelEntry) {
        match &level.state {
            LevelState::Unread => {}
            LevelState::Ready(summary) => {
                self.paragraph(&summary.description, 14.0, MUTED);
                self.paragraph(summary.notes.as_deref().unwrap_or_default(), 12.0, AMBER);
                self.paragraph(level.file_name.as_deref().unwrap_or_default(), 12.0, FAINT);
            }
            LevelState::Broken(error) => {
                self.paragraph(error, 14.0, CORAL);
                self.paragraph("Fix the file and save it, and it is read again.", 14.0, MUTED);
            }
        }
    }

    pub(super) fn line(&mut self, text: &str, font: FontId, color: Color32) {
        if !text.is_empty() {
            let anchor = (self.room.min, Align2::LEFT_TOP);
            self.room.min.y =
                truncated_text(self.canvas.painter, anchor, text, font, color, self.room.width()).bottom();
        }
    }

    pub(super) fn paragraph(&mut self, text: &str, size: f32, color: Color32) {
        let area = self.room.with_min_y(self.room.top() + 5.0);
        if let Some(drawn) = clipped_text(self.canvas.painter, area, text, body_font(size), color, size * 1.3) {
            self.room.min.y = drawn.bottom();
        }
    }

    pub(super) fn width(&self) -> f32 {
        self.room.width()
    }

    /// How much height is still free.
    pub(super) fn free_height(&self) -> f32 {
        self.room.height()
    }

    /// Sets `height` aside at the bottom, and returns it.
    pub(super) fn reserve(&mut self, height: f32) -> Rect {
        let reserved = self.room.with_min_y(self.room.bottom() - height);
        (self.room.max.y, self.has_reserved) = (reserved.top(), true);
        reserved
    }

    /// Fills in the background, down to the last of the text or of what was reserved.
    pub(super) fn finish(self) {
        let (painter, area) = (self.canvas.painter, self.canvas.layout.panel());
        let area = if self.has_reserved { area } else { area.with_max_y(self.room.top() + PADDING) };
        // The dark border sets the picture off from the arena behind the menu.
        let background = vec![Shape::rect_filled(area.expand(BORDER), 0.0, INK), Shape::rect_filled(area, 0.0, PANEL)];
        painter.set(self.background, background);
        painter.rect_filled(Rect::from_min_size(area.min, vec2(area.width(), 3.0)), 0.0, CYAN);
    }
}

/// An arena's picture, who it suits and its sentence, and a warning if it is too small for so many `players`.
pub(super) fn draw_arena(canvas: &PagePainter, level: &LevelEntry, players: Option<usize>, context: MenuContext) {
    // Waves fill any arena, so how many players it suits says nothing.
    let suited = level.summary().filter(|_| !context.settings.setup.mode.info().has_waves).map(suits);
    let mut panel = Panel::of(canvas, level, &suited.unwrap_or_default(), context);
    let most = level.summary().and_then(|summary| Some(*summary.players.as_ref()?.end()));
    if let Some((players, _)) = players.zip(most).filter(|(players, most)| players > most) {
        panel.line(&format!("Crowded with {players}"), body_font(14.0), AMBER);
    }
    if context.settings.setup.mode.info().has_waves {
        let name = level.summary().map_or(&level.name, |summary| &summary.name);
        for (has_team, how) in [(false, "alone"), (true, "in a team")] {
            if let Some(best) = context.career.earned.survival.get(&SurvivalBoard::new(name, has_team)) {
                let text = format!("Best {how}: wave {}, {} points", best.wave, thousands(best.score));
                panel.line(&text, body_font(14.0), AMBER);
            }
        }
    }
    panel.describe(level);
    panel.finish();
}

/// The arenas that a duel goes through.
pub(super) fn small_entries(context: MenuContext<'_>) -> impl Iterator<Item = &LevelEntry> {
    let built_in = context.arenas.entries.iter().filter(|entry| entry.file_name.is_none());
    systemflare_arena::small_arenas()
        .filter_map(move |name| built_in.clone().find(|entry| entry.name.eq_ignore_ascii_case(name)))
}

/// Those arenas, under the picture of the `first`.
pub(super) fn draw_rotation(canvas: &PagePainter, first: &LevelEntry, context: MenuContext) {
    let all = LevelEntry { name: super::common::ROTATION_NAME.to_owned(), ..first.clone() };
    let mut panel = Panel::of(canvas, &all, "A new one every round", context);
    let names: Vec<&str> = small_entries(context).map(|entry| entry.name.as_str()).collect();
    panel.paragraph(&format!("{}.", names.join(", ")), 14.0, MUTED);
    panel.finish();
}

/// In place of a level's details, for a row that has none.
pub(super) fn draw_help(canvas: &PagePainter, context: MenuContext) {
    let mut panel = Panel::new(canvas);
    panel.line(&canvas.selected_row.label().to_uppercase(), display_font(22.0), WHITE);
    panel.paragraph(canvas.selected_row.help(context.settings), 14.0, MUTED);
    panel.finish();
}
