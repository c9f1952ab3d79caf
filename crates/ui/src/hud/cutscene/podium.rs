//! What is drawn over the podium: the outcome, a tag over each player, the awards, and at the end the scores.

use std::cmp::Ordering;

use egui::{Align2, Color32, Painter, Rangef, Rect, Shape, pos2, vec2};
use systemflare_analysis::awards::Award;
use systemflare_core::math::smoothstep;
use systemflare_core::{PlayerId, TICK_RATE, Team};
use systemflare_sim::Scoring;

use super::award_cards;
use super::layout::PodiumLayout;
use crate::format::ordinal;
use crate::hud::{Hud, match_status, scoreboard};
use crate::theme::{AMBER, INK, MUTED, PANEL, WHITE, body_font, display_font};
use crate::widgets::{shadowed_text, slanted_rect, truncated_text};

/// How long the heading takes to slide in, in seconds.
const HEADING_ENTRANCE: f64 = 0.35;
const MAX_TAG_WIDTH: f32 = 190.0;
/// A narrower tag has smaller type.
const NARROW_TAG_WIDTH: f32 = 120.0;

/// Where a player's name goes, over their head.
#[derive(Debug, Clone, Copy)]
pub struct PodiumTag {
    pub player: PlayerId,
    /// From 1.
    pub place: usize,
    /// The middle of its bottom edge, as fractions of the screen from the top left.
    pub position: [f64; 2],
    /// The most that it may take, as a fraction of the screen's width.
    pub width: f64,
    pub opacity: f64,
}

pub struct PodiumHud<'a> {
    pub tags: Vec<PodiumTag>,
    pub awards: &'a [Award],
    /// Seconds for which the podium has been shown.
    pub age: f64,
    pub has_scores: bool,
}

impl PodiumHud<'_> {
    pub const MAX_AWARDS: usize = 4;

    /// How many awards have appeared when the podium has been shown for `age` seconds, if there are that many.
    pub fn awards_shown(age: f64) -> usize {
        award_cards::shown_count(age)
    }

    pub(super) fn draw(&self, painter: &Painter, hud: &Hud) {
        let (screen, layout) = (painter.clip_rect(), layout_of(hud, false, self.has_scores));
        if let Some(range) = layout.podium_range(screen) {
            self.draw_heading(painter, hud, range);
            self.draw_tags(painter, hud);
        }
        award_cards::draw(painter, hud, self.awards, self.age, layout.free_range(screen));
        if self.has_scores {
            scoreboard::draw(painter, layout.scores_area(screen), hud);
        }
    }

    pub(super) fn draw_beside_menu(&self, painter: &Painter, hud: &Hud, has_chat: bool) {
        let (screen, layout) = (painter.clip_rect(), layout_of(hud, true, true));
        match layout.podium_range(screen) {
            Some(_) => self.draw_tags(painter, hud),
            None => _ = painter.rect_filled(screen, 0.0, INK.gamma_multiply(0.4)),
        }
        // Beside a menu, the chat is where the awards would be.
        if !has_chat {
            award_cards::draw(painter, hud, self.awards, self.age, layout.free_range(screen));
        }
    }

    fn draw_heading(&self, painter: &Painter, hud: &Hud, range: Rangef) {
        let entered = smoothstep(self.age, 0.0, HEADING_ENTRANCE) as f32;
        let mut painter = painter.clone();
        painter.set_opacity(entered);
        let screen = painter.clip_rect();
        let size = (screen.height() / if self.has_scores { 13.0 } else { 10.0 }).min(range.span() / 8.0).floor();
        // Beside the scores it would run into the countdown, so it drops below that.
        let top = screen.top() + if self.has_scores { 44.0 } else { 20.0 };
        let center = pos2(range.center() - 60.0 * (1.0 - entered), top + size / 2.0);
        let text = headline(hud);
        let color = if text == "VICTORY" { AMBER } else { WHITE };
        shadowed_text(&painter, center, Align2::CENTER_CENTER, &text, display_font(size), color);

        let anchor = (pos2(range.center() + 60.0 * (1.0 - entered), top + size + 14.0), Align2::CENTER_CENTER);
        let backing = painter.add(Shape::Noop);
        let line = truncated_text(&painter, anchor, &winner_line(hud), display_font(18.0), WHITE, range.span() - 60.0);
        painter.set(backing, slanted_rect(line.expand2(vec2(18.0, 2.0)), PANEL));
    }

    fn draw_tags(&self, painter: &Painter, hud: &Hud) {
        let screen = painter.clip_rect();
        for tag in self.tags.iter().filter(|tag| tag.opacity > 0.0) {
            let mut painter = painter.clone();
            painter.set_opacity(tag.opacity as f32);
            let at = screen.lerp_inside(tag.position.map(|fraction| fraction as f32));
            let width = (screen.width() * tag.width as f32 - 6.0).min(MAX_TAG_WIDTH);
            let scale = if width < NARROW_TAG_WIDTH { 0.75 } else { 1.0 };
            draw_tag(&painter, Align2::CENTER_BOTTOM.anchor_size(at, vec2(width, 52.0 * scale)), scale, tag, hud);
        }
    }
}

fn draw_tag(painter: &Painter, rect: Rect, scale: f32, tag: &PodiumTag, hud: &Hud) {
    let is_own = hud.local_player == Some(tag.player);
    let (fill, name_color, score_color): (Color32, _, _) =
        if is_own { (hud.palette().go, INK, INK) } else { (PANEL, WHITE, MUTED) };
    painter.add(slanted_rect(rect, fill));
    painter.add(slanted_rect(rect.with_max_x(rect.left() + 5.0), hud.player_accent(tag.player)));
    let line = |y: f32, text: &str, font, color| {
        let anchor = (rect.center_top() + vec2(2.0, y * scale), Align2::CENTER_CENTER);
        truncated_text(painter, anchor, text, font, color, rect.width() - 12.0);
    };
    line(17.0, hud.player_name(tag.player), display_font((22.0 * scale).floor()), name_color);
    line(39.0, &score_line(tag, hud), body_font((15.0 * scale).floor()), score_color);
}

/// As in `2ND · 14 kills`. A winning team's players have no places.
fn score_line(tag: &PodiumTag, hud: &Hud) -> String {
    let (mode, score) = (hud.world.referee().mode().info(), hud.world.referee().score(tag.player));
    let points = match mode.scoring {
        Scoring::Kills => score.kills,
        Scoring::CoreSeconds => score.carried.0 / TICK_RATE,
    };
    let points = format!("{points} {}", mode.scoring.unit(points));
    if mode.has_teams { points } else { format!("{} · {points}", ordinal(tag.place)) }
}

/// The outcome for the viewer, or for somebody who did not play, that there is one.
pub(crate) fn headline(hud: &Hud) -> String {
    if hud.local_player.is_some() { match_status::outcome(hud) } else { "MATCH OVER".to_owned() }
}

/// Who won, and by how much.
fn winner_line(hud: &Hud) -> String {
    let referee = hud.world.referee();
    if referee.mode().has_teams() {
        let [dawn, dusk] = Team::BOTH.map(|team| referee.points(team));
        let winner = match dawn.cmp(&dusk) {
            Ordering::Greater => Team::Dawn,
            Ordering::Less => Team::Dusk,
            Ordering::Equal => return format!("THE TEAMS TIE {dawn} – {dusk}"),
        };
        let who = match hud.local_player.map(|_| hud.player.team() == Some(winner)) {
            Some(true) => "YOUR TEAM",
            Some(false) => "THE OTHER TEAM",
            None => "THIS TEAM",
        };
        return format!("{who} WINS {} – {}", dawn.max(dusk), dawn.min(dusk));
    }
    let standings = referee.standings();
    let Some(&(winner, score)) = standings.first() else { return String::new() };
    let kills = format!("{} {}", score.kills, Scoring::Kills.unit(score.kills).to_uppercase());
    if standings.get(1).is_some_and(|(_, second)| *second == score) {
        format!("A TIE AT {kills}")
    } else if hud.local_player == Some(winner) {
        format!("YOU WIN WITH {kills}")
    } else {
        format!("{} WINS WITH {kills}", hud.player_name(winner))
    }
}

/// The scores of the results page, clear of the podium and no lower than `bottom`.
pub(crate) fn draw_scores(painter: &Painter, hud: &Hud, bottom: f32) {
    let area = layout_of(hud, true, true).scores_area(painter.clip_rect());
    scoreboard::draw(painter, area.with_max_y(area.bottom().min(bottom)), hud);
}

fn layout_of(hud: &Hud, has_menu: bool, has_scores: bool) -> PodiumLayout {
    PodiumLayout { has_menu, has_scores, has_ping: !hud.pings.is_empty(), mode: hud.world.referee().mode() }
}
