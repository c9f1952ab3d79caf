//! Records a run of a time trial in memory. Most runs are abandoned, so only a finished one touches the disk.

use std::mem::take;
use std::path::Path;
use std::{fs, io};

use systemflare_core::{PlayerSet, TICK_RATE, Ticks};
use systemflare_course::CourseRun;
use systemflare_datafile::FileError;
use systemflare_store::OutputFile;

use crate::chunk::Chunk;
use crate::chunk_writer::ChunkWriter;
use crate::error::{file_error, write_error};
use crate::info::ReplayHeader;
use crate::open_chunk::OpenChunk;

/// As long as a ghost can be.
const MAX_RUN_LENGTH: Ticks = Ticks(600 * TICK_RATE);
/// In bytes, before compression.
const MAX_RUN_SIZE: usize = 64 << 20;

/// Its first tick is the one that starts the run's clock, so a position in the replay gives the time.
#[derive(Default)]
pub struct RunRecorder {
    chunks: Vec<Chunk>,
    open: OpenChunk,
    length: Ticks,
    size: usize,
}

impl RunRecorder {
    /// Adds the tick that `run` has just run, unless its clock has yet to start or the recording is at a limit.
    pub fn record(&mut self, run: &CourseRun) {
        if run.clock().is_none() || self.length >= MAX_RUN_LENGTH || self.size >= MAX_RUN_SIZE {
            return;
        }
        self.open.push(run.world(), &[None; PlayerSet::CAPACITY]);
        self.length.count_up();
        if self.open.is_full()
            && let Some(chunk) = take(&mut self.open).close()
        {
            self.size += chunk.parts.iter().map(Vec::len).sum::<usize>();
            self.chunks.push(chunk);
        }
    }

    /// Writes the finished `run` to `path`, whole or not at all. It creates the folder if needed.
    pub fn save(self, run: &CourseRun, path: &Path) -> Result<(), FileError> {
        let splits: Option<Vec<u32>> = run.splits().iter().map(|split| split.map(|split| split.0)).collect();
        let Some(splits) = splits.filter(|splits| splits.iter().all(|&split| split <= self.length.0)) else {
            return Err(file_error(path, "the run is too long to be kept as a replay"));
        };
        let mut header = ReplayHeader::of(run.world(), Some(CourseRun::PLAYER));
        header.splits = splits;
        let opening = header.opening_chunks(run.world().levels());
        opening.and_then(|opening| self.write(path, opening)).map_err(|error| write_error(path, &error))
    }

    fn write(self, path: &Path, opening: Vec<Chunk>) -> io::Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let writer = ChunkWriter::spawn(OutputFile::open(path)?, opening)?;
        for chunk in self.chunks.into_iter().chain(self.open.close()) {
            if !writer.send(chunk) {
                break;
            }
        }
        writer.finish()?.file.commit()
    }
}
