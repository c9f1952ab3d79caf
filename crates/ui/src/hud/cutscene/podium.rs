//! What is drawn over the podium: the outcome, a tag over each player, the awards, and at the end the scores.

use std::cmp::Ordering;

use egui::{Align2, Painter, Pos2, Rangef, Rect, Shape, pos2, vec2};
use systemflare_analysis::awards::Award;
use systemflare_core::Team;
use systemflare_core::math::smoothstep;
use systemflare_sim::Scoring;

use super::layout::PodiumLayout;
use super::podium_tags::{self, PodiumTag};
use super::{award_cards, shade};
use crate::hud::{Hud, duel, match_status, scoreboard, survival};
use crate::theme::{AMBER, INK, WHITE, display_font};
use crate::widgets::{slanted_rect, truncated_text};

/// How long the heading takes to slide in, in seconds.
const HEADING_ENTRANCE: f64 = 0.35;
/// The room for survival's kills by move.
const BREAKDOWN_HEIGHT: f32 = 230.0;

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
        shade::draw(painter, layout);
        if let Some(range) = layout.podium_range(screen) {
            self.draw_heading(painter, hud, range);
            podium_tags::draw(painter, hud, &self.tags);
        }
        award_cards::draw(painter, hud, self.awards, self.age, layout.free_range(screen));
        if self.has_scores {
            draw_tables(painter, layout.scores_area(screen), hud);
        }
    }

    pub(super) fn draw_beside_menu(&self, painter: &Painter, hud: &Hud, has_chat: bool) {
        let (screen, layout) = (painter.clip_rect(), layout_of(hud, true, true));
        shade::draw(painter, layout);
        if layout.podium_range(screen).is_some() {
            podium_tags::draw(painter, hud, &self.tags);
        }
        // Beside a menu, the chat is where the awards would be.
        if !has_chat {
            award_cards::draw(painter, hud, self.awards, self.age, layout.free_range(screen));
        }
    }

    /// The outcome and the winner, on two slabs that slide in from opposite sides.
    fn draw_heading(&self, painter: &Painter, hud: &Hud, range: Rangef) {
        let entered = smoothstep(self.age, 0.0, HEADING_ENTRANCE) as f32;
        let mut painter = painter.clone();
        painter.set_opacity(entered);
        let screen = painter.clip_rect();
        // Beside the scores it would run into the countdown, so it drops below that.
        let (top, share) = if self.has_scores { (52.0, 0.065) } else { (18.0, 0.088) };
        let size = (screen.height() * share).min(range.span() / 10.0).floor();
        let slab = |center: Pos2, text: &str, size: f32, (fill, color)| {
            let (backing, anchor) = (painter.add(Shape::Noop), (center, Align2::CENTER_CENTER));
            let text = truncated_text(&painter, anchor, text, display_font(size), color, range.span() - 80.0);
            let rect = Rect::from_center_size(center, vec2(text.width() + size + 12.0, size + 8.0));
            painter.set(backing, slanted_rect(rect, fill));
            rect.bottom()
        };
        let (text, slide) = (headline(hud), 80.0 * (1.0 - entered));
        // Over the winner's head, a bare place would be taken for theirs.
        let text = if text.ends_with("PLACE") { format!("YOU: {text}") } else { text };
        let [first, second] =
            if text == "VICTORY" { [(AMBER, INK), (INK, WHITE)] } else { [(INK, WHITE), (AMBER, INK)] };
        let bottom = slab(pos2(range.center() - slide, screen.top() + top + size / 2.0 + 4.0), &text, size, first);
        slab(pos2(range.center() + slide, bottom + 15.0), &winner_line(hud), 19.0, second);
    }
}

/// The outcome for the viewer, or for somebody who did not play, that there is one.
pub(crate) fn headline(hud: &Hud) -> String {
    if hud.local_player.is_some() { match_status::outcome(hud) } else { "MATCH OVER".to_owned() }
}

/// Who won, and by how much.
fn winner_line(hud: &Hud) -> String {
    let referee = hud.world.referee();
    if let Some(state) = referee.duel() {
        return duel::winner_line(state, hud);
    }
    if let Some(state) = referee.survival() {
        return survival::result_line(state, hud);
    }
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
            None => scoreboard::team_name(winner),
        };
        let unit = match referee.mode().info().scoring {
            Scoring::Kills => "KILLS",
            Scoring::CoreSeconds => "CORE SECONDS",
            Scoring::Rounds => "ROUNDS",
            Scoring::Points => "POINTS",
        };
        return format!("{who} WINS {} – {} ON {unit}", dawn.max(dusk), dawn.min(dusk));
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
    draw_tables(painter, area.with_max_y(area.bottom().min(bottom)), hud);
}

/// The scoreboard, and under it in survival the kills by move.
fn draw_tables(painter: &Painter, area: Rect, hud: &Hud) {
    if hud.world.referee().survival().is_none() {
        return scoreboard::draw(painter, area, hud);
    }
    let scores_height = (40.0 * (hud.world.referee().standings().len() + 1) as f32).min(0.45 * area.height());
    let height = (scores_height + BREAKDOWN_HEIGHT).min(area.height());
    let area = Rect::from_center_size(area.center(), vec2(area.width(), height));
    let (scores, rest) = area.split_top_bottom_at_y(area.top() + scores_height);
    scoreboard::draw(painter, scores, hud);
    survival::draw_breakdown(painter, rest.with_min_y(rest.top() + 14.0), hud);
}

fn layout_of(hud: &Hud, has_menu: bool, has_scores: bool) -> PodiumLayout {
    PodiumLayout { has_menu, has_scores, has_ping: !hud.pings.is_empty(), mode: hud.world.referee().mode() }
}
