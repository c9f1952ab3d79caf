//! Which way the next goal lies, and why it did not count.

use egui::{Color32, Painter, Shape, Stroke, Vec2, vec2};
use systemflare_core::Vec3;
use systemflare_course::{CourseRun, GoalAction, GoalKind};
use systemflare_input::{DeviceKind, InputAction};

use crate::theme::{INK, backed_text, display};
use crate::{Hud, legend};

/// Seconds for which a slow crossing is remarked on, if the player has turned back by then.
const TOO_SLOW_SECONDS: f64 = 2.5;

pub(super) fn paint(painter: &Painter, run: &CourseRun, hud: &Hud, device: DeviceKind) {
    let Some((_, next)) = run.remaining_goals().next() else { return };
    let place = goal_position(next.kind, hud);
    let is_behind = place.is_none_or(|place| is_behind(place, hud));
    if let Some(place) = place {
        let color = if let GoalKind::Smash(_) = next.kind { hud.palette().throw } else { hud.palette().go };
        paint_arrow(painter, place, color, hud);
    }
    let remark = match next.kind {
        GoalKind::Pass(gate) if run.too_slow().is_some_and(|age| age < TOO_SLOW_SECONDS || is_behind) => {
            format!("TOO SLOW: THIS RING TAKES {:.0} AU/s", gate.min_speed)
        }
        GoalKind::Smash(_) if run.active_goal().is_none() && is_behind => "A TARGET STILL STANDS".to_owned(),
        GoalKind::Pass(_) | GoalKind::Do(..) if run.has_overshot() && is_behind => {
            let missed = if let GoalKind::Pass(_) = next.kind { "A RING" } else { "A STEP" };
            let restart = legend::action_label(InputAction::Restart, hud.settings, device);
            format!("YOU MISSED {missed}: GO BACK, OR PRESS {restart} TO START AGAIN")
        }
        GoalKind::Pass(_) | GoalKind::Smash(_) | GoalKind::Do(..) => return,
    };
    let at = painter.clip_rect().center() + vec2(0.0, 125.0);
    backed_text(painter, at, &remark, display(22.0), hud.palette().throw);
}

/// Where a task is done, if it takes something that stands in one place.
fn goal_position(task: GoalKind, hud: &Hud) -> Option<Vec3> {
    let level = hud.world.level();
    let nearest_ahead = |a: &Vec3, b: &Vec3| {
        (is_behind(*a, hud).cmp(&is_behind(*b, hud))).then((a - hud.eye).norm().total_cmp(&(b - hud.eye).norm()))
    };
    match task {
        GoalKind::Pass(gate) => Some(gate.center),
        GoalKind::Smash(barrier) => Some(level.barriers()[barrier.index()].center),
        GoalKind::Do(GoalAction::Disarm, _) => level.arena().traps.iter().map(|trap| trap.center).min_by(nearest_ahead),
        GoalKind::Do(GoalAction::Ride, _) => {
            level.arena().lines.iter().map(|line| line.sample(line.length() / 2.0).0).min_by(nearest_ahead)
        }
        GoalKind::Do(..) => None,
    }
}

fn is_behind(place: Vec3, hud: &Hud) -> bool {
    (place - hud.eye).dot(&hud.aim.look()) < 0.0
}

/// Points the way to turn, unless `place` is near or in view.
fn paint_arrow(painter: &Painter, place: Vec3, color: Color32, hud: &Hud) {
    let (screen, offset) = (painter.clip_rect(), place - hud.eye);
    if offset.norm() > 12.0 && hud.project(painter, place).is_none_or(|at| !screen.contains(at)) {
        let way = Vec2::angled(hud.bearing(offset));
        let tip = screen.center() + way * 200.0;
        let corners = vec![tip, tip - way * 22.0 + way.rot90() * 13.0, tip - way * 22.0 - way.rot90() * 13.0];
        painter.add(Shape::convex_polygon(corners, color, Stroke::new(2.0, INK)));
    }
}
