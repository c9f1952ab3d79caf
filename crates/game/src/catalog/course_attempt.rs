//! One attempt at a course, with the records and the ghosts that it races.

use std::sync::Arc;

use systemflare_core::{DT, Ticks};
use systemflare_course::{CourseKind, CourseRecord, CourseRun, Medal};
use systemflare_settings::ProfileId;
use systemflare_sim::Command;
use systemflare_ui::{CourseHud, CourseProgress, LevelId, UiFeedback};
use systemflare_view::Ghosts;

use super::RunRecording;
use super::trial_plan::Opponent;
use crate::context::GameContext;
use crate::library::LevelSource;
use crate::seats::SeatId;

/// The pause between two loops of a lesson's demonstration.
const DEMO_PAUSE_SECONDS: f64 = 1.0;

pub(crate) struct CourseAttempt {
    pub(crate) id: LevelId,
    /// Whose records it counts for.
    pub(crate) profile: ProfileId,
    pub(crate) run: CourseRun,
    /// `[position from 1, count]` among the courses of its kind.
    ordinal: [usize; 2],
    /// The player's best run when the attempt began.
    best: Option<Arc<CourseRecord>>,
    /// Their best run under an earlier version of the rules.
    legacy_best: Option<Arc<CourseRecord>>,
    opponent: Option<Arc<Opponent>>,
    /// The version of the course's file, and the name of its record.
    source: LevelSource,
    record_name: String,
    reported: Reported,
    pub(crate) recording: RunRecording,
}

/// The state of the run when its sounds were last played.
#[derive(Clone, Copy, Default)]
struct Reported {
    goals: usize,
    hints: u32,
    is_cue_due: bool,
}

impl GameContext {
    /// A new attempt at the [open course](Self::open_course).
    pub(crate) fn start_attempt(&mut self, seat: SeatId) -> CourseAttempt {
        let profile = self.seats.profile(seat);
        let open = self.current_course().expect("a course's screen is loaded only once the course is open");
        let (id, course) = (open.id, open.course.clone());
        let (source, record_name) = (open.source.clone(), open.record_name.clone());
        if course.kind == CourseKind::Lesson {
            self.read_lessons(profile);
        }
        let (ordinal, dir) = (self.course_list(profile, None).ordinal(id), self.profile_dir(profile));
        let (run, opponent) = self.planned_run(id, course.clone());
        let reported = Reported { goals: run.splits().iter().flatten().count(), ..Reported::default() };
        let records = self.records.open((profile, dir.as_ref()), (&course, &record_name), &mut self.toasts);
        CourseAttempt {
            id,
            profile,
            ordinal,
            best: records.best.clone(),
            legacy_best: records.legacy_best.clone(),
            source,
            record_name,
            opponent,
            run,
            reported,
            recording: RunRecording::default(),
        }
    }
}

impl CourseAttempt {
    pub(crate) fn step(&mut self, command: Command) {
        self.run.step(command);
        self.recording.observe(&self.run);
    }

    /// Saves the replay of a finished trial.
    pub(crate) fn save_replay(&mut self, context: &mut GameContext) {
        self.recording.save(&self.run, self.best.as_deref(), self.profile, context);
    }

    /// Plays the sound of a goal, a hint or a timing cue, and saves the record of a finished run.
    pub(crate) fn report_progress(&mut self, context: &mut GameContext) {
        context.feedback.extend(self.take_new_hint().then_some(UiFeedback::AttemptFailed));
        context.feedback.extend(self.take_due_cue().then_some(UiFeedback::TimingCue));
        if !self.take_progress() {
            return;
        }
        context.feedback.push(if self.run.is_finished() { UiFeedback::Finish } else { UiFeedback::Checkpoint });
        if let Some(record) = self.run.record() {
            self.submit(record, context);
        }
    }

    fn submit(&self, record: CourseRecord, context: &mut GameContext) {
        let (course, best) = (self.run.course(), self.best_time().into_iter().chain([record.time()]).min());
        let legacy_best = self.legacy_best.as_deref().map(CourseRecord::time);
        let progress = CourseProgress { best, legacy_best, is_done: true, par: course.known_par() };
        context.progress.merge((self.profile, self.id), self.source.clone(), course, progress);
        context.records.submit(self.profile, &self.record_name, record, &mut context.toasts);
    }

    /// The player's record when the attempt began.
    pub(crate) fn best_time(&self) -> Option<Ticks> {
        self.best.as_deref().map(CourseRecord::time)
    }

    pub(crate) fn hud(&self) -> CourseHud<'_> {
        CourseHud {
            run: &self.run,
            best: self.best.as_deref(),
            legacy_best: self.legacy_best.as_deref(),
            opponent: self.opponent.as_deref().map(|opponent| (opponent.name.as_str(), &opponent.record)),
            ordinal: self.ordinal,
        }
    }

    /// Whether a goal has been met since the last call.
    fn take_progress(&mut self) -> bool {
        let goals_met = self.run.splits().iter().flatten().count();
        std::mem::replace(&mut self.reported.goals, goals_met) < goals_met
    }

    /// Whether a hint has come up since the last call.
    fn take_new_hint(&mut self) -> bool {
        std::mem::replace(&mut self.reported.hints, self.run.hint_count()) < self.run.hint_count()
    }

    /// Whether a timing cue has come due since the last call.
    fn take_due_cue(&mut self) -> bool {
        let is_due = self.run.cue().is_some_and(|cue| cue.is_due());
        !std::mem::replace(&mut self.reported.is_cue_due, is_due) && is_due
    }

    /// The next attempt at a lesson, from its latest checkpoint.
    pub(crate) fn resumed(&self) -> Self {
        let run = self.run.resumed();
        let reported = Reported { goals: run.splits().iter().flatten().count(), ..self.reported };
        let (best, legacy_best) = (self.best.clone(), self.legacy_best.clone());
        let (source, record_name) = (self.source.clone(), self.record_name.clone());
        let recording = RunRecording::default();
        Self { run, reported, best, legacy_best, source, record_name, opponent: None, recording, ..*self }
    }

    /// Whether it is finished, with a better medal than the player had.
    pub(crate) fn has_new_medal(&self) -> bool {
        let medal = |time: Option<Ticks>| Medal::earned(time?, self.run.course().par()?);
        self.run.is_finished() && self.run.practice().is_none() && medal(self.run.clock()) > medal(self.best_time())
    }

    /// The ghosts to draw, `alpha` of the way from the tick before last to the last.
    ///
    /// A trial's ghost keeps to the run's clock, and is the course's reference run until the player has a time of their
    /// own or an opponent. In practice it is always the reference run. A lesson's ghost is a demonstration, and loops
    /// from the latest checkpoint.
    pub(crate) fn ghosts(&self, alpha: f64) -> Ghosts<'_> {
        if self.run.is_finished() {
            return Ghosts::default();
        }
        let course = self.run.course();
        let lag = (1.0 - alpha) * DT;
        match (course.kind, self.run.clock()) {
            (CourseKind::Trial, None) => Ghosts::default(),
            (CourseKind::Trial, Some(clock)) if self.run.practice().is_some() => Ghosts {
                present: course.reference_run().map(|record| &record.ghost),
                seconds: clock.seconds()
                    - if self.run.practice().is_some_and(|it| it.is_waiting()) { 0.0 } else { lag },
                ..Ghosts::default()
            },
            (CourseKind::Trial, Some(clock)) => Ghosts {
                present: (self.best.as_deref())
                    .or_else(|| self.opponent.is_none().then(|| course.reference_run())?)
                    .map(|record| &record.ghost),
                opponent: self.opponent.as_deref().map(|opponent| &opponent.record.ghost),
                earlier: self.legacy_best.as_deref().map(|record| &record.ghost),
                seconds: clock.seconds() - lag,
                rivals: Vec::new(),
            },
            (CourseKind::Lesson | CourseKind::Practice, _) => {
                let Some(demo) = course.reference_run() else { return Ghosts::default() };
                let earlier_goals = &demo.splits[..self.run.checkpoint_goal().unwrap_or(0)];
                let start = earlier_goals.iter().max().map_or(0.0, |split| split.seconds());
                let period = (demo.ghost.seconds() - start).max(0.0) + DEMO_PAUSE_SECONDS;
                let now = self.run.world().next_tick().seconds() - lag;
                let elapsed = now.rem_euclid(period) - DEMO_PAUSE_SECONDS;
                Ghosts {
                    present: (elapsed >= 0.0).then_some(&demo.ghost),
                    seconds: start + elapsed,
                    ..Ghosts::default()
                }
            }
        }
    }
}
