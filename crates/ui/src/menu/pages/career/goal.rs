//! Continue: the row that starts the next goal, and the card that says what it is.

use egui::{Align2, Rect, pos2, vec2};
use systemflare_career::{ChallengeId, StarTable};

use super::super::prelude::*;
use super::next_reward;
use crate::format::stopwatch;
use crate::menu::context::Goal;
use crate::menu::layout;
use crate::theme::{AMBER, CYAN, MUTED, WHITE, body_font, display_font};
use crate::widgets::{card, draw_medal, draw_star, gauge, medal_style, truncated_text};

const CARD_WIDTH: f32 = 350.0;
const LINE_HEIGHT: f32 = 24.0;

/// With nothing left to earn, it starts a match.
pub(in crate::menu::pages) fn row(context: MenuContext) -> Row {
    let (request, name) = match Goal::next(context) {
        Some(Goal::Lesson(entry) | Goal::Medal(entry, _)) => {
            (MenuRequest::StartCourse(entry.level.id), entry.level.name.clone())
        }
        Some(Goal::Challenge(rung)) => {
            (MenuRequest::StartChallenge(ChallengeId::Rung(rung)), rung.challenge().title.clone())
        }
        None => (MenuRequest::StartMatch, context.settings.setup.mode.info().title.to_owned()),
    };
    Row::styled_button(ButtonStyle::Highlighted, "Continue", request, name)
}

/// At the bottom right, above the local players' tags.
pub(in crate::menu::pages) fn draw_card(canvas: &PagePainter, context: MenuContext) {
    let (painter, screen, stars) = (canvas.painter, canvas.layout.screen, &context.career.earned.stars);
    let goal = Goal::next(context);
    let line_count = if matches!(goal, Some(Goal::Challenge(_))) { 3.0 } else { 1.0 };
    let corner = pos2(screen.right() - layout::right_margin(screen), layout::bottom(screen));
    let size = vec2(CARD_WIDTH.min(canvas.side_area().width()), 132.0 + LINE_HEIGHT * line_count);
    let panel = Align2::RIGHT_BOTTOM.anchor_size(corner, size);
    let inner = panel.shrink2(vec2(18.0, 14.0));
    card(painter, panel);
    let text = |offset: [f32; 2], text: &str, font, color| {
        let anchor = (inner.min + offset.into(), Align2::LEFT_CENTER);
        truncated_text(painter, anchor, text, font, color, inner.width() - offset[0]);
    };
    let heading = |kind: &str, title: &str| {
        text([0.0, 9.0], &format!("NEXT GOAL  ·  {kind}"), body_font(12.0), CYAN);
        text([0.0, 34.0], title, display_font(26.0), WHITE);
    };
    let line_y = |index: usize| 64.0 + LINE_HEIGHT * index as f32;
    match goal {
        Some(Goal::Lesson(entry)) => {
            heading("THE TUTORIAL", &entry.level.name);
            text([0.0, line_y(0)], "New here? Learn by doing.", body_font(15.0), MUTED);
        }
        Some(Goal::Challenge(rung)) => {
            let (challenge, won) = (rung.challenge(), stars.get(rung.name()));
            let kind = if won.has_win() { "A MISSING STAR".to_owned() } else { format!("CHALLENGE {}", rung.number()) };
            heading(&kind, &challenge.title);
            for (index, (line, is_won)) in challenge.star_texts().iter().zip(won.0).enumerate() {
                draw_star(painter, inner.min + vec2(9.0, line_y(index)), 9.0, is_won);
                text([26.0, line_y(index)], line, body_font(14.0), if is_won { MUTED } else { WHITE });
            }
        }
        Some(Goal::Medal(entry, medal)) => {
            heading("A MEDAL", &entry.level.name);
            let time = entry.progress.par.map(|par| format!(" in {}", stopwatch(medal.time(par)))).unwrap_or_default();
            draw_medal(painter, inner.min + vec2(9.0, line_y(0)), 9.0, Some(medal));
            text([26.0, line_y(0)], &format!("{}{time}", medal_style(medal).0), body_font(14.0), WHITE);
        }
        None => {
            heading("YOUR OWN", "All done");
            text([0.0, line_y(0)], "Every star and every medal is yours.", body_font(15.0), MUTED);
        }
    }

    let total = stars.total();
    let anchor = inner.right_bottom() - vec2(0.0, 21.0);
    let count = format!("{total} / {}", StarTable::MAX);
    let count = painter.text(anchor, Align2::RIGHT_CENTER, count, display_font(14.0), AMBER);
    draw_star(painter, count.left_center() - vec2(12.0, 0.0), 7.0, true);
    let track = Rect::from_x_y_ranges(inner.left()..=count.left() - 28.0, anchor.y - 3.0..=anchor.y + 3.0);
    gauge(painter, track, f64::from(total) / f64::from(StarTable::MAX), AMBER);
    text([0.0, inner.height() - 3.0], &next_reward(total), body_font(12.0), MUTED);
}
