//! Lethal speed, low health and threats, shown at the edges of the screen.
//!
//! Each has a shape and a place of its own, so they can be told apart without colour and read together: blades along
//! the sides, cracks in the corners, and a glow on the side that a threat comes from.

mod blades;
mod cracks;
mod edge_mesh;

use std::f32::consts::TAU;

use edge_mesh::EdgeMesh;
use egui::{Color32, Painter, Rect, Vec2, vec2};
use systemflare_analysis::condition::{THROB_TICKS, low_health};
use systemflare_core::math::inverse_lerp;

use super::{Hud, threat_warning};

/// The points round each ring of the vignette and of a threat's glow.
const RING_POINTS: usize = 24;
/// Losing this fraction of full health tints the edges as much as a hit can.
const HEAVY_LOSS: f64 = 0.6;

pub(super) fn draw(painter: &Painter, hud: &Hud) {
    let (mut mesh, screen) = (EdgeMesh::new(painter), painter.clip_rect());
    let (condition, comfort, palette) = (&hud.events.condition, &hud.settings.comfort, hud.palette());
    let loss = inverse_lerp(condition.recent_loss() / hud.tuning().body.health, 0.02, HEAVY_LOSS);
    add_low_health(&mut mesh, screen, hud, palette.enemy, (0.5 * loss * comfort.flashes) as f32);

    let speeds = hud.tuning().speeds();
    let blades = blades::Blades {
        strength: condition.lethal_strength(hud.player, hud.tuning()),
        surge: condition.lethal_surge(),
        pace: inverse_lerp(hud.player.speed(), speeds.high, speeds.terminal) as f32,
        comfort: comfort.speed_edges as f32,
        seconds: hud.world.next_tick().seconds(),
        color: palette.throw,
    };
    blades.add_to(&mut mesh, screen);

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
    let mut mesh = EdgeMesh::new(painter);
    add_low_health(&mut mesh, painter.clip_rect(), hud, Color32::from_gray(40), 0.0);
    mesh.paint(painter);
}

/// `min_tint` is how deep the vignette is whatever the health, from 0 to 1.
fn add_low_health(mesh: &mut EdgeMesh, screen: Rect, hud: &Hud, color: Color32, min_tint: f32) {
    let (severity, comfort) = (low_health(hud.player, hud.tuning()) as f32, &hud.settings.comfort);
    let (tint, opacity) = (severity.max(min_tint), comfort.damage_edges as f32);
    if tint == 0.0 || opacity == 0.0 {
        return;
    }
    let phase = (hud.world.next_tick().0 % THROB_TICKS) as f32 / THROB_TICKS as f32;
    let throb = (0.5 + 0.5 * (phase * TAU).cos()).powi(2) * severity * comfort.flashes as f32;
    let dark = color.lerp_to_gamma(Color32::BLACK, 0.4 - 0.2 * throb);
    add_vignette(mesh, screen, 0.08 + 0.14 * tint + 0.03 * throb, dark.gamma_multiply(opacity * tint.sqrt()));
    cracks::add(mesh, screen, severity, color, opacity);
}

/// `depth` is how far in it reaches at the middle of each edge, as a fraction of the way to the centre.
fn add_vignette(mesh: &mut EdgeMesh, screen: Rect, depth: f32, color: Color32) {
    let rings = |index: usize| {
        let around = Vec2::angled(index as f32 * TAU / RING_POINTS as f32);
        let outer = around / around.abs().max_elem();
        // A superellipse, which reaches further in at the corners.
        let inner = outer / (outer.x.powi(4) + outer.y.powi(4)).sqrt().sqrt() * (1.0 - depth);
        [(0.0, 0.95), (0.45, 0.42), (1.0, 0.0)].map(|(inward, opacity)| {
            let offset = outer + (inner - outer) * inward;
            (screen.center() + offset * screen.size() / 2.0, color.gamma_multiply(opacity))
        })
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
    let radii = screen.size() * (vec2(0.12, 0.2) + vec2(0.3, 0.3) * (on_edge * on_edge).yx());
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
