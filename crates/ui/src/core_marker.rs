//! The core on the HUD: where it is, who has it, and whether it is scoring.

use egui::{Align2, Painter, Rect, Shape, Stroke, Vec2, vec2};
use systemflare_sim::MatchPhase;

use crate::Hud;
use crate::theme::{INK, PANEL, WHITE, body, display, shadowed_text, slanted_rect};

pub(crate) fn paint(painter: &Painter, hud: &Hud) {
    let is_over = matches!(hud.world.referee().phase(), MatchPhase::Over(_));
    let Some(core) = hud.world.core().filter(|_| !is_over) else { return };
    let (palette, screen) = (hud.palette(), painter.clip_rect());
    let is_fast = hud.player.speed() >= hud.tuning().speeds().chained;
    let (status, color) = match core.carrier().map(|id| hud.world.player(id)) {
        None => ("TAKE THE CORE", palette.throw),
        Some(carrier) if carrier.is_enemy_of(hud.player) => ("STOP THEIR CARRIER", palette.enemy),
        Some(carrier) if carrier.id() != hud.player.id() => ("GUARD YOUR CARRIER", palette.go),
        Some(_) if is_fast => ("YOU HAVE THE CORE: SCORING", palette.go),
        Some(_) => ("YOU HAVE THE CORE: GO FASTER", WHITE),
    };
    let strip = Rect::from_center_size(
        screen.center_top() + vec2(-7.5, 78.0),
        vec2(if status.len() > 20 { 270.0 } else { 220.0 }, 24.0),
    );
    painter.add(slanted_rect(strip, PANEL));
    painter.text(strip.center(), Align2::CENTER_CENTER, status, display(15.0), color);
    if core.carrier() == Some(hud.player.id()) {
        return;
    }

    // In view it is marked overhead. Out of view, an arrow points the way to turn.
    let offset = core.motion.position - hud.eye;
    let in_view = hud.project(painter, core.motion.position).filter(|at| screen.shrink(90.0).contains(*at));
    let way = if in_view.is_some() { Vec2::DOWN } else { Vec2::angled(hud.bearing(offset)) };
    let tip =
        in_view.map_or(screen.center() + way * (screen.size() / 2.0 - vec2(60.0, 130.0)), |at| at - vec2(0.0, 18.0));
    let base = tip - way * 14.0;
    painter.add(Shape::convex_polygon(
        vec![tip, base + way.rot90() * 9.0, base - way.rot90() * 9.0],
        color,
        Stroke::new(1.5, INK),
    ));
    shadowed_text(
        painter,
        base - way * vec2(22.0, 11.0),
        Align2::CENTER_CENTER,
        &format!("{:.0}", offset.norm()),
        body(13.0),
        WHITE,
    );
}
