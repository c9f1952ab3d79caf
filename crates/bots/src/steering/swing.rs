//! Travel by hook: out of a fall or a pit, or to a floor that no route leads to.
//!
//! It predicts the swing on each of a few anchors with a release at every moment, and takes the best landing.

use systemflare_core::math::{direction, horizontal};
use systemflare_core::{Rng, Ticks, Vec3};
use systemflare_sim::{Action, PlayerState, Tether};

use super::air::FlightPlan;
use super::anchors::anchors_toward;
use crate::context::{BotContext, BotIntent};
use crate::nav_grid::{Cell, Flight, Footing, Safety, Touchdown};

/// The releases that are predicted are this many seconds apart, and there are at most this many.
const RELEASE_STEP: f64 = 0.1;
const MAX_RELEASES: u32 = 28;
/// Ticks between predictions on the rope.
const CHECK_INTERVAL: u64 = 3;
/// How long it may take to aim and to fire, and how long it stays on one rope.
const AIM_TIMEOUT: Ticks = Ticks(80);
const ROPE_TIMEOUT: Ticks = Ticks(400);
/// A landing's miss is its distance from the goal in AU, and these penalties.
const OTHER_FLOOR_MISS: f64 = 20.0;
const EDGE_MISS: f64 = 6.0;
const DEAD_END_MISS: f64 = 100.0;
const BRINK_MISS: f64 = 200.0;
/// It lets go once holding on would better the miss by less than this.
const GOOD_ENOUGH: f64 = 3.0;

/// What a swing is for.
#[derive(Debug, Clone, Copy)]
pub(super) struct Purpose {
    goal: Cell,
    /// The floor that it is leaving, and the miss that a landing has to better. `None` in a fall, when any will do.
    leaving: Option<(Cell, f64)>,
}

impl Purpose {
    pub(super) fn climb(from: Footing, goal: Cell, ctx: &BotContext) -> Self {
        let staying = Self { goal, leaving: None }.miss(Some(Touchdown::at_rest(from.cell)), ctx);
        Self { goal, leaving: Some((from.cell, staying.unwrap_or(f64::MAX) - GOOD_ENOUGH)) }
    }

    /// `None` if the landing is of no use.
    fn miss(&self, touchdown: Option<Touchdown>, ctx: &BotContext) -> Option<f64> {
        let (grid, cell) = (ctx.nav_grid, touchdown?.cell);
        let is_there = grid.is_same_place(cell, self.goal);
        let hazard = match ctx.safety(touchdown) {
            Safety::Void | Safety::Brink => BRINK_MISS,
            Safety::DeadEnd if !is_there => DEAD_END_MISS,
            Safety::DeadEnd | Safety::Firm => 0.0,
        };
        let offset = grid.position(self.goal) - grid.position(cell);
        let miss = horizontal(offset).norm() * if is_there { 0.3 } else { 1.0 }
            + 2.0 * offset.y.max(-offset.y / 4.0)
            + if is_there { 0.0 } else { OTHER_FLOOR_MISS }
            + EDGE_MISS * (1.0 - grid.clearance(cell) / 1.5).max(0.0)
            + hazard;
        self.leaving
            .is_none_or(|(from, limit)| {
                miss < limit && hazard < BRINK_MISS && (is_there || !grid.is_same_place(cell, from))
            })
            .then_some(miss)
    }

    /// The least miss of any release from here on.
    fn least_miss(&self, mut flight: Flight, ctx: &BotContext) -> Option<f64> {
        let mut least: Option<f64> = None;
        for _ in 0..MAX_RELEASES {
            if !flight.advance(RELEASE_STEP) {
                break;
            }
            if let Some(miss) = self.miss(flight.touchdown(), ctx) {
                least = Some(least.map_or(miss, |least| least.min(miss)));
            }
            if flight.anchor.is_none() {
                break;
            }
        }
        least
    }
}

pub(super) enum SwingStep {
    Going,
    /// With the flight that follows the release, if that leads anywhere.
    Ended(Option<FlightPlan>),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Swing {
    purpose: Purpose,
    anchor: Vec3,
    /// The way to steer, on the rope and after it.
    wish: Vec3,
    aiming_for: Ticks,
    roped_for: Ticks,
}

impl Swing {
    /// From the ground, where it stops to aim.
    pub(super) fn find(purpose: Purpose, ctx: &BotContext, rng: &mut Rng) -> Option<Self> {
        let mut start = ctx.flight();
        start.velocity = Vec3::zeros();
        let anchors = anchors_toward(purpose.goal, ctx.eye, rng.range(0.0, 1.0), ctx);
        Self::best(purpose, start, &anchors, ctx)
    }

    /// From a fall. If no swing ends on a floor, one that `may_scramble` takes one that gains height.
    pub(super) fn rescue(may_scramble: bool, ctx: &BotContext) -> Option<Self> {
        let (grid, mut start) = (ctx.nav_grid, ctx.flight());
        let refuge = grid.nearest_destination(start.feet + horizontal(start.velocity) * 0.3);
        let purpose = Purpose { goal: grid.goal_cell(refuge)?, leaving: None };
        if let Some(Tether::World(anchor)) = ctx.me.tether()
            && let Some(swing) = Self::best(purpose, start, &[anchor], ctx)
        {
            return Some(swing);
        }
        start.advance(ctx.tuning.view.turn_time.seconds());
        let eye = start.feet + ctx.eye - ctx.me.position();
        let anchors = anchors_toward(purpose.goal, eye, ctx.world.next_tick().seconds().fract(), ctx);
        Self::best(purpose, start, &anchors, ctx).or_else(|| {
            let high = anchors.iter().filter(|anchor| may_scramble && anchor.y > eye.y + 4.0);
            let anchor = high.min_by(|a, b| (*a - refuge).norm().total_cmp(&(*b - refuge).norm()))?;
            Some(Self::new(purpose, *anchor, start.feet, ctx))
        })
    }

    fn new(purpose: Purpose, anchor: Vec3, feet: Vec3, ctx: &BotContext) -> Self {
        let wish = direction(horizontal(ctx.nav_grid.position(purpose.goal) - feet)).unwrap_or_default();
        Self { purpose, anchor, wish, aiming_for: Ticks::ZERO, roped_for: Ticks::ZERO }
    }

    fn best(purpose: Purpose, start: Flight, anchors: &[Vec3], ctx: &BotContext) -> Option<Self> {
        let swings = anchors.iter().map(|&anchor| Self::new(purpose, anchor, start.feet, ctx));
        let graded = swings.filter_map(|swing| Some((swing.least_miss(start, ctx)?, swing)));
        graded.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, swing)| swing)
    }

    fn least_miss(&self, mut flight: Flight, ctx: &BotContext) -> Option<f64> {
        (flight.anchor, flight.wish) = (Some(self.anchor), self.wish);
        self.purpose.least_miss(flight, ctx)
    }

    pub(super) fn update(&mut self, intent: &mut BotIntent, ctx: &BotContext) -> SwingStep {
        intent.heading = self.wish;
        intent.hold(Action::Hook, false);
        match ctx.me.tether() {
            // A rope on any other anchor may be what is dragging the bot down.
            Some(Tether::World(anchor)) if self.roped_for.is_running() || (anchor - self.anchor).norm() < 5.0 => {
                self.anchor = anchor;
                self.hold_on(intent, ctx)
            }
            None if self.roped_for.is_running() => self.release(ctx),
            Some(Tether::World(_) | Tether::Prop(_) | Tether::Player(_) | Tether::Enemy(_)) | None => {
                self.aim_and_fire(intent, ctx)
            }
        }
    }

    fn aim_and_fire(&mut self, intent: &mut BotIntent, ctx: &BotContext) -> SwingStep {
        let (aim, is_grounded) = (ctx.aim_at(self.anchor), ctx.me.state() != PlayerState::Air);
        let is_climb = self.purpose.leaving.is_some();
        self.aiming_for.count_up();
        if self.aiming_for > AIM_TIMEOUT || is_grounded != is_climb {
            return SwingStep::Ended(None);
        }
        intent.aim = Some(aim);
        if is_grounded {
            intent.heading = super::pace::wish_for(Vec3::zeros(), 0.0, true, ctx);
        }
        let has_turned = self.aiming_for >= ctx.tuning.view.turn_time;
        // The button must be released between tries.
        let fires = ctx.me.tether().is_none()
            && ctx.is_aiming_at(aim, if has_turned { 3.0 } else { 0.3 })
            && !ctx.me.command().held().contains(Action::Hook);
        if fires && is_climb {
            let is_sound = ctx.is_due(CHECK_INTERVAL) && self.least_miss(ctx.flight(), ctx).is_some();
            intent.hold(Action::Hook, is_sound);
        } else {
            intent.hold(Action::Hook, fires);
        }
        SwingStep::Going
    }

    fn hold_on(&mut self, intent: &mut BotIntent, ctx: &BotContext) -> SwingStep {
        self.roped_for.count_up();
        if self.roped_for > ROPE_TIMEOUT {
            return self.release(ctx);
        }
        if ctx.is_due(CHECK_INTERVAL) {
            let flight = ctx.flight().steering(self.wish);
            let touchdown = flight.touchdown();
            let is_best = |miss: f64| self.least_miss(flight, ctx).is_none_or(|later| miss < later + GOOD_ENOUGH);
            // A climb that has gone wrong is given up as soon as letting go is safe.
            let is_in_vain = || {
                ctx.is_due(CHECK_INTERVAL * 4)
                    && ctx.safety(touchdown) > Safety::Brink
                    && self.least_miss(flight, ctx).is_none()
            };
            if self.purpose.miss(touchdown, ctx).map_or_else(is_in_vain, is_best) {
                return self.release(ctx);
            }
        }
        intent.hold(Action::Hook, true);
        SwingStep::Going
    }

    fn release(&self, ctx: &BotContext) -> SwingStep {
        let touchdown = ctx.flight().steering(self.wish).touchdown();
        let landing = match self.purpose.miss(touchdown, ctx) {
            Some(_) => touchdown.map(|it| it.cell),
            // A dash may still take it to its goal.
            None => Some(self.purpose.goal).filter(|_| self.purpose.leaving.is_some()),
        };
        let is_airborne = ctx.me.state() == PlayerState::Air;
        SwingStep::Ended(landing.filter(|_| is_airborne).map(|landing| FlightPlan {
            landing,
            wish: self.wish,
            jump: None,
        }))
    }
}
