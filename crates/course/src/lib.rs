//! SystemFlare's time trials, lessons and practice range. `docs/courses.md` describes the file.
//!
//! A [`Course`] is an arena with goals. A [`Run`] is one attempt at it: a world, and a clock that counts its ticks.
//! The [`Pacemaker`] follows the course's route with ordinary commands, and its time sets the [`Medal`]s. A finished
//! run leaves a [`Record`], whose [`Ghost`] holds states and not inputs.

mod builtin;
mod file;
mod ghost;
mod goal;
mod medal;
mod pacemaker;
mod prompt;
mod record;
mod route;
mod run;
mod sparring;

use std::sync::{Arc, OnceLock};

pub use builtin::built_in;
pub use ghost::{Ghost, Glimpse, Posture};
pub use goal::{Deed, Gate, Goal, Task};
pub use medal::Medal;
pub use pacemaker::{Pacemaker, Stall};
pub use prompt::{CONTROLS, Phrase};
pub use record::Record;
pub use run::{Impact, Run};
use serde::Deserialize;
pub use sparring::Launcher;
use systemflare_arena::Spawn;
use systemflare_core::{Ticks, Vec3};
use systemflare_sim::Level;

/// What a course is for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A race against the clock.
    #[default]
    Trial,
    /// A room of the tutorial.
    Lesson,
    /// A place to try things, with no end.
    Practice,
}

/// An arena, and what there is to do in it.
#[derive(Debug)]
pub struct Course {
    /// What it is for.
    pub kind: Kind,
    /// A line about it, for the menu.
    pub about: String,
    /// The place and the numbers.
    pub level: Arc<Level>,
    /// Where the player starts.
    pub start: Spawn,
    /// What must be done. Only a practice range has none.
    pub goals: Vec<Goal>,
    /// What throws crates at the player.
    pub launchers: Vec<Launcher>,
    dummies: Vec<Spawn>,
    has_rival: bool,
    route: Vec<route::Leg>,
    /// The file, which every record keeps a copy of.
    text: String,
    pace: OnceLock<Option<Record>>,
}

impl Course {
    /// What players see it called.
    pub fn name(&self) -> &str {
        &self.level.arena().name
    }

    /// Whether an easy bot fights the player.
    pub fn has_rival(&self) -> bool {
        self.has_rival
    }

    /// The pacemaker's run, which is played out when it is first asked for. A range has none, and nor has a fight,
    /// which goes differently against each player.
    pub fn pace(self: &Arc<Self>) -> Option<&Record> {
        let has_pace = self.kind != Kind::Practice && !self.has_rival;
        self.pace.get_or_init(|| has_pace.then(|| Pacemaker::run(self).ok()).flatten()).as_ref()
    }

    /// The time that a trial's medals are multiples of, unless the pacemaker cannot finish.
    pub fn par(self: &Arc<Self>) -> Option<Ticks> {
        (self.kind == Kind::Trial).then(|| self.pace()).flatten().map(Record::time)
    }

    /// The start, and each point that the route goes to.
    pub fn outline(&self) -> impl Iterator<Item = Vec3> {
        [self.start.position].into_iter().chain(self.route.iter().filter_map(|leg| leg.to))
    }
}
