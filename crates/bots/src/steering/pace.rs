//! Speed control on foot: dashes and slides where there is room, and brakes for corners and ledges.

use systemflare_core::math::{direction, horizontal, with_length};
use systemflare_core::{Rng, Vec3};
use systemflare_sim::Action;

use super::STEER_INTERVAL;
use super::path::Waypoint;
use crate::context::{BotContext, BotIntent};
use crate::nav_grid::{BRAKING, Footing, Obstacle, Safety, Stride};

/// Seconds of travel that are checked for walls and ledges.
const LOOKAHEAD: f64 = 0.7;
/// In AU: how far the way to the waypoint is checked, and how much of it a dash and a trick need.
const SURVEY_RANGE: f64 = 40.0;
const DASH_ROOM: f64 = 9.0;
const TRICK_ROOM: f64 = 14.0;

const COS_14: f64 = 0.97;
const COS_25: f64 = 0.9;
const COS_50: f64 = 0.64;
const COS_60: f64 = 0.5;
const COS_100: f64 = -0.17;

/// What the way ahead allows.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pace {
    top_speed: f64,
    /// How far it can go toward the waypoint before it must turn or brake.
    room: f64,
    /// Whether its momentum leads into something.
    is_urgent: bool,
    /// Whether that is too near to turn from without giving up speed.
    is_tight: bool,
    /// Whether that is a fall, and it has to brake.
    is_near_ledge: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self { top_speed: f64::INFINITY, room: f64::INFINITY, is_urgent: false, is_tight: false, is_near_ledge: false }
    }
}

impl Pace {
    pub(super) fn new(from: Footing, waypoint: &Waypoint, ctx: &BotContext) -> Self {
        let (grid, terrain, mut pace) = (ctx.nav_grid, ctx.world.terrain(), Self::default());
        let (velocity, to_waypoint) = (horizontal(ctx.me.velocity()), horizontal(waypoint.point - from.feet));
        let (speed, distance) = (velocity.norm(), to_waypoint.norm());
        let heading = direction(to_waypoint).unwrap_or_default();

        let ahead = grid.stride(from, heading, SURVEY_RANGE, terrain);
        let after_dash = (speed + ctx.tuning.scale(ctx.tuning.dash.impulse)).min(ctx.speeds.high * 0.85).max(speed);
        pace.room = match ahead.obstacle {
            None => f64::INFINITY,
            Some(Obstacle::Ledge) if waypoint.is_goal && !is_fatal(ahead, heading * after_dash, ctx) => f64::INFINITY,
            Some(Obstacle::Wall) => ahead.distance,
            Some(Obstacle::Ledge | Obstacle::Trigger) => ahead.distance + 4.0 - after_dash * after_dash / BRAKING / 2.0,
        };
        let is_at_corner = !waypoint.is_goal && distance < DASH_ROOM;
        if is_at_corner {
            pace.room = pace.room.min(distance + 3.0);
        }
        if let Some(leap) = waypoint.leap.map(|id| grid.leap(id)) {
            let to_start = (grid.position(leap.start) - from.feet).norm();
            pace.room = pace.room.min(to_start - 4.0);
            pace.top_speed = pace.top_speed.min(speed_to_reach(leap.speed, to_start, speed));
        }

        let dir = if speed > 2.0 { velocity / speed } else { heading };
        let drift =
            grid.stride(from, dir, (1.5 + speed * LOOKAHEAD).max(2.0 + speed * (0.1 + speed / BRAKING / 2.0)), terrain);
        let Some(obstacle) = drift.obstacle else { return pace };
        if is_at_corner {
            pace.top_speed = pace.top_speed.min(speed_to_reach(ctx.speeds.base * 1.2, drift.distance - 2.0, speed));
        }
        let is_fatal = obstacle != Obstacle::Wall && is_fatal(drift, dir * speed, ctx);
        // Past its goal it may as well drop off a ledge, but on a route that would cost it the way.
        let must_stop = is_fatal || obstacle == Obstacle::Trigger || (obstacle == Obstacle::Ledge && !waypoint.is_goal);
        pace.is_urgent = must_stop || obstacle == Obstacle::Wall;
        pace.is_tight = pace.is_urgent
            && drift.distance < 2.0 + speed * (0.1 + speed / BRAKING / 2.0) * if must_stop { 1.0 } else { 0.6 };
        if must_stop {
            let is_turning_away = dir.dot(&heading) < COS_14 || distance < drift.distance;
            let slowest = if is_turning_away { ctx.speeds.base * 0.6 } else { 0.0 };
            pace.top_speed = pace.top_speed.min(speed_to_reach(slowest, drift.distance - 0.3, speed));
            pace.is_near_ledge = is_fatal && drift.distance < 2.0 + speed * (0.25 + speed / BRAKING / 2.0);
        }
        pace
    }

    pub(super) fn has_room(&self) -> bool {
        self.room > TRICK_ROOM && !self.is_near_ledge && !self.is_tight
    }

    pub(super) fn is_near_ledge(&self) -> bool {
        self.is_near_ledge
    }

    /// Runs along `heading`. It dashes to gain speed or to turn sharply, and slides to keep speed.
    pub(super) fn apply(&self, intent: &mut BotIntent, heading: Vec3, ctx: &BotContext, rng: &mut Rng) {
        let (me, speeds, speed) = (ctx.me, &ctx.speeds, ctx.me.speed());
        let drive = if intent.rushing { 1.0 } else { ctx.skill.drive };
        let alignment = direction(horizontal(me.velocity())).map_or(1.0, |dir| dir.dot(&heading));
        let (charges, urgent) = (me.body().dash_charges(ctx.tuning), self.is_urgent);

        // One dash charge is saved for a sharp turn, unless the bot is slow.
        let wants_speed =
            speed < speeds.high * (0.3 + 0.6 * drive) && (charges >= 2.0 || speed < speeds.chained * 1.2 * drive);
        let min_alignment = if intent.rushing || urgent { COS_14 } else { COS_50 };
        let wants_turn = alignment < min_alignment && speed > speeds.base * 1.5;
        let wants_dash = (wants_speed && !urgent && alignment > COS_100) || wants_turn;
        let can_dash = charges >= 1.0 && self.room >= DASH_ROOM && ctx.is_due(STEER_INTERVAL);
        let dashes = wants_dash && can_dash && (urgent || rng.chance(drive));
        intent.hold(Action::Dash, dashes);

        let is_tight = self.is_tight || self.room < DASH_ROOM / 2.0;
        intent.heading = if dashes { heading } else { wish_for(heading, self.top_speed, is_tight, ctx) };
        let is_steady = alignment > if is_tight { COS_14 } else { COS_60 };
        intent.hold(
            Action::Slide,
            is_steady
                && speed > speeds.base * 1.4
                && speed < self.top_speed
                && (!urgent || (alignment > COS_14 && !self.is_tight)),
        );
    }
}

/// Whether going on at `velocity` from where `stride` ends leads to no firm floor.
fn is_fatal(stride: Stride, velocity: Vec3, ctx: &BotContext) -> bool {
    let beyond = ctx.nav_grid.position(stride.cell) + with_length(velocity, ctx.nav_grid.spacing());
    ctx.safety(ctx.nav_grid.flight(beyond, velocity, ctx.world.terrain(), ctx.tuning).touchdown()) < Safety::Firm
}

/// The most that a body may be doing now, to have slowed to `wanted` within `distance`.
fn speed_to_reach(wanted: f64, distance: f64, speed: f64) -> f64 {
    // It goes on for one interval before it looks again.
    (wanted * wanted + 2.0 * BRAKING * (distance - speed * 0.1).max(0.0)).sqrt()
}

/// The move that brings the velocity to `heading`, at no more than `top_speed`. A `sharp` turn gives up speed.
pub(super) fn wish_for(heading: Vec3, top_speed: f64, sharp: bool, ctx: &BotContext) -> Vec3 {
    let (velocity, tuning) = (horizontal(ctx.me.velocity()), ctx.tuning);
    let afterburner =
        if ctx.me.command().held().contains(Action::Afterburner) { tuning.afterburner.run_limit } else { 0.0 };
    let (speed, run_limit) = (velocity.norm(), ctx.speeds.base * (1.0 + afterburner) + ctx.me.flow().run_bonus(tuning));
    // Above the run limit, and in a turbo, the move only steers and brakes.
    if ctx.me.speed() <= run_limit + 1e-6 && !ctx.me.body().turbo_left().is_running() {
        heading * (top_speed / run_limit).min(1.0)
    } else if speed > top_speed + 0.5 || (sharp && velocity.dot(&heading) < speed * COS_25) {
        direction(heading * top_speed.min(speed) - velocity).unwrap_or(heading)
    } else {
        heading
    }
}

/// Whether running `distance` along `dir` goes over a ledge with no floor below it.
pub(super) fn leads_to_fall(from: Footing, dir: Vec3, distance: f64, ctx: &BotContext) -> bool {
    let stride = ctx.nav_grid.stride(from, dir, distance, ctx.world.terrain());
    stride.obstacle == Some(Obstacle::Ledge) && ctx.nav_grid.is_beside_void(stride.cell)
}
