//! Warns of lethal players and props that come from outside the view, with a tag and an arrow on their side.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use systemflare_analysis::survival::enemy_label;
use systemflare_analysis::threats::{ThreatSource, Warning};
use systemflare_core::math::{inverse_lerp, smoothstep};
use systemflare_core::{PropKind, Vec3};

use super::compact::full_or_compact;
use super::{Hud, survival};
use crate::theme::{INK, WHITE, display_font};
use crate::widgets::slanted_rect;

const TAG_SIZE: Vec2 = vec2(204.0, 32.0);
const COMPACT_TAG_SIZE: Vec2 = vec2(164.0, 28.0);
/// A threat that is this near the screen's edge is as good as out of view.
const VIEW_MARGIN: f32 = 30.0;
/// The space that the tags leave above and below them, for the score and the gauges.
const VERTICAL_MARGIN: f32 = 185.0;
const COMPACT_VERTICAL_MARGIN: f32 = 106.0;
/// The space between a tag and its arrow, and the arrow's length in units of its size.
const ARROW_GAP: f32 = 8.0;
const ARROW_LENGTH: f32 = 1.5;
const MAX_MARKERS: usize = 3;
/// The seconds in which a new tag slides out to its place.
const ENTRANCE_TIME: f64 = 0.1;

/// A warning's place on the screen.
pub(super) struct Marker {
    source: ThreatSource,
    side: &'static str,
    /// The unit vector from the centre toward the threat.
    pub(super) direction: Vec2,
    pub(super) tag: Rect,
    pub(super) opacity: f32,
    urgency: f32,
}

/// The most urgent warnings of threats that are out of view, leaving out any that would overlap.
pub(super) fn markers(painter: &Painter, hud: &Hud) -> Vec<Marker> {
    let mut markers: Vec<Marker> = Vec::new();
    for marker in hud.events.condition.warnings().iter().filter_map(|warning| marker(painter, hud, warning)) {
        if markers.len() < MAX_MARKERS && markers.iter().all(|other| !other.tag.expand(30.0).intersects(marker.tag)) {
            markers.push(marker);
        }
    }
    markers
}

fn marker(painter: &Painter, hud: &Hud, warning: &Warning) -> Option<Marker> {
    let (screen, approach) = (painter.clip_rect(), warning.threat.approach);
    if hud.project(painter, hud.eye + approach).is_some_and(|at| screen.shrink(VIEW_MARGIN).contains(at)) {
        return None;
    }
    let (direction, side) = direction_and_side(hud, approach.try_normalize(1e-9)?);
    let (margin, tag_size) =
        full_or_compact(painter, (VERTICAL_MARGIN, TAG_SIZE), (COMPACT_VERTICAL_MARGIN, COMPACT_TAG_SIZE));
    let radii = vec2(screen.width().min(screen.height() * 2.0) * 0.295, screen.height() / 2.0 - margin);
    let entrance = inverse_lerp(warning.age.seconds(), 0.0, ENTRANCE_TIME) as f32;
    let center = screen.center() + direction * radii * (0.85 + 0.15 * entrance);
    // It keeps above survival's hint, which says how to answer it.
    let reach = tag_size.y / 2.0 + ARROW_GAP + ARROW_LENGTH * arrow_size(painter, 1.0);
    let lowest = survival::hint_rows(painter, hud).map_or(center.y, |hint| hint.min - reach);
    Some(Marker {
        source: warning.threat.source,
        side,
        direction,
        tag: Rect::from_center_size(pos2(center.x, center.y.min(lowest)), tag_size),
        opacity: (warning.strength() as f32 * 1.5).min(1.0),
        urgency: warning.threat.urgency() as f32,
    })
}

/// In front of the camera, this is the way to turn. Behind it, it is a compass bearing, so that behind is down.
fn direction_and_side(hud: &Hud, approach: Vec3) -> (Vec2, &'static str) {
    let local = hud.aim.rotation().inverse() * approach;
    let behind = -approach.dot(&hud.aim.forward());
    // The camera cannot pitch over, so what is behind the body is behind even if it is just past the screen's top.
    let blend = smoothstep(local.z.max(behind), 0.0, 0.5);
    let down = -local.y + (behind + local.y) * blend;
    let direction = Vec2::angled(vec2(local.x as f32, down as f32).angle());
    let side = if direction.x.abs() > direction.y.abs() {
        if direction.x < 0.0 { "ON LEFT" } else { "ON RIGHT" }
    } else if direction.y < 0.0 {
        "ABOVE"
    } else if behind > approach.y.abs() * 0.5 {
        "BEHIND"
    } else {
        "BELOW"
    };
    (direction, side)
}

pub(super) fn draw(painter: &Painter, hud: &Hud) {
    for marker in markers(painter, hud) {
        let mut painter = painter.clone();
        painter.multiply_opacity(marker.opacity);
        let color = hud.palette().enemy;
        draw_arrow(&painter, &marker, color);
        painter.add(slanted_rect(marker.tag.expand(2.0), color));
        painter.add(slanted_rect(marker.tag, INK));
        draw_hazard_sign(&painter, marker.tag.left_center() + vec2(24.0, 0.0), color);
        let label = format!("{} {}", source_name(marker.source, hud), marker.side);
        let font = display_font(full_or_compact(&painter, 17.0, 14.0) - if label.len() > 15 { 1.5 } else { 0.0 });
        painter.text(marker.tag.center() + vec2(17.0, 0.0), Align2::CENTER_CENTER, label, font, WHITE);
    }
}

fn source_name(source: ThreatSource, hud: &Hud) -> &'static str {
    match source {
        ThreatSource::Player(_) => "ENEMY",
        ThreatSource::Enemy(id) => hud.world.actors().enemy(id).map_or("ENEMY", |enemy| enemy_label(enemy.kind)),
        ThreatSource::Prop(id) => match hud.world.actors().prop(id).map(|prop| prop.kind) {
            Some(PropKind::Rail) => "RAIL",
            Some(PropKind::Crate | PropKind::Shard) | None => "DEBRIS",
        },
    }
}

fn arrow_size(painter: &Painter, urgency: f32) -> f32 {
    (19.0 + 12.0 * urgency) * full_or_compact(painter, 1.0, 0.65)
}

/// Two arrowheads outside the tag, which grow as the threat nears.
fn draw_arrow(painter: &Painter, marker: &Marker, color: Color32) {
    let (direction, size) = (marker.direction, arrow_size(painter, marker.urgency));
    let clearance = marker.tag.size() / 2.0 + Vec2::splat(ARROW_GAP) + direction.abs().yx() * size;
    let base = marker.tag.center() + direction * (clearance / direction.abs()).min_elem();
    for (offset, fill) in [(ARROW_LENGTH - 0.95, WHITE), (0.0, color)] {
        let base = base + direction * size * offset;
        let corners =
            vec![base + direction * size * 0.95, base + direction.rot90() * size, base - direction.rot90() * size];
        painter.add(Shape::convex_polygon(corners, fill, Stroke::new(2.2, INK)));
    }
}

fn draw_hazard_sign(painter: &Painter, center: Pos2, color: Color32) {
    let corners = [vec2(0.0, -12.0), vec2(14.0, 11.0), vec2(-14.0, 11.0)].map(|corner| center + corner);
    painter.add(Shape::convex_polygon(corners.to_vec(), color, Stroke::NONE));
    for (top, bottom) in [(-4.0, 4.0), (6.0, 9.0)] {
        painter.line_segment([center + vec2(0.0, top), center + vec2(0.0, bottom)], Stroke::new(3.0, INK));
    }
}
