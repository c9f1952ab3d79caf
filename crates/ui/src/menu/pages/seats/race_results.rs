//! The results of a split-screen race: each racer's place, time and medal, against their own record.

use egui::{Align2, Rect, vec2};
use systemflare_course::Medal;

use super::super::prelude::*;
use super::cards::{accent_color, card_rects, draw_panel};
use crate::format::stopwatch;
use crate::hud::{Hud, RaceHud, time_delta};
use crate::menu::context::RaceResult;
use crate::theme::{AMBER, MUTED, WHITE, body_font, display_font};
use crate::widgets::{draw_medal, truncated_text};

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let results = &context.seats.race;
    let is_running = results.iter().any(|result| result.is_running);
    let mut rows: Vec<Row> = is_running.then(common::resume).into_iter().collect();
    rows.push(Row::button("Race again", MenuRequest::Restart));
    rows.extend(context.courses.next().map(|id| Row::button("Next course", MenuRequest::StartCourse(id))));
    rows.extend([Row::button("All courses", Page::Trials), common::main_menu()]);
    let decorate = move |canvas: &PagePainter| {
        let Some(hud) = canvas.hud else { return };
        canvas.headline(if is_running { "SO FAR" } else { "RESULTS" }, 20.0, hud);
        for (result, rect) in results.iter().zip(card_rects(canvas, results.len())) {
            draw_result(canvas, rect, result, hud);
        }
    };
    PageDesc { dims_world: true, delays_input: true, back_resumes: is_running, ..PageDesc::buttons(rows, decorate) }
}

fn draw_result(&PagePainter { painter, .. }: &PagePainter, rect: Rect, result: &RaceResult, hud: &Hud) {
    let inner = draw_panel(painter, rect, accent_color(result.accent, hud.settings));
    let at = |x: f32, y: f32| inner.left_center() + vec2(x, y);
    truncated_text(
        painter,
        (at(64.0, -19.0), Align2::LEFT_CENTER),
        &result.name,
        display_font(24.0),
        WHITE,
        inner.width() - 104.0,
    );
    let Some(time) = result.time else {
        painter.text(at(64.0, 18.0), Align2::LEFT_CENTER, "NOT FINISHED", body_font(14.0), MUTED);
        return;
    };
    let place_color = if result.place == 1 { AMBER } else { WHITE };
    painter.text(at(0.0, 0.0), Align2::LEFT_CENTER, RaceHud::ordinal(result.place), display_font(26.0), place_color);
    painter.text(at(64.0, 18.0), Align2::LEFT_CENTER, stopwatch(time), display_font(24.0), WHITE);
    let (note, color) = match result.earlier_best.filter(|&best| best <= time) {
        Some(best) => time_delta(time, best, hud),
        None => ("NEW BEST".to_owned(), hud.palette().go),
    };
    painter.text(at(inner.width(), 20.0), Align2::RIGHT_CENTER, note, display_font(15.0), color);
    let par = hud.course.and_then(|course| course.run.course().par());
    draw_medal(painter, at(inner.width() - 14.0, -19.0), 14.0, par.and_then(|par| Medal::earned(time, par)));
}
