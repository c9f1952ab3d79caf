//! The name over each player who is in sight, with a stripe in their accent and a crown for the leader.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Vec2, vec2};
use systemflare_analysis::emphasis;
use systemflare_core::PlayerId;
use systemflare_core::math::inverse_lerp;
use systemflare_sim::Player;

use super::Hud;
use super::compact::{SMALL_TEXT, full_or_compact};
use crate::theme::{PANEL, WHITE, display_font};
use crate::widgets::slanted_rect;

/// Only this many are drawn, those nearest the crosshair, so that a crowd is not lost behind its names.
const MAX_PLATES: usize = 5;
const COMPACT_MAX_PLATES: usize = 3;
/// Distances in AU at which a plate starts to fade, and is gone.
const DISTANCE_FADE: [f64; 2] = [85.0, 100.0];
/// A player who is this near the crosshair is named at any distance: fully at the first offset, and not at the second.
const AIM_FADE: [f64; 2] = [60.0, 100.0];
/// A plate that overlaps another by this much has faded out.
const OVERLAP_FADE: f32 = 5.0;
/// The room that is left under a plate for the view's marker, in 720ths of the screen's height.
const MARKER_HEIGHT: f32 = 25.0;
const HEIGHT: f32 = 17.0;
const MAX_NAME_WIDTH: f32 = 110.0;
const STRIPE_WIDTH: f32 = 6.0;
const PADDING: f32 = 6.0;
const CROWN_WIDTH: f32 = 12.0;

/// A plate that will be drawn if its player is in sight and there is room.
struct Candidate<'a> {
    player: &'a Player,
    /// The plate's bottom centre.
    anchor: Pos2,
    from_crosshair: f32,
    opacity: f32,
}

pub(super) fn draw(painter: &Painter, hud: &Hud) {
    // A course's targets are nobody in particular.
    if !hud.settings.comfort.name_plates || hud.course.is_some() {
        return;
    }
    let mut candidates: Vec<_> =
        hud.world.players().iter().filter_map(|player| candidate(painter, hud, player)).collect();
    if candidates.is_empty() {
        return;
    }
    candidates.sort_by(|first, second| first.from_crosshair.total_cmp(&second.from_crosshair));

    let leader = sole_leader(hud);
    let mut taken = vec![Rect::from_center_size(painter.clip_rect().center(), vec2(24.0, 24.0))];
    taken.extend(hud.spectator.map(|spectator| spectator.panel_rect()));
    // Sight is tested last and lazily, since it costs the most.
    let is_in_sight = |player: &Player| hud.world.terrain().has_line_of_sight(hud.eye, player.body().eye(hud.tuning()));
    for candidate in candidates.iter().filter(|candidate| is_in_sight(candidate.player)).take(full_or_compact(
        painter,
        MAX_PLATES,
        COMPACT_MAX_PLATES,
    )) {
        let plate = draw_plate(painter, hud, candidate, leader == Some(candidate.player.id()), &taken);
        taken.extend(plate);
    }
}

fn candidate<'a>(painter: &Painter, hud: &Hud, player: &'a Player) -> Option<Candidate<'a>> {
    let is_free_camera = hud.spectator.is_some_and(|spectator| spectator.is_free);
    if !player.is_alive() || !player.is_present() || (player.id() == hud.player.id() && !is_free_camera) {
        return None;
    }
    let screen = painter.clip_rect();
    let marker = emphasis::marker_position(player, hud.eye, hud.tuning()) - player.velocity() * hud.lag;
    let tip = hud.project(painter, marker).filter(|tip| screen.contains(*tip))?;
    let from_crosshair = tip.distance(screen.center());
    let when_near = inverse_lerp((marker - hud.eye).norm(), DISTANCE_FADE[1], DISTANCE_FADE[0]);
    let opacity = when_near.max(inverse_lerp(from_crosshair.into(), AIM_FADE[1], AIM_FADE[0])) as f32;
    // A view of split-screen draws its markers larger.
    let anchor = tip - vec2(0.0, MARKER_HEIGHT * full_or_compact(painter, 1.0, 1.5) * screen.height() / 720.0);
    (opacity > 0.0).then_some(Candidate { player, anchor, from_crosshair, opacity })
}

/// The player who has more kills than any other, in a match without teams.
fn sole_leader(hud: &Hud) -> Option<PlayerId> {
    let referee = hud.world.referee();
    let mut standings = referee.standings().into_iter();
    let ((first, best), (_, next)) = (standings.next()?, standings.next()?);
    let has_sides = referee.mode().has_teams() || referee.duel().is_some() || referee.survival().is_some();
    (!has_sides && best.kills > next.kills).then_some(first)
}

/// Returns the plate's bounds, unless it has faded out behind one of `taken`.
fn draw_plate(painter: &Painter, hud: &Hud, candidate: &Candidate, is_leader: bool, taken: &[Rect]) -> Option<Rect> {
    let id = candidate.player.id();
    let font = display_font(full_or_compact(painter, 12.0, SMALL_TEXT));
    // With no colour of its own, the layout stays cached while it fades.
    let mut job = LayoutJob::simple_singleline(hud.player_name(id).to_owned(), font, Color32::PLACEHOLDER);
    job.wrap = TextWrapping::truncate_at_width(MAX_NAME_WIDTH);
    let name = painter.layout_job(job);

    let name_offset = STRIPE_WIDTH + PADDING + if is_leader { CROWN_WIDTH + 4.0 } else { 0.0 };
    let plate =
        Align2::CENTER_BOTTOM.anchor_size(candidate.anchor, vec2(name_offset + name.size().x + PADDING, HEIGHT));
    // At the screen's edge it slides in, so that the name is whole.
    let screen = painter.clip_rect();
    let plate = plate.translate((screen.min - plate.min).max(Vec2::ZERO) + (screen.max - plate.max).min(Vec2::ZERO));
    let overlap = taken.iter().map(|other| other.intersect(plate).size().min_elem()).fold(0.0, f32::max);
    let opacity = candidate.opacity * (1.0 - overlap / OVERLAP_FADE);
    if opacity <= 0.0 {
        return None;
    }

    let stripe = plate.with_max_x(plate.left() + STRIPE_WIDTH);
    painter.add(slanted_rect(plate, PANEL.gamma_multiply(opacity)));
    painter.add(slanted_rect(stripe, hud.player_accent(id).gamma_multiply(opacity)));
    if is_leader {
        let center = stripe.right_center() + vec2(PADDING + CROWN_WIDTH / 2.0, 0.0);
        painter.add(crown(center, WHITE.gamma_multiply(opacity)));
    }
    // A side's colour is lightened, since small text in the enemy's is hard to read.
    let color = candidate.player.team().map_or(WHITE, |_| hud.player_color(id).lerp_to_gamma(WHITE, 0.3));
    let corner = plate.left_center() + vec2(name_offset, -name.size().y / 2.0);
    painter.galley(corner, name, color.gamma_multiply(opacity));
    Some(plate)
}

/// A band with three points.
fn crown(center: Pos2, color: Color32) -> Shape {
    let corners =
        [[0.0, 0.4], [-0.45, 0.4], [-0.55, -0.3], [-0.22, 0.0], [0.0, -0.45], [0.22, 0.0], [0.55, -0.3], [0.45, 0.4]];
    let mut mesh = Mesh::default();
    for [x, y] in corners {
        mesh.colored_vertex(center + vec2(x, y) * CROWN_WIDTH, color);
    }
    for corner in 1..corners.len() as u32 - 1 {
        mesh.add_triangle(0, corner, corner + 1);
    }
    mesh.into()
}
