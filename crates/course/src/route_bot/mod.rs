//! A bot that follows a course's route with ordinary commands.
//!
//! It steers by where it is and what has happened, never by a timetable, so a small change of tuning changes its time
//! and does not derail it. `feet` gets it along a leg, and `hands` does the leg's job on the way.

mod actions;
mod movement;

use std::sync::Arc;

use systemflare_core::math::{direction, horizontal};
use systemflare_core::{Aim, TICK_RATE, Ticks, Vec3};
use systemflare_sim::{Action, ActionSet, Command, Player, World};

use crate::route::RouteLeg;
use crate::{Course, CourseRecord, CourseRun};

/// It gives up on a leg after this long, and on a course after the second.
const PATIENCE: [Ticks; 2] = [Ticks(90 * TICK_RATE), Ticks(600 * TICK_RATE)];

/// Where and why the pacemaker failed.
#[derive(Debug, Clone, PartialEq)]
pub struct RouteFailure {
    /// Where the leg or the goal that is to blame starts in the course's file, in bytes.
    pub offset: usize,
    /// What went wrong, in words.
    pub cause: String,
}

/// The bot, somewhere along a route.
#[derive(Debug, Clone, Default)]
pub struct RouteBot {
    leg: usize,
    /// The level unit vector along this leg.
    heading: Vec3,
    ticks_on_leg: u32,
    /// For how long the hands have been at their present step.
    flick_ticks: u32,
    is_action_done: bool,
    held: ActionSet,
}

/// A command in the making.
struct RouteIntent<'a> {
    world: &'a World,
    me: &'a Player,
    aim: Aim,
    wish: Vec3,
    held: ActionSet,
    held_before: ActionSet,
}

impl RouteIntent<'_> {
    fn hold(&mut self, action: Action, held: bool) {
        self.held = self.held.set(action, held);
    }

    /// A fresh press, which takes a tick with the button up if it was down.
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
        let (mut run, mut pacemaker) = (CourseRun::new(course.clone()), Self::default());
        loop {
            run.step(pacemaker.command(&run));
            if let Some(record) = run.record() {
                return Ok(record);
            }
            let is_stuck = pacemaker.ticks_on_leg > PATIENCE[0].0 || run.clock() > Some(PATIENCE[1]);
            if run.has_failed() || is_stuck {
                return Err(pacemaker.failure(&run));
            }
        }
    }

    fn failure(&self, run: &CourseRun) -> RouteFailure {
        let at = run.world().player(CourseRun::PLAYER).position();
        let place = format!("[{:.0}, {:.0}, {:.0}]", at.x, at.y, at.z);
        match run.course().route.get(self.leg) {
            Some(leg) => {
                let fate = if run.has_failed() { "is lost" } else { "gets stuck" };
                RouteFailure { offset: leg.offset, cause: format!("the pacemaker {fate} on this leg, at {place}") }
            }
            None => RouteFailure {
                offset: run.remaining_goals().next().map_or(0, |(_, goal)| goal.offset),
                cause: format!("the route never reaches this goal; the pacemaker ends at {place}"),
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
            wish: Vec3::zeros(),
            held: ActionSet::NONE,
            held_before: self.held,
        };
        if let Some(leg) = route.get(self.leg) {
            if self.ticks_on_leg == 0 {
                self.heading = leg.to.and_then(|to| direction(horizontal(to - me.position()))).unwrap_or_default();
            }
            self.travel(leg, &mut intent);
            if !self.is_action_done {
                self.perform_action(leg, &mut intent);
            }
        }
        self.ticks_on_leg += 1;
        self.held = intent.held;
        let RouteIntent { aim, wish, held, .. } = intent;
        Command::new(aim, [wish.dot(&aim.right()), wish.dot(&aim.forward())], held)
    }

    fn is_leg_complete(&mut self, leg: &RouteLeg, world: &World) -> bool {
        self.is_action_done |= actions::is_done(leg, world);
        let position = world.player(CourseRun::PLAYER).position();
        self.is_action_done && leg.to.is_none_or(|to| (to - position).dot(&self.heading) <= 0.0)
    }
}
