//! Recording: ticks are encoded on the caller's thread, then compressed and written on a background thread.

use std::fs;
use std::mem::take;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use systemflare_core::{PlayerId, PlayerSet, Skill, Ticks};
use systemflare_datafile::FileError;
use systemflare_sim::{Level, LevelSet, Mode, World};
use systemflare_store::OutputFile;

use crate::chunk::MAX_REPLAY_LENGTH;
use crate::chunk_writer::{ChunkWriter, WrittenFile};
use crate::error::{file_error, too_long, write_error};
use crate::info::ReplayHeader;
use crate::open_chunk::OpenChunk;
use crate::recording_index::RecordingIndex;

/// Records one match to a file, one chunk a second.
///
/// Dropping it ends the recording too, but only [`Self::finish`] replaces a file that was there before.
pub struct ReplayRecorder {
    path: PathBuf,
    levels: LevelSet,
    mode: Mode,
    skills: [Option<Skill>; PlayerSet::CAPACITY],
    length: Ticks,
    chunk: OpenChunk,
    /// Where to list it when it ends, if it is an automatic recording.
    index: Option<RecordingIndex>,
    /// `None` once the recording has ended.
    writer: Option<ChunkWriter>,
}

impl ReplayRecorder {
    /// Starts a replay of `world`'s match at `path`. `owner` is the local player.
    ///
    /// The arena is stored as its source text, so this cannot record a scenario or a course, which add to theirs.
    pub fn create(path: &Path, world: &World, owner: Option<PlayerId>) -> Result<Self, FileError> {
        let file = OutputFile::open_streaming(path).map_err(|error| write_error(path, &error))?;
        Self::start(file, path, world, &ReplayHeader::of(world, owner), None)
    }

    pub(crate) fn start(
        file: OutputFile,
        path: &Path,
        world: &World,
        header: &ReplayHeader,
        index: Option<RecordingIndex>,
    ) -> Result<Self, FileError> {
        let (levels, fail) = (world.levels().clone(), |error| write_error(path, &error));
        let opening = header.opening_chunks(&levels).map_err(fail)?;
        Ok(Self {
            path: path.to_owned(),
            levels,
            mode: world.referee().mode(),
            skills: [None; PlayerSet::CAPACITY],
            length: Ticks::ZERO,
            chunk: OpenChunk::default(),
            index,
            writer: Some(ChunkWriter::spawn(file, opening).map_err(fail)?),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn length(&self) -> Ticks {
        self.length
    }

    /// Records, for the summary, that a bot of this skill plays `player` from now on, or that none does.
    pub fn set_skill(&mut self, player: PlayerId, skill: Option<Skill>) {
        if let Some(slot) = self.skills.get_mut(player.index()) {
            *slot = skill;
        }
    }

    /// Whether `world` has the arenas, the tuning and the mode that this replay began with.
    pub fn is_compatible(&self, world: &World) -> bool {
        let is_same = |(old, new): (&Arc<Level>, &Arc<Level>)| {
            Arc::ptr_eq(old, new) || (old.arena().text(), old.tuning()) == (new.arena().text(), new.tuning())
        };
        let (old, new) = (&self.levels, world.levels());
        old.len() == new.len() && old.iter().zip(new.iter()).all(is_same) && world.referee().mode() == self.mode
    }

    /// Adds the tick that `world` has just run. Players may come and go, and the tick's number may jump either way.
    ///
    /// It fails on a write error, at a limit, or on a world that is not [compatible](Self::is_compatible). That ends
    /// the recording: what is in the file can be played, and later calls do nothing.
    pub fn record(&mut self, world: &World) -> Result<(), FileError> {
        if self.writer.is_none() {
            return Ok(());
        }
        if self.length >= MAX_REPLAY_LENGTH {
            return self.abort(too_long() + ", and ends there");
        }
        if !self.is_compatible(world) {
            return self.abort("the arena, tuning or mode has changed, so the replay ends");
        }
        self.chunk.push(world, &self.skills);
        self.length.count_up();
        if self.chunk.is_full() && !self.send_chunk() {
            self.end()?;
        }
        Ok(())
    }

    /// Flushes the last chunk, waits for the writer, and commits the file.
    pub fn finish(mut self) -> Result<(), FileError> {
        let Some(file) = self.end()? else { return Ok(()) };
        file.commit().map_err(|error| write_error(&self.path, &error))
    }

    /// Returns whether the writer thread is still running.
    fn send_chunk(&mut self) -> bool {
        let Some(chunk) = take(&mut self.chunk).close() else { return true };
        self.writer.as_ref().is_some_and(|writer| writer.send(chunk))
    }

    /// Ends the recording, and returns `cause` as an error.
    fn abort(&mut self, cause: impl ToString) -> Result<(), FileError> {
        self.end()?;
        Err(file_error(&self.path, cause))
    }

    /// Returns the file, if it has yet to be committed.
    fn end(&mut self) -> Result<Option<OutputFile>, FileError> {
        self.send_chunk();
        let Some(writer) = self.writer.take() else { return Ok(None) };
        let written = writer.finish();
        let fail = |error| write_error(&self.path, &error);
        // An automatic recording with no ticks leaves no file.
        if self.index.is_some() && self.length == Ticks::ZERO {
            drop(written);
            return fs::remove_file(&self.path).map(|()| None).map_err(fail);
        }
        let WrittenFile { file, bytes } = written.map_err(fail)?;
        let Some(index) = &self.index else { return Ok(Some(file)) };
        // Windows updates a file's modification time only when it is closed.
        drop(file);
        index.add(&self.path, bytes).map(|()| None)
    }
}

impl Drop for ReplayRecorder {
    fn drop(&mut self) {
        // A caller who wants the error calls `finish`.
        let _ = self.end();
    }
}
