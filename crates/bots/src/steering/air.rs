//! Air control, as model-predictive control: it predicts a few ways to steer or dash, and takes the best landing.

use systemflare_core::math::{UP, direction, horizontal};
use systemflare_core::{Ticks, Vec3};
use systemflare_sim::{Action, Tether};

use crate::context::{BotContext, BotIntent};
use crate::nav_grid::{COMPASS, Cell, Flight, Jump, Safety};
use crate::probes::will_land;

/// Ticks between predictions.
const CHECK_INTERVAL: u64 = 6;

/// A flight that is made on purpose.
#[derive(Debug, Clone, Copy)]
pub(super) struct FlightPlan {
    pub(super) landing: Cell,
    /// The way to steer.
    pub(super) wish: Vec3,
    pub(super) jump: Option<Jump>,
}

/// How good a flight is: whether it ends as planned, and how safely.
type Grade = (bool, Safety);

#[derive(Debug, Clone, Default)]
pub(super) struct AirControl {
    plan: Option<FlightPlan>,
    time_in_air: Ticks,
    /// The way to steer, where the usual one would end badly.
    correction: Option<Vec3>,
    /// Whether no way to steer or dash leads to a floor.
    is_falling: bool,
}

impl AirControl {
    pub(super) fn aiming_for(plan: Option<FlightPlan>) -> Self {
        Self { plan, ..Self::default() }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.plan.is_some() || self.correction.is_some() || self.is_falling
    }

    /// Steers a body that would go along the intent's heading. Returns whether only the hook can save it.
    pub(super) fn update(&mut self, intent: &mut BotIntent, is_launched: bool, ctx: &BotContext) -> bool {
        self.time_in_air.count_up();
        // An aimed pad's flight is exact. Only one that goes straight up needs steering.
        let is_exact = is_launched && self.plan.is_none_or(|plan| plan.wish == Vec3::zeros());
        let is_thrown_aside =
            is_exact && horizontal(ctx.me.velocity()).norm() > ctx.tuning.scale(ctx.tuning.air.nudge_limit);
        let usual = self.plan.map_or(if is_thrown_aside { Vec3::zeros() } else { intent.heading }, |plan| plan.wish);
        if ctx.is_due(CHECK_INTERVAL) && !self.is_in_jump(ctx) {
            self.correct(intent, usual, is_thrown_aside, ctx);
        }
        if !intent.held.contains(Action::Dash) {
            intent.heading = self.correction.unwrap_or(usual);
        }
        self.is_falling
    }

    /// A jump's arc is not ballistic, so nothing can be predicted from the velocity until it is over.
    fn is_in_jump(&self, ctx: &BotContext) -> bool {
        let jump = &ctx.tuning.jump;
        let is_plain = self.plan.is_some_and(|plan| plan.jump == Some(Jump::Plain));
        ctx.me.body().is_boosting() || (is_plain && self.time_in_air.0 < jump.rise.0 + jump.hang.0 + jump.fall.0 / 2)
    }

    fn correct(&mut self, intent: &mut BotIntent, usual: Vec3, is_thrown_aside: bool, ctx: &BotContext) {
        let (grid, flight, plan) = (ctx.nav_grid, ctx.flight(), self.plan);
        let grade = |flight: Flight| -> Grade {
            let (touchdown, wanted) = (flight.touchdown(), plan.map(|plan| plan.landing));
            let safety = ctx.safety(touchdown);
            let is_there = |wanted: Cell| touchdown.is_some_and(|it| grid.is_same_place(it.cell, wanted));
            (safety > Safety::Brink && wanted.map_or(safety == Safety::Firm, is_there), safety)
        };
        let mut best = (grade(flight.steering(usual)), None);
        (self.correction, self.is_falling) = (None, false);
        let is_beyond_grid = || !grid.covers(flight.feet + flight.velocity * 1.5) && will_land(ctx);
        if best.0.0 || (is_thrown_aside && best.0.1 > Safety::Void) || is_beyond_grid() {
            return;
        }
        let refuge = plan.map_or_else(|| grid.nearest_destination(flight.feet), |plan| grid.position(plan.landing));
        let toward = direction(horizontal(refuge - flight.feet)).unwrap_or_default();
        let ahead = direction(horizontal(flight.velocity)).unwrap_or(toward);
        for wish in [toward, Vec3::zeros(), ahead.cross(&UP), UP.cross(&ahead)] {
            let grade = grade(flight.steering(wish));
            if grade > best.0 {
                best = (grade, Some(wish));
            }
        }
        self.correction = best.1.or((best.0.1 == Safety::Void).then_some(toward));
        // On a rope, the flight that was predicted is not the one that it is making.
        let is_roped = matches!(ctx.me.tether(), Some(Tether::World(_)));
        if !best.0.0 && !is_roped && ctx.me.body().dash_charges(ctx.tuning) >= 1.0 {
            for dir in [toward, -ahead].into_iter().chain(COMPASS).filter(|dir| *dir != Vec3::zeros()) {
                let grade = grade(flight.dashing(dir));
                if grade > best.0 {
                    (best.0, self.correction, intent.heading) = (grade, Some(dir), dir);
                    intent.hold(Action::Dash, true);
                }
                if best.0.0 {
                    break;
                }
            }
        }
        self.is_falling = best.0.1 == Safety::Void;
    }
}
