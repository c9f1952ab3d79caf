//! A bot that follows a course's route with ordinary commands.
//!
//! It steers by where it is and what has happened, never by a timetable, so a small change of tuning changes its time
//! and does not derail it. `feet` gets it along a leg, and `hands` does the leg's job on the way.

mod feet;
mod hands;

use std::sync::Arc;

use systemflare_core::math::{direction, horizontal};
use systemflare_core::{Aim, TICK_RATE, Ticks, Vec3};
use systemflare_sim::{Action, Actions, Command, Player, World};

use crate::route::Leg;
use crate::{Course, Record, Run};

/// It gives up on a leg after this long, and on a course after the second.
const PATIENCE: [Ticks; 2] = [Ticks(90 * TICK_RATE), Ticks(600 * TICK_RATE)];

/// Where and why the pacemaker failed.
#[derive(Debug, Clone, PartialEq)]
pub struct Stall {
    /// Where the leg or the goal that is to blame starts in the course's file, in bytes.
    pub offset: usize,
    /// What went wrong, in words.
    pub cause: String,
}

/// The bot, somewhere along a route.
#[derive(Debug, Clone, Default)]
pub struct Pacemaker {
    leg: usize,
    /// The level unit vector along this leg.
    heading: Vec3,
    ticks_on_leg: u32,
    /// For how long the hands have been at their present step.
    busy: u32,
    is_job_done: bool,
    held: Actions,
}

/// A command in the making.
struct Intent<'a> {
    world: &'a World,
    me: &'a Player,
    aim: Aim,
    wish: Vec3,
    held: Actions,
    held_before: Actions,
}

impl Intent<'_> {
    fn hold(&mut self, action: Action, held: bool) {
        self.held = self.held.set(action, held);
    }

    /// A fresh press, which takes a tick with the button up if it was down.
    fn tap(&mut self, action: Action, wanted: bool) {
        self.hold(action, wanted && !self.held_before.contains(action));
    }

    fn aim_at(&mut self, point: Vec3) {
        self.aim = Aim::along(point - self.me.body().eye(self.world.level().tuning()));
    }
}

impl Pacemaker {
    /// Runs a whole course.
    pub fn run(course: &Arc<Course>) -> Result<Record, Stall> {
        let (mut run, mut pacemaker) = (Run::new(course.clone()), Self::default());
        loop {
            run.step(pacemaker.command(&run));
            if let Some(record) = run.record() {
                return Ok(record);
            }
            let is_stuck = pacemaker.ticks_on_leg > PATIENCE[0].0 || run.clock() > Some(PATIENCE[1]);
            if run.is_lost() || is_stuck {
                return Err(pacemaker.stall(&run));
            }
        }
    }

    fn stall(&self, run: &Run) -> Stall {
        let at = run.world().player(Run::PLAYER).position();
        let place = format!("[{:.0}, {:.0}, {:.0}]", at.x, at.y, at.z);
        match run.course().route.get(self.leg) {
            Some(leg) => {
                let fate = if run.is_lost() { "is lost" } else { "gets stuck" };
                Stall { offset: leg.offset, cause: format!("the pacemaker {fate} on this leg, at {place}") }
            }
            None => Stall {
                offset: run.unmet().next().map_or(0, |(_, goal)| goal.offset),
                cause: format!("the route never reaches this goal; the pacemaker ends at {place}"),
            },
        }
    }

    /// The command for `run`'s next tick.
    pub fn command(&mut self, run: &Run) -> Command {
        let (world, route) = (run.world(), &run.course().route);
        let me = world.player(Run::PLAYER);
        if route.get(self.leg).is_some_and(|leg| self.ticks_on_leg > 0 && self.is_through(leg, world)) {
            *self = Self { leg: self.leg + 1, held: self.held, ..Self::default() };
        }
        let mut intent =
            Intent { world, me, aim: me.aim(), wish: Vec3::zeros(), held: Actions::NONE, held_before: self.held };
        if let Some(leg) = route.get(self.leg) {
            if self.ticks_on_leg == 0 {
                self.heading = leg.to.and_then(|to| direction(horizontal(to - me.position()))).unwrap_or_default();
            }
            self.travel(leg, &mut intent);
            if !self.is_job_done {
                self.work(leg, &mut intent);
            }
        }
        self.ticks_on_leg += 1;
        self.held = intent.held;
        let Intent { aim, wish, held, .. } = intent;
        Command::new(aim, [wish.dot(&aim.right()), wish.dot(&aim.forward())], held)
    }

    fn is_through(&mut self, leg: &Leg, world: &World) -> bool {
        self.is_job_done |= hands::is_done(leg, world);
        let position = world.player(Run::PLAYER).position();
        self.is_job_done && leg.to.is_none_or(|to| (to - position).dot(&self.heading) <= 0.0)
    }
}
