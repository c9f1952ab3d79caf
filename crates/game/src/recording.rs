//! Automatic recording of a match into the player's replay folder.

use std::path::{Path, PathBuf};

use systemflare_core::{PlayerId, Skill, TICK_RATE, Ticks};
use systemflare_datafile::FileError;
use systemflare_replay::{ReplayDir, ReplayRecorder};
use systemflare_sim::World;
use systemflare_ui::Toasts;

use crate::context::GameContext;

/// A shorter recording is a false start. It is deleted, so that it does not push out a real match.
const MIN_LENGTH: Ticks = Ticks(5 * TICK_RATE);

enum RecordingState {
    /// The file is created on the first tick.
    Ready,
    Running(Box<ReplayRecorder>),
    /// With its file, if it left one.
    Ended(Option<PathBuf>),
}

/// The recording of one match. Any error ends it with a warning, and the match goes on.
pub(crate) struct Recording {
    replay_dir: ReplayDir,
    /// How many automatic recordings stay in the folder once this one has ended.
    max_kept: usize,
    /// By player id. `None` for a person.
    skills: Vec<Option<Skill>>,
    state: RecordingState,
}

impl Recording {
    /// `None` if recording is switched off, or there is no folder to record into.
    pub(crate) fn start(context: &GameContext, skills: Vec<Option<Skill>>) -> Option<Self> {
        let replay_dir = ReplayDir::of(context.user_dir.as_ref()?);
        let max_kept = context.settings.replays.max_kept as usize;
        (max_kept > 0).then(|| Self { replay_dir, max_kept, skills, state: RecordingState::Ready })
    }

    /// Call after every tick. Playback starts from the view of `owner`.
    pub(crate) fn observe(&mut self, world: &World, owner: Option<PlayerId>, toasts: &mut Toasts) {
        let result = match &mut self.state {
            RecordingState::Ready => self.create_file(world, owner),
            // The level was hot-reloaded. A new recording for each save would push out every other replay.
            RecordingState::Running(recorder) if !recorder.is_compatible(world) => return self.stop(toasts),
            RecordingState::Running(recorder) => recorder.record(world),
            RecordingState::Ended(_) => Ok(()),
        };
        if let Err(error) = result {
            toasts.warn(&format!("This match is not being recorded.\n{error}"));
            // Closing is likely to fail for the same reason.
            let _ = self.close_file();
        }
    }

    /// Call when people have come or gone, and may have taken a bot's slot.
    pub(crate) fn set_skills(&mut self, skills: Vec<Option<Skill>>) {
        if let RecordingState::Running(recorder) = &mut self.state {
            for (id, skill) in (0..).map(PlayerId).zip(&skills) {
                recorder.set_skill(id, *skill);
            }
        }
        self.skills = skills;
    }

    /// Ends the recording, unless it has ended.
    pub(crate) fn stop(&mut self, toasts: &mut Toasts) {
        if let Err(warning) = self.close_file() {
            toasts.warn(&warning);
        }
    }

    /// Its file, once it has ended.
    pub(crate) fn file(&self) -> Option<&Path> {
        if let RecordingState::Ended(path) = &self.state { path.as_deref() } else { None }
    }

    fn create_file(&mut self, world: &World, owner: Option<PlayerId>) -> Result<(), FileError> {
        let mut recorder = self.replay_dir.record(world, owner)?;
        for (id, skill) in (0..).map(PlayerId).zip(&self.skills) {
            recorder.set_skill(id, *skill);
        }
        recorder.record(world)?;
        self.state = RecordingState::Running(Box::new(recorder));
        Ok(())
    }

    /// Finishes the file and deletes the oldest recordings. The error is a warning for the player.
    fn close_file(&mut self) -> Result<(), String> {
        let ended = RecordingState::Ended(self.file().map(Path::to_owned));
        let RecordingState::Running(recorder) = std::mem::replace(&mut self.state, ended) else { return Ok(()) };
        let (path, length) = (recorder.path().to_owned(), recorder.length());
        let finished = recorder.finish().map_err(|error| format!("The replay was not saved whole.\n{error}"));
        if length < MIN_LENGTH && std::fs::remove_file(&path).is_ok() {
            return finished;
        }
        self.state = RecordingState::Ended(Some(path));
        finished?;
        self.replay_dir.prune(self.max_kept).map_err(|error| format!("An old replay is still there.\n{error}"))
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        // The game is closing, and there is nowhere to show a warning.
        let _ = self.close_file();
    }
}
