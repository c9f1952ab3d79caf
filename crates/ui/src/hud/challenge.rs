//! A challenge on the HUD: how its three stars stand, its tip, and the line that a rival opens it with.

use egui::{Align2, Painter, Rect, Shape, pos2, vec2};
use systemflare_career::{ChallengeRun, Feat, Progress, StarState, Stars};
use systemflare_core::math::inverse_lerp;
use systemflare_core::{PlayerId, Tick};
use systemflare_sim::MatchPhase;

use super::Hud;
use crate::format::minutes_seconds;
use crate::theme::{AMBER, FAINT, INK, MUTED, PANEL, WHITE, body_font, display_font};
use crate::widgets::{draw_arriving_star, draw_star, slanted_rect, truncated_text, wrapped_text};

/// Below the kill feed.
const TOP: f32 = 200.0;
const MARGIN: f32 = 26.0;
const ROW_HEIGHT: f32 = 26.0;
const MAX_TEXT_WIDTH: f32 = 290.0;
/// On a narrower screen the countdown's words reach the rows, so those wait for it to end, and there is no tip.
const MIN_BRIEFING_WIDTH: f32 = 1100.0;
/// From the start of the countdown.
const LINE_SECONDS: f64 = 7.0;
const TIP_SECONDS: f64 = 12.0;
const FADE_SECONDS: f64 = 0.4;
/// How long a star's row is lit once it is won.
const FLASH_SECONDS: f64 = 2.0;

#[derive(Clone, Copy)]
pub struct ChallengeHud<'a> {
    pub run: &'a ChallengeRun,
    /// The stars that the player had on it before this attempt.
    pub earlier: Stars,
}

/// One star, as the HUD and the menus show it.
pub(crate) struct StarLine {
    pub(crate) text: String,
    /// Such as `2/3`. It may be empty.
    pub(crate) count: String,
    pub(crate) state: StarState,
    pub(crate) was_won_earlier: bool,
}

impl StarLine {
    pub(crate) fn is_won_now(&self) -> bool {
        matches!(self.state, StarState::Won(_))
    }
}

impl ChallengeHud<'_> {
    pub(super) fn title(&self) -> String {
        format!("CHALLENGE  ·  {}", self.run.challenge().title.to_uppercase())
    }

    pub(crate) fn star_lines(&self) -> [StarLine; 3] {
        let (challenge, judge) = (self.run.challenge(), self.run.judge());
        let progress = judge.progress();
        let (mut texts, feats) = (challenge.star_texts(), [None, Some(challenge.feats[0]), Some(challenge.feats[1])]);
        std::array::from_fn(|index| StarLine {
            text: std::mem::take(&mut texts[index]),
            count: match feats[index] {
                Some(feat) => count_text(feat, progress[index]),
                None if judge.was_won_by_allies() => "YOU DID NOT SCORE".to_owned(),
                None => String::new(),
            },
            state: progress[index].state,
            was_won_earlier: self.earlier.0[index],
        })
    }

    pub(super) fn draw(&self, painter: &Painter, hud: &Hud) {
        if hud.show_scores {
            return;
        }
        let screen = painter.clip_rect();
        let is_wide = screen.width() >= MIN_BRIEFING_WIDTH;
        self.draw_opening_line(painter, hud);
        if is_wide {
            self.draw_tip(painter, hud);
        } else if matches!(hud.world.referee().phase(), MatchPhase::Countdown(_)) {
            return;
        }
        for (index, line) in self.star_lines().iter().enumerate() {
            let corner = pos2(screen.right() - MARGIN, screen.top() + TOP + ROW_HEIGHT * index as f32);
            draw_star_line(painter, Align2::RIGHT_TOP.anchor_size(corner, vec2(0.0, ROW_HEIGHT - 3.0)), line, hud);
        }
    }

    /// What the career's page says about the challenge, since Continue and Next challenge skip that page.
    fn draw_tip(&self, painter: &Painter, hud: &Hud) {
        let about = &self.run.challenge().about;
        let Some(painter) = fading_by(painter, TIP_SECONDS, hud).filter(|_| !about.is_empty()) else { return };
        let offset = vec2(-MARGIN - MAX_TEXT_WIDTH - 12.0, TOP + 3.0 * ROW_HEIGHT + 12.0);
        let (corner, backing) = (painter.clip_rect().right_top() + offset, painter.add(Shape::Noop));
        let text = wrapped_text(&painter, corner, about, body_font(14.0), WHITE, MAX_TEXT_WIDTH);
        let panel = text.with_max_x(corner.x + MAX_TEXT_WIDTH).expand2(vec2(12.0, 8.0));
        painter.set(backing, Shape::rect_filled(panel, 0.0, PANEL));
    }

    /// As a subtitle, above the gauges. The panel about a death goes there too.
    fn draw_opening_line(&self, painter: &Painter, hud: &Hud) {
        let challenge = self.run.challenge();
        let Some(speaker) = challenge.speaker().filter(|_| hud.player.is_alive()) else { return };
        let Some(painter) = fading_by(painter, LINE_SECONDS, hud) else { return };
        let (center, backing) = (hud.bottom_anchor(&painter) - vec2(0.0, 172.0), painter.add(Shape::Noop));
        let text = |y: f32, text: &str, font, color| {
            truncated_text(&painter, (center + vec2(0.0, y), Align2::CENTER_CENTER), text, font, color, 600.0)
        };
        let who = format!("{}  ·  {}", speaker.name, speaker.style.description()).to_uppercase();
        let lines =
            text(-12.0, &who, display_font(14.0), MUTED).union(text(10.0, &speaker.line, body_font(17.0), WHITE));
        let panel = lines.expand2(vec2(26.0, 7.0));
        painter.set(backing, slanted_rect(panel, PANEL));
        let place = challenge.allies.iter().chain(&challenge.rivals).position(|it| it.name == speaker.name);
        let accent = hud.player_accent(PlayerId(place.map_or(0, |index| index as u16 + 1)));
        painter.add(slanted_rect(panel.with_max_x(panel.left() + 6.0), accent));
    }
}

/// A painter for what has faded out by `end` seconds into the match. `None` after that.
fn fading_by(painter: &Painter, end: f64, hud: &Hud) -> Option<Painter> {
    let (seconds, mut painter) = (hud.world.next_tick().seconds(), painter.clone());
    painter.multiply_opacity(inverse_lerp(seconds, end, end - FADE_SECONDS) as f32);
    (seconds < end).then_some(painter)
}

fn count_text(feat: Feat, Progress { state, count }: Progress) -> String {
    match (count, state) {
        (None, _) | (_, StarState::Won(_)) => String::new(),
        (Some([seconds, _]), _) if matches!(feat, Feat::WinWithin(_)) => minutes_seconds(seconds),
        (Some([count, target]), StarState::Open | StarState::Missed) => format!("{count}/{target}"),
    }
}

/// Grows `row` to the left, as far as it needs.
fn draw_star_line(painter: &Painter, row: Rect, line: &StarLine, hud: &Hud) {
    let since = |tick: Tick| hud.world.next_tick().seconds() - tick.seconds();
    let (fill, color) = match line.state {
        StarState::Won(at) if since(at) < FLASH_SECONDS => (AMBER, INK),
        StarState::Won(_) => (PANEL, AMBER),
        StarState::Open if line.was_won_earlier => (PANEL, MUTED),
        StarState::Open => (PANEL, WHITE),
        StarState::Missed => (PANEL, FAINT),
    };
    let (backing, star) = (painter.add(Shape::Noop), row.right_center() - vec2(16.0, 0.0));
    let mut end = star - vec2(20.0, 0.0);
    if !line.count.is_empty() {
        end.x = painter.text(end, Align2::RIGHT_CENTER, &line.count, display_font(14.0), color).left() - 9.0;
    }
    let text = truncated_text(painter, (end, Align2::RIGHT_CENTER), &line.text, body_font(13.0), color, MAX_TEXT_WIDTH);
    if line.state == StarState::Missed {
        painter.hline(text.x_range(), text.center().y, (1.2, color));
    }
    painter.set(backing, slanted_rect(row.with_min_x(text.left() - 12.0), fill));
    painter.add(slanted_rect(row.with_min_x(row.right() - 30.0), INK));
    let center = star + vec2(1.0, 0.5);
    match line.state {
        StarState::Won(at) => draw_arriving_star(painter, center, 8.5, since(at)),
        StarState::Open | StarState::Missed => draw_star(painter, center, 8.5, line.was_won_earlier),
    }
}
