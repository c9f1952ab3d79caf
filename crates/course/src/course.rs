//! A course as data: an arena with goals, launchers, dummies and a route.

use std::sync::{Arc, OnceLock};

use serde::Deserialize;
use systemflare_arena::SpawnPoint;
use systemflare_core::Vec3;
use systemflare_sim::Level;

use crate::goal::Goal;
use crate::practice::Launcher;
use crate::record::CourseRecord;
use crate::route::RouteLeg;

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
    /// Where each dummy stands. A dummy is a player with no bot, to practise on.
    pub(crate) dummies: Vec<SpawnPoint>,
    pub(crate) has_rival: bool,
    pub(crate) route: Vec<RouteLeg>,
    /// The course file. Every record keeps a copy.
    pub(crate) text: String,
    pub(crate) reference_run: OnceLock<Option<CourseRecord>>,
}

impl Course {
    pub fn name(&self) -> &str {
        &self.level.arena().name
    }

    /// Whether an easy bot fights the player.
    pub fn has_rival(&self) -> bool {
        self.has_rival
    }

    /// The start, then each waypoint of the route.
    pub fn route_points(&self) -> impl Iterator<Item = Vec3> {
        [self.start.position].into_iter().chain(self.route.iter().filter_map(|leg| leg.waypoint))
    }
}
