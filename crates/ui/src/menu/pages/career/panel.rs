//! The details of the selected challenge, beside the ladder: its arena, its rivals and what earns each star.

use egui::{Align2, Rect, vec2};
use systemflare_career::{Challenge, ChallengeId, Character};

use super::super::level_panel::{self, Panel};
use super::super::prelude::*;
use super::more_stars;
use crate::menu::row::{Card, ChallengeBadge};
use crate::theme::{AMBER, CORAL, CYAN, MUTED, TRACK, WHITE, body_font, display_font};
use crate::widgets::{draw_star, truncated_text};

/// With less free height than this, the picture is left out.
const TEXT_HEIGHT: f32 = 270.0;
const STAR_GAP: f32 = 7.0;
const STAR_INDENT: f32 = 28.0;
/// More rivals than this are only named.
const MAX_DESCRIBED_RIVALS: usize = 2;
const FOLDER_HELP: &str = "Write a challenge of your own, and save it in this folder as a .toml file. \
    It is listed here the next time that you open this page.";

pub(super) fn draw(canvas: &PagePainter, context: MenuContext) {
    let Row::Card(card) = canvas.selected_row else { return level_panel::draw_help(canvas, context) };
    let mut panel = Panel::new(canvas);
    match (card.challenge.and_then(|badge| Some((badge, challenge_of(badge.id, context)?))), &card.level) {
        (Some((badge, challenge)), _) => draw_challenge(&mut panel, canvas, (card, badge), challenge, context),
        (None, level) => {
            panel.line(&card.title, display_font(22.0), WHITE);
            match level {
                Some(broken) => panel.paragraph(broken.error().unwrap_or_default(), 14.0, CORAL),
                None => panel.paragraph(FOLDER_HELP, 14.0, MUTED),
            }
        }
    }
    panel.finish();
}

fn challenge_of(id: ChallengeId, context: MenuContext<'_>) -> Option<&Challenge> {
    match id {
        ChallengeId::Rung(rung) => Some(rung.challenge()),
        ChallengeId::File(index) => context.career.files.get(index)?.challenge.as_deref().ok(),
    }
}

fn draw_challenge(
    panel: &mut Panel,
    canvas: &PagePainter,
    (card, badge): (&Card, ChallengeBadge),
    challenge: &Challenge,
    context: MenuContext,
) {
    let has_room = panel.free_height() - canvas.layout.panel_picture().height() >= TEXT_HEIGHT;
    if let Some(level) = card.level.as_ref().filter(|_| has_room) {
        panel.picture(level, context);
    }
    panel.line(&card.title, display_font(22.0), WHITE);
    let arena = match (challenge.arena_name(), &card.level) {
        (None, _) => "The small arenas",
        (Some(_), Some(level)) => &level.name,
        (Some(file), None) => file.rsplit(['/', '\\']).next().unwrap_or(file),
    };
    panel.line(&format!("{}  ·  {arena}", challenge.mode.info().title), body_font(14.0), CYAN);
    panel.line(&challenge.tuning.mutators.titles(), body_font(14.0), AMBER);
    if let Some(needed) = badge.stars_to_open {
        let missing = needed.saturating_sub(context.career.earned.stars.total());
        panel.line(&format!("Opens with {}", more_stars(missing)), body_font(14.0), CORAL);
    }
    draw_stars(panel, canvas, challenge, badge);

    if challenge.rivals.len() > MAX_DESCRIBED_RIVALS {
        panel.paragraph(&format!("Against {}", names(&challenge.rivals)), 14.0, WHITE);
    } else {
        for rival in &challenge.rivals {
            panel.paragraph(
                &format!("Against {}: {}", rival.name, rival.style.description().to_lowercase()),
                14.0,
                WHITE,
            );
        }
    }
    if !challenge.allies.is_empty() {
        panel.paragraph(&format!("With {}", names(&challenge.allies)), 14.0, WHITE);
    }
    panel.paragraph(&challenge.about, 14.0, MUTED);
}

fn names(characters: &[Character]) -> String {
    characters.iter().map(|character| character.name.as_str()).collect::<Vec<_>>().join(", ")
}

/// At the bottom of the panel, so that they are never cut off.
fn draw_stars(panel: &mut Panel, canvas: &PagePainter, challenge: &Challenge, badge: ChallengeBadge) {
    let (painter, width) = (canvas.painter, panel.width() - STAR_INDENT);
    let texts = challenge.star_texts().map(|text| painter.layout(text, body_font(14.0), WHITE, width));
    let area = panel.reserve(texts.iter().map(|text| text.size().y + STAR_GAP).sum::<f32>() + 28.0);
    let anchor = (area.min + vec2(0.0, 15.0), Align2::LEFT_CENTER);
    let label = truncated_text(painter, anchor, "STARS", display_font(13.0), CYAN, area.width());
    let rule = Rect::from_x_y_ranges(label.right() + 10.0..=area.right(), label.center().y..=label.center().y + 1.0);
    painter.rect_filled(rule, 0.0, TRACK);
    let mut at = area.min + vec2(0.0, 28.0 + STAR_GAP);
    for (text, is_won) in texts.into_iter().zip(badge.stars.0) {
        let height = text.size().y;
        draw_star(painter, at + vec2(10.0, 9.0), 9.5, is_won);
        painter.galley(at + vec2(STAR_INDENT, 0.0), text, WHITE);
        at.y += height + STAR_GAP;
    }
}
