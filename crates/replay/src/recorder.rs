//! Writing a replay as the match goes on.

use std::fs;
use std::io::{self, Write};
use std::mem::take;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use systemflare_bots::Skill;
use systemflare_core::{PlayerId, PlayerSet, TICK_RATE, Ticks};
use systemflare_sim::{Level, Mode, VisibleState, World};
use systemflare_store::OutputFile;

use crate::chunk::{
    ARENA, Chunk, ChunkHeader, END, FORMAT, HEAD, MAX_CHUNK_SIZE, MAX_FILE_SIZE, PLAY, SIGNATURE, TUNING,
};
use crate::chunk_index::too_long;
use crate::info::ReplayHeader;
use crate::rows::TickTables;
use crate::streams::StreamWriter;
use crate::{FileError, MAX_REPLAY_LENGTH, ReplayDir, file_error, state_hash};

/// A chunk is closed early at this size, which leaves room for the largest tick that there can be.
const CHUNK_FLUSH_SIZE: usize = MAX_CHUNK_SIZE / 4;
/// How many chunks may wait for a slow disk before the game has to.
const MAX_QUEUED_CHUNKS: usize = 32;

/// Records one match to a file, a second at a time. A thread of its own compresses and writes.
///
/// Dropping it ends the recording too, but only [`Self::finish`] replaces a file that was there before.
pub struct ReplayRecorder {
    path: PathBuf,
    level: Arc<Level>,
    mode: Mode,
    skills: [Option<Skill>; PlayerSet::CAPACITY],
    length: Ticks,
    tables: TickTables,
    /// Of the chunk in the making, as is `streams`.
    header: ChunkHeader,
    streams: StreamWriter,
    /// Its last tick, if it has any.
    last: Option<VisibleState>,
    /// Where it is listed, if the game chose to make it.
    pub(crate) dir: Option<ReplayDir>,
    /// `None` once the recording has ended.
    writer: Option<(SyncSender<Chunk>, JoinHandle<io::Result<WrittenFile>>)>,
}

struct WrittenFile {
    file: OutputFile,
    bytes: u64,
}

impl ReplayRecorder {
    /// Starts a replay of `world`'s match at `path`. `owner` is whoever is playing it here.
    ///
    /// The arena is stored as the text that it was read from, so this is not for a course or a scenario, which add
    /// to it.
    pub fn create(path: &Path, world: &World, owner: Option<PlayerId>) -> Result<Self, FileError> {
        let file = OutputFile::open_streaming(path).map_err(|error| unwritable(path, &error))?;
        Self::start(file, path, world, &ReplayHeader::of(world, owner))
    }

    pub(crate) fn start(file: OutputFile, path: &Path, world: &World, label: &ReplayHeader) -> Result<Self, FileError> {
        let (level, fail) = (world.level().clone(), |error| unwritable(path, &error));
        let opening = [
            Chunk::new(HEAD, serde_json::to_vec(label).map_err(|error| fail(error.into()))?),
            Chunk::new(ARENA, level.arena().text()),
            Chunk::new(TUNING, level.tuning().text()),
        ];
        let (sender, chunks) = sync_channel(MAX_QUEUED_CHUNKS);
        let thread =
            thread::Builder::new().name("replay".into()).spawn(|| write_chunks(file, opening, chunks)).map_err(fail)?;
        Ok(Self {
            path: path.to_owned(),
            level,
            mode: world.referee().mode(),
            skills: [None; PlayerSet::CAPACITY],
            length: Ticks::ZERO,
            tables: TickTables::default(),
            header: ChunkHeader::default(),
            streams: StreamWriter::default(),
            last: None,
            dir: None,
            writer: Some((sender, thread)),
        })
    }

    /// Where it is writing.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How much it has recorded.
    pub fn length(&self) -> Ticks {
        self.length
    }

    /// Notes, for the summary, that a bot of this skill plays `player` from now on, or that none does.
    pub fn set_skill(&mut self, player: PlayerId, skill: Option<Skill>) {
        self.skills.get_mut(player.index()).into_iter().for_each(|place| *place = skill);
    }

    /// Whether `world` has the arena, the tuning and the mode that this replay began with. If not, it needs another.
    pub fn is_compatible(&self, world: &World) -> bool {
        let (old, new) = (&self.level, world.level());
        let is_same = Arc::ptr_eq(old, new) || (old.arena().text(), old.tuning()) == (new.arena().text(), new.tuning());
        is_same && world.referee().mode() == self.mode
    }

    /// Adds the tick that `world` has just run. Players may come and go, and the tick's number may jump either way.
    ///
    /// It fails if the disk does, at a limit, or on a world that it does not [suit](Self::suits). That ends the
    /// recording: what is in the file can be played, and later calls do nothing.
    pub fn record(&mut self, world: &World) -> Result<(), FileError> {
        if self.writer.is_none() {
            return Ok(());
        } else if self.length >= MAX_REPLAY_LENGTH {
            return self.end().and(Err(file_error(&self.path, too_long() + ", and ends there")));
        } else if !self.is_compatible(world) {
            return self
                .end()
                .and(Err(file_error(&self.path, "the arena, tuning or mode has changed, so the replay ends")));
        }
        let (seen, header) = (world.visible_state(), &mut self.header);
        self.tables.write(world, &seen, &self.skills, &mut self.streams);
        header.ticks += 1;
        header.players = header.players.max(seen.players.len() as u16);
        self.length.count_up();
        self.last = Some(seen);
        let is_full = u32::from(header.ticks) == TICK_RATE || self.streams.size() >= CHUNK_FLUSH_SIZE;
        if is_full && !self.send_chunk() { self.end().map(drop) } else { Ok(()) }
    }

    /// Writes the rest, and waits until it is written.
    pub fn finish(mut self) -> Result<(), FileError> {
        let Some(file) = self.end()? else { return Ok(()) };
        file.commit().map_err(|error| unwritable(&self.path, &error))
    }

    /// Returns whether the writer is still at work.
    fn send_chunk(&mut self) -> bool {
        let Some(last) = self.last.take() else { return true };
        let header = ChunkHeader { tag: PLAY, state_hash: state_hash(&last), ..take(&mut self.header) };
        self.tables = TickTables::default();
        let chunk = Chunk { header, parts: take(&mut self.streams).into_parts() };
        self.writer.as_ref().is_some_and(|(sender, _)| sender.send(chunk).is_ok())
    }

    /// Returns the file, if it has yet to be committed.
    fn end(&mut self) -> Result<Option<OutputFile>, FileError> {
        self.send_chunk();
        let Some((sender, thread)) = self.writer.take() else { return Ok(None) };
        drop(sender);
        let outcome = thread.join().unwrap_or_else(|_| Err(io::Error::other("the writer stopped")));
        let fail = |error| unwritable(&self.path, &error);
        if self.dir.is_some() && !self.length.is_running() {
            drop(outcome);
            return fs::remove_file(&self.path).map(|()| None).map_err(fail);
        }
        let WrittenFile { file, bytes } = outcome.map_err(fail)?;
        let Some(archive) = &self.dir else { return Ok(Some(file)) };
        // Windows settles a file's time only when it is closed.
        drop(file);
        archive.add(&self.path, bytes).map(|()| None)
    }
}

impl Drop for ReplayRecorder {
    fn drop(&mut self) {
        // Whoever wants to hear of a failure calls `finish`.
        let _ = self.end();
    }
}

/// Each chunk goes to the system in one write, and so outlives the process.
fn write_chunks(mut file: OutputFile, opening: [Chunk; 3], play: Receiver<Chunk>) -> io::Result<WrittenFile> {
    let preamble = [&SIGNATURE[..], &FORMAT.to_le_bytes()].concat();
    file.write_all(&preamble)?;
    let mut size = preamble.len() as u64;
    for chunk in opening.into_iter().chain(play).chain([Chunk::new(END, [])]) {
        let bytes = chunk.encode()?;
        size += bytes.len() as u64;
        if size > MAX_FILE_SIZE {
            return Err(io::Error::other(format!("it would pass the limit of {} GiB", MAX_FILE_SIZE >> 30)));
        }
        file.write_all(&bytes)?;
    }
    Ok(WrittenFile { file, bytes: size })
}

pub(crate) fn unwritable(path: &Path, error: &io::Error) -> FileError {
    file_error(path, format!("cannot write the file: {error}"))
}
