//! Which way the next goal lies, and why it did not count.

use egui::{Painter, Shape, Stroke, Vec2, vec2};
use systemflare_course::{Run, Task};

use crate::Hud;
use crate::theme::{INK, backed_text, display};

/// Seconds for which a slow crossing is remarked on, if the player has turned back by then.
const REPROACH: f64 = 2.5;

pub(super) fn paint(painter: &Painter, run: &Run, hud: &Hud) {
    let Some((_, next)) = run.unmet().next() else { return };
    let (screen, is_held_up) = (painter.clip_rect(), run.open_goal().is_none());
    let (place, color) = match next.task {
        Task::Pass(gate) => (gate.center, hud.palette().go),
        Task::Smash(barrier) => (hud.world.level().barriers()[barrier.index()].center, hud.palette().throw),
        _ => return,
    };
    let offset = place - hud.eye;
    if offset.norm() > 12.0 && hud.on_screen(painter, place).is_none_or(|at| !screen.contains(at)) {
        let way = Vec2::angled(hud.bearing(offset));
        let tip = screen.center() + way * 200.0;
        let corners = vec![tip, tip - way * 22.0 + way.rot90() * 13.0, tip - way * 22.0 - way.rot90() * 13.0];
        painter.add(Shape::convex_polygon(corners, color, Stroke::new(2.0, INK)));
    }
    let is_behind = offset.dot(&hud.aim.look()) < 0.0;
    let remark = match next.task {
        Task::Pass(gate) if run.too_slow().is_some_and(|age| age < REPROACH || is_behind) => {
            format!("TOO SLOW: THIS RING TAKES {:.0} AU/s", gate.speed)
        }
        Task::Smash(_) if is_held_up && is_behind => "A TARGET STILL STANDS".to_owned(),
        _ => return,
    };
    let at = screen.center() + vec2(0.0, 125.0);
    backed_text(painter, at, &remark, display(22.0), hud.palette().throw);
}
