//! The playable courses and the player's best times, as the menu shows them.

use systemflare_core::{Ticks, Vec3};
use systemflare_course::{Course, CourseKind, GoalKind, Medal, PROMPT_CONTROLS, Par, PromptPart, TrialSet, Trouble};

use super::ghosts::GhostList;
use super::levels::{LevelEntry, LevelId};

#[derive(Debug, Clone)]
pub struct CourseEntry {
    pub level: LevelEntry,
    /// A file counts as a trial until it has been read.
    pub kind: CourseKind,
    pub set: Option<TrialSet>,
    pub progress: CourseProgress,
}

/// How one player stands on a course, under the tuning in use. It is empty until their records have been read.
#[derive(Debug, Clone, Copy, Default)]
pub struct CourseProgress {
    pub best: Option<Ticks>,
    /// The best time under an earlier version of the rules.
    pub legacy_best: Option<Ticks>,
    /// Whether it has been finished, for a lesson in any layout that it has had.
    pub is_done: bool,
    /// `None` until the route bot has run, and if it cannot finish.
    pub par: Option<Par>,
}

impl CourseProgress {
    pub(in crate::menu) fn medal(&self) -> Option<Medal> {
        Medal::earned(self.best?, self.par?)
    }
}

/// What a [`LevelSummary`](super::LevelSummary) has besides, for a course.
#[derive(Debug, Clone)]
pub struct CourseSummary {
    pub kind: CourseKind,
    pub set: Option<TrialSet>,
    pub(in crate::menu) featured_move: String,
    pub(in crate::menu) has_rival: bool,
    /// The names of the controls that its prompts mention.
    pub(in crate::menu) controls: Vec<&'static str>,
    /// The start, then each waypoint of the obvious line.
    pub(in crate::menu) route: Vec<Vec3>,
    pub(in crate::menu) gates: Vec<Vec3>,
    pub(in crate::menu) targets: Vec<Vec3>,
    /// Each goal but the last, with its place if it has one.
    pub(in crate::menu) checkpoints: Vec<(GoalKind, Option<Vec3>)>,
}

impl CourseSummary {
    pub fn of(course: &Course) -> Self {
        let kinds = || course.goals.iter().map(|goal| goal.kind);
        let parts = || course.goals.iter().flat_map(|goal| &goal.prompt);
        let is_taught = |name: &&'static str| parts().any(|part| *part == PromptPart::Control(name));
        let gate_center = |kind| if let GoalKind::Pass(gate) = kind { Some(gate.center) } else { None };
        Self {
            kind: course.kind,
            set: course.set,
            featured_move: course.featured_move.clone(),
            has_rival: course.has_rival(),
            controls: PROMPT_CONTROLS.iter().copied().filter(is_taught).collect(),
            route: course.route_points().collect(),
            gates: kinds().filter_map(gate_center).collect(),
            targets: kinds().filter_map(|kind| course.target_position(kind)).collect(),
            checkpoints: (kinds().take(course.goals.len().saturating_sub(1)))
                .map(|kind| (kind, gate_center(kind).or(course.target_position(kind))))
                .collect(),
        }
    }
}

impl CourseEntry {
    pub(in crate::menu) fn summary(&self) -> Option<&CourseSummary> {
        self.level.summary()?.course.as_ref()
    }

    pub(in crate::menu) fn has_rival(&self) -> bool {
        self.summary().is_some_and(|summary| summary.has_rival)
    }
}

#[derive(Debug, Clone, Default)]
pub struct CourseList {
    /// In playing order, the player's own last.
    pub entries: Vec<CourseEntry>,
    /// How many files in the player's folder are past the limit.
    pub unlisted: usize,
    /// The course in progress.
    pub playing: Option<LevelId>,
    /// The lesson on offer, and why it is.
    pub offer: Option<(LevelId, Trouble)>,
    /// It is up to date only while [`Page::Ghosts`](crate::Page::Ghosts) is open.
    pub ghosts: GhostList,
}

impl CourseList {
    /// The next course of the same kind as the one in progress. The first fight has none.
    pub fn next(&self) -> Option<LevelId> {
        let playing = self.get(self.playing.filter(|&playing| Some(playing) != self.first_fight())?)?;
        let mut later = self.of_kind(playing.kind).skip_while(|entry| entry.level.id != playing.level.id).skip(1);
        later.find(|entry| !entry.level.is_broken()).map(|entry| entry.level.id)
    }

    /// The lesson that ends the tutorial.
    pub fn first_fight(&self) -> Option<LevelId> {
        self.of_kind(CourseKind::Lesson).find(|entry| entry.has_rival()).map(|entry| entry.level.id)
    }

    /// Whether it is a lesson that comes after the first fight.
    pub fn is_optional(&self, id: LevelId) -> bool {
        let mut later = self.of_kind(CourseKind::Lesson).skip_while(|entry| !entry.has_rival()).skip(1);
        later.any(|entry| entry.level.id == id)
    }

    /// `[position from 1, count]` among the courses of its kind. The first fight and what follows it are not counted.
    pub fn ordinal(&self, id: LevelId) -> [usize; 2] {
        let Some(course) = self.get(id) else { return [1, 1] };
        let (peers, fight) = (|| self.of_kind(course.kind).map(|entry| entry.level.id), self.first_fight());
        [1 + peers().take_while(|&peer| peer != id).count(), peers().take_while(|&peer| Some(peer) != fight).count()]
    }

    pub fn get(&self, id: LevelId) -> Option<&CourseEntry> {
        self.entries.iter().find(|entry| entry.level.id == id)
    }

    /// Those that come with the game. A friend's copy of a trial has no file either, but is in no set.
    pub fn built_in(&self, kind: CourseKind) -> impl Iterator<Item = &CourseEntry> {
        let is_built_in = move |entry: &&CourseEntry| {
            entry.level.file_name.is_none() && (kind != CourseKind::Trial || entry.set.is_some())
        };
        self.of_kind(kind).filter(is_built_in)
    }

    pub(in crate::menu) fn of_kind(&self, kind: CourseKind) -> impl Iterator<Item = &CourseEntry> {
        self.entries.iter().filter(move |entry| entry.kind == kind)
    }
}
