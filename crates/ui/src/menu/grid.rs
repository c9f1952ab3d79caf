//! The geometry of a page of picture cards: they are in sections, and scroll a line at a time.

use std::ops::Range;

use egui::{Align2, Rect, Vec2, pos2, vec2};

use super::layout::{self, PageLayout};
use super::row::Row;

pub(super) const COLUMNS: usize = 5;
/// The height of the name and the line under it, at the bottom of a card.
pub(super) const CAPTION_HEIGHT: f32 = 35.0;
const TOP: f32 = 108.0;
const GAP: f32 = 8.0;
const HEADER_HEIGHT: f32 = 23.0;
const MAX_CARD_WIDTH: f32 = 250.0;
/// A card's least height, and the most of its picture, as fractions of its width.
const MIN_CARD_SHAPE: f32 = 0.54;
pub(super) const PICTURE_SHAPE: f32 = 0.64;
/// The least height of a card, however narrow it is.
const MIN_CARD_HEIGHT: f32 = 72.0;
const FOOTER_ROW_HEIGHT: f32 = 40.0;
const FOOTER_WIDTH: f32 = 440.0;
const CORNER_BUTTON_SIZE: Vec2 = vec2(200.0, 36.0);

/// Cards that start on a new line, under a heading.
#[derive(Debug, Clone)]
pub(super) struct Section {
    pub(super) title: String,
    /// Beside the title.
    pub(super) note: String,
    /// At the right end, in the colour of a warning.
    pub(super) warning: Option<String>,
    /// How many of the page's rows it has.
    pub(super) cards: usize,
}

/// The first rows are the cards of `sections`. Any others stay under them and do not scroll, except that a button
/// which is the last row goes beside the heading.
pub(super) fn layout(screen: Rect, sections: &[Section], rows: &[Row], scroll: usize, selected: usize) -> PageLayout {
    let (lines, section_of_line) = split_into_lines(sections);
    let corner_button = matches!(rows.last(), Some(Row::Button(_))).then(|| rows.len() - 1);
    let footer = lines.last().map_or(0, |line| line.end)..corner_button.unwrap_or(rows.len());
    let left = layout::left_margin(screen);
    let room = screen.right() - layout::right_margin(screen) - layout::panel_width(screen) - layout::PANEL_GAP - left;
    let width = ((room + GAP) / COLUMNS as f32 - GAP).clamp(1.0, MAX_CARD_WIDTH);

    let height = (layout::bottom(screen) + GAP - TOP - FOOTER_ROW_HEIGHT * footer.len() as f32).max(1.0);
    let least_line_height = (width * MIN_CARD_SHAPE).max(MIN_CARD_HEIGHT) + HEADER_HEIGHT + GAP;
    let count = ((height / least_line_height) as usize).min(lines.len()).max(1);
    let card = vec2(width, (height / count as f32 - HEADER_HEIGHT - GAP).min(width * PICTURE_SHAPE + CAPTION_HEIGHT));

    // Cards come and go with the player's files, and must not push the selected one out of view.
    let selected_line = lines.iter().position(|line| line.contains(&selected));
    let scroll = selected_line.map_or(scroll, |line| scroll.clamp((line + 1).saturating_sub(count), line));
    let first = scroll.min(lines.len().saturating_sub(count));
    let visible = first..(first + count).min(lines.len());

    let size = vec2((width + GAP) * COLUMNS as f32 - GAP, (card.y + HEADER_HEIGHT + GAP) * count as f32 - GAP);
    let list = Rect::from_min_size(pos2(left, TOP), size);
    let (mut cells, mut headers, mut y) = (Vec::new(), Vec::new(), TOP);
    for line in visible.clone() {
        if line == first || section_of_line[line] != section_of_line[line - 1] {
            headers.push((section_of_line[line], Rect::from_min_size(pos2(left, y), vec2(size.x, HEADER_HEIGHT))));
            y += HEADER_HEIGHT;
        }
        let place = |(column, row)| (row, Rect::from_min_size(pos2(left + (width + GAP) * column as f32, y), card));
        cells.extend(lines[line].clone().enumerate().map(place));
        y += card.y + GAP;
    }
    for (index, row) in footer.enumerate() {
        let corner = list.left_bottom() + vec2(0.0, 6.0 + FOOTER_ROW_HEIGHT * index as f32);
        cells.push((row, Rect::from_min_size(corner, vec2(FOOTER_WIDTH, FOOTER_ROW_HEIGHT))));
    }
    let corner = Align2::RIGHT_BOTTOM.anchor_size(list.right_top() - vec2(4.0, 10.0), CORNER_BUTTON_SIZE);
    cells.extend(corner_button.map(|row| (row, corner)));
    PageLayout { screen, list, lines, visible, cells, headers }
}

/// The rows of each line, and the index of its section.
fn split_into_lines(sections: &[Section]) -> (Vec<Range<usize>>, Vec<usize>) {
    let (mut lines, mut start) = (Vec::new(), 0);
    for (index, section) in sections.iter().enumerate() {
        let end = start + section.cards;
        lines.extend((start..end).step_by(COLUMNS).map(|first| (first..end.min(first + COLUMNS), index)));
        start = end;
    }
    lines.into_iter().unzip()
}
