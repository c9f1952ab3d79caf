//! One of the player's runs, with the runs that it is measured against.

use std::sync::Arc;

use systemflare_core::{DT, Ticks};
use systemflare_course::{Ghost, Kind, Medal, Record, Run};
use systemflare_ui::Attempt;

/// Seconds between two showings of a demonstration.
const INTERVAL: f64 = 1.0;

pub(crate) struct Outing {
    /// The course's place in the library.
    pub(crate) index: usize,
    place: [usize; 2],
    pub(crate) run: Run,
    best: Option<Arc<Record>>,
    /// How many goals had been met when that was last asked.
    met: usize,
}

impl Outing {
    pub(crate) fn new(index: usize, place: [usize; 2], run: Run, best: Option<Arc<Record>>) -> Self {
        Self { index, place, run, best, met: 0 }
    }

    pub(crate) fn attempt(&self) -> Attempt<'_> {
        Attempt::new(&self.run, self.best.as_deref(), self.place)
    }

    /// Whether a goal has been met since this was last asked.
    pub(crate) fn take_progress(&mut self) -> bool {
        let met = self.run.splits().iter().flatten().count();
        std::mem::replace(&mut self.met, met) < met
    }

    /// Whether it is finished, with a better medal than the player had.
    pub(crate) fn has_new_medal(&self) -> bool {
        let medal = |time: Option<Ticks>| Medal::earned(time?, self.run.course().par()?);
        self.run.is_finished() && medal(self.run.clock()) > medal(self.best.as_deref().map(Record::time))
    }

    /// The ghost, and how far into its run it is. A lesson's plays over and over; a trial's keeps to the clock, and is
    /// the pacemaker's until the player has a time of their own.
    pub(crate) fn ghost(&self, blend: f64) -> Option<(&Ghost, f64)> {
        let lag = (1.0 - blend) * DT;
        if self.run.is_finished() {
            None
        } else if self.run.course().kind == Kind::Trial {
            Some((&self.best.as_deref().or_else(|| self.run.course().pace())?.ghost, self.run.clock()?.seconds() - lag))
        } else {
            let ghost = &self.run.course().pace()?.ghost;
            let now = self.run.world().next_tick().seconds() - lag;
            Some((ghost, now.rem_euclid(ghost.seconds() + INTERVAL) - INTERVAL))
        }
    }
}
