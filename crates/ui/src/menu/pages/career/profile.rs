//! The profile: a player's stars, medals and lessons, their personal bests, and their kills by move.

use std::cmp::Reverse;

use egui::{Align2, Color32, Painter, Rect, pos2, vec2};
use systemflare_career::{Career, StarTable};
use systemflare_course::{CourseKind, Medal};
use systemflare_sim::Attack;

use super::super::prelude::*;
use crate::format::thousands;
use crate::menu::context::CourseList;
use crate::theme::{AMBER, CYAN, FAINT, MUTED, TRACK, WHITE, body_font, display_font};
use crate::widgets::{draw_medal, gauge, medal_style, truncated_text, wrapped_text};

const WIDTH: f32 = 800.0;
const GAP: f32 = 28.0;
const TOTALS_HEIGHT: f32 = 72.0;
/// Those of the tallest column, with its headings.
const LINES: usize = 9;
const MAX_LINE_HEIGHT: f32 = 38.0;
const MOVES: [(Attack, &str); 7] = [
    (Attack::Stomp, "Stomp"),
    (Attack::Throw, "Throw"),
    (Attack::Whip, "Whip"),
    (Attack::Rail, "Rail"),
    (Attack::Reroute, "Re-route"),
    (Attack::Body, "Body slam"),
    (Attack::Other, "Other"),
];

pub(in crate::menu::pages) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    PageDesc {
        geometry: common::text_page_geometry,
        backdrop_width: Some(WIDTH),
        ..PageDesc::buttons(vec![common::back()], move |canvas| decorate(canvas, context))
    }
}

fn decorate(canvas: &PagePainter, MenuContext { career, courses, seats, .. }: MenuContext) {
    let (painter, career) = (canvas.painter, career.earned);
    let heading = canvas.heading("PROFILE");
    let name = seats.operating().map_or("", |seat| &seat.name);
    truncated_text(
        painter,
        (heading.right_bottom() + vec2(20.0, -9.0), Align2::LEFT_BOTTOM),
        name,
        display_font(24.0),
        CYAN,
        400.0,
    );

    let area =
        canvas.text_area().with_min_x(canvas.layout.list.left() + 4.0).with_max_x(canvas.layout.list.left() + WIDTH);
    draw_totals(canvas, area, career, courses);
    let area = area.with_min_y(area.top() + TOTALS_HEIGHT);
    let line_height = (area.height() / LINES as f32).min(MAX_LINE_HEIGHT);
    let column = |left: f32, width: f32| Column {
        painter,
        next: Rect::from_min_size(area.min + vec2(left, 0.0), vec2(width, line_height)),
    };
    draw_medals_and_bests(column(0.0, 200.0), career, courses);
    draw_kills(column(200.0 + GAP, 260.0), career);
    draw_survival(column(460.0 + 2.0 * GAP, area.width() - 460.0 - 2.0 * GAP), career);
}

fn draw_totals(canvas: &PagePainter, area: Rect, career: &Career, courses: &CourseList) {
    let (trials, lessons) = (|| courses.built_in(CourseKind::Trial), || courses.built_in(CourseKind::Lesson));
    let medals = trials().filter(|entry| entry.progress.medal().is_some()).count();
    let lessons_done = lessons().filter(|entry| entry.progress.is_done).count();
    let totals = [
        (format!("{} / {}", career.stars.total(), StarTable::MAX), "STARS", AMBER),
        (format!("{medals} / {}", trials().count()), "MEDALS", WHITE),
        (format!("{lessons_done} / {}", lessons().count()), "LESSONS", WHITE),
        (short_number(career.matches), "MATCHES", WHITE),
        (short_number(career.wins), "WINS", WHITE),
    ];
    for (index, (value, label, color)) in totals.into_iter().enumerate() {
        canvas.stat(area.min + vec2(area.width() / 5.0 * index as f32, 38.0), &value, label, color);
    }
}

fn draw_medals_and_bests(mut column: Column, career: &Career, courses: &CourseList) {
    column.heading("TRIAL MEDALS", "");
    for medal in Medal::ALL {
        let count = courses.built_in(CourseKind::Trial).filter(|entry| entry.progress.medal() == Some(medal)).count();
        let line = column.entry(28.0, medal_style(medal).0, &count.to_string(), count > 0);
        draw_medal(column.painter, line.left_center() + vec2(10.0, 0.0), 9.0, Some(medal));
    }
    column.heading("PERSONAL BESTS", "");
    let bests = career.bests;
    for (label, best, unit) in [
        ("Fastest hit", bests.fastest_hit, " AU/s"),
        ("Kills in one life", bests.streak, ""),
        ("Kills in a match", bests.match_kills, ""),
    ] {
        let value = if best > 0 { format!("{}{unit}", short_number(best)) } else { "–".to_owned() };
        column.entry(0.0, label, &value, best > 0);
    }
}

fn draw_kills(mut column: Column, career: &Career) {
    column.heading("KILLS BY MOVE", &short_number(career.total_kills()));
    let most = MOVES.into_iter().map(|(attack, _)| career.kills_by(attack)).fold(1, u32::max);
    for (attack, label) in MOVES {
        let kills = career.kills_by(attack);
        let line = column.entry(0.0, label, &short_number(kills), kills > 0);
        let (x, y) = (line.left() + 84.0..=line.right() - 64.0, line.center().y);
        let color = if kills == most { AMBER } else { CYAN };
        gauge(column.painter, Rect::from_x_y_ranges(x, y - 4.0..=y + 4.0), f64::from(kills) / f64::from(most), color);
    }
}

/// The highest scores, as many as fit.
fn draw_survival(mut column: Column, career: &Career) {
    column.heading("SURVIVAL", "WAVE  ·  SCORE");
    let mut bests: Vec<_> = career.survival.iter().collect();
    bests.sort_by_key(|(_, best)| Reverse(best.score));
    if bests.is_empty() {
        let text = "No run yet. Choose Survival under Play, and your best wave and score in each arena are kept here.";
        wrapped_text(
            column.painter,
            column.next.min + vec2(0.0, 6.0),
            text,
            body_font(14.0),
            MUTED,
            column.next.width(),
        );
    }
    for (board, best) in bests.into_iter().take(LINES - 1) {
        let label = format!("{}{}", capitalized(board.arena()), if board.has_team() { ", in a team" } else { "" });
        column.entry(0.0, &label, &format!("{}  ·  {}", short_number(best.wave), short_number(best.score)), true);
    }
}

/// Lines of one height, each under the last.
struct Column<'a> {
    painter: &'a Painter,
    next: Rect,
}

impl Column<'_> {
    fn take_line(&mut self) -> Rect {
        let line = self.next;
        self.next = line.translate(vec2(0.0, line.height()));
        line
    }

    fn heading(&mut self, title: &str, note: &str) {
        let line = self.take_line();
        let base = line.bottom() - 3.0;
        self.painter.text(pos2(line.left(), base), Align2::LEFT_BOTTOM, title, display_font(15.0), CYAN);
        self.painter.text(pos2(line.right(), base), Align2::RIGHT_BOTTOM, note, body_font(12.0), MUTED);
        self.painter.rect_filled(line.with_min_y(line.bottom() - 1.5), 0.0, TRACK);
    }

    /// Returns its line. One that is not `is_set` is dim.
    fn entry(&mut self, indent: f32, label: &str, value: &str, is_set: bool) -> Rect {
        let line = self.take_line();
        let color: Color32 = if is_set { WHITE } else { FAINT };
        let value = self.painter.text(line.right_center(), Align2::RIGHT_CENTER, value, display_font(17.0), color);
        let anchor = (line.left_center() + vec2(indent, 0.0), Align2::LEFT_CENTER);
        truncated_text(self.painter, anchor, label, body_font(15.0), MUTED, value.left() - anchor.0.x - 8.0);
        line
    }
}

/// At most seven characters, as in `482,500`, `4,825 K` or `48 M`.
fn short_number(number: u32) -> String {
    match number {
        0..1_000_000 => thousands(number),
        1_000_000..10_000_000 => format!("{} K", thousands(number / 1_000)),
        10_000_000.. => format!("{} M", thousands(number / 1_000_000)),
    }
}

fn capitalized(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
