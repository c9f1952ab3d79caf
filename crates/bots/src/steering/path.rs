//! Path following: keeps a route to the goal, and pulls it taut (string pulling) to find the point to run at.

use systemflare_core::math::{angle_between, horizontal};
use systemflare_core::{Rng, Tick, Vec3};

use super::ram::Ram;
use crate::context::{BotContext, BotIntent};
use crate::nav_grid::{Cell, Footing, LeapId, Route};

/// The seconds between searches: for a route that still serves, and at the least.
const REPATH_SECONDS: f64 = 1.0;
const MIN_REPATH_SECONDS: f64 = 0.15;
/// A goal that is nearer than this, in AU, and in a straight line needs no route.
const DIRECT_RANGE: f64 = 60.0;
/// Seconds of travel that it looks ahead along a route.
const LOOKAHEAD: f64 = 0.7;
/// A leap is prepared for from this many AU.
const LEAP_RANGE: f64 = 22.0;
/// It tries the hook once its goal has had no route, or only a long way round, for this many seconds.
const PATIENCE: f64 = 0.6;
/// The way round is long if it costs this many times the straight line, and this many AU more.
const DETOUR_FACTOR: f64 = 4.0;
const DETOUR_LENGTH: f64 = 80.0;
/// How many failed leaps it remembers.
const FAILURES_KEPT: usize = 4;

/// The point to run at.
#[derive(Debug, Clone, Copy)]
pub(super) struct Waypoint {
    pub(super) point: Vec3,
    /// Whether it is the goal itself. Otherwise there may be a turn after it.
    pub(super) is_goal: bool,
    /// The leap that comes next, if it is near.
    pub(super) leap: Option<LeapId>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct PathFollower {
    /// Where it goes when it has no goal.
    wander_target: Option<Vec3>,
    /// A goal that it has reached, and when. It moves on rather than stand there.
    reached: Option<(Vec3, Tick)>,
    route: Route,
    /// When the route was searched for, and to where.
    searched: Option<(Tick, Vec3)>,
    /// Whether the route is to be dropped if it is not in sight, without waiting.
    is_in_doubt: bool,
    /// A goal that routes do not serve, and since when there has been one.
    out_of_reach: Option<(Cell, Tick)>,
    /// Where it goes instead of a goal that has no route, and since when.
    vantage: Option<(Vec3, Tick)>,
    wants_hook: bool,
    failed_leaps: Vec<LeapId>,
    ram: Option<Ram>,
}

impl PathFollower {
    pub(super) fn forget_route(&mut self) {
        (self.route, self.searched, self.ram) = (Route::default(), None, None);
    }

    /// After a landing, which may have been anywhere.
    pub(super) fn check_route(&mut self) {
        if self.route.leap.is_some() {
            self.forget_route();
        }
        self.is_in_doubt = true;
    }

    /// Drops the route, and any goal that it picked for itself.
    pub(super) fn start_afresh(&mut self) {
        self.forget_route();
        (self.wander_target, self.vantage) = (None, None);
    }

    pub(super) fn remember_failure(&mut self, leap: LeapId) {
        self.failed_leaps.truncate(FAILURES_KEPT - 1);
        self.failed_leaps.insert(0, leap);
        self.forget_route();
    }

    /// The goal, if the hook may be the way to it.
    pub(super) fn goal_for_hook(&self) -> Option<Cell> {
        self.out_of_reach.filter(|_| self.wants_hook).map(|(goal, _)| goal)
    }

    /// Whether it has just landed. Asking clears it.
    pub(super) fn is_new_place(&mut self) -> bool {
        std::mem::take(&mut self.is_in_doubt)
    }

    /// Returns whether it is breaking through a barrier, and has set the intent for that.
    pub(super) fn ram_pane(&mut self, intent: &mut BotIntent, ctx: &BotContext) -> bool {
        self.ram.as_mut().is_some_and(|ram| ram.update(intent, ctx))
    }

    /// The intent's goal, or else somewhere to wander to.
    pub(super) fn choose_goal(&mut self, intent: &BotIntent, ctx: &BotContext, rng: &mut Rng) -> Vec3 {
        let (feet, now) = (ctx.me.position(), ctx.world.next_tick());
        let is_at = |goal: Vec3, radius: f64| horizontal(goal - feet).norm() < radius && (goal.y - feet.y).abs() < 3.0;
        if let Some(goal) = intent.goal.filter(|&goal| is_at(goal, 1.5) && !intent.rushing) {
            self.reached = Some((goal, now));
        }
        let is_reached = |goal: &Vec3| {
            self.reached.is_some_and(|(at, when)| (goal - at).norm() < 3.0 && now.seconds() - when.seconds() < 0.7)
        };
        if let Some(goal) = intent.goal.filter(|goal| !is_reached(goal)) {
            return goal;
        }
        // The best of three random destinations: the smallest turn keeps the most speed.
        let next = || {
            let turn = |goal: &Vec3| angle_between(horizontal(goal - feet), ctx.me.velocity());
            let choices = [(); 3].map(|()| ctx.nav_grid.random_destination(rng));
            choices.into_iter().min_by(|a, b| turn(a).total_cmp(&turn(b))).unwrap_or_default()
        };
        let kept = self.wander_target.filter(|&goal| !is_at(goal, 4.0 + ctx.me.speed() * 0.5));
        *self.wander_target.insert(kept.unwrap_or_else(next))
    }

    pub(super) fn update(
        &mut self,
        from: Footing,
        goal: Vec3,
        rushing: bool,
        ctx: &BotContext,
        rng: &mut Rng,
    ) -> Waypoint {
        let (grid, now) = (ctx.nav_grid, ctx.world.next_tick());
        let straight_to = |point: Vec3| Waypoint { point, is_goal: true, leap: None };
        let on_floor = || grid.goal_cell(grid.nearest_destination(goal)).filter(|_| grid.covers(goal));
        let Some(cell) = grid.goal_cell(goal).or_else(on_floor) else { return straight_to(goal) };
        let point = grid.position(cell);
        if (point - from.feet).norm() < DIRECT_RANGE
            && grid.is_straight_walk(from, cell, if rushing { 0.0 } else { 1.0 }, ctx.world.terrain())
        {
            self.forget_route();
            (self.out_of_reach, self.vantage) = (None, None);
            return straight_to(if horizontal(goal - point).norm() < grid.spacing() { goal } else { point });
        }

        let (age, moved) =
            self.searched.map_or((f64::MAX, 0.0), |(when, to)| (now.seconds() - when.seconds(), (to - point).norm()));
        let is_stale = age >= REPATH_SECONDS || (age >= 0.3 && moved > 3.0 + (point - from.feet).norm() * 0.3);
        let mut waypoint = if is_stale { None } else { self.pull_taut(from, ctx) };
        if waypoint.is_none() && (age >= MIN_REPATH_SECONDS || self.is_in_doubt) {
            self.search(from, cell, ctx, rng);
            waypoint = self.pull_taut(from, ctx);
        }
        self.wants_hook = self.out_of_reach.is_some_and(|(_, since)| now.seconds() - since.seconds() >= PATIENCE);
        self.is_in_doubt &= self.wants_hook;
        let last_seen = || self.route.trail.last().map_or(point, |&cell| grid.position(cell));
        waypoint.unwrap_or_else(|| Waypoint { point: last_seen(), is_goal: false, leap: None })
    }

    fn search(&mut self, from: Footing, goal: Cell, ctx: &BotContext, rng: &mut Rng) {
        let (grid, now, point) = (ctx.nav_grid, ctx.world.next_tick(), ctx.nav_grid.position(goal));
        let route = grid.find_route(from.cell, goal, &self.failed_leaps, ctx.world.terrain());
        let longest = (point - from.feet).norm() * DETOUR_FACTOR + DETOUR_LENGTH;
        let since = self.out_of_reach.map_or(now, |(_, since)| since);
        self.out_of_reach = route.as_ref().is_none_or(|route| route.cost > longest).then_some((goal, since));
        self.searched = Some((now, point));
        if let Some(route) = route {
            (self.route, self.vantage) = (route, None);
            return;
        }
        let is_fresh =
            |(at, since): &(Vec3, Tick)| (at - from.feet).norm() > 3.0 && now.seconds() - since.seconds() < 6.0;
        self.vantage = self.vantage.filter(is_fresh).or_else(|| Some((choose_vantage(from, point, ctx, rng)?, now)));
        let vantage = self.vantage.and_then(|(at, _)| grid.goal_cell(at));
        let route = vantage.and_then(|cell| grid.find_route(from.cell, cell, &self.failed_leaps, ctx.world.terrain()));
        if route.is_none() {
            self.vantage = None;
        }
        self.route = route.unwrap_or_default();
    }

    /// Drops the trail up to the furthest cell that is a straight walk away. `None` if none is, or the trail has ended.
    fn pull_taut(&mut self, from: Footing, ctx: &BotContext) -> Option<Waypoint> {
        let (grid, terrain, trail) = (ctx.nav_grid, ctx.world.terrain(), &mut self.route.trail);
        let (lookahead, wanted_margin) = ((5.0 + ctx.me.speed() * LOOKAHEAD).max(14.0), 0.5 + ctx.me.speed() * 0.05);
        let is_shut = |cell: Cell| grid.pane(cell).is_some_and(|pane| !terrain.is_barrier_open(pane));
        // Each cell within reach, and the least room on the trail to it, which a short cut need not better.
        let (mut ahead, mut margin, mut pane) = (Vec::new(), wanted_margin, None);
        for (index, &cell) in trail.iter().enumerate().rev().take((1.5 * lookahead / grid.spacing()) as usize + 2) {
            if is_shut(cell) && grid.pane(cell) != grid.pane(from.cell) {
                pane = Some(index);
                break;
            }
            if !ahead.is_empty() && (grid.position(cell) - from.feet).norm() > lookahead {
                break;
            }
            if (grid.position(cell) - from.feet).norm() > 1.5 {
                margin = margin.min(grid.clearance(cell));
            }
            ahead.push((index, margin));
        }
        let sparse =
            ahead.iter().copied().enumerate().rev().filter(|(rank, _)| rank % 3 == 1 || *rank + 1 == ahead.len());
        let mut candidates =
            sparse.map(|(_, candidate)| candidate).chain(ahead.first().map(|&(index, _)| (index, 0.0)));
        let (index, _) =
            candidates.find(|&(index, margin)| grid.is_straight_walk(from, trail[index], margin, terrain))?;
        let point = grid.position(trail[index]);
        let ram = pane.filter(|pane| index - pane <= 3).map(|pane| Ram::new(trail[pane + 1], trail[pane], ctx));
        self.ram = ram.map(|ram| ram.continuing(self.ram));
        trail.truncate(index + 1);

        let length_left = (point - from.feet).norm() + index as f64 * grid.spacing();
        let leap = self.route.leap.filter(|_| length_left < LEAP_RANGE && pane.is_none());
        let has_ended = self.route.leap.is_none() && length_left < 1.0;
        (!has_ended).then_some(Waypoint { point, is_goal: false, leap })
    }
}

/// A place near `goal` that a route does lead to. Chance varies it, so that the bot tries the hook from many.
fn choose_vantage(from: Footing, goal: Vec3, ctx: &BotContext, rng: &mut Rng) -> Option<Vec3> {
    let places = ctx.nav_grid.places_in_reach(from.cell).map(|place| {
        let staying = if (place - from.feet).norm() < 5.0 { 1000.0 } else { 0.0 };
        (((place - goal).norm() + 10.0) * rng.range(1.0, 2.5) + staying, place)
    });
    places.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
}
