//! A waypoint-following bot that runs a course's route with ordinary commands. Players know it as the pacemaker.
//!
//! It is closed-loop: it steers by its position and by events, never by a timetable, so a small change of tuning
//! changes its time and it still finishes.

mod actions;
mod movement;

use std::sync::Arc;

use systemflare_core::math::{direction, horizontal};
use systemflare_core::{Aim, TICK_RATE, Ticks, Vec3};
use systemflare_sim::{Action, ActionSet, Command, Player, World};

use crate::route::RouteLeg;
use crate::{Course, CourseKind, CourseRecord, CourseRun};

/// It gives up after this long on one leg, or on the whole course.
const LEG_TIMEOUT: Ticks = Ticks(90 * TICK_RATE);
const COURSE_TIMEOUT: Ticks = Ticks(600 * TICK_RATE);

/// Where and why the route bot failed to finish.
#[derive(Debug, Clone, PartialEq)]
pub struct RouteFailure {
    /// The byte offset, in the course file, of the leg or goal at fault.
    pub offset: usize,
    pub cause: String,
}

#[derive(Debug, Clone, Default)]
pub struct RouteBot {
    /// An index into the route.
    leg: usize,
    /// The horizontal unit vector along this leg.
    heading: Vec3,
    ticks_on_leg: u32,
    /// Ticks since the present flick began.
    flick_ticks: u32,
    is_action_done: bool,
    held: ActionSet,
}

/// The command that is being built for one tick.
struct RouteIntent<'a> {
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
    /// Runs a whole course.
    pub fn run(course: &Arc<Course>) -> Result<CourseRecord, RouteFailure> {
        let (mut run, mut bot) = (CourseRun::new(course.clone()), Self::default());
        loop {
            run.step(bot.command(&run));
            if let Some(record) = run.record() {
                return Ok(record);
            }
            let is_stuck = bot.ticks_on_leg > LEG_TIMEOUT.0 || run.clock() > Some(COURSE_TIMEOUT);
            if run.has_failed() || is_stuck {
                return Err(bot.failure(&run));
            }
        }
    }

    fn failure(&self, run: &CourseRun) -> RouteFailure {
        let at = run.world().player(CourseRun::PLAYER).position();
        let position = format!("[{:.0}, {:.0}, {:.0}]", at.x, at.y, at.z);
        match run.course().route.get(self.leg) {
            Some(leg) => {
                let fate = if run.has_failed() { "is lost" } else { "gets stuck" };
                RouteFailure { offset: leg.offset, cause: format!("the pacemaker {fate} on this leg, at {position}") }
            }
            None => RouteFailure {
                offset: run.remaining_goals().next().map_or(0, |(_, goal)| goal.offset),
                cause: format!("the route never reaches this goal; the pacemaker ends at {position}"),
            },
        }
    }

    /// The command for `run`'s next tick.
    pub fn command(&mut self, run: &CourseRun) -> Command {
        let (world, route) = (run.world(), &run.course().route);
        let me = world.player(CourseRun::PLAYER);
        if route.get(self.leg).is_some_and(|leg| self.ticks_on_leg > 0 && self.is_leg_complete(leg, world)) {
            *self = Self { leg: self.leg + 1, held: self.held, ..Self::default() };
        }
        let mut intent = RouteIntent {
            world,
            me,
            aim: me.aim(),
            wish_dir: Vec3::zeros(),
            held: ActionSet::NONE,
            held_before: self.held,
        };
        if let Some(leg) = route.get(self.leg) {
            if self.ticks_on_leg == 0 {
                self.heading =
                    leg.waypoint.and_then(|to| direction(horizontal(to - me.position()))).unwrap_or_default();
            }
            self.travel(leg, &mut intent);
            if !self.is_action_done {
                self.perform_action(leg, &mut intent);
            }
        }
        self.ticks_on_leg += 1;
        self.held = intent.held;
        let RouteIntent { aim, wish_dir, held, .. } = intent;
        Command::new(aim, [wish_dir.dot(&aim.right()), wish_dir.dot(&aim.forward())], held)
    }

    fn is_leg_complete(&mut self, leg: &RouteLeg, world: &World) -> bool {
        self.is_action_done |= actions::is_done(leg, world);
        let position = world.player(CourseRun::PLAYER).position();
        self.is_action_done && leg.waypoint.is_none_or(|to| (to - position).dot(&self.heading) <= 0.0)
    }
}

impl Course {
    /// The route bot's run, simulated on first use. `None` in a practice range, against a rival, or if the bot fails.
    pub fn reference_run(self: &Arc<Self>) -> Option<&CourseRecord> {
        let is_repeatable = self.kind != CourseKind::Practice && !self.has_rival;
        self.reference_run.get_or_init(|| is_repeatable.then(|| RouteBot::run(self).ok()).flatten()).as_ref()
    }

    /// The time that a trial's medals are multiples of. `None` if the route bot cannot finish.
    pub fn par(self: &Arc<Self>) -> Option<Ticks> {
        (self.kind == CourseKind::Trial).then(|| self.reference_run()).flatten().map(CourseRecord::time)
    }
}
