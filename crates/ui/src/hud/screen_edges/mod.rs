//! Lethal speed, low health and threats, shown at the edges of the screen.
//!
//! Each has a shape and a place of its own, so they can be told apart without colour and read together: crescents on
//! the sides, cracks in the corners, and a glow on the side that a threat comes from.

mod cracks;
mod crescents;
mod edge_mesh;

use std::f32::consts::TAU;

use edge_mesh::EdgeMesh;
use egui::{Color32, Painter, Rect, Vec2, vec2};
use systemflare_analysis::condition::{THROB_TICKS, low_health};
use systemflare_core::math::inverse_lerp;
use systemflare_sim::Duel;

use super::compact::full_or_compact;
use super::{Hud, threat_warning};

/// The points round each ring of the vignette and of a threat's glow.
const RING_POINTS: usize = 24;
/// Losing this fraction of full health tints the edges as much as a hit can.
const HEAVY_LOSS: f64 = 0.6;

pub(super) fn draw(painter: &Painter, hud: &Hud) {
    let (mut mesh, screen) = (EdgeMesh::new(painter), painter.clip_rect());
    let (condition, comfort, palette) = (&hud.events.condition, &hud.settings.comfort, hud.palette());
    // A roof hides the flare's sky, so its heat shows here too.
    if hud.world.referee().duel().is_some_and(|duel| duel.burn_rate(hud.player, hud.tuning()) > 0.0) {
        let exposure = Duel::exposure(hud.player.speed(), hud.tuning());
        add_vignette(&mut mesh, screen, hud, palette.throw, 0.7 * exposure as f32);
    }
    let loss = inverse_lerp(condition.recent_loss() / hud.tuning().body.health, 0.02, HEAVY_LOSS);
    add_vignette(&mut mesh, screen, hud, palette.enemy, (0.5 * loss * comfort.flashes) as f32);

    let speeds = hud.tuning().speeds();
    let crescents = crescents::Crescents {
        strength: condition.lethal_strength(hud.player, hud.tuning()),
        surge: condition.lethal_surge() * comfort.flashes as f32,
        pace: inverse_lerp(hud.player.speed(), speeds.high, speeds.terminal) as f32,
        comfort: comfort.speed_edges as f32,
        seconds: hud.world.next_tick().seconds(),
        color: palette.throw,
        reach: full_or_compact(painter, 1.0, 0.55),
    };
    crescents.add_to(&mut mesh, screen);
    add_cracks(&mut mesh, screen, hud, palette.enemy);

    if comfort.damage_edges > 0.0 {
        for marker in threat_warning::markers(painter, hud) {
            let color = palette.enemy.gamma_multiply(marker.opacity * comfort.damage_edges as f32);
            add_glow(&mut mesh, screen, marker.direction, color);
        }
    }
    mesh.paint(painter);
}

/// Low health in grey, since a stun is monochrome.
pub(super) fn draw_in_stun(painter: &Painter, hud: &Hud) {
    let (mut mesh, screen, grey) = (EdgeMesh::new(painter), painter.clip_rect(), Color32::from_gray(70));
    add_vignette(&mut mesh, screen, hud, grey, 0.0);
    add_cracks(&mut mesh, screen, hud, grey);
    mesh.paint(painter);
}

fn add_cracks(mesh: &mut EdgeMesh, screen: Rect, hud: &Hud, color: Color32) {
    let opacity = hud.settings.comfort.damage_edges as f32;
    if opacity > 0.0 {
        cracks::add(mesh, screen, low_health(hud.player, hud.tuning()) as f32, color, opacity);
    }
}

/// It deepens and throbs as health falls. `min_tint`, from 0 to 1, is how deep it is whatever the health.
fn add_vignette(mesh: &mut EdgeMesh, screen: Rect, hud: &Hud, color: Color32, min_tint: f32) {
    let (severity, comfort) = (low_health(hud.player, hud.tuning()) as f32, &hud.settings.comfort);
    let tint = severity.max(min_tint);
    let opacity = tint.sqrt() * comfort.damage_edges as f32;
    if opacity == 0.0 {
        return;
    }
    let phase = (hud.world.next_tick().0 % THROB_TICKS) as f32 / THROB_TICKS as f32;
    let throb = (0.5 + 0.5 * (phase * TAU).cos()).powi(2) * severity * comfort.flashes as f32;
    // At the middle of each edge, as a fraction of the way to the centre.
    let depth = 0.08 + 0.13 * tint + 0.04 * throb;
    let shade = |darkness: f32, alpha: f32| {
        color.lerp_to_gamma(Color32::BLACK, darkness - 0.12 * throb).gamma_multiply(alpha * opacity)
    };
    let stops = [(0.0, shade(0.62, 0.97)), (0.45, shade(0.38, 0.5)), (1.0, Color32::TRANSPARENT)];
    let rings = |index: usize| {
        let around = Vec2::angled(index as f32 * TAU / RING_POINTS as f32);
        let outer = around / around.abs().max_elem();
        // A superellipse, which reaches further in at the corners.
        let inner = outer / (outer.x.powi(4) + outer.y.powi(4)).sqrt().sqrt() * (1.0 - depth);
        stops.map(|(inward, color)| (screen.center() + (outer + (inner - outer) * inward) * screen.size() / 2.0, color))
    };
    for index in 0..RING_POINTS {
        let (from, to) = (rings(index), rings(index + 1));
        mesh.quad([from[0], to[0], to[1], from[1]]);
        mesh.quad([from[1], to[1], to[2], from[2]]);
    }
}

/// A soft ellipse that lies along the edge toward `direction`.
fn add_glow(mesh: &mut EdgeMesh, screen: Rect, direction: Vec2, color: Color32) {
    let on_edge = direction / direction.abs().max_elem();
    let center = screen.center() + on_edge * screen.size() / 2.0;
    let radii = screen.size() * (vec2(0.085, 0.17) + vec2(0.27, 0.17) * (on_edge * on_edge).yx());
    let rim =
        |index: usize| (center + Vec2::angled(index as f32 * TAU / RING_POINTS as f32) * radii, Color32::TRANSPARENT);
    for index in 0..RING_POINTS {
        mesh.triangle([(center, color), rim(index), rim(index + 1)]);
    }
}

/// A fixed pseudo-random number from 0 to 1 for each `key`.
fn hash(key: usize) -> f32 {
    let mixed = (key as u32 + 1).wrapping_mul(0x9E37_79B1);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0x85EB_CA6B) >> 16) as f32 / 65535.0
}
