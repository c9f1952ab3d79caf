//! One attempt at a course, with the records and the ghosts that it races.

use std::sync::Arc;

use systemflare_core::{DT, Ticks};
use systemflare_course::{CourseKind, CourseRecord, CourseRun, Ghost, Medal};
use systemflare_ui::CourseHud;
use systemflare_view::Ghosts;

/// The pause between two loops of a lesson's demonstration.
const DEMO_PAUSE_SECONDS: f64 = 1.0;

pub(crate) struct CourseAttempt {
    /// The course's index in the catalog.
    pub(crate) index: usize,
    pub(crate) run: CourseRun,
    /// `[position from 1, count]` among the courses of its kind.
    pub(super) ordinal: [usize; 2],
    /// The player's best run when the attempt began.
    pub(super) best: Option<Arc<CourseRecord>>,
    /// Their best run under an earlier version of the rules.
    pub(super) legacy_best: Option<Arc<CourseRecord>>,
    /// How many goals were met at the last [`Self::take_progress`].
    pub(super) goals_reported: usize,
}

impl CourseAttempt {
    pub(crate) fn hud(&self) -> CourseHud<'_> {
        CourseHud {
            run: &self.run,
            best: self.best.as_deref(),
            legacy_best: self.legacy_best.as_deref(),
            ordinal: self.ordinal,
        }
    }

    /// Whether a goal has been met since the last call.
    pub(crate) fn take_progress(&mut self) -> bool {
        let goals_met = self.run.splits().iter().flatten().count();
        std::mem::replace(&mut self.goals_reported, goals_met) < goals_met
    }

    /// Whether it is finished, with a better medal than the player had.
    pub(crate) fn has_new_medal(&self) -> bool {
        let medal = |time: Option<Ticks>| Medal::earned(time?, self.run.course().par()?);
        self.run.is_finished() && medal(self.run.clock()) > medal(self.best.as_deref().map(CourseRecord::time))
    }

    /// The ghosts to draw, `alpha` of the way from the tick before last to the last.
    ///
    /// A trial's ghost keeps to the run's clock, and is the course's reference run until the player has a time of their
    /// own. A lesson's ghost is a demonstration, and loops.
    pub(crate) fn ghosts(&self, alpha: f64) -> Ghosts<'_> {
        if self.run.is_finished() {
            return Ghosts::default();
        }
        let course = self.run.course();
        let lag = (1.0 - alpha) * DT;
        match (course.kind, self.run.clock()) {
            (CourseKind::Trial, None) => Ghosts::default(),
            (CourseKind::Trial, Some(clock)) => Ghosts {
                present: self.best.as_deref().or_else(|| course.reference_run()).map(|record| &record.ghost),
                earlier: self.legacy_best.as_deref().map(|record| &record.ghost),
                seconds: clock.seconds() - lag,
            },
            (CourseKind::Lesson | CourseKind::Practice, _) => {
                let demo = course.reference_run().map(|record| &record.ghost);
                let period = demo.map_or(0.0, Ghost::seconds) + DEMO_PAUSE_SECONDS;
                let now = self.run.world().next_tick().seconds() - lag;
                Ghosts { present: demo, earlier: None, seconds: now.rem_euclid(period) - DEMO_PAUSE_SECONDS }
            }
        }
    }
}
