//! A waypoint-following bot that runs a course's route with ordinary commands. Players know it as the pacemaker.
//!
//! It is closed-loop: it steers by its position and by events, never by a timetable, so a small change of tuning
//! changes its time and it still finishes.

mod actions;
mod failure;
mod movement;

use std::collections::VecDeque;
use std::sync::Arc;

use failure::Moment;
pub use failure::RouteFailure;
use systemflare_core::math::{direction, horizontal};
use systemflare_core::{Aim, TICK_RATE, Ticks, Vec3};
use systemflare_sim::{Action, ActionSet, Command, Player, World};

use crate::route::{LegAction, RouteLeg};
use crate::{Course, CourseKind, CourseRecord, CourseRun, Par, RouteKind};

/// It gives up after this long on one leg, or on the whole course.
const LEG_TIMEOUT: Ticks = Ticks(90 * TICK_RATE);
const COURSE_TIMEOUT: Ticks = Ticks(600 * TICK_RATE);

#[derive(Debug, Clone, Default)]
pub struct RouteBot {
    route: RouteKind,
    /// The legs that it takes as `reel`, whatever the file says.
    reeled_legs: Vec<usize>,
    /// An index into the route.
    leg: usize,
    /// The horizontal unit vector along this leg.
    heading: Vec3,
    ticks_on_leg: u32,
    /// Ticks since the present flick began.
    flick_ticks: u32,
    is_action_done: bool,
    held: ActionSet,
    /// The targets of legs' `shoot` that have yet to be fired at, the oldest first.
    shots: VecDeque<Vec3>,
}

/// The command that is being built for one tick.
struct RouteIntent<'a> {
    course: &'a Course,
    world: &'a World,
    me: &'a Player,
    aim: Aim,
    wish_dir: Vec3,
    held: ActionSet,
    held_before: ActionSet,
}

impl RouteIntent<'_> {
    fn hold(&mut self, action: Action, held: bool) {
        self.held = self.held.set(action, held);
    }

    /// A fresh press. If the button is already down, it is released for this tick first.
    fn tap(&mut self, action: Action, wanted: bool) {
        self.hold(action, wanted && !self.held_before.contains(action));
    }

    fn aim_at(&mut self, point: Vec3) {
        self.aim = Aim::from_direction(point - self.me.body().eye(self.world.level().tuning()));
    }
}

impl RouteBot {
    /// The default bot takes the obvious line.
    pub fn new(route: RouteKind) -> Self {
        Self { route, ..Self::default() }
    }

    /// Takes the obvious line as a greedy player would, with the hook on the road on these of [`Course::rush_legs`].
    pub fn reeling_on(legs: Vec<usize>) -> Self {
        Self { reeled_legs: legs, ..Self::default() }
    }

    /// Runs a whole course by the obvious line.
    pub fn run(course: &Arc<Course>) -> Result<CourseRecord, RouteFailure> {
        Self::run_route(course, RouteKind::Obvious)
    }

    pub fn run_route(course: &Arc<Course>, route: RouteKind) -> Result<CourseRecord, RouteFailure> {
        Self::new(route).finish(course)
    }

    /// Runs a whole course, from a fresh start.
    pub fn finish(mut self, course: &Arc<Course>) -> Result<CourseRecord, RouteFailure> {
        let mut run = CourseRun::new(course.clone());
        let mut leg_start = Moment::of(&run);
        loop {
            let command = self.command(&run);
            if self.ticks_on_leg == 1 {
                leg_start = Moment::of(&run);
            }
            run.step(command);
            if let Some(record) = run.record() {
                return Ok(record);
            }
            let is_stuck = self.ticks_on_leg > LEG_TIMEOUT.0 || run.clock() > Some(COURSE_TIMEOUT);
            if run.has_failed() || is_stuck {
                return Err(RouteFailure::new(&run, self.route, self.leg(course), leg_start));
            }
        }
    }

    /// The byte offset, in the course file, of the leg that it is on. `None` past the last.
    pub fn leg_offset(&self, course: &Course) -> Option<usize> {
        self.leg(course).map(|leg| leg.offset)
    }

    fn leg(&self, course: &Course) -> Option<RouteLeg> {
        let leg = *course.legs(self.route).get(self.leg)?;
        let is_reeled = self.reeled_legs.contains(&self.leg);
        Some(if is_reeled { RouteLeg { action: LegAction::Reel, aim_point: leg.waypoint, ..leg } } else { leg })
    }

    /// The command for `run`'s next tick.
    pub fn command(&mut self, run: &CourseRun) -> Command {
        let (world, course) = (run.world(), run.course().as_ref());
        let me = world.player(CourseRun::PLAYER);
        if self.leg(course).is_some_and(|leg| self.ticks_on_leg > 0 && self.is_leg_complete(&leg, course, world)) {
            let Self { route, reeled_legs, leg, held, shots, .. } = std::mem::take(self);
            *self = Self { route, reeled_legs, leg: leg + 1, held, shots, ..Self::default() };
        }
        let mut intent = RouteIntent {
            course,
            world,
            me,
            aim: me.aim(),
            wish_dir: Vec3::zeros(),
            held: ActionSet::NONE,
            held_before: self.held,
        };
        if let Some(leg) = &self.leg(course) {
            if self.ticks_on_leg == 0 {
                self.shots.extend(leg.shot);
                self.heading =
                    leg.waypoint.and_then(|to| direction(horizontal(to - me.position()))).unwrap_or_default();
            }
            self.travel(leg, &mut intent);
            if !self.is_action_done {
                self.perform_action(leg, &mut intent);
            }
        }
        self.take_queued_shot(&mut intent);
        self.ticks_on_leg += 1;
        self.held = intent.held;
        let RouteIntent { aim, wish_dir, held, .. } = intent;
        me.unturned(Command::new(aim, [wish_dir.dot(&aim.right()), wish_dir.dot(&aim.forward())], held))
    }

    fn is_leg_complete(&mut self, leg: &RouteLeg, course: &Course, world: &World) -> bool {
        self.is_action_done |= actions::is_done(leg, course, world);
        let position = world.player(CourseRun::PLAYER).position();
        let is_passed = leg.waypoint.is_none_or(|to| (to - position).dot(&self.heading) <= 0.0);
        self.is_action_done && (is_passed || leg.action.ends_on_touch())
    }
}

impl Course {
    /// The route bot's run of the obvious line, simulated on first use. `None` in a practice range, against a rival, or
    /// if the bot fails.
    pub fn reference_run(self: &Arc<Self>) -> Option<&CourseRecord> {
        let is_repeatable = self.kind != CourseKind::Practice && !self.has_rival;
        self.reference_run.get_or_init(|| is_repeatable.then(|| RouteBot::run(self).ok()).flatten()).as_ref()
    }

    /// The times that a trial's medals are multiples of, simulated on first use. `None` if the route bot cannot finish
    /// by the obvious line.
    pub fn par(self: &Arc<Self>) -> Option<Par> {
        *self.par.get_or_init(|| {
            let obvious = (self.kind == CourseKind::Trial).then(|| self.reference_run()).flatten()?.time();
            let shortcut = self.has_shortcut().then(|| RouteBot::run_route(self, RouteKind::Shortcut).ok()).flatten();
            Some(Par { obvious, fastest: shortcut.map_or(obvious, |record| record.time().min(obvious)) })
        })
    }

    /// [`Self::par`], if it has been simulated already.
    pub fn known_par(&self) -> Option<Par> {
        self.par.get().copied().flatten()
    }
}
