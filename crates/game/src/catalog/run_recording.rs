//! The replay of one attempt at a time trial, from its first move until it is saved.

use std::path::{Path, PathBuf};

use systemflare_course::{CourseKind, CourseRecord, CourseRun};
use systemflare_replay::{RunDir, RunRecorder};
use systemflare_settings::ProfileId;

use crate::context::GameContext;

#[derive(Default)]
pub(crate) struct RunRecording {
    recorder: Box<RunRecorder>,
    has_ended: bool,
    file: Option<PathBuf>,
}

/// Whether it is a whole trial, and not a lesson or practice.
fn counts(run: &CourseRun) -> bool {
    run.course().kind == CourseKind::Trial && run.practice().is_none()
}

impl RunRecording {
    /// Call after every tick.
    pub(crate) fn observe(&mut self, run: &CourseRun) {
        if !self.has_ended && counts(run) {
            self.recorder.record(run);
        }
    }

    /// Saves a finished trial, once. `best` is the player's record from before the run.
    pub(crate) fn save(
        &mut self,
        run: &CourseRun,
        best: Option<&CourseRecord>,
        profile: ProfileId,
        context: &mut GameContext,
    ) {
        if self.has_ended || !counts(run) || !run.is_finished() {
            return;
        }
        self.has_ended = true;
        let recorder = std::mem::take(&mut *self.recorder);
        let Some(user_dir) = context.profile_dir(profile).filter(|_| context.settings.replays.max_kept > 0) else {
            return;
        };
        let is_record = best.is_none_or(|best| run.clock() < Some(best.time()));
        match RunDir::of(&user_dir).save(recorder, run, is_record) {
            Ok(path) => self.file = Some(path),
            Err(error) => context.toasts.warn(&format!("The replay of this run was not saved.\n{error}")),
        }
    }

    /// Its file, once it is saved.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }
}
