//! Who is winning: the clock, the kill feed and the table.

use egui::{Align2, Color32, Painter, Pos2, Rect, vec2};
use systemflare_core::PlayerId;
use systemflare_sim::{Attack, DeathCause, HitKind, MatchPhase, Mode};

use crate::Hud;
use crate::notices::Kill;
use crate::theme::{INK, MUTED, PANEL, ROW, WHITE, body, display, slanted_rect, truncated_text};

/// Bots are named for things on the sun and round it.
const CALLSIGNS: [&str; 16] = [
    "HELIOS",
    "CORONA",
    "UMBRA",
    "FACULA",
    "SPICULE",
    "PLAGE",
    "ZENITH",
    "AURORA",
    "PARHELION",
    "FILAMENT",
    "NADIR",
    "SOLSTICE",
    "PENUMBRA",
    "EQUINOX",
    "ALBEDO",
    "TRANSIT",
];

/// The most room that a name takes in the kill feed.
const MAX_FEED_NAME_WIDTH: f32 = 130.0;

/// It may be anybody's text, and so of any width.
pub(crate) fn player_name<'a>(id: PlayerId, hud: &Hud<'a>) -> &'a str {
    let nameless = if Some(id) == hud.local_player { "YOU" } else { CALLSIGNS[id.index() % CALLSIGNS.len()] };
    hud.world.name(id).unwrap_or(nameless)
}

/// The move, where that says more than the cause does.
pub(crate) fn kill_name(kill: &Kill) -> &'static str {
    match kill.attack {
        Some(Attack::Whip) => "WHIP",
        Some(Attack::Reroute) => "RE-ROUTE",
        Some(Attack::Body) => "SLAM",
        Some(Attack::Stomp | Attack::Throw | Attack::Rail | Attack::Other) | None => cause_name(kill.cause),
    }
}

pub(crate) fn cause_name(cause: DeathCause) -> &'static str {
    match cause {
        DeathCause::Hit(HitKind::Blunt) => "DEBRIS",
        DeathCause::Hit(HitKind::Flat | HitKind::Pierce) => "SHARD",
        DeathCause::Hit(HitKind::Rail) => "RAIL",
        DeathCause::Hit(HitKind::Stomp) => "STOMP",
        DeathCause::Hit(_) => "CRASH",
        _ => "FALL",
    }
}

pub(crate) fn player_color(id: PlayerId, hud: &Hud) -> Color32 {
    match hud.world.player(id).is_enemy_of(hud.player) {
        false => hud.palette().go,
        true if hud.player.team().is_some() => hud.palette().enemy,
        true => WHITE,
    }
}

/// The kind of game, and where it is.
pub(crate) fn match_title(hud: &Hud) -> String {
    mode_and_arena(hud.world.referee().mode(), &hud.world.level().arena().name)
}

pub(crate) fn mode_and_arena(mode: Mode, arena: &str) -> String {
    let mode = match mode {
        Mode::Deathmatch => "DEATHMATCH",
        Mode::Teams => "TEAM DEATHMATCH",
        Mode::Core => "CORE RUN",
        _ => "FREE ROAM",
    };
    format!("{mode}  ·  {}", arena.to_uppercase().chars().take(20).collect::<String>())
}

/// How the match went for this player.
pub(crate) fn outcome(hud: &Hud) -> String {
    if hud.player.team().is_some() {
        let [ours, theirs] = rival_scores(hud);
        return ["DEFEAT", "DRAW", "VICTORY"][(ours.cmp(&theirs) as i8 + 1) as usize].to_owned();
    }
    let standings = hud.world.referee().standings();
    let own = hud.world.referee().score(hud.player.id());
    let place = 1 + standings.iter().take_while(|(_, score)| *score != own).count();
    match place {
        1 if standings.get(1).is_some_and(|(_, second)| *second == own) => "DRAW".to_owned(),
        1 => "VICTORY".to_owned(),
        2 => "2ND PLACE".to_owned(),
        3 => "3RD PLACE".to_owned(),
        _ => format!("{place}TH PLACE"),
    }
}

/// The points of the player or their team, and of whoever is next.
fn rival_scores(hud: &Hud) -> [u32; 2] {
    let (referee, me) = (hud.world.referee(), hud.player.id());
    let best_rival = || referee.standings().into_iter().find(|(id, _)| *id != me).map_or(0, |(_, score)| score.kills);
    match hud.player.team() {
        Some(team) => [team, team.opponent()].map(|team| referee.points(team)),
        None => [referee.score(me).kills, best_rival()],
    }
}

/// As a clock shows them.
pub(crate) fn minutes_seconds(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// The time left, between the two sides of the race.
pub(crate) fn paint_clock(painter: &Painter, hud: &Hud) {
    let (referee, rules) = (hud.world.referee(), &hud.tuning().match_);
    let left = match referee.phase() {
        MatchPhase::Countdown(_) => rules.time_limit,
        MatchPhase::Playing(Some(left)) => left,
        _ => return,
    };
    let panel = Rect::from_center_size(painter.clip_rect().center_top() + vec2(0.0, 40.0), vec2(220.0, 44.0));
    let seconds = left.seconds().ceil() as u32;
    let [ours, theirs] = rival_scores(hud);
    let text = |x: f32, y: f32, text: String, font, color| {
        painter.text(panel.center() + vec2(x, y), Align2::CENTER_CENTER, text, font, color)
    };
    painter.add(slanted_rect(panel, PANEL));
    text(0.0, -6.0, minutes_seconds(seconds), display(23.0), if seconds <= 30 { hud.palette().throw } else { WHITE });
    text(-2.0, 13.0, format!("FIRST TO {}", referee.mode().score_target(hud.tuning())), body(10.0), MUTED);
    text(-74.0, 0.0, ours.to_string(), display(30.0), hud.palette().go);
    text(74.0, 0.0, theirs.to_string(), display(30.0), hud.palette().enemy);
}

pub(crate) fn paint_feed(painter: &Painter, hud: &Hud) {
    for (index, kill) in hud.events.kill_feed().enumerate() {
        let words = [
            kill.killer.map(|killer| (player_name(killer, hud), player_color(killer, hud))),
            Some((kill_name(kill), hud.palette().throw)),
            Some((player_name(kill.victim, hud), player_color(kill.victim, hud))),
        ];
        let end = painter.clip_rect().right_top() + vec2(-38.0, 38.0 + 28.0 * index as f32);
        let backing = painter.add(egui::Shape::Noop);
        let start = words.into_iter().flatten().rev().fold(end.x, |x, (word, color)| {
            let font = display(if color == hud.palette().throw { 12.0 } else { 15.0 });
            truncated_text(painter, (Pos2::new(x, end.y), Align2::RIGHT_CENTER), word, font, color, MAX_FEED_NAME_WIDTH)
                .left()
                - 10.0
        });
        painter.set(
            backing,
            slanted_rect(Rect::from_x_y_ranges(start - 2.0..=end.x + 12.0, end.y - 12.0..=end.y + 12.0), PANEL),
        );
    }
}

/// Everybody's tally, in the middle of `room`.
pub(crate) fn paint_table(painter: &Painter, room: Rect, hud: &Hud) {
    let (mut standings, mode) = (hud.world.referee().standings(), hud.world.referee().mode());
    let is_enemy = |id: PlayerId| hud.world.player(id).is_enemy_of(hud.player);
    if mode.has_teams() {
        standings.sort_by_key(|(id, _)| is_enemy(*id));
    }
    let is_online = !hud.pings.is_empty();
    let lines = standings.len() as f32 + 1.0;
    let (pitch, width) = ((room.height() / lines).min(40.0), room.width().min(if is_online { 560.0 } else { 500.0 }));
    // Where the scores end.
    let end = width - if is_online { 60.0 } else { 0.0 };
    let row = |index: usize| {
        let center = room.center() + vec2(0.0, pitch * (index as f32 + 0.5 - lines / 2.0));
        Rect::from_center_size(center, vec2(width, pitch * 0.9))
    };
    let name_width = end - if mode == Mode::Core { 280.0 } else { 200.0 };
    let cells = |rect: Rect, cells: [String; 6], font: egui::FontId, color| {
        let places = [
            (28.0, Align2::CENTER_CENTER),
            (58.0, Align2::LEFT_CENTER),
            (end - 190.0, Align2::CENTER_CENTER),
            (end - 120.0, Align2::CENTER_CENTER),
            (end - 46.0, Align2::CENTER_CENTER),
            (width - 40.0, Align2::CENTER_CENTER),
        ];
        for (cell, (x, align)) in cells.into_iter().zip(places) {
            let place = (rect.left_center() + vec2(x, 0.0), align);
            truncated_text(
                painter,
                place,
                &cell,
                font.clone(),
                color,
                if align == Align2::LEFT_CENTER { name_width } else { width },
            );
        }
    };
    painter.add(slanted_rect(row(0), INK));
    let [ours, theirs] = rival_scores(hud);
    let heading = if mode.has_teams() { format!("US {ours}  ·  THEM {theirs}") } else { match_title(hud) };
    let if_online = |text: String| if is_online { text } else { String::new() };
    let if_core = |text: String| if mode == Mode::Core { text } else { String::new() };
    cells(
        row(0),
        [
            String::new(),
            heading,
            if_core("CORE".to_owned()),
            "KILLS".to_owned(),
            "DEATHS".to_owned(),
            if_online("PING".to_owned()),
        ],
        body(12.0),
        MUTED,
    );
    let best = standings.iter().map(|(_, score)| score.kills).fold(1, u32::max);
    for (index, (id, score)) in standings.iter().enumerate() {
        let (rect, is_me) = (row(index + 1), *id == hud.player.id());
        let (fill, color) = if is_me { (hud.palette().go, INK) } else { (PANEL, WHITE) };
        painter.add(slanted_rect(rect, fill));
        // A bar behind each name shows the gap to the leader at a glance.
        if score.kills > 0 && !is_me {
            painter.add(slanted_rect(rect.with_max_x(rect.left() + width * score.kills as f32 / best as f32), ROW));
        }
        let mut place = (index + 1).to_string();
        if mode.has_teams() {
            place.clear();
            painter.add(slanted_rect(
                rect.with_max_x(rect.left() + 30.0),
                if is_me { WHITE } else { player_color(*id, hud) },
            ));
        }
        let carried = if_core(format!("{:.0} s", score.carried.seconds().floor()));
        let ping =
            hud.pings.iter().find(|(player, _)| player == id).map_or("BOT".to_owned(), |(_, ping)| ping.to_string());
        let line = [
            place,
            player_name(*id, hud).to_owned(),
            carried,
            score.kills.to_string(),
            score.deaths.to_string(),
            if_online(ping),
        ];
        cells(rect, line, display((pitch * 0.6).round().min(20.0)), color);
    }
}
