//! The results of a match: the outcome, the player's highlights and the scoreboard, on either side of the podium.

use egui::{Align2, vec2};
use systemflare_analysis::survival::wave_reached;
use systemflare_core::Team;
use systemflare_settings::Accent;
use systemflare_sim::{Scoring, Survival};

use super::prelude::*;
use super::seats;
use crate::format::thousands;
use crate::hud::{Hud, cutscene};
use crate::theme::{AMBER, MUTED, WHITE, body_font, display_font};
use crate::widgets::truncated_text;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    // Online, the podium and the chat are behind it until the next match.
    let back_resumes = context.online.is_in_match();
    PageDesc {
        back_resumes,
        delays_input: true,
        ..PageDesc::buttons(rows(context), move |canvas| decorate(canvas, context))
    }
}

fn rows(MenuContext { online, replays, seats, .. }: MenuContext) -> Vec<Row> {
    if online.is_in_match() {
        return super::online_menu::results_rows(online);
    }
    let again = if seats.has_queue {
        "Next duel"
    } else if seats.has_waves {
        "Retry"
    } else {
        "Rematch"
    };
    let mut rows = vec![Row::button(again, MenuRequest::Restart), Row::button("New match", Page::MatchSetup)];
    rows.extend(replays.current.map(|index| Row::button("Watch replay", MenuRequest::WatchReplay(index))));
    rows.push(common::main_menu());
    rows
}

fn decorate(canvas: &PagePainter, context: MenuContext) {
    let Some(hud) = canvas.hud else { return };
    canvas.headline(&headline(hud, context), 96.0, hud);
    if let Some(survival) = hud.world.referee().survival() {
        draw_survival(canvas, survival, hud);
    } else if context.seats.is_split() {
        draw_seats(canvas, context, hud);
    } else {
        draw_highlights(canvas, hud);
    }
    cutscene::draw_scores(canvas.painter, hud, canvas.side_area_above_chat().bottom());
}

/// With local players on both teams, it names the one that won.
fn headline(hud: &Hud, context: MenuContext) -> String {
    let referee = hud.world.referee();
    let winner = Team::BOTH.into_iter().find(|&team| referee.points(team) > referee.points(team.opponent()));
    match winner.filter(|_| referee.mode().has_teams() && context.seats.is_split() && hud.local_player.is_none()) {
        Some(team) => format!("{} WINS", team.name().to_uppercase()),
        None => cutscene::headline(hud),
    }
}

/// Each local player's kills, and their deaths or how their duel went, the best first.
fn draw_seats(canvas: &PagePainter, context: MenuContext, hud: &Hud) {
    let standings = hud.world.referee().standings();
    let played = standings
        .iter()
        .filter_map(|&(id, score)| Some((context.seats.list.iter().find(|seat| seat.player == Some(id))?, id, score)));
    for (index, (seat, id, score)) in played.enumerate() {
        let at =
            canvas.layout.list.left_top() + vec2(4.0 + 170.0 * (index % 2) as f32, -76.0 + 42.0 * (index / 2) as f32);
        let color = seats::accent_color(Accent::worn_by(hud.world, id), context.settings);
        let deaths = if score.deaths == 1 { "death" } else { "deaths" };
        let kills = format!("{} {}", score.kills, Scoring::Kills.unit(score.kills));
        let tally = match hud.world.referee().duel().map(|duel| (duel, hud.world.player(id).team())) {
            Some((duel, Some(team))) if duel.leader() == Some(team) => format!("won  ·  {kills}"),
            Some((_, Some(_))) => format!("lost  ·  {kills}"),
            Some((_, None)) => "in the queue".to_owned(),
            None => format!("{kills}  ·  {} {deaths}", score.deaths),
        };
        truncated_text(canvas.painter, (at, Align2::LEFT_CENTER), &seat.name, display_font(18.0), color, 160.0);
        canvas.painter.text(at + vec2(0.0, 17.0), Align2::LEFT_CENTER, tally.to_uppercase(), body_font(12.0), MUTED);
    }
}

/// The wave and the score, each with the best that it beat or fell short of.
fn draw_survival(canvas: &PagePainter, survival: Survival, hud: &Hud) {
    let stats = [
        (4.0, "WAVE", wave_reached(survival, hud.tuning()), hud.survival_best.map(|best| best.wave)),
        (156.0, "SCORE", survival.score, hud.survival_best.map(|best| best.score)),
    ];
    for (x, name, value, best) in stats {
        let (label, color) = match best {
            Some(best) if value > best => (format!("{name}  ·  NEW BEST"), AMBER),
            Some(0) | None => (name.to_owned(), WHITE),
            Some(best) => (format!("{name}  ·  BEST {}", thousands(best)), WHITE),
        };
        canvas.stat(canvas.layout.list.left_top() + vec2(x, -42.0), &thousands(value), &label, color);
    }
}

fn draw_highlights(canvas: &PagePainter, hud: &Hud) {
    let highlights = hud.events.highlights;
    let stats = [
        (format!("{:.0}", highlights.top_speed), "TOP SPEED"),
        (format!("{:.0}", highlights.fastest_hit), "FASTEST HIT"),
        (highlights.catches.to_string(), "CATCHES"),
    ];
    for (index, (value, label)) in stats.into_iter().enumerate() {
        canvas.stat(canvas.layout.list.left_top() + vec2(4.0 + 112.0 * index as f32, -42.0), &value, label, WHITE);
    }
}
