//! Which way the next goal lies, and why it did not count.

use egui::{Color32, Painter, Shape, Stroke, Vec2, vec2};
use systemflare_core::Vec3;
use systemflare_course::{Deed, Run, Task};
use systemflare_input::{Device, Function};

use crate::theme::{INK, backed_text, display};
use crate::{Hud, legend};

/// Seconds for which a slow crossing is remarked on, if the player has turned back by then.
const REPROACH: f64 = 2.5;

pub(super) fn paint(painter: &Painter, run: &Run, hud: &Hud, device: Device) {
    let Some((_, next)) = run.unmet().next() else { return };
    let place = place_of(next.task, hud);
    let is_behind = place.is_none_or(|place| is_behind(place, hud));
    if let Some(place) = place {
        let color = if let Task::Smash(_) = next.task { hud.palette().throw } else { hud.palette().go };
        paint_arrow(painter, place, color, hud);
    }
    let remark = match next.task {
        Task::Pass(gate) if run.too_slow().is_some_and(|age| age < REPROACH || is_behind) => {
            format!("TOO SLOW: THIS RING TAKES {:.0} AU/s", gate.speed)
        }
        Task::Smash(_) if run.open_goal().is_none() && is_behind => "A TARGET STILL STANDS".to_owned(),
        Task::Pass(_) | Task::Do(..) if run.has_overshot() && is_behind => {
            let missed = if let Task::Pass(_) = next.task { "A RING" } else { "A STEP" };
            let restart = legend::label(Function::Restart, hud.settings, device);
            format!("YOU MISSED {missed}: GO BACK, OR PRESS {restart} TO START AGAIN")
        }
        Task::Pass(_) | Task::Smash(_) | Task::Do(..) => return,
    };
    let at = painter.clip_rect().center() + vec2(0.0, 125.0);
    backed_text(painter, at, &remark, display(22.0), hud.palette().throw);
}

/// Where a task is done, if it takes something that stands in one place.
fn place_of(task: Task, hud: &Hud) -> Option<Vec3> {
    let level = hud.world.level();
    let nearest_ahead = |a: &Vec3, b: &Vec3| {
        (is_behind(*a, hud).cmp(&is_behind(*b, hud))).then((a - hud.eye).norm().total_cmp(&(b - hud.eye).norm()))
    };
    match task {
        Task::Pass(gate) => Some(gate.center),
        Task::Smash(barrier) => Some(level.barriers()[barrier.index()].center),
        Task::Do(Deed::Disarm, _) => level.arena().traps.iter().map(|trap| trap.center).min_by(nearest_ahead),
        Task::Do(Deed::Ride, _) => {
            level.arena().lines.iter().map(|line| line.at(line.length() / 2.0).0).min_by(nearest_ahead)
        }
        Task::Do(..) => None,
    }
}

fn is_behind(place: Vec3, hud: &Hud) -> bool {
    (place - hud.eye).dot(&hud.aim.look()) < 0.0
}

/// Points the way to turn, unless `place` is near or in view.
fn paint_arrow(painter: &Painter, place: Vec3, color: Color32, hud: &Hud) {
    let (screen, offset) = (painter.clip_rect(), place - hud.eye);
    if offset.norm() > 12.0 && hud.on_screen(painter, place).is_none_or(|at| !screen.contains(at)) {
        let way = Vec2::angled(hud.bearing(offset));
        let tip = screen.center() + way * 200.0;
        let corners = vec![tip, tip - way * 22.0 + way.rot90() * 13.0, tip - way * 22.0 - way.rot90() * 13.0];
        painter.add(Shape::convex_polygon(corners, color, Stroke::new(2.0, INK)));
    }
}
