//! The report of a route that does not finish, with enough in it to mend the route by.

use std::fmt;

use systemflare_core::{Ticks, Vec3};

use crate::route::RouteLeg;
use crate::{CourseRun, RouteKind};

/// Where and why the route bot failed to finish.
#[derive(Debug, Clone, PartialEq)]
pub struct RouteFailure {
    /// The byte offset, in the course file, of the leg or goal at fault.
    pub offset: usize,
    pub cause: String,
}

impl RouteFailure {
    /// `leg` is `None` once the route has run out, which it did at `leg_start`.
    pub(super) fn new(run: &CourseRun, route: RouteKind, leg: Option<RouteLeg>, leg_start: Moment) -> Self {
        let name = match route {
            RouteKind::Obvious => "route",
            RouteKind::Shortcut => "shortcut",
        };
        match leg {
            Some(leg) => {
                let (fate, now) = (if run.has_failed() { "is lost" } else { "gets stuck" }, Moment::of(run));
                let cause =
                    format!("the pacemaker {fate} on this leg of the {name}, at {now}; it began it at {leg_start}");
                Self { offset: leg.offset, cause }
            }
            None => Self {
                offset: run.remaining_goals().next().map_or(0, |(_, goal)| goal.offset),
                cause: format!("the {name} never reaches this goal; the pacemaker ends at {leg_start}"),
            },
        }
    }
}

/// The player's place and speed at one time.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    position: Vec3,
    speed: f64,
    clock: Ticks,
}

impl Moment {
    pub(super) fn of(run: &CourseRun) -> Self {
        let player = run.world().player(CourseRun::PLAYER);
        Self { position: player.position(), speed: player.speed(), clock: run.clock().unwrap_or_default() }
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [x, y, z] = <[f64; 3]>::from(self.position).map(|part| part.round() as i64);
        write!(out, "[{x}, {y}, {z}] ({:.0} AU/s, {:.1} s in)", self.speed, self.clock.seconds())
    }
}
