//! Recording the player's matches into their folder of replays.

use std::path::{Path, PathBuf};

use systemflare_bots::Skill;
use systemflare_core::{PlayerId, TICK_RATE, Ticks};
use systemflare_replay::{FileError, ReplayDir, ReplayRecorder};
use systemflare_sim::World;

/// A match that is left sooner than this was a false start, and must not push out a real one.
const MIN_LENGTH: Ticks = Ticks(5 * TICK_RATE);

enum RecordingState {
    /// It starts with the next tick.
    Ready,
    Running(Box<ReplayRecorder>),
    /// With its file, if it left one.
    Ended(Option<PathBuf>),
}

/// The recording of one match. Whatever goes wrong with it becomes a warning, and the match goes on.
pub(crate) struct Recording {
    replay_dir: ReplayDir,
    max_kept: usize,
    /// In order of player id.
    skills: Vec<Option<Skill>>,
    state: RecordingState,
}

impl Recording {
    /// When it ends, only the last `kept` stay in `archive`.
    pub(crate) fn new(archive: ReplayDir, kept: usize, skills: Vec<Option<Skill>>) -> Self {
        Self { replay_dir: archive, max_kept: kept, skills, state: RecordingState::Ready }
    }

    /// Adds the tick that `world` has just run. Returns a warning if that was the end of it.
    pub(crate) fn observe(&mut self, world: &World, owner: Option<PlayerId>) -> Option<String> {
        let outcome = match &mut self.state {
            RecordingState::Ready => self.start(world, owner),
            // Starting another at each change would have a designer's saves push out every other replay.
            RecordingState::Running(recorder) if !recorder.is_compatible(world) => return self.end(),
            RecordingState::Running(recorder) => recorder.record(world),
            RecordingState::Ended(_) => Ok(()),
        };
        let warning = outcome.err().map(|error| format!("This match is not being recorded.\n{error}"))?;
        self.end();
        Some(warning)
    }

    fn start(&mut self, world: &World, owner: Option<PlayerId>) -> Result<(), FileError> {
        let mut recorder = self.replay_dir.record(world, owner)?;
        (0..).map(PlayerId).zip(&self.skills).for_each(|(id, skill)| recorder.set_skill(id, *skill));
        recorder.record(world)?;
        self.state = RecordingState::Running(Box::new(recorder));
        Ok(())
    }

    /// Closes the file, and makes room for it. Returns a warning if either fails.
    pub(crate) fn end(&mut self) -> Option<String> {
        let ended = RecordingState::Ended(self.file().map(Path::to_owned));
        let RecordingState::Running(recorder) = std::mem::replace(&mut self.state, ended) else { return None };
        let (path, length) = (recorder.path().to_owned(), recorder.length());
        let finished = recorder.finish().map_err(|error| format!("The replay was not saved whole.\n{error}"));
        if length < MIN_LENGTH && std::fs::remove_file(&path).is_ok() {
            return finished.err();
        }
        self.state = RecordingState::Ended(Some(path));
        let prune = |()| {
            self.replay_dir.prune(self.max_kept).map_err(|error| format!("An old replay is still there.\n{error}"))
        };
        finished.and_then(prune).err()
    }

    /// Where it is, once it has ended.
    pub(crate) fn file(&self) -> Option<&Path> {
        if let RecordingState::Ended(path) = &self.state { path.as_deref() } else { None }
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        // The game is closing, and there is nowhere to show a warning.
        self.end();
    }
}
