//! Course guidance: an arrow toward the next goal, and a message when a goal was missed.

use egui::{Color32, Painter, Shape, Stroke, Vec2, vec2};
use systemflare_core::Vec3;
use systemflare_course::{CourseRun, GoalAction, GoalKind};
use systemflare_input::{DeviceKind, InputAction};

use crate::hud::Hud;
use crate::hud::compact::full_or_compact;
use crate::theme::{INK, display_font};
use crate::widgets::{action_label, backed_text};

/// How long "too slow" stays up once the player has turned back toward the ring.
const TOO_SLOW_SECONDS: f64 = 2.5;

pub(super) fn draw(painter: &Painter, run: &CourseRun, hud: &Hud, device: DeviceKind) {
    let Some((_, next)) = run.remaining_goals().next() else { return };
    let position = goal_position(next.kind, hud);
    let is_behind = position.is_none_or(|position| is_behind(position, hud));
    if let Some(position) = position.filter(|_| hud.player.is_alive()) {
        let color = if next.kind.is_target() { hud.palette().throw } else { hud.palette().go };
        draw_arrow(painter, position, color, hud);
    }
    // A lesson's own hint or cue says it better.
    if run.hint().is_some() || run.cue().is_some() {
        return;
    }
    let message = match next.kind {
        GoalKind::Pass(gate) if run.too_slow().is_some_and(|age| age < TOO_SLOW_SECONDS || is_behind) => {
            format!("TOO SLOW: THIS RING TAKES {:.0} AU/s", gate.min_speed)
        }
        GoalKind::Smash(_) | GoalKind::Dummy(_) if run.active_goal().is_none() && is_behind => {
            "A TARGET STILL STANDS".to_owned()
        }
        GoalKind::Pass(_) | GoalKind::Do(..) if run.has_overshot() && is_behind => {
            let missed = if let GoalKind::Pass(_) = next.kind { "A RING" } else { "A STEP" };
            let restart = action_label(InputAction::Restart, hud.settings, device);
            format!("YOU MISSED {missed}: GO BACK, OR PRESS {restart} TO START AGAIN")
        }
        GoalKind::Pass(_) | GoalKind::Smash(_) | GoalKind::Dummy(_) | GoalKind::Do(..) => return,
    };
    let (below, size) = full_or_compact(painter, (125.0, 22.0), (76.0, 16.0));
    let at = painter.clip_rect().center() + vec2(0.0, below);
    backed_text(painter, at, &message, display_font(size), hud.palette().throw);
}

/// The position of a goal, if it has one.
fn goal_position(goal: GoalKind, hud: &Hud) -> Option<Vec3> {
    let level = hud.world.level();
    let nearest_ahead = |a: &Vec3, b: &Vec3| {
        (is_behind(*a, hud).cmp(&is_behind(*b, hud))).then((a - hud.eye).norm().total_cmp(&(b - hud.eye).norm()))
    };
    match goal {
        GoalKind::Pass(gate) => Some(gate.center),
        GoalKind::Smash(barrier) => Some(level.barriers()[barrier.index()].center),
        GoalKind::Dummy(dummy) => dummy.chest(hud.world),
        GoalKind::Do(GoalAction::Disarm, _) => level.arena().traps.iter().map(|trap| trap.center).min_by(nearest_ahead),
        GoalKind::Do(GoalAction::Ride, _) => {
            level.arena().lines.iter().map(|line| line.sample(line.length() / 2.0).0).min_by(nearest_ahead)
        }
        GoalKind::Do(GoalAction::Rail | GoalAction::Tether | GoalAction::Stomp | GoalAction::Kill, _) => {
            let enemies = hud.world.players().iter().filter(|other| other.is_alive() && other.is_enemy_of(hud.player));
            enemies.map(|enemy| enemy.chest(level.tuning())).min_by(nearest_ahead)
        }
        GoalKind::Do(..) => None,
    }
}

fn is_behind(position: Vec3, hud: &Hud) -> bool {
    (position - hud.eye).dot(&hud.aim.look()) < 0.0
}

/// Points the way to turn, unless `position` is near or on screen.
fn draw_arrow(painter: &Painter, position: Vec3, color: Color32, hud: &Hud) {
    let (screen, offset) = (painter.clip_rect(), position - hud.eye);
    if offset.norm() > 12.0 && hud.project(painter, position).is_none_or(|at| !screen.contains(at)) {
        let direction = Vec2::angled(hud.bearing(offset));
        let tip = screen.center() + direction * full_or_compact(painter, 200.0, 116.0);
        let (base, half_width) = (tip - direction * 22.0, direction.rot90() * 13.0);
        let corners = vec![tip, base + half_width, base - half_width];
        painter.add(Shape::convex_polygon(corners, color, Stroke::new(2.0, INK)));
    }
}
