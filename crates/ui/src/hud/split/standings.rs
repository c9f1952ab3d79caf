//! The standings in the spare quarter of three views. Everybody reads them, so they take no player's side.

use egui::{Align2, Color32, Painter, Rect, pos2, vec2};
use systemflare_analysis::callouts::Standing;
use systemflare_core::{PlayerId, Team};
use systemflare_sim::Scoring;

use crate::format::{stopwatch, thousands};
use crate::hud::compact::SMALL_TEXT;
use crate::hud::scoreboard::team_name;
use crate::hud::{Hud, RaceHud, duel};
use crate::overlay::Overlay;
use crate::theme::{INK, MUTED, ROW, WHITE, body_font, display_font};
use crate::widgets::{slanted_rect, truncated_text};

const MAX_ROWS: usize = 8;
const MAX_ROW_HEIGHT: f32 = 44.0;
const MAX_COLUMN_WIDTH: f32 = 480.0;
const HEADING_HEIGHT: f32 = 30.0;
/// The least and the most that a number takes.
const VALUE_WIDTHS: [f32; 2] = [56.0, 90.0];

struct Column {
    heading: String,
    labels: [&'static str; 2],
    /// Best first.
    rows: Vec<Row>,
}

struct Row {
    rank: Option<usize>,
    name: String,
    accent: Color32,
    is_local: bool,
    values: [String; 2],
}

pub(crate) fn draw_standings(painter: &Painter, views: &[Overlay]) {
    let huds: &[_] = &views.iter().filter_map(|view| view.hud.as_ref()).collect::<Vec<_>>();
    let Some(first) = huds.first() else { return };
    let area = painter.clip_rect().shrink2(vec2(28.0, 14.0));
    let anchor = (area.center_top(), Align2::CENTER_TOP);
    let title = truncated_text(painter, anchor, &first.title(), display_font(20.0), WHITE, area.width());

    let columns = if first.course.is_some() {
        vec![race(views)]
    } else if first.world.referee().mode().has_teams() {
        Team::BOTH.map(|team| fight(first, huds, Some(team))).into()
    } else {
        vec![fight(first, huds, None)]
    };
    let (body, count) = (area.with_min_y(title.bottom() + 6.0), columns.len() as f32);
    let width = (body.width() / count).min(MAX_COLUMN_WIDTH);
    let rows = columns.iter().map(|column| column.rows.len()).fold(1, usize::max);
    let row_height = ((body.height() - HEADING_HEIGHT) / rows as f32).min(MAX_ROW_HEIGHT);
    for (index, column) in columns.iter().enumerate() {
        let left = body.center().x + width * (index as f32 - count / 2.0);
        let rect = Rect::from_min_size(pos2(left, body.top()), vec2(width, body.height()));
        column.draw(painter, rect.shrink2(vec2(8.0, 0.0)), row_height);
    }
}

/// The players of one team, or all of them.
fn fight(hud: &Hud, huds: &[&Hud], team: Option<Team>) -> Column {
    let referee = hud.world.referee();
    let (standings, scoring) = (referee.standings(), referee.mode().info().scoring);
    // Somebody who waits in a duel's queue is local too, while they watch another.
    let owner = |hud: &Hud| hud.local_player.or_else(|| hud.spectator.is_none().then(|| hud.player.id()));
    let is_local = |id: PlayerId| huds.iter().any(|hud| owner(hud) == Some(id));
    let members = standings.iter().filter(|(id, _)| team.is_none() || hud.world.player(*id).team() == team);
    let rows = members.map(|&(id, score)| Row {
        // As each view's own score gives it.
        rank: (team.is_none() && referee.duel().is_none() && referee.survival().is_none())
            .then(|| Standing::new(hud.world, id).rank as usize),
        name: hud.player_name(id).to_owned(),
        accent: hud.player_accent(id),
        is_local: is_local(id),
        values: match scoring {
            Scoring::Rounds => {
                let rounds = hud.world.player(id).team().map(|team| referee.points(team).to_string());
                [rounds.or_else(|| duel::queue_place(id, hud)).unwrap_or_default(), score.kills.to_string()]
            }
            Scoring::Kills => [score.kills.to_string(), score.deaths.to_string()],
            Scoring::CoreSeconds => [format!("{:.0} s", score.carried.seconds().floor()), score.kills.to_string()],
            Scoring::Points => [thousands(score.points), score.kills.to_string()],
        },
    });
    let mut rows: Vec<_> = rows.collect();
    // Those at this screen stay on it, however far behind.
    while rows.len() > MAX_ROWS
        && let Some(last) = rows.iter().rposition(|row| !row.is_local)
    {
        rows.remove(last);
    }
    let heading = team.map_or_else(String::new, |team| format!("{}  {}", team_name(team), referee.points(team)));
    let labels = match scoring {
        Scoring::Rounds => ["ROUNDS", "KILLS"],
        Scoring::Kills => ["KILLS", "DEATHS"],
        Scoring::CoreSeconds => ["CORE", "KILLS"],
        Scoring::Points => ["POINTS", "KILLS"],
    };
    Column { heading, labels, rows }
}

/// Each view has a run of its own.
fn race(views: &[Overlay]) -> Column {
    let runs = views.iter().filter_map(|view| {
        let place = view.race.and_then(|race| match race {
            RaceHud::Countdown(_) => None,
            RaceHud::Running(place) | RaceHud::Waiting(place) => Some(place),
        });
        let hud = view.hud.as_ref()?;
        Some((place, hud, hud.course?.run))
    });
    let mut runs: Vec<_> = runs.collect();
    runs.sort_by_key(|(place, ..)| *place);
    let rows = runs.into_iter().map(|(rank, hud, run)| Row {
        rank,
        name: hud.player_name(hud.player.id()).to_owned(),
        accent: hud.player_accent(hud.player.id()),
        is_local: true,
        values: [
            format!("{} / {}", run.splits().iter().flatten().count(), run.splits().len()),
            stopwatch(run.clock().unwrap_or_default()),
        ],
    });
    Column { heading: String::new(), labels: ["GOALS", "TIME"], rows: rows.collect() }
}

impl Column {
    fn draw(&self, painter: &Painter, area: Rect, row_height: f32) {
        let value_width = (area.width() * 0.2).clamp(VALUE_WIDTHS[0], VALUE_WIDTHS[1]);
        let value_x = |index: usize| area.right() - value_width * (1.5 - index as f32) - 4.0;
        let y = area.top() + HEADING_HEIGHT / 2.0;
        painter.text(pos2(area.left() + 8.0, y), Align2::LEFT_CENTER, &self.heading, display_font(24.0), WHITE);
        for (index, label) in self.labels.into_iter().enumerate() {
            painter.text(pos2(value_x(index), y + 4.0), Align2::CENTER_CENTER, label, body_font(SMALL_TEXT), MUTED);
        }
        for (index, row) in self.rows.iter().enumerate() {
            let corner = pos2(area.left(), area.top() + HEADING_HEIGHT + row_height * index as f32);
            let rect = Rect::from_min_size(corner, vec2(area.width(), row_height - 4.0));
            let (fill, color) = if row.is_local { (WHITE, INK) } else { (ROW, MUTED) };
            painter.add(slanted_rect(rect, fill));
            painter.add(slanted_rect(rect.with_max_x(rect.left() + 14.0), row.accent));

            let y = rect.center().y;
            let text = |x: f32, align, text: &str, width| {
                truncated_text(painter, (pos2(x, y), align), text, display_font(19.0), color, width);
            };
            if let Some(rank) = row.rank {
                text(rect.left() + 36.0, Align2::CENTER_CENTER, &rank.to_string(), 40.0);
            }
            let name_x = rect.left() + if row.rank.is_some() { 58.0 } else { 26.0 };
            text(name_x, Align2::LEFT_CENTER, &row.name, value_x(0) - value_width / 2.0 - name_x);
            for (index, value) in row.values.iter().enumerate() {
                text(value_x(index), Align2::CENTER_CENTER, value, value_width);
            }
        }
    }
}
