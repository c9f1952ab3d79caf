//! A course as data: an arena with goals, launchers, dummies and routes.

use std::sync::{Arc, OnceLock};

use serde::Deserialize;
use systemflare_arena::SpawnPoint;
use systemflare_core::Vec3;
use systemflare_sim::Level;

use crate::goal::{Goal, GoalKind};
use crate::medal::Par;
use crate::practice::Launcher;
use crate::record::CourseRecord;
use crate::route::{LegAction, RouteKind, RouteLeg};
use crate::trial_set::TrialSet;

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
    pub set: Option<TrialSet>,
    /// The move that it is about, for the menu. It may be empty.
    pub featured_move: String,
    pub level: Arc<Level>,
    pub start: SpawnPoint,
    /// Empty only in a practice range.
    pub goals: Vec<Goal>,
    pub launchers: Vec<Launcher>,
    /// Where each dummy stands. A dummy is a player with no bot. Those that are goals come last.
    pub(crate) dummies: Vec<SpawnPoint>,
    pub(crate) has_rival: bool,
    /// The obvious line.
    pub(crate) route: Vec<RouteLeg>,
    /// Empty if there is none.
    pub(crate) shortcut: Vec<RouteLeg>,
    /// The course file. Every record keeps a copy.
    pub(crate) text: String,
    pub(crate) reference_run: OnceLock<Option<CourseRecord>>,
    pub(crate) par: OnceLock<Option<Par>>,
}

impl Course {
    pub fn name(&self) -> &str {
        &self.level.arena().name
    }

    /// Whether an easy bot fights the player.
    pub fn has_rival(&self) -> bool {
        self.has_rival
    }

    pub fn has_shortcut(&self) -> bool {
        !self.shortcut.is_empty()
    }

    pub(crate) fn legs(&self, kind: RouteKind) -> &[RouteLeg] {
        match kind {
            RouteKind::Obvious => &self.route,
            RouteKind::Shortcut => &self.shortcut,
        }
    }

    /// The indices of the obvious line's legs that only dash and slide.
    pub fn rush_legs(&self) -> impl Iterator<Item = usize> {
        (0..self.route.len()).filter(|&index| self.route[index].action == LegAction::Rush)
    }

    /// A target's place: the centre of its barrier, or its dummy's post. `None` for any other goal.
    pub fn target_position(&self, goal: GoalKind) -> Option<Vec3> {
        match goal {
            GoalKind::Smash(barrier) => Some(self.level.barriers()[barrier.index()].center),
            GoalKind::Dummy(dummy) => Some(dummy.post.position),
            GoalKind::Pass(_) | GoalKind::Do(..) => None,
        }
    }

    /// The start, then each waypoint of the obvious line.
    pub fn route_points(&self) -> impl Iterator<Item = Vec3> {
        [self.start.position].into_iter().chain(self.route.iter().filter_map(|leg| leg.waypoint))
    }
}
