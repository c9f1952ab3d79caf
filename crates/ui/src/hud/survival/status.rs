//! The top of the screen in survival: the wave, the enemies left and the score, over a boss's health and who is down.

use egui::{Align2, Color32, Painter, Rect, vec2};
use systemflare_analysis::survival::{enemy_label, is_down, last_wave};
use systemflare_sim::{MatchPhase, Survival};

use crate::format::thousands;
use crate::hud::Hud;
use crate::hud::compact::{SMALL_TEXT, full_or_compact, is_compact};
use crate::theme::{INK, MUTED, PANEL, WHITE, body_font, display_font};
use crate::widgets::{backed_text, gauge, slanted_rect, truncated_text};

/// Only this many bosses have a bar.
const MAX_BOSS_BARS: usize = 4;
/// A longer name is cut, so that the rest of a line is not.
const MAX_NAME_CHARS: usize = 12;

/// One third of the status.
struct Cell {
    label: String,
    value: String,
    /// The value with a word, for a view that has room for one line.
    short: String,
    fill: Color32,
    color: Color32,
}

pub(in crate::hud) fn draw(painter: &Painter, area: Rect, survival: Survival, hud: &Hud) {
    if matches!(hud.world.referee().phase(), MatchPhase::Over(_)) {
        return;
    }
    let area = Rect::from_center_size(area.center(), vec2(area.width().min(420.0), area.height()));
    let width = area.width() / 3.0;
    for (index, cell) in cells(survival, hud).into_iter().enumerate() {
        let rect = Rect::from_min_size(area.min + vec2(width * index as f32, 0.0), vec2(width, area.height()));
        draw_cell(painter, rect.shrink2(vec2(2.0, 0.0)), &cell);
    }
    if hud.show_scores {
        return;
    }
    let row = Rect::from_min_size(
        area.left_bottom() + vec2(-6.0, 4.0),
        vec2(area.width(), full_or_compact(painter, 24.0, 18.0)),
    );
    let has_boss = draw_bosses(painter, row, hud);
    draw_downed(painter, row.translate(vec2(0.0, if has_boss { row.height() + 4.0 } else { 0.0 })), hud);
}

fn cells(survival: Survival, hud: &Hud) -> [Cell; 3] {
    let (tuning, palette, wave) = (hud.tuning(), hud.palette(), survival.wave);
    let plain =
        |label: &str, value: String, short| Cell { label: label.to_owned(), value, short, fill: PANEL, color: WHITE };
    let number = last_wave(tuning).map_or(wave.to_string(), |last| format!("{wave} / {last}"));
    let color = survival.set_piece(tuning).map_or(WHITE, |_| palette.throw);
    let wave = Cell { color, ..plain("WAVE", number.clone(), format!("WAVE {number}")) };

    let left = survival.waiting as usize + hud.world.enemies().len();
    let enemies = if hud.world.referee().phase() != MatchPhase::Playing(None) {
        plain("ENEMIES", "–".to_owned(), "READY".to_owned())
    } else if let Some(seconds) = survival.break_left(tuning).map(|left| left.seconds().ceil().max(1.0)) {
        Cell { color: palette.go, ..plain("STARTS IN", seconds.to_string(), format!("IN {seconds}")) }
    } else if survival.is_overtime(tuning) {
        Cell { fill: palette.throw, color: INK, ..plain("FURY RISING", left.to_string(), format!("{left} · FURY")) }
    } else {
        let color = palette.enemy.lerp_to_gamma(WHITE, 0.25);
        Cell { color, ..plain("ENEMIES", left.to_string(), format!("{left} LEFT")) }
    };
    let score = thousands(survival.score);
    let score = if hud.survival_best.is_some_and(|best| best.score > 0 && survival.score > best.score) {
        Cell { color: palette.throw, ..plain("NEW BEST", score.clone(), score) }
    } else {
        plain("SCORE", score.clone(), score)
    };
    [wave, enemies, score]
}

fn draw_cell(painter: &Painter, rect: Rect, cell: &Cell) {
    painter.add(slanted_rect(rect, cell.fill));
    let line = |x: f32, y: f32, text: &str, font, color| {
        truncated_text(painter, (rect.center() + vec2(x, y), Align2::CENTER_CENTER), text, font, color, rect.width());
    };
    if is_compact(painter) {
        return line(0.0, 0.0, &cell.short, display_font(if cell.short.len() > 9 { 14.0 } else { 18.0 }), cell.color);
    }
    line(3.0, -15.0, &cell.label, body_font(11.0), if cell.color == INK { INK } else { MUTED });
    line(-2.0, 7.0, &cell.value, display_font(if cell.value.len() > 7 { 22.0 } else { 28.0 }), cell.color);
}

/// A bar for each. Returns whether there is one.
fn draw_bosses(painter: &Painter, row: Rect, hud: &Hud) -> bool {
    let bosses = hud.world.enemies().iter().filter(|enemy| enemy.kind.properties().is_boss);
    let bosses: Vec<_> = bosses.take(MAX_BOSS_BARS).collect();
    let Some(first) = bosses.first() else { return false };
    painter.add(slanted_rect(row, INK));
    let font = display_font(full_or_compact(painter, 15.0, SMALL_TEXT));
    let name =
        painter.text(row.left_center() + vec2(12.0, 0.0), Align2::LEFT_CENTER, enemy_label(first.kind), font, WHITE);
    let bars = row.with_min_x(name.right() + 10.0).shrink2(vec2(0.0, row.height() / 4.0));
    let width = (bars.width() - 6.0) / bosses.len() as f32;
    for (index, boss) in bosses.iter().enumerate() {
        let bar = Rect::from_min_size(bars.min + vec2(width * index as f32, 0.0), vec2(width - 6.0, bars.height()));
        let color = if boss.flinch.is_running() { WHITE } else { hud.palette().enemy };
        gauge(painter, bar, boss.health / boss.kind.tuning(hud.tuning()).health, color);
    }
    true
}

/// Who is down, and how to get them up.
fn draw_downed(painter: &Painter, row: Rect, hud: &Hud) {
    let mut downed = hud.world.players().iter().filter(|player| is_down(player, hud.world));
    let Some(first) = downed.next().filter(|_| hud.player.is_alive()) else { return };
    let who = match downed.count() {
        0 => format!("{} IS", hud.player_name(first.id()).chars().take(MAX_NAME_CHARS).collect::<String>()),
        others => format!("{} ARE", others + 1),
    };
    let text = format!("{who} DOWN  ·  PASS THEM AT {:.0} AU/s", hud.tuning().speeds().chained.ceil());
    let font = display_font(full_or_compact(painter, 17.0, SMALL_TEXT + 1.0));
    backed_text(painter, row.center(), &text, font, hud.palette().go);
}
