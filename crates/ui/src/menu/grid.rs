//! The geometry of a page of picture cards: they are in sections, and scroll a line at a time.

use std::ops::Range;

use egui::{Align2, Rect, Vec2, pos2, vec2};

use super::layout::{self, PageLayout};
use super::page_desc::PageDesc;
use super::row::Row;

/// The height of the name and the line under it, at the bottom of a card.
pub(super) const CAPTION_HEIGHT: f32 = 35.0;
const TOP: f32 = 108.0;
const GAP: f32 = 8.0;
const HEADER_HEIGHT: f32 = 23.0;
const MAX_CARD_WIDTH: f32 = 250.0;
/// With less room than this, six cards would be too narrow for their names.
const MIN_WIDTH_FOR_SIX: f32 = 800.0;
/// A card's least height, and the most of its picture, as fractions of its width.
const MIN_CARD_SHAPE: f32 = 0.54;
pub(super) const PICTURE_SHAPE: f32 = 0.64;
/// The least height of a card, however narrow it is. A challenge's needs room for its stars too.
const MIN_CARD_HEIGHT: f32 = 72.0;
const MIN_CHALLENGE_HEIGHT: f32 = 90.0;
const FOOTER_ROW_HEIGHT: f32 = 40.0;
const FOOTER_WIDTH: f32 = 440.0;
const CORNER_BUTTON_SIZE: Vec2 = vec2(200.0, 36.0);
/// What the buttons beside the heading share, if they are several.
const CORNER_WIDTH: f32 = 340.0;

/// How many cards a line has.
#[derive(Debug, Clone, Copy)]
pub(super) enum Columns {
    Five,
    /// Six where they fit, for sections of six.
    SixOrThree,
}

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

/// The first rows are the cards of its sections. Any others stay under them and do not scroll, except that the buttons
/// which are its last rows go beside the heading.
pub(super) fn layout(screen: Rect, desc: &PageDesc, scroll: usize, selected: usize) -> PageLayout {
    let left = layout::left_margin(screen);
    let room = screen.right() - layout::right_margin(screen) - layout::panel_width(screen) - layout::PANEL_GAP - left;
    let (columns, least_height) = match desc.columns {
        Columns::Five => (5, MIN_CARD_HEIGHT),
        Columns::SixOrThree if room >= MIN_WIDTH_FOR_SIX => (6, MIN_CHALLENGE_HEIGHT),
        Columns::SixOrThree => (3, MIN_CHALLENGE_HEIGHT),
    };
    let (lines, section_of_line) = split_into_lines(&desc.sections, columns);
    let button_count = desc.rows.iter().rev().take_while(|row| matches!(row, Row::Button(_))).count();
    let footer = lines.last().map_or(0, |line| line.end)..desc.rows.len() - button_count;
    let width = ((room + GAP) / columns as f32 - GAP).clamp(1.0, MAX_CARD_WIDTH);

    let height = (layout::bottom(screen) + GAP - TOP - FOOTER_ROW_HEIGHT * footer.len() as f32).max(1.0);
    let least_line_height = (width * MIN_CARD_SHAPE).max(least_height) + HEADER_HEIGHT + GAP;
    let count = ((height / least_line_height) as usize).min(lines.len()).max(1);
    let card = vec2(width, (height / count as f32 - HEADER_HEIGHT - GAP).min(width * PICTURE_SHAPE + CAPTION_HEIGHT));

    // Cards come and go with the player's files, and must not push the selected one out of view.
    let selected_line = lines.iter().position(|line| line.contains(&selected));
    let scroll = selected_line.map_or(scroll, |line| scroll.clamp((line + 1).saturating_sub(count), line));
    let first = scroll.min(lines.len().saturating_sub(count));
    let visible = first..(first + count).min(lines.len());

    let size = vec2((width + GAP) * columns as f32 - GAP, (card.y + HEADER_HEIGHT + GAP) * count as f32 - GAP);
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
    let step = (CORNER_WIDTH / button_count as f32).min(CORNER_BUTTON_SIZE.x + GAP);
    for (from_right, row) in (desc.rows.len() - button_count..desc.rows.len()).rev().enumerate() {
        let corner = list.right_top() - vec2(4.0 + step * from_right as f32, 10.0);
        cells.push((row, Align2::RIGHT_BOTTOM.anchor_size(corner, vec2(step - GAP, CORNER_BUTTON_SIZE.y))));
    }
    PageLayout { screen, list, lines, visible, cells, headers }
}

/// The rows of each line, and the index of its section.
fn split_into_lines(sections: &[Section], columns: usize) -> (Vec<Range<usize>>, Vec<usize>) {
    let (mut lines, mut start) = (Vec::new(), 0);
    for (index, section) in sections.iter().enumerate() {
        let end = start + section.cards;
        lines.extend((start..end).step_by(columns).map(|first| (first..end.min(first + columns), index)));
        start = end;
    }
    lines.into_iter().unzip()
}
