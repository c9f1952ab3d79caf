//! Time trials, lessons and the practice range. `docs/courses.md` describes the file.
//!
//! A [`Course`] is an arena with goals. A [`CourseRun`] is one attempt: a match, and a clock that counts its ticks.
//! The [`RouteBot`], which players know as the pacemaker, follows the course's route with ordinary commands, and its
//! time sets the [`Medal`]s. A finished run leaves a [`CourseRecord`], with a [`Ghost`] to race against.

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

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CourseKind {
    /// A race against the clock.
    #[default]
    Trial,
    /// A room of the tutorial.
    Lesson,
    /// A practice range, which has no goals.
    Practice,
}

/// An arena with goals.
#[derive(Debug)]
pub struct Course {
    pub kind: CourseKind,
    /// One line for the menu.
    pub description: String,
    pub level: Arc<Level>,
    pub start: SpawnPoint,
    /// Empty only in a practice range.
    pub goals: Vec<Goal>,
    pub launchers: Vec<Launcher>,
    dummies: Vec<SpawnPoint>,
    has_rival: bool,
    route: Vec<route::RouteLeg>,
    /// The course file. Every record keeps a copy.
    text: String,
    reference_run: OnceLock<Option<CourseRecord>>,
}

impl Course {
    pub fn name(&self) -> &str {
        &self.level.arena().name
    }

    /// Whether an easy bot fights the player.
    pub fn has_rival(&self) -> bool {
        self.has_rival
    }

    /// The route bot's run, simulated on first use. `None` in a practice range, against a rival, or if the bot fails.
    pub fn reference_run(self: &Arc<Self>) -> Option<&CourseRecord> {
        let is_repeatable = self.kind != CourseKind::Practice && !self.has_rival;
        self.reference_run.get_or_init(|| is_repeatable.then(|| RouteBot::run(self).ok()).flatten()).as_ref()
    }

    /// The time that a trial's medals are multiples of. `None` if the route bot cannot finish.
    pub fn par(self: &Arc<Self>) -> Option<Ticks> {
        (self.kind == CourseKind::Trial).then(|| self.reference_run()).flatten().map(CourseRecord::time)
    }

    /// The start, then each waypoint of the route.
    pub fn route_points(&self) -> impl Iterator<Item = Vec3> {
        [self.start.position].into_iter().chain(self.route.iter().filter_map(|leg| leg.to))
    }
}
