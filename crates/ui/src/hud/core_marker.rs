//! The objective marker for modes with a core: a status line, and a waypoint arrow with the distance.

use egui::{Align2, Color32, Painter, Rect, Shape, Stroke, Vec2, vec2};
use systemflare_core::Vec3;
use systemflare_sim::MatchPhase;

use super::Hud;
use super::compact::full_or_compact;
use crate::theme::{INK, PANEL, WHITE, body_font, display_font};
use crate::widgets::{shadowed_text, slanted_rect};

pub(super) fn draw(painter: &Painter, hud: &Hud) {
    let is_over = matches!(hud.world.referee().phase(), MatchPhase::Over(_));
    let Some(core) = hud.world.core().filter(|_| !is_over) else { return };
    let palette = hud.palette();
    let is_scoring_speed = hud.player.speed() >= hud.tuning().speeds().chained;
    let (status, color) = match core.carrier().map(|id| hud.world.player(id)) {
        None => ("TAKE THE CORE", palette.throw),
        Some(carrier) if carrier.is_enemy_of(hud.player) => ("STOP THEIR CARRIER", palette.enemy),
        Some(carrier) if carrier.id() != hud.player.id() => ("GUARD YOUR CARRIER", palette.go),
        Some(_) if is_scoring_speed => ("YOU HAVE THE CORE: SCORING", palette.go),
        Some(_) => ("YOU HAVE THE CORE: GO FASTER", WHITE),
    };
    let width = if status.len() > 20 { 270.0 } else { 220.0 };
    let (offset, height) = full_or_compact(painter, (vec2(-8.0, 80.0), 24.0), (vec2(-5.0, 49.0), 20.0));
    let strip = Rect::from_center_size(painter.clip_rect().center_top() + offset, vec2(width, height));
    painter.add(slanted_rect(strip, PANEL));
    painter.text(strip.center(), Align2::CENTER_CENTER, status, display_font(15.0), color);
    if core.carrier() != Some(hud.player.id()) {
        draw_waypoint(painter, hud, core.motion.position, color);
    }
}

/// On screen the arrow hangs over `position`. Off screen it moves to the edge and points the way to turn.
pub(super) fn draw_waypoint(painter: &Painter, hud: &Hud, position: Vec3, color: Color32) {
    let (screen, offset) = (painter.clip_rect(), position - hud.eye);
    let (margin, edge) = full_or_compact(painter, (90.0, vec2(60.0, 130.0)), (60.0, vec2(30.0, 70.0)));
    let (tip, direction) = match hud.project(painter, position).filter(|at| screen.shrink(margin).contains(*at)) {
        Some(at) => (at - vec2(0.0, 18.0), Vec2::DOWN),
        None => {
            let direction = Vec2::angled(hud.bearing(offset));
            (screen.center() + direction * (screen.size() / 2.0 - edge), direction)
        }
    };
    let (base, half_width) = (tip - direction * 14.0, direction.rot90() * 9.0);
    painter.add(Shape::convex_polygon(vec![tip, base + half_width, base - half_width], color, Stroke::new(1.5, INK)));
    let distance = format!("{:.0}", offset.norm());
    shadowed_text(
        painter,
        base - direction * vec2(22.0, 11.0),
        Align2::CENTER_CENTER,
        &distance,
        body_font(13.0),
        WHITE,
    );
}
