//! The radar: a map from above of the players and enemies nearby, with the view's direction up.
//!
//! The nearest enemy is on it at any distance, so there is always a way to the fight. So is any who is in view.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use systemflare_analysis::condition;
use systemflare_analysis::survival::is_down;
use systemflare_core::Vec3;
use systemflare_sim::{Enemy, EnemyState, Player};

use super::Hud;
use super::compact::{full_or_compact, is_compact};
use crate::theme::{FAINT, INK, MUTED, PANEL, WHITE, body_font};
use crate::widgets::{draw_enemy_icon, outlined_line, slanted_rect};

const RADIUS: f32 = 62.0;
const COMPACT_RADIUS: f32 = 42.0;
/// The distance at the rim, in AU.
const RANGE: f64 = 70.0;
/// A player this far above or below the viewer is an arrowhead, in AU.
const LEVEL_HEIGHT: f64 = 7.0;
/// From a blip's middle to its corners.
const BLIP_SIZE: f32 = 7.0;
/// On a narrower screen the radar moves up, clear of the gauges.
const MIN_WIDTH_BESIDE_GAUGES: f32 = 1070.0;
const COMPACT_MIN_WIDTH_BESIDE_GAUGES: f32 = 680.0;

/// The corners of an enemy's blip, clockwise.
const DIAMOND: [Vec2; 4] = [vec2(0.0, -1.1), vec2(0.9, 0.0), vec2(0.0, 1.1), vec2(-0.9, 0.0)];
const ABOVE: [Vec2; 3] = [vec2(0.0, -1.15), vec2(1.05, 0.7), vec2(-1.05, 0.7)];
const BELOW: [Vec2; 3] = [vec2(0.0, 1.15), vec2(-1.05, -0.7), vec2(1.05, -0.7)];

pub(super) fn draw(painter: &Painter, hud: &Hud) {
    let others = || hud.world.players().iter().filter(|other| other.is_present() && other.id() != hud.player.id());
    let is_alone = others().next().is_none() && !hud.world.referee().mode().info().has_waves;
    if !hud.settings.comfort.radar || hud.course.is_some() || is_alone {
        return;
    }
    let screen = painter.clip_rect();
    let (min_width, lift, margin) = full_or_compact(
        painter,
        (MIN_WIDTH_BESIDE_GAUGES, 100.0, vec2(26.0, 30.0)),
        (COMPACT_MIN_WIDTH_BESIDE_GAUGES, 52.0, vec2(10.0, 8.0)),
    );
    let lift = if screen.width() < min_width { lift } else { 0.0 };
    let center = pos2(screen.right(), hud.bottom_anchor(painter).y - lift) - margin - Vec2::splat(radius(painter));
    draw_dial(painter, hud, center);

    let distance = |other: &Player| (other.position() - hud.player.position()).norm();
    let enemies = || others().filter(|other| other.is_alive() && other.is_enemy_of(hud.player));
    let nearest = enemies().map(distance).fold(f64::INFINITY, f64::min);
    let team_mates = others().filter(|other| other.is_alive() && !other.is_enemy_of(hud.player));
    for team_mate in team_mates.filter(|other| distance(other) <= RANGE) {
        painter.circle(
            locate(painter, hud, center, team_mate.position()),
            3.5,
            WHITE,
            Stroke::new(1.5, hud.palette().go),
        );
    }
    if let Some(core) = hud.world.core() {
        let square = Rect::from_center_size(locate(painter, hud, center, core.motion.position), Vec2::splat(8.0));
        painter.rect_filled(square, 0.0, hud.palette().throw);
    }
    let is_in_view = |enemy: &Player| {
        let head = enemy.body().eye(hud.tuning());
        hud.project(painter, head).is_some_and(|at| screen.contains(at))
            && hud.world.terrain().has_line_of_sight(hud.eye, head)
    };
    for enemy in enemies().filter(|enemy| distance(enemy) <= RANGE.max(nearest) || is_in_view(enemy)) {
        draw_enemy(painter, hud, locate(painter, hud, center, enemy.position()), enemy);
    }
    // The swarm goes first, so that it hides nothing larger.
    for is_light in [true, false] {
        for enemy in hud.world.enemies().iter().filter(|enemy| enemy.kind.properties().is_light == is_light) {
            draw_wave_enemy(painter, hud, locate(painter, hud, center, enemy.position), enemy);
        }
    }
    for friend in others().filter(|other| is_down(other, hud.world)) {
        let at = locate(painter, hud, center, friend.position());
        for arm in [Vec2::X * 6.0, Vec2::Y * 6.0] {
            outlined_line(painter, vec![at - arm, at + arm], 3.5, hud.palette().go);
        }
    }
}

fn radius(painter: &Painter) -> f32 {
    full_or_compact(painter, RADIUS, COMPACT_RADIUS)
}

/// The disc, the wedge that the camera sees, the viewer, and the key.
fn draw_dial(painter: &Painter, hud: &Hud, center: Pos2) {
    let half_view = ((hud.fov as f32 / 2.0).to_radians().tan() * painter.clip_rect().aspect_ratio()).atan();
    let mut mesh = Mesh::default();
    add_sector(&mut mesh, center, radius(painter), PI, [PANEL; 2]);
    add_sector(&mut mesh, center, radius(painter), half_view, [0.3, 0.07].map(|opacity| WHITE.gamma_multiply(opacity)));
    painter.add(mesh);
    painter.circle_stroke(center, radius(painter), Stroke::new(1.5, FAINT));
    let arrow = [vec2(0.0, -6.0), vec2(4.5, 5.0), vec2(-4.5, 5.0)].map(|corner| center + corner);
    painter.add(Shape::convex_polygon(arrow.into(), hud.palette().go, Stroke::NONE));
    if is_compact(painter) {
        return;
    }

    let key = Rect::from_center_size(center + vec2(0.0, RADIUS + 11.0), vec2(84.0, 16.0));
    painter.add(slanted_rect(key, PANEL));
    painter.add(blip(key.left_center() + vec2(13.0, 0.0), &DIAMOND, 5.0, hud.palette().enemy));
    painter.text(key.left_center() + vec2(24.0, 0.0), Align2::LEFT_CENTER, "ENEMIES", body_font(11.0), MUTED);
}

/// A sector that reaches `half_angle` radians to each side of straight up, coloured from the middle to the rim.
fn add_sector(mesh: &mut Mesh, center: Pos2, radius: f32, half_angle: f32, [inner, outer]: [Color32; 2]) {
    let (first, steps) = (mesh.vertices.len() as u32, (half_angle / TAU * 64.0).ceil().max(1.0) as u32);
    mesh.colored_vertex(center, inner);
    for step in 0..=steps {
        let angle = half_angle * (2.0 * step as f32 / steps as f32 - 1.0) - FRAC_PI_2;
        mesh.colored_vertex(center + Vec2::angled(angle) * radius, outer);
    }
    for step in 1..=steps {
        mesh.add_triangle(first, first + step, first + step + 1);
    }
}

/// Where a point of the world is on the radar. One that is out of range is held at the rim.
fn locate(painter: &Painter, hud: &Hud, center: Pos2, point: Vec3) -> Pos2 {
    let offset = point - hud.player.position();
    // The root gives more room to what is near.
    let reach = (offset.x.hypot(offset.z) / RANGE).min(1.0).sqrt() as f32;
    center + Vec2::angled(hud.bearing(offset)) * reach * (radius(painter) - BLIP_SIZE)
}

fn draw_enemy(painter: &Painter, hud: &Hud, at: Pos2, enemy: &Player) {
    if condition::is_lethal(enemy, hud.tuning()) {
        painter.circle_stroke(at, BLIP_SIZE + 2.5, Stroke::new(2.0, hud.palette().throw));
    }
    let height = enemy.position().y - hud.player.position().y;
    let corners: &[Vec2] = if height > LEVEL_HEIGHT {
        &ABOVE
    } else if height < -LEVEL_HEIGHT {
        &BELOW
    } else {
        &DIAMOND
    };
    painter.add(blip(at, corners, BLIP_SIZE, hud.palette().enemy));
    // As in the marker over their head, it shows even without colour.
    painter.circle_filled(at, 1.7, WHITE);
}

/// A dot for one of a swarm, and otherwise its outline. It is amber while it attacks.
fn draw_wave_enemy(painter: &Painter, hud: &Hud, at: Pos2, enemy: &Enemy) {
    let (properties, palette) = (enemy.kind.properties(), hud.palette());
    let is_attacking = matches!(enemy.state, EnemyState::WindingUp | EnemyState::Attacking);
    let color = if is_attacking { palette.throw } else { palette.enemy };
    if properties.is_light {
        painter.circle_filled(at, 2.2, color);
    } else {
        let size = BLIP_SIZE * if properties.is_boss { 1.4 } else { 1.0 };
        draw_enemy_icon(painter, at, size, enemy.kind, color.lerp_to_gamma(WHITE, 0.3));
    }
}

fn blip(at: Pos2, corners: &[Vec2], size: f32, color: Color32) -> Shape {
    Shape::convex_polygon(corners.iter().map(|corner| at + *corner * size).collect(), color, Stroke::new(1.0, INK))
}
