//! Breaks through a barrier that is across the route, by dashing into it head on.

use systemflare_core::math::{UP, direction, horizontal, reject};
use systemflare_core::{Ticks, Vec3};
use systemflare_sim::Action;

use crate::context::{BotContext, BotIntent};
use crate::nav_grid::Cell;

/// In AU: from how far it takes over from the pace, from how far it dashes, and the least room for a run-up.
const RANGE: f64 = 9.0;
const DASH_RANGE: f64 = 3.0;
const RUN_UP: f64 = 1.2;
const BACK_OFF: Ticks = Ticks(30);
/// It wants this many times the speed that breaks a barrier.
const SPEED_MARGIN: f64 = 1.08;

#[derive(Debug, Clone, Copy)]
pub(super) struct Ram {
    /// The last place on the route before the barrier.
    point: Vec3,
    /// The level direction into its face.
    inward: Vec3,
    backing_off: Ticks,
}

impl Ram {
    /// For a route that steps from `before` into a barrier at `inside`.
    pub(super) fn new(before: Cell, inside: Cell, ctx: &BotContext) -> Self {
        let point = ctx.nav_grid.position(before);
        let step = direction(horizontal(ctx.nav_grid.position(inside) - point)).unwrap_or(Vec3::x());
        let face = ctx.world.terrain().raycast(point + UP * ctx.tuning.body.slide_eye, step, DASH_RANGE);
        let inward = face.and_then(|hit| direction(-horizontal(hit.normal))).unwrap_or(step);
        Self { point, inward, backing_off: Ticks::ZERO }
    }

    #[must_use]
    pub(super) fn continuing(self, earlier: Option<Self>) -> Self {
        Self { backing_off: earlier.map_or(Ticks::ZERO, |it| it.backing_off), ..self }
    }

    /// Returns whether the barrier is near enough for it to have set the intent.
    pub(super) fn update(&mut self, intent: &mut BotIntent, ctx: &BotContext) -> bool {
        let (offset, velocity) = (horizontal(self.point - ctx.me.position()), horizontal(ctx.me.velocity()));
        let (distance, aside) = (offset.dot(&self.inward), reject(offset, self.inward).norm());
        if offset.norm() > RANGE || distance < -1.0 {
            return false;
        }
        let (needed, closing) = (ctx.speeds.chained * SPEED_MARGIN, velocity.dot(&self.inward));
        // A dash turns all of the speed that is not backward.
        let can_break = ctx.me.body().dash_charges(ctx.tuning) >= 1.0
            && closing > 0.0
            && velocity.norm() + ctx.tuning.scale(ctx.tuning.dash.impulse) > needed;
        let dashes = closing < needed && can_break && distance < DASH_RANGE && aside < DASH_RANGE / 2.0;
        self.backing_off.count_down();
        if closing < needed && !can_break && distance < RUN_UP && !self.backing_off.is_running() && closing < 1.0 {
            self.backing_off = BACK_OFF;
        }
        intent.heading = match direction(offset + self.inward * 0.5) {
            _ if dashes => self.inward,
            _ if self.backing_off.is_running() => -self.inward,
            toward => toward.unwrap_or(self.inward),
        };
        intent.hold(Action::Dash, dashes);
        intent.hold(Action::Slide, closing >= needed);
        true
    }
}
