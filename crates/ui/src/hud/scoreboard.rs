//! The scoreboard: a row for each player, with their kills, deaths, core time, rounds or points, and ping.

use egui::{Align2, Color32, FontId, Painter, Rect, vec2};
use systemflare_core::{PlayerId, Team};
use systemflare_sim::{Score, Scoring};

use super::compact::full_or_compact;
use super::match_status::rival_scores;
use super::{Hud, duel};
use crate::format::thousands;
use crate::theme::{INK, MUTED, PANEL, ROW, WHITE, body_font, display_font};
use crate::widgets::{slanted_rect, truncated_text};

const PING_WIDTH: f32 = 60.0;

/// The text of one row.
struct Cells {
    rank: String,
    name: String,
    objective: String,
    kills: String,
    deaths: String,
    ping: String,
}

/// The table's width, and which optional columns it has.
struct Columns {
    width: f32,
    /// Zero if there is no such column.
    objective_width: f32,
    has_ping: bool,
}

impl Columns {
    fn draw(&self, painter: &Painter, row: Rect, cells: &Cells, font: FontId, color: Color32) {
        let scores_end = self.width - if self.has_ping { PING_WIDTH } else { 0.0 };
        let name_width = scores_end - 200.0 - self.objective_width;
        let cell = |x: f32, align, text: &str, width| {
            truncated_text(painter, (row.left_center() + vec2(x, 0.0), align), text, font.clone(), color, width);
        };
        let centered = |x, text: &str| cell(x, Align2::CENTER_CENTER, text, self.width);
        centered(28.0, &cells.rank);
        cell(58.0, Align2::LEFT_CENTER, &cells.name, name_width);
        centered(
            scores_end - 150.0 - self.objective_width / 2.0,
            if self.objective_width > 0.0 { &cells.objective } else { "" },
        );
        centered(scores_end - 120.0, &cells.kills);
        centered(scores_end - 46.0, &cells.deaths);
        centered(self.width - 40.0, if self.has_ping { &cells.ping } else { "" });
    }
}

/// In the middle of the screen, as during play.
pub(super) fn draw_centered(painter: &Painter, hud: &Hud) {
    let area = painter.clip_rect().with_max_y(hud.bottom_anchor(painter).y);
    let [above, below] = full_or_compact(painter, [100.0; 2], [38.0, 50.0]);
    draw(painter, area.with_min_y(area.top() + above).with_max_y(area.bottom() - below), hud);
}

/// Centred in `area`.
pub(crate) fn draw(painter: &Painter, area: Rect, hud: &Hud) {
    let (mut standings, mode) = (hud.world.referee().standings(), hud.world.referee().mode().info());
    if mode.has_teams {
        standings.sort_by_key(|(id, _)| hud.world.player(*id).is_enemy_of(hud.player));
    }
    let has_ping = !hud.pings.is_empty();
    let width = area.width().min(if has_ping { 560.0 } else { 500.0 });
    let objective_width = match mode.scoring {
        Scoring::Kills => 0.0,
        Scoring::CoreSeconds | Scoring::Rounds => 80.0,
        Scoring::Points => 96.0,
    };
    let columns = Columns { width, objective_width, has_ping };
    let row_count = standings.len() as f32 + 1.0;
    let row_height = (area.height() / row_count).min(40.0);
    let row_rect = |index: usize| {
        let center = area.center() + vec2(0.0, row_height * (index as f32 + 0.5 - row_count / 2.0));
        Rect::from_center_size(center, vec2(width, row_height * 0.9))
    };
    painter.add(slanted_rect(row_rect(0), INK));
    columns.draw(painter, row_rect(0), &header(hud, mode.has_teams), body_font(12.0), MUTED);

    let measure = |score: Score| if mode.scoring == Scoring::Points { score.points } else { score.kills };
    let most = standings.iter().map(|&(_, score)| measure(score)).fold(1, u32::max);
    for (line, &(id, score)) in (1..).zip(&standings) {
        // Equal scores share a rank.
        let rank = 1 + standings.iter().take_while(|(_, other)| *other != score).count();
        let (row, is_me) = (row_rect(line), id == hud.player.id() && !is_neutral(hud));
        let left_part = |width: f32, color| painter.add(slanted_rect(row.with_max_x(row.left() + width), color));
        let (fill, color) = if is_me { (hud.palette().go, INK) } else { (PANEL, WHITE) };
        painter.add(slanted_rect(row, fill));
        // A bar behind each name shows the gap to the leader at a glance.
        if measure(score) > 0 && !is_me {
            left_part(width * measure(score) as f32 / most as f32, ROW);
        }
        // The team's colour takes the rank's place.
        let team = hud.world.player(id).team();
        let has_side = mode.has_teams || (mode.has_rounds && team.is_some());
        if has_side {
            left_part(30.0, if is_me { WHITE } else { hud.player_color(id) });
        }
        let accent = Rect::from_center_size(row.left_center() + vec2(48.0, 0.0), vec2(4.0, row.height() * 0.56));
        painter.add(slanted_rect(accent, hud.player_accent(id)));
        let cells = Cells {
            rank: if has_side || mode.has_rounds { String::new() } else { rank.to_string() },
            name: hud.player_name(id).to_owned(),
            objective: match (mode.scoring, team) {
                (Scoring::Rounds, Some(team)) => hud.world.referee().points(team).to_string(),
                (Scoring::Rounds, None) => duel::queue_place(id, hud).unwrap_or_default(),
                (Scoring::Points, _) => thousands(score.points),
                (Scoring::Kills | Scoring::CoreSeconds, _) => format!("{:.0} s", score.carried.seconds().floor()),
            },
            kills: score.kills.to_string(),
            deaths: score.deaths.to_string(),
            ping: ping_text(id, hud),
        };
        columns.draw(painter, row, &cells, display_font((row_height * 0.6).round().min(20.0)), color);
    }
}

/// Whether it is for several players at one screen, and so takes no side.
fn is_neutral(hud: &Hud) -> bool {
    hud.local_player.is_none() && hud.spectator.is_none()
}

pub(super) fn team_name(team: Team) -> &'static str {
    match team {
        Team::Dawn => "DAWN",
        Team::Dusk => "DUSK",
    }
}

fn header(hud: &Hud, has_teams: bool) -> Cells {
    let [ours, theirs] = rival_scores(hud);
    let teams = hud.player.team().filter(|_| is_neutral(hud));
    let [us, them] = teams.map_or(["US", "THEM"], |team| [team, team.opponent()].map(team_name));
    let (objective, deaths) = match hud.world.referee().mode().info().scoring {
        Scoring::Kills | Scoring::CoreSeconds => ("CORE", "DEATHS"),
        Scoring::Rounds => ("ROUNDS", "DEATHS"),
        Scoring::Points => ("POINTS", "DOWNS"),
    };
    Cells {
        rank: String::new(),
        name: if has_teams { format!("{us} {ours}  ·  {them} {theirs}") } else { hud.match_title() },
        objective: objective.to_owned(),
        kills: "KILLS".to_owned(),
        deaths: deaths.to_owned(),
        ping: "PING".to_owned(),
    }
}

fn ping_text(id: PlayerId, hud: &Hud) -> String {
    hud.pings.iter().find(|(player, _)| *player == id).map_or("BOT".to_owned(), |(_, ping)| ping.to_string())
}
