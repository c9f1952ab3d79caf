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
mod practice;
mod prompt;
mod record;
mod route;
mod route_bot;
mod run;

use std::sync::{Arc, OnceLock};

pub use builtin::built_in_courses;
pub use ghost::{Ghost, GhostFrame, GhostPosture};
pub use goal::{Gate, Goal, GoalAction, GoalKind};
pub use medal::Medal;
pub use practice::Launcher;
pub use prompt::{PROMPT_CONTROLS, PromptPart};
pub use record::CourseRecord;
pub use route_bot::{RouteBot, RouteFailure};
pub use run::{CourseRun, HitReport};
use serde::Deserialize;
use systemflare_arena::SpawnPoint;
use systemflare_core::{Ticks, Vec3};
use systemflare_sim::Level;

/// What a course is for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CourseKind {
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
    pub kind: CourseKind,
    /// A line about it, for the menu.
    pub description: String,
    /// The place and the numbers.
    pub level: Arc<Level>,
    /// Where the player starts.
    pub start: SpawnPoint,
    /// What must be done. Only a practice range has none.
    pub goals: Vec<Goal>,
    /// What throws crates at the player.
    pub launchers: Vec<Launcher>,
    dummies: Vec<SpawnPoint>,
    has_rival: bool,
    route: Vec<route::RouteLeg>,
    /// The file, which every record keeps a copy of.
    text: String,
    reference_run: OnceLock<Option<CourseRecord>>,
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
    pub fn reference_run(self: &Arc<Self>) -> Option<&CourseRecord> {
        let has_pace = self.kind != CourseKind::Practice && !self.has_rival;
        self.reference_run.get_or_init(|| has_pace.then(|| RouteBot::run(self).ok()).flatten()).as_ref()
    }

    /// The time that a trial's medals are multiples of, unless the pacemaker cannot finish.
    pub fn par(self: &Arc<Self>) -> Option<Ticks> {
        (self.kind == CourseKind::Trial).then(|| self.reference_run()).flatten().map(CourseRecord::time)
    }

    /// The start, and each point that the route goes to.
    pub fn route_points(&self) -> impl Iterator<Item = Vec3> {
        [self.start.position].into_iter().chain(self.route.iter().filter_map(|leg| leg.to))
    }
}
