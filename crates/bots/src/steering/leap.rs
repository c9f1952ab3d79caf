//! Takes one leap of a route. It keeps its speed if a flight from where it is would do, and otherwise runs up.

use systemflare_core::math::{direction, horizontal, reject};
use systemflare_core::{Ticks, Vec3};
use systemflare_sim::CatchWindow;

use super::air::FlightPlan;
use crate::context::BotContext;
use crate::nav_grid::{Footing, Jump, Leap, LeapId, Obstacle, Safety, Touchdown};

/// Ticks between predictions.
const CHECK_INTERVAL: u64 = 3;
/// In AU: how far to the side of the run-up it may be to begin it, and to go on with it.
const ENTRY_WIDTH: f64 = 0.8;
const EXIT_WIDTH: f64 = 1.8;
/// It gives up after this long in the run-up, or within `NEAR` AU of its start.
const TIMEOUT: Ticks = Ticks(300);
const NEAR: f64 = 5.0;
/// A jump is taken only if it would also do at this share of the speed, since the prediction is rough.
const SPEED_MARGIN: f64 = 0.88;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Phase {
    Approach,
    /// Running straight on from where it is, which is predicted to do as well as the run-up.
    Straight {
        heading: Vec3,
        speed: f64,
    },
    RunUp,
    Jumped,
    /// `is_by_the_book` if a miss is the leap's fault.
    Flying {
        is_by_the_book: bool,
    },
}

pub(super) enum LeapStep {
    /// It is still on the way to the start.
    Approach,
    Run {
        heading: Vec3,
        speed: f64,
    },
    Jump {
        heading: Vec3,
        jump: Jump,
    },
    Failed,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct LeapRun {
    pub(super) id: LeapId,
    phase: Phase,
    time_near: Ticks,
}

impl LeapRun {
    pub(super) fn new(id: LeapId) -> Self {
        Self { id, phase: Phase::Approach, time_near: Ticks::ZERO }
    }

    pub(super) fn has_begun(&self) -> bool {
        self.phase != Phase::Approach
    }

    pub(super) fn is_running_up(&self) -> bool {
        self.phase == Phase::RunUp
    }

    /// On landing.
    pub(super) fn has_missed(&self, ctx: &BotContext) -> bool {
        let leap = ctx.nav_grid.leap(self.id);
        let is_elsewhere = |footing: Footing| !ctx.nav_grid.is_same_place(footing.cell, leap.landing);
        self.phase == Phase::Flying { is_by_the_book: true }
            && !leap.is_carried()
            && ctx.footing().is_none_or(is_elsewhere)
    }

    /// The flight to make, on the first tick in the air.
    pub(super) fn take_off(&mut self, ctx: &BotContext) -> Option<FlightPlan> {
        let leap = ctx.nav_grid.leap(self.id);
        let (wish, jump) = match self.phase {
            // It has come onto the lift by another way, and steering may still take it where it was going.
            Phase::Approach if ctx.me.is_on_pad() && !leap.is_carried() => (leap.wish(), None),
            Phase::Approach | Phase::Flying { .. } => return None,
            Phase::Straight { heading, .. } => (wish_after(heading, leap), None),
            Phase::RunUp => (leap.wish(), None),
            Phase::Jumped => (leap.wish(), leap.jump),
        };
        self.phase = Phase::Flying { is_by_the_book: matches!(self.phase, Phase::RunUp | Phase::Jumped) };
        let wish = if leap.is_carried() && ctx.me.is_on_pad() { Vec3::zeros() } else { wish };
        Some(FlightPlan { landing: leap.landing, wish, jump })
    }

    /// One tick on the ground.
    pub(super) fn update(&mut self, ctx: &BotContext) -> LeapStep {
        let (grid, feet) = (ctx.nav_grid, ctx.me.position());
        let leap = grid.leap(self.id);
        let (start, take_off) = (grid.position(leap.start), grid.position(leap.take_off));
        if self.phase == Phase::RunUp || (start - feet).norm() < NEAR {
            self.time_near.count_up();
        }
        if self.time_near > TIMEOUT || matches!(self.phase, Phase::Jumped | Phase::Flying { .. }) {
            return LeapStep::Failed;
        }
        let can_jump = leap.jump != Some(Jump::Boost) || ctx.me.catch_window() == CatchWindow::Ready;
        if ctx.is_due(CHECK_INTERVAL)
            && let Some(from) = ctx.footing()
        {
            match leap.jump {
                Some(jump) if can_jump && would_jump_do(from, leap, ctx) => return self.jump(jump, leap),
                None if self.phase != Phase::RunUp => {
                    self.phase = straight_on(from, leap, ctx).unwrap_or(Phase::Approach)
                }
                Some(_) | None => {}
            }
        }
        if let Phase::Straight { heading, speed } = self.phase {
            return LeapStep::Run { heading, speed };
        }

        let offset = horizontal(feet - take_off);
        let (along, aside) = (offset.dot(&leap.dir()), reject(offset, leap.dir()));
        let (first, speed) = ((start - take_off).dot(&leap.dir()), ctx.me.velocity().dot(&leap.dir()));
        let is_level = (start.y.min(take_off.y) - 1.0..start.y.max(take_off.y) + 1.0).contains(&feet.y);
        let is_in_lane = is_level
            && if self.phase == Phase::RunUp {
                aside.norm() < EXIT_WIDTH && along > first - 2.0
            } else {
                let is_early_enough = along < first + ENTRY_WIDTH || (along < 0.0 && speed > leap.speed * 0.8);
                (aside.norm() < ENTRY_WIDTH && along > first - 1.0 && is_early_enough)
                    || (start - feet).norm() < ENTRY_WIDTH
            };
        self.phase = if is_in_lane { Phase::RunUp } else { Phase::Approach };
        match leap.jump {
            _ if !is_in_lane => LeapStep::Approach,
            Some(_) if !can_jump => LeapStep::Run { heading: leap.dir(), speed: 0.0 },
            Some(jump) if along > -0.2 && is_on_course(leap, ctx) => self.jump(jump, leap),
            // There is no more room to run.
            Some(_) if along > 0.3 => LeapStep::Failed,
            // It has run over what it was to drop into.
            None if along > NEAR => LeapStep::Failed,
            Some(_) | None => {
                let inward = ctx.footing().filter(|_| along > -1.0).and_then(|from| grid.toward_carrier(leap, from));
                let heading = inward.unwrap_or((leap.dir() * 1.5 - aside).normalize());
                LeapStep::Run { heading, speed: leap.speed }
            }
        }
    }

    fn jump(&mut self, jump: Jump, leap: &Leap) -> LeapStep {
        self.phase = Phase::Jumped;
        LeapStep::Jump { heading: leap.wish(), jump }
    }
}

/// The way to steer after leaving along `heading`. Only on a lift is the leap's own way not straight on.
fn wish_after(heading: Vec3, leap: &Leap) -> Vec3 {
    if leap.wish() == leap.dir() { heading } else { leap.wish() }
}

/// Whether a jump now would be much as the leap's was predicted, and would not be a fall.
fn is_on_course(leap: &Leap, ctx: &BotContext) -> bool {
    let mut flight = ctx.flight().jumping(leap.jump).steering(leap.wish());
    flight.velocity = horizontal(flight.velocity);
    // Against a wall it has no speed, and steers over the top.
    let is_fast_enough = flight.velocity.dot(&leap.dir()) > leap.speed * 0.7 || leap.speed < ctx.speeds.base;
    is_fast_enough && reject(flight.velocity, leap.dir()).norm() < 2.5 && ctx.safety(flight.touchdown()) > Safety::Brink
}

fn would_jump_do(from: Footing, leap: &Leap, ctx: &BotContext) -> bool {
    [1.0, SPEED_MARGIN].into_iter().all(|share| {
        let mut flight = ctx.flight().jumping(leap.jump).steering(leap.wish());
        flight.velocity = horizontal(flight.velocity) * share;
        serves(flight.touchdown(), from, leap, ctx)
    })
}

/// A direction in which running on at the present speed would do as well as the leap.
fn straight_on(from: Footing, leap: &Leap, ctx: &BotContext) -> Option<Phase> {
    const REACH: f64 = 25.0;
    let (grid, terrain, velocity) = (ctx.nav_grid, ctx.world.terrain(), horizontal(ctx.me.velocity()));
    let speed = velocity.norm().max(ctx.speeds.base);
    let over_the_edge = direction(horizontal(grid.position(leap.take_off) + leap.dir() * 2.0 - from.feet));
    let onward = direction(velocity).filter(|dir| !leap.is_carried() && dir.dot(&leap.dir()) > 0.5);
    [onward, grid.toward_carrier(leap, from).or(over_the_edge)].into_iter().flatten().find_map(|heading| {
        let stride = grid.stride(from, heading, REACH, terrain);
        let has_time_to_turn = (velocity - heading * velocity.norm()).norm() * speed < 20.0 + stride.distance * 25.0;
        let touchdown = || {
            let flight = grid.flight(
                grid.position(stride.cell) + heading * grid.spacing(),
                heading * speed,
                terrain,
                ctx.tuning,
            );
            flight.steering(wish_after(heading, leap)).touchdown()
        };
        let is_open = matches!(stride.obstacle, Some(Obstacle::Ledge | Obstacle::Trigger));
        (is_open && has_time_to_turn && serves(touchdown(), from, leap, ctx))
            .then_some(Phase::Straight { heading, speed })
    })
}

/// Whether a flight from `from` ends safely where the leap is meant to.
fn serves(touchdown: Option<Touchdown>, from: Footing, leap: &Leap, ctx: &BotContext) -> bool {
    let grid = ctx.nav_grid;
    let Some(touchdown) = touchdown.filter(|it| it.is_carried_like(leap)) else { return false };
    let (start, end, wanted) =
        (grid.position(leap.take_off), grid.position(touchdown.cell), grid.position(leap.landing));
    // Both sides of a gap may be one floor.
    let is_across = !grid.is_same_place(leap.take_off, leap.landing) || (end - wanted).norm() < (end - start).norm();
    leap.is_carried()
        || (grid.is_same_place(touchdown.cell, leap.landing)
            && is_across
            && ctx.safety(Some(touchdown)) > Safety::Brink
            && !grid.is_straight_walk(from, touchdown.cell, 0.0, ctx.world.terrain()))
}
