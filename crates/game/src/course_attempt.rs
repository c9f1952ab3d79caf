//! One of the player's runs, with the runs that it is measured against.

use std::sync::Arc;

use systemflare_core::{DT, Ticks};
use systemflare_course::{CourseKind, CourseRecord, CourseRun, Ghost, Medal};
use systemflare_ui::CourseHud;
use systemflare_view::Ghosts;

/// Seconds between two showings of a demonstration.
const DEMO_PAUSE_SECONDS: f64 = 1.0;

pub(crate) struct CourseAttempt {
    /// The course's place in the library.
    pub(crate) index: usize,
    place: [usize; 2],
    pub(crate) run: CourseRun,
    best: Option<Arc<CourseRecord>>,
    earlier: Option<Arc<CourseRecord>>,
    /// How many goals had been met when that was last asked.
    met: usize,
}

impl CourseAttempt {
    pub(crate) fn new(
        index: usize,
        place: [usize; 2],
        run: CourseRun,
        [best, earlier]: [Option<Arc<CourseRecord>>; 2],
    ) -> Self {
        Self { index, place, run, best, earlier, met: 0 }
    }

    pub(crate) fn attempt(&self) -> CourseHud<'_> {
        let mut attempt = CourseHud::new(&self.run, self.best.as_deref(), self.place);
        attempt.legacy_best = self.earlier.as_deref();
        attempt
    }

    /// Whether a goal has been met since this was last asked.
    pub(crate) fn take_progress(&mut self) -> bool {
        let met = self.run.splits().iter().flatten().count();
        std::mem::replace(&mut self.met, met) < met
    }

    /// Whether it is finished, with a better medal than the player had.
    pub(crate) fn has_new_medal(&self) -> bool {
        let medal = |time: Option<Ticks>| Medal::earned(time?, self.run.course().par()?);
        self.run.is_finished() && medal(self.run.clock()) > medal(self.best.as_deref().map(CourseRecord::time))
    }

    /// A lesson's ghost plays over and over. A trial's keeps to the clock, and is the pacemaker's until the player has
    /// a time of their own.
    pub(crate) fn ghosts(&self, blend: f64) -> Ghosts<'_> {
        let (course, lag) = (self.run.course(), (1.0 - blend) * DT);
        match (course.kind, self.run.clock()) {
            _ if self.run.is_finished() => Ghosts::default(),
            (CourseKind::Trial, None) => Ghosts::default(),
            (CourseKind::Trial, Some(clock)) => Ghosts {
                present: self.best.as_deref().or_else(|| course.reference_run()).map(|record| &record.ghost),
                earlier: self.earlier.as_deref().map(|record| &record.ghost),
                seconds: clock.seconds() - lag,
            },
            _ => {
                let (present, now) =
                    (course.reference_run().map(|record| &record.ghost), self.run.world().next_tick().seconds() - lag);
                let seconds =
                    now.rem_euclid(present.map_or(0.0, Ghost::seconds) + DEMO_PAUSE_SECONDS) - DEMO_PAUSE_SECONDS;
                Ghosts { present, earlier: None, seconds }
            }
        }
    }
}
