//! The multiplier and what makes it up, in the top right corner, and the points of each kill beside the crosshair.

use egui::{Align2, Color32, Painter, Rect, vec2};
use systemflare_analysis::survival::{MOVES, move_label};
use systemflare_core::math::{inverse_lerp, smoothstep};
use systemflare_sim::Multiplier;

use super::history::{NOTE_SECONDS, Note};
use crate::format::thousands;
use crate::hud::Hud;
use crate::hud::compact::{SMALL_TEXT, full_or_compact, is_compact};
use crate::theme::{FAINT, INK, MUTED, PANEL, TRACK, WHITE, body_font, display_font};
use crate::widgets::{backed_text, slanted_rect};

/// Seconds after a combo's last kill at which its points start to fade, and are gone.
const POINTS_FADE: [f64; 2] = [1.1, 1.4];
/// How many moves the first row names. The second has the longer names.
const FIRST_ROW: usize = 4;

pub(super) fn draw(painter: &Painter, hud: &Hud) {
    let multiplier @ Multiplier { speed, variety } = hud.world.multiplier(hud.player.id());
    let (corner, size, total_width) = full_or_compact(
        painter,
        (vec2(-26.0, 14.0), vec2(212.0, 50.0), 88.0),
        (vec2(-10.0, 7.0), vec2(140.0, 28.0), 52.0),
    );
    let panel = Align2::RIGHT_TOP.anchor_size(painter.clip_rect().right_top() + corner, size);
    let (total, factors) = panel.split_left_right_at_x(panel.left() + total_width);
    let (fill, color) = if multiplier.total() > 1 { (hud.palette().throw, INK) } else { (INK, MUTED) };
    painter.add(slanted_rect(factors, PANEL));
    painter.add(slanted_rect(total, fill));
    let font = display_font(full_or_compact(painter, 38.0, 22.0));
    painter.text(total.center(), Align2::CENTER_CENTER, format!("×{}", multiplier.total()), font, color);

    let (rise, size) = full_or_compact(painter, (10.0, 16.0), (6.5, SMALL_TEXT));
    for (label, factor, y) in [("SPEED", speed, -rise), ("MOVES", variety, rise)] {
        let (at, color) = (factors.center() + vec2(-0.2 * y, y), if factor > 1 { WHITE } else { MUTED });
        painter.text(at, Align2::CENTER_CENTER, format!("{label} ×{factor}"), display_font(size), color);
    }
    draw_moves(painter, panel.translate(vec2(-0.14 * panel.height(), panel.height() + 3.0)), hud);
}

/// Each move, lit while it counts. A view of split-screen has room for only a pip each.
fn draw_moves(painter: &Painter, area: Rect, hud: &Hud) {
    let recent = hud.world.referee().score(hud.player.id()).recent_moves;
    let (rows, height) = if is_compact(painter) {
        (vec![&MOVES[..]], 5.0)
    } else {
        (vec![&MOVES[..FIRST_ROW], &MOVES[FIRST_ROW..]], 17.0)
    };
    let weight = |attack| if is_compact(painter) { 1.0 } else { move_label(attack).len() as f32 + 2.0 };
    for (index, row) in rows.into_iter().enumerate() {
        let unit = area.width() / row.iter().map(|&attack| weight(attack)).sum::<f32>();
        let mut corner = area.min + vec2(-0.2, 1.0) * (height + 2.0) * index as f32;
        for &attack in row {
            let chip = Rect::from_min_size(corner, vec2(unit * weight(attack) - 2.0, height));
            let (fill, color) = if recent.contains(attack) { (hud.palette().go, INK) } else { (PANEL, FAINT) };
            painter.add(slanted_rect(chip, if is_compact(painter) && fill == PANEL { TRACK } else { fill }));
            if !is_compact(painter) {
                painter.text(chip.center(), Align2::CENTER_CENTER, move_label(attack), body_font(11.0), color);
            }
            corner.x += unit * weight(attack);
        }
    }
}

/// The points of the combo that is going on, and under them any note.
pub(super) fn draw_points(painter: &Painter, hud: &Hud) {
    let (history, center) = (&hud.events.survival, painter.clip_rect().center());
    if let Some((note, age)) = history.note {
        let (text, color) = describe(note, hud);
        let mut painter = painter.clone();
        painter.multiply_opacity(inverse_lerp(age, NOTE_SECONDS, NOTE_SECONDS - 0.3) as f32);
        let (rise, size) = full_or_compact(&painter, (96.0, 18.0), (56.0, 14.0));
        backed_text(&painter, center - vec2(0.0, rise), &text, display_font(size), color);
    }
    let combo = history.kills.of(hud.player.id()).last_combo.filter(|_| hud.settings.comfort.damage_numbers);
    let Some(combo) = combo.filter(|combo| combo.age.seconds() < POINTS_FADE[1]) else { return };
    let mut painter = painter.clone();
    painter.multiply_opacity(inverse_lerp(combo.age.seconds(), POINTS_FADE[1], POINTS_FADE[0]) as f32);
    let pop = 12.0 * (1.0 - smoothstep(combo.age.seconds(), -0.12, 0.12) as f32);
    let (offset, size) = full_or_compact(&painter, (vec2(92.0, 22.0), 27.0), (vec2(62.0, 16.0), 18.0));
    let tag = |at, text: String, size: f32, fill: Color32, color: Color32| {
        let galley = painter.layout_no_wrap(text, display_font(size), Color32::PLACEHOLDER);
        let rect = Rect::from_min_size(at, vec2(galley.size().x + 18.0, size + 5.0));
        painter.add(slanted_rect(rect, fill));
        painter.galley(rect.center() - galley.size() / 2.0, galley, color);
        rect
    };
    let fill = if combo.multiplier > 1 { hud.palette().throw } else { WHITE };
    let points = tag(center + offset - vec2(pop, 0.0), format!("+{}", thousands(combo.points)), size, fill, INK);
    if !is_compact(&painter) {
        let kills = if combo.kills > 1 { format!("{} KILLS  ·  ", combo.kills) } else { String::new() };
        let text = format!("{kills}{} ×{}", move_label(combo.attack), combo.multiplier);
        tag(points.left_bottom() + vec2(pop - 5.0, 0.0), text, 13.0, PANEL, WHITE);
    }
}

fn describe(note: Note, hud: &Hud) -> (String, Color32) {
    match note {
        Note::Blocked => ("BLOCKED: HIT ITS BACK".to_owned(), WHITE),
        Note::Fell => (format!("FELL: -{:.0} HEALTH", hud.tuning().survival.fall_damage), WHITE),
        Note::Revived(friend) => (format!("REVIVED {}", hud.player_name(friend)), hud.palette().go),
        Note::RevivedBy(friend) => (format!("REVIVED BY {}", hud.player_name(friend)), hud.palette().go),
    }
}
