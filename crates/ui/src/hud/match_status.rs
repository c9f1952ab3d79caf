//! Who is winning, at the top of the screen: the player's side and its closest rival, with the clock and the goal
//! between them. Also the outcome.

use std::cmp::Ordering;

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};
use systemflare_analysis::callouts::Standing;
use systemflare_analysis::kills::MIN_STREAK;
use systemflare_analysis::survival::Outcome;
use systemflare_core::PlayerId;
use systemflare_sim::{MatchPhase, Scoring};

use super::compact::{full_or_compact, is_compact};
use super::{Hud, callouts, duel, survival};
use crate::format::{minutes_seconds, ordinal};
use crate::theme::{INK, MUTED, PANEL, TRACK, WHITE, body_font, display_font};
use crate::widgets::{slanted_rect, truncated_text};

const CLOCK_WIDTH: f32 = 136.0;
const SCORE_WIDTH: f32 = 54.0;
/// The width that is left free on each side, for the key hints or a spectator's plate.
const CORNER_WIDTH: f32 = 258.0;
/// The same three in a view of split-screen, where a corner has the name tag.
const COMPACT_CLOCK_WIDTH: f32 = 68.0;
const COMPACT_SCORE_WIDTH: f32 = 38.0;
const COMPACT_CORNER_WIDTH: f32 = 170.0;

/// One half of the score.
struct Side<'a> {
    name: &'a str,
    points: u32,
    /// Its points less the other side's.
    margin: i64,
    rank: Option<u32>,
    /// Unless it is a team.
    player: Option<PlayerId>,
    color: Color32,
    /// -1 for the left half, and 1 for the right.
    direction: f32,
}

pub(super) fn rect(painter: &Painter) -> Rect {
    let screen = painter.clip_rect();
    if is_compact(painter) {
        let width = (screen.width() - 2.0 * COMPACT_CORNER_WIDTH).min(372.0);
        return Align2::CENTER_TOP.anchor_size(screen.center_top() + vec2(0.0, 7.0), vec2(width, 28.0));
    }
    let width = (screen.width() - 2.0 * CORNER_WIDTH).min(496.0);
    Align2::CENTER_TOP.anchor_size(screen.center_top() + vec2(0.0, 14.0), vec2(width, 50.0))
}

pub(super) fn draw(painter: &Painter, hud: &Hud) {
    if let Some(banner) = &hud.warm_up {
        return banner.draw(painter, rect(painter), hud.settings);
    }
    let referee = hud.world.referee();
    if let Some(state) = referee.duel().filter(|_| !matches!(referee.phase(), MatchPhase::Over(_))) {
        duel::draw_status(painter, rect(painter), state, hud);
        return duel::draw_meter(painter, state, hud);
    }
    if let Some(state) = referee.survival() {
        return survival::draw_status(painter, rect(painter), state, hud);
    }
    let time_left = match referee.phase() {
        MatchPhase::Countdown(_) => Some(hud.tuning().match_.time_limit),
        MatchPhase::Playing(left) if referee.mode().info().has_limits => left,
        MatchPhase::Playing(_) | MatchPhase::Over(_) => return,
    };
    let (area, standing) = (rect(painter), Standing::new(hud.world, hud.player.id()));
    let seconds = time_left.map_or(hud.world.next_tick().seconds(), |left| left.seconds().ceil()) as u32;
    let color = if time_left.is_some() && seconds <= 60 { hud.palette().throw } else { WHITE };
    let at = |x: f32, y: f32| area.center() + vec2(x, y);
    let (width, y, size) =
        full_or_compact(painter, (CLOCK_WIDTH - 6.0, -8.0, 24.0), (COMPACT_CLOCK_WIDTH - 4.0, 0.0, 18.0));
    painter.add(slanted_rect(Rect::from_center_size(area.center(), vec2(width, area.height())), PANEL));
    painter.text(at(1.0, y), Align2::CENTER_CENTER, minutes_seconds(seconds), display_font(size), color);
    if !is_compact(painter) {
        painter.text(at(-3.0, 14.0), Align2::CENTER_CENTER, goal(&standing), body_font(11.0), WHITE);
    }
    for side in sides(&standing, hud).into_iter().flatten() {
        if is_compact(painter) {
            draw_compact_side(painter, area, &side);
        } else {
            draw_side(painter, area, &side, &standing, hud);
        }
    }
    callouts::draw(painter, hud);
}

fn goal(standing: &Standing) -> String {
    let unit = |count| standing.scoring.unit(count).to_uppercase();
    match (standing.scoring == Scoring::CoreSeconds, standing.target) {
        (false, Some(1)) => format!("FIRST {} WINS", unit(1)),
        (false, Some(target)) => format!("FIRST TO {target} {}", unit(target)),
        (false, None) => format!("MOST {} WINS", unit(2)),
        (true, Some(target)) => format!("CARRY CORE {target} s"),
        (true, None) => "CARRY THE CORE".to_owned(),
    }
}

/// The player's side, and the other unless they are alone.
fn sides<'a>(standing: &Standing, hud: &Hud<'a>) -> [Option<Side<'a>>; 2] {
    let (me, has_teams) = (hud.player.id(), hud.player.team().is_some());
    let margin = i64::from(standing.ours) - i64::from(standing.theirs);
    let ours = Side {
        name: match (has_teams, hud.local_player == Some(me)) {
            (true, true) => "YOUR TEAM",
            (true, false) => "ALLIES",
            (false, true) => "YOU",
            (false, false) => hud.player_name(me),
        },
        points: standing.ours,
        margin,
        rank: (!has_teams).then_some(standing.rank),
        player: (!has_teams).then_some(me),
        color: hud.palette().go,
        direction: -1.0,
    };
    let theirs = Side {
        name: standing.rival.map_or("ENEMIES", |rival| hud.player_name(rival)),
        points: standing.theirs,
        margin: -margin,
        rank: None,
        player: standing.rival,
        color: hud.palette().enemy,
        direction: 1.0,
    };
    [Some(ours), (has_teams || standing.rival.is_some()).then_some(theirs)]
}

/// From the clock outward: the points, then the name and the gap, over a bar that fills toward the win. The leader's
/// points are on a bright panel, under a crown.
fn draw_side(painter: &Painter, area: Rect, side: &Side, standing: &Standing, hud: &Hud) {
    let x = |outward: f32| area.center().x + side.direction * (CLOCK_WIDTH / 2.0 + outward);
    let span = |from: f32, to: f32| Rect::from_two_pos(pos2(x(from), area.top()), pos2(x(to), area.bottom()));
    let (width, is_leading) = ((area.width() - CLOCK_WIDTH) / 2.0, side.margin > 0);
    let (score, details) = (span(0.0, SCORE_WIDTH), span(SCORE_WIDTH, width));
    let (fill, color) = if is_leading { (side.color, INK) } else { (INK, side.color) };
    painter.add(slanted_rect(details, PANEL));
    painter.add(slanted_rect(score, fill));
    let size = if side.points < 100 { 32.0 } else { 24.0 };
    let points_at = score.center() + if is_leading { vec2(-1.5, 7.0) } else { vec2(0.0, 0.0) };
    painter.text(points_at, Align2::CENTER_CENTER, side.points, display_font(size), color);
    if is_leading {
        draw_crown(painter, score.center_top() + vec2(2.5, 16.0), INK);
    }

    let (align, text_width) =
        (if side.direction < 0.0 { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER }, details.width() - 14.0);
    // The x of each line follows the panel's slant.
    let anchor = |y: f32| (pos2(x(SCORE_WIDTH + 9.0) - (y - 25.0) * 0.2, area.top() + y), align);
    truncated_text(painter, anchor(14.0), side.name, display_font(17.0), WHITE, text_width);
    let color = if is_leading { WHITE } else { MUTED };
    truncated_text(painter, anchor(31.0), &gap(side, text_width > 100.0, hud), body_font(12.0), color, text_width);

    let full = hud.world.referee().mode().score_target(hud.tuning()).max(standing.ours).max(standing.theirs).max(1);
    let bar = |fraction: f32| {
        let (start, length) = (SCORE_WIDTH + 8.0, details.width() - 16.0);
        span(start, start + length * fraction).with_min_y(area.bottom() - 9.0).with_max_y(area.bottom() - 5.0)
    };
    for (fraction, color) in [(1.0, TRACK), ((side.points as f32 / full as f32).min(1.0), side.color)] {
        if fraction > 0.0 {
            painter.add(slanted_rect(bar(fraction).translate(vec2(-3.6, 0.0)), color));
        }
    }
}

/// The points and the name alone. A player's own side gives their rank, since the name tag has their name.
fn draw_compact_side(painter: &Painter, area: Rect, side: &Side) {
    let x = |outward: f32| area.center().x + side.direction * (COMPACT_CLOCK_WIDTH / 2.0 + outward);
    let span = |from: f32, to: f32| Rect::from_two_pos(pos2(x(from), area.top()), pos2(x(to), area.bottom()));
    let (score, details) =
        (span(0.0, COMPACT_SCORE_WIDTH), span(COMPACT_SCORE_WIDTH, (area.width() - COMPACT_CLOCK_WIDTH) / 2.0));
    let (fill, color) = if side.margin > 0 { (side.color, INK) } else { (INK, side.color) };
    painter.add(slanted_rect(details, PANEL));
    painter.add(slanted_rect(score, fill));
    let size = if side.points < 100 { 22.0 } else { 18.0 };
    painter.text(score.center(), Align2::CENTER_CENTER, side.points, display_font(size), color);
    let name = side.rank.map_or_else(|| side.name.to_owned(), |rank| format!("{} PLACE", ordinal(rank as usize)));
    let anchor = (details.center(), Align2::CENTER_CENTER);
    truncated_text(painter, anchor, &name, display_font(14.0), WHITE, details.width() - 6.0);
}

/// How a side stands, in words.
fn gap(side: &Side, has_room: bool, hud: &Hud) -> String {
    let streak = side.player.map_or(0, |player| hud.events.kills.streak(player));
    match (side.margin.cmp(&0), side.rank) {
        (Ordering::Greater, _) if has_room && streak >= MIN_STREAK => format!("LEADS · STREAK {streak}"),
        (Ordering::Greater, _) => format!("LEADS BY {}", side.margin),
        (Ordering::Equal, _) if side.points == 0 => String::new(),
        (Ordering::Equal, _) => "TIED".to_owned(),
        (Ordering::Less, Some(rank)) if has_room => format!("{} · {} BEHIND", ordinal(rank as usize), -side.margin),
        (Ordering::Less, _) => format!("{} BEHIND", -side.margin),
    }
}

/// Three points on a band whose bottom centre is `base`.
fn draw_crown(painter: &Painter, base: Pos2, color: Color32) {
    for (tip, left, right) in
        [(vec2(-9.0, -10.0), -9.0, 3.0), (vec2(2.0, -12.0), -6.0, 6.0), (vec2(12.0, -10.0), -3.0, 8.0)]
    {
        let corners = vec![base + vec2(left, 0.0), base + tip, base + vec2(right, 0.0)];
        painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
    }
}

/// The points of the player's team and the other team, or the kills of the player and the best other player.
pub(super) fn rival_scores(hud: &Hud) -> [u32; 2] {
    let standing = Standing::new(hud.world, hud.player.id());
    [standing.ours, standing.theirs]
}

/// The match's result for this player, such as "VICTORY" or "2ND PLACE".
pub(crate) fn outcome(hud: &Hud) -> String {
    if hud.world.is_queued(hud.local_player.unwrap_or(hud.player.id())) {
        return "MATCH OVER".to_owned();
    }
    if let Some(outcome) = Outcome::of(hud.world) {
        return survival::outcome_label(outcome).to_owned();
    }
    if hud.player.team().is_some() {
        let [ours, theirs] = rival_scores(hud);
        let outcome = match ours.cmp(&theirs) {
            Ordering::Less => "DEFEAT",
            Ordering::Equal => "DRAW",
            Ordering::Greater => "VICTORY",
        };
        return outcome.to_owned();
    }
    let standings = hud.world.referee().standings();
    let own = hud.world.referee().score(hud.player.id());
    match 1 + standings.iter().take_while(|(_, score)| *score != own).count() {
        1 if standings.get(1).is_some_and(|(_, second)| *second == own) => "DRAW".to_owned(),
        1 => "VICTORY".to_owned(),
        rank => format!("{} PLACE", ordinal(rank)),
    }
}
