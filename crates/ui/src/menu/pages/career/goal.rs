//! Continue: the row that starts the next goal, and the card that says what it is and how far the player has come.

use egui::{Align2, Vec2, pos2, vec2};
use systemflare_career::ChallengeId;

use super::super::prelude::*;
use super::trophies::Trophies;
use crate::format::stopwatch;
use crate::menu::context::{Goal, describe_cosmetic};
use crate::menu::layout;
use crate::theme::{CYAN, MUTED, WHITE, body_font, display_font};
use crate::widgets::{card, draw_medal, draw_star, medal_style, truncated_text};

const CARD_WIDTH: f32 = 380.0;
const PADDING: Vec2 = vec2(18.0, 14.0);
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

pub(in crate::menu::pages) fn career_row(context: MenuContext) -> Row {
    match context.career.unseen.first().map(|&new| format!("New: {}", describe_cosmetic(new))) {
        Some(news) => Row::styled_button(ButtonStyle::Highlighted, "Career", Page::Career, news),
        None => Row::button("Career", Page::Career),
    }
}

/// At the bottom right, above the local players' tags.
pub(in crate::menu::pages) fn draw_card(canvas: &PagePainter, context: MenuContext) {
    let (painter, screen, stars) = (canvas.painter, canvas.layout.screen, &context.career.earned.stars);
    let goal = Goal::next(context);
    let line_count = if matches!(goal, Some(Goal::Challenge(_))) { 3.0 } else { 1.0 };
    let corner = pos2(screen.right() - layout::right_margin(screen), layout::bottom(screen));
    let (trophies, goal_height) = (Trophies::of(context), 52.0 + LINE_HEIGHT * line_count);
    let size = vec2(CARD_WIDTH.min(canvas.side_area().width()), goal_height + trophies.height() + 2.0 * PADDING.y);
    let panel = Align2::RIGHT_BOTTOM.anchor_size(corner, size);
    let inner = panel.shrink2(PADDING);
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
            let line = match context.courses.ordinal(entry.level.id) {
                [1, _] => "New here? Learn by doing.".to_owned(),
                [number, count] if number <= count => format!("Lesson {number} of {count}, then a fight."),
                [_, _] => "Put it all together.".to_owned(),
            };
            text([0.0, line_y(0)], &line, body_font(15.0), MUTED);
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
    trophies.draw(painter, inner.with_min_y(inner.top() + goal_height));
}
