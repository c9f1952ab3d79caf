//! Damage numbers: what each of the player's hits dealt, and the health that its victim has left.

use egui::{Align2, Painter, Pos2, Rect, Vec2, vec2};
use systemflare_core::math::{inverse_lerp, smoothstep};
use systemflare_core::{DT, PlayerId, Vec3};
use systemflare_sim::{Event, Player, World};

use super::Hud;
use super::compact::{full_or_compact, is_compact};
use crate::theme::{INK, MUTED, PANEL, VIOLET, WHITE, body_font, display_font};
use crate::widgets::{gauge, slanted_rect, truncated_text};

/// Seconds at which a number starts to fade, and is gone.
const FADE: [f64; 2] = [1.3, 1.6];
/// Seconds at which the health that was taken starts to drain from the bar, and is gone.
const DRAIN: [f64; 2] = [0.15, 0.5];
const MAX_HITS: usize = 3;
/// A number follows a victim who is within this cosine of the aim, and at least this many AU away.
const FOLLOW_CONE: f64 = 0.88;
const FOLLOW_DISTANCE: f64 = 5.0;
/// Half the width of the square round the crosshair that no number covers.
const CLEAR_RADIUS: f32 = 36.0;
const SIZE: Vec2 = vec2(148.0, 40.0);
/// In a view of split-screen there is only the number, over the victim's health.
const COMPACT_SIZE: Vec2 = vec2(48.0, 24.0);

#[derive(Debug, Clone, Copy)]
struct DealtHit {
    victim: PlayerId,
    damage: f64,
    /// Once the victim is out of sight, the number stays beside the crosshair, and so never gives them away.
    follows_victim: bool,
    /// In seconds.
    age: f64,
}

/// One player's last hit on each recent victim, oldest first.
#[derive(Debug, Clone, Default)]
pub(super) struct DealtHits(Vec<DealtHit>);

impl DealtHits {
    pub(super) fn observe(&mut self, world: &World, me: PlayerId) {
        for &event in world.events() {
            if let Event::Hit { victim, attacker, damage, .. } = event
                && attacker == Some(me)
                && victim != me
            {
                self.0.retain(|hit| hit.victim != victim);
                self.0.drain(..self.0.len().saturating_sub(MAX_HITS - 1));
                self.0.push(DealtHit { victim, damage, follows_victim: true, age: 0.0 });
            }
        }
        self.0.retain_mut(|hit| {
            let Some(victim) = world.players().get(hit.victim.index()) else { return false };
            hit.age += DT;
            hit.follows_victim = hit.follows_victim && is_in_sight(victim, world.player(me), world);
            hit.age < FADE[1] && !world.events().contains(&Event::Respawn { player: hit.victim })
        });
    }
}

fn is_in_sight(victim: &Player, viewer: &Player, world: &World) -> bool {
    let tuning = world.level().tuning();
    let (eye, chest) = (viewer.body().eye(tuning), victim.chest(tuning));
    let distance = (chest - eye).norm();
    distance > FOLLOW_DISTANCE
        && (chest - eye).dot(&viewer.aim().look()) > FOLLOW_CONE * distance
        && world.terrain().has_line_of_sight(eye, chest)
}

pub(super) fn draw(painter: &Painter, hud: &Hud) {
    if !hud.settings.comfort.damage_numbers || hud.show_scores || !hud.player.is_alive() {
        return;
    }
    let beside_crosshair = painter.clip_rect().center() + full_or_compact(painter, vec2(92.0, 24.0), vec2(62.0, 18.0));
    let size = full_or_compact(painter, SIZE, COMPACT_SIZE);
    let middle = Rect::from_center_size(painter.clip_rect().center(), Vec2::splat(2.0 * CLEAR_RADIUS));
    let mut placed = [Rect::NOTHING; MAX_HITS];
    for (index, hit) in hud.events.dealt_hits.0.iter().enumerate() {
        let victim = hud.world.player(hit.victim);
        let beside = if hit.follows_victim { beside_victim(painter, victim, hud) } else { None };
        let mut rect = push_out(Align2::LEFT_CENTER.anchor_size(beside.unwrap_or(beside_crosshair), size), middle);
        while let Some(other) = placed.iter().chain([&middle]).find(|other| other.intersects(rect)) {
            rect = rect.translate(vec2(0.0, other.bottom() + 3.0 - rect.top()));
        }
        placed[index] = rect;
        let mut painter = painter.clone();
        painter.multiply_opacity(inverse_lerp(hit.age, FADE[1], FADE[0]) as f32);
        let pop = 12.0 * (1.0 - smoothstep(hit.age, -0.12, 0.12) as f32);
        draw_hit(&painter, rect.translate(vec2(-pop, 0.0)), hit, victim, hud);
    }
}

/// Moves `rect` out of `obstacle` by the shortest way.
fn push_out(rect: Rect, obstacle: Rect) -> Rect {
    if !rect.intersects(obstacle) {
        return rect;
    }
    let (forward, back) = (obstacle.expand(1.0).max - rect.min, obstacle.expand(1.0).min - rect.max);
    let ways = [vec2(0.0, forward.y), vec2(forward.x, 0.0), vec2(0.0, back.y), vec2(back.x, 0.0)];
    rect.translate(ways.into_iter().min_by(|a, b| a.length_sq().total_cmp(&b.length_sq())).unwrap_or_default())
}

/// Clear of their body and of their name plate.
fn beside_victim(painter: &Painter, victim: &Player, hud: &Hud) -> Option<Pos2> {
    let velocity = if victim.is_alive() { victim.velocity() } else { Vec3::zeros() };
    let chest = victim.chest(hud.tuning()) - velocity * hud.lag;
    Some(hud.project(painter, chest + hud.aim.right() * 0.8)? + vec2(34.0, 24.0))
}

fn draw_hit(painter: &Painter, rect: Rect, hit: &DealtHit, victim: &Player, hud: &Hud) {
    let (left, full, palette) = (victim.health().max(0.0), hud.tuning().body.health, hud.palette());
    let (fill, status) = if !victim.is_alive() {
        (palette.throw, "DEAD".to_owned())
    } else {
        (if victim.is_standing() { WHITE } else { VIOLET }, format!("{:.0} LEFT", left.ceil()))
    };
    // Rounded as the health that is left is, so that the two add up.
    let damage = if victim.is_alive() { (left + hit.damage).ceil() - left.ceil() } else { hit.damage };
    if is_compact(painter) {
        painter.add(slanted_rect(rect, fill));
        painter.text(
            rect.center() - vec2(0.0, 2.0),
            Align2::CENTER_CENTER,
            format!("{damage:.0}"),
            display_font(18.0),
            INK,
        );
        let bar = Rect::from_min_size(rect.left_bottom() + vec2(-2.0, -4.0), vec2(rect.width(), 4.0));
        painter.add(slanted_rect(bar, INK));
        return gauge(painter, bar, left / full, palette.enemy);
    }
    let (number, details) = rect.split_left_right_at_x(rect.left() + 58.0);
    painter.add(slanted_rect(number, fill));
    painter.add(slanted_rect(details, PANEL));
    painter.text(number.center(), Align2::CENTER_CENTER, format!("{damage:.0}"), display_font(27.0), INK);

    // The dead have no bar, so their two lines move down.
    let at = |x: f32, y: f32| details.left_top() + vec2(x, if victim.is_alive() { y } else { y + 4.0 });
    let name = hud.player_name(hit.victim);
    truncated_text(painter, (at(11.0, 8.0), Align2::LEFT_CENTER), name, body_font(10.0), WHITE, 74.0);
    painter.text(at(8.0, 21.0), Align2::LEFT_CENTER, status, display_font(16.0), WHITE);
    if victim.is_alive() {
        let bar = Rect::from_min_size(at(5.0, 31.0), vec2(76.0, 5.0));
        let draining = hit.damage * inverse_lerp(hit.age, DRAIN[1], DRAIN[0]);
        gauge(painter, bar, (left + draining) / full, MUTED);
        painter.add(slanted_rect(bar.with_max_x(bar.left() + bar.width() * (left / full) as f32), palette.enemy));
    }
}
