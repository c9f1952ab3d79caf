//! Survival's messages: a wave's end and start, a set piece, the outcome, and what a downed player is told.

use egui::{Align2, Color32, Painter, Rect, Shape, vec2};
use systemflare_analysis::survival::{Outcome, enemy_label, is_down, is_rescue_near, last_wave};
use systemflare_core::Ticks;
use systemflare_core::math::{inverse_lerp, smoothstep};
use systemflare_sim::{SetPiece, Survival, WaveStage};

use crate::hud::Hud;
use crate::hud::compact::{SMALL_TEXT, full_or_compact};
use crate::theme::{INK, MUTED, PANEL, WHITE, body_font, display_font};
use crate::widgets::{backed_text, slanted_rect, truncated_text};

/// How long each banner shows.
const CLEARED_SECONDS: f64 = 2.0;
const WAVE_SECONDS: f64 = 1.6;
const SET_PIECE_SECONDS: f64 = 2.8;
const ENTRANCE_SECONDS: f64 = 0.25;
const FADE_SECONDS: f64 = 0.25;

struct Banner {
    title: String,
    caption: Option<String>,
    fill: Color32,
    /// How long it shows.
    seconds: f64,
}

pub(in crate::hud) fn draw(painter: &Painter, survival: Survival, hud: &Hud) {
    if is_down(hud.player, hud.world) {
        return draw_downed(painter, hud);
    }
    let age = survival.since.seconds();
    if let Some(banner) = banner(survival, hud).filter(|banner| age < banner.seconds) {
        draw_banner(painter, banner, age);
    }
}

/// `since` is the time since the match ended.
pub(in crate::hud) fn draw_outcome(painter: &Painter, survival: Survival, since: Ticks, hud: &Hud) {
    let Some(outcome) = Outcome::of(hud.world) else { return };
    let banner = Banner {
        title: super::outcome_label(outcome).to_owned(),
        caption: Some(super::result_line(survival, hud)),
        fill: if outcome == Outcome::Survived { hud.palette().throw } else { hud.palette().enemy },
        seconds: f64::from(u32::MAX),
    };
    draw_banner(painter, banner, since.seconds());
}

fn draw_banner(painter: &Painter, banner: Banner, age: f64) {
    let mut painter = painter.clone();
    painter.multiply_opacity(inverse_lerp(age, banner.seconds, banner.seconds - FADE_SECONDS) as f32);
    let (top, size) = full_or_compact(&painter, (142.0, 46.0), (86.0, 26.0));
    let (center, backing) = (painter.clip_rect().center_top() + vec2(0.0, top), painter.add(Shape::Noop));
    let title = painter.text(center, Align2::CENTER_CENTER, &banner.title, display_font(size), INK);
    let slab = Rect::from_center_size(center, vec2(title.width() + size + 8.0, size + 8.0));
    painter.set(backing, slanted_rect(slab, banner.fill));
    // Stripes close in on it from both sides.
    let spread = 1.0 + 7.0 * (1.0 - smoothstep(age, -ENTRANCE_SECONDS, ENTRANCE_SECONDS) as f32);
    for (side, step) in [-1.0, 1.0].into_iter().flat_map(|side| [1.0, 2.0, 3.0].map(|step| (side, step))) {
        let x = side * (slab.width() / 2.0 + 0.3 * size * step * spread);
        let stripe = Rect::from_center_size(center + vec2(x, 0.0), vec2(0.06 * size * (4.0 - step), slab.height()));
        painter.add(slanted_rect(stripe, banner.fill));
    }
    if let Some(caption) = banner.caption {
        let size = full_or_compact(&painter, 18.0, SMALL_TEXT + 1.0);
        backed_text(&painter, slab.center_bottom() + vec2(-8.0, 0.7 * size), &caption, display_font(size), WHITE);
    }
}

fn banner(survival: Survival, hud: &Hud) -> Option<Banner> {
    let (tuning, palette, wave) = (hud.tuning(), hud.palette(), survival.wave);
    match (survival.stage, survival.set_piece(tuning)) {
        (WaveStage::Break, piece) => (wave > tuning.survival.first_wave).then(|| Banner {
            title: format!("WAVE {} CLEARED", wave - 1),
            caption: piece.map(|piece| format!("NEXT: {}", piece.title().to_uppercase())),
            fill: palette.go,
            seconds: CLEARED_SECONDS,
        }),
        (WaveStage::Fight, Some(piece)) => Some(Banner {
            title: piece.title().to_uppercase(),
            caption: Some(format!("WAVE {wave}  ·  {}", warning(piece))),
            fill: palette.enemy,
            seconds: SET_PIECE_SECONDS,
        }),
        (WaveStage::Fight, None) => Some(Banner {
            title: format!("WAVE {wave}"),
            caption: (last_wave(tuning) == Some(wave)).then(|| "THE LAST ONE".to_owned()),
            fill: WHITE,
            seconds: WAVE_SECONDS,
        }),
        (WaveStage::Survived, _) => None,
    }
}

fn warning(piece: SetPiece) -> &'static str {
    match piece {
        SetPiece::Stampede => "THE WHOLE SWARM AT ONCE",
        SetPiece::Colossus => "ONLY ITS BACK IS SOFT",
        SetPiece::Crossfire => "THROWERS ON EVERY SIDE",
        SetPiece::AirRaid => "FLYERS ON EVERY SIDE",
    }
}

/// What downed the player, and what will get them up.
fn draw_downed(painter: &Painter, hud: &Hud) {
    let (rise, scale) = full_or_compact(painter, (90.0, 1.0), (44.0, 0.76));
    let panel = Rect::from_center_size(hud.bottom_anchor(painter) - vec2(0.0, rise), vec2(520.0, 84.0) * scale);
    painter.add(slanted_rect(panel, PANEL));
    let line = |y: f32, text: &str, font, color| {
        let anchor = (panel.center() + vec2(-0.2 * y, y) * scale, Align2::CENTER_CENTER);
        truncated_text(painter, anchor, text, font, color, panel.width() - 20.0);
    };
    let enemy = hud.events.own_death.and_then(|death| death.enemy);
    let title = enemy.map_or("DOWN".to_owned(), |kind| format!("DOWNED BY A {}", enemy_label(kind)));
    line(-15.0, &title, display_font(34.0 * scale), WHITE);
    let (help, color) = if is_rescue_near(hud.player, hud.world) {
        ("Help is coming. Get ready.", hud.palette().go)
    } else {
        ("You get up when a friend passes at speed, or the wave ends.", MUTED)
    };
    line(21.0, help, body_font(16.5 * scale), color);
}
