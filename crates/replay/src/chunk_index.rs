//! The seek index of a replay file: where each chunk is, and whether the file is truncated or corrupt.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use systemflare_arena::MAX_LEVEL_BYTES;
use systemflare_core::{PlayerSet, TICK_RATE, Ticks};
use systemflare_datafile::FileError;
use systemflare_sim::LevelSet;

use crate::chunk::{ARENA, ChunkHeader, END, FORMAT, HEAD, MAX_FILE_SIZE, MAX_REPLAY_LENGTH, PLAY, SIGNATURE, TUNING};
use crate::error::{file_error, read_error, too_long};
use crate::info::{ReplayHeader, ReplayInfo};

const PREAMBLE_SIZE: u64 = SIGNATURE.len() as u64 + 4;
const TOO_SHORT: &str = "the replay is cut short before its first tick";

#[derive(Debug, Clone, Copy)]
pub(crate) struct ChunkLocation {
    pub(crate) header: ChunkHeader,
    /// The byte offset of its body.
    offset: u64,
    /// How many ticks come before it.
    pub(crate) start: Ticks,
}

pub(crate) struct ChunkIndex {
    path: PathBuf,
    file: File,
    /// `HEAD`, one or more `AREN`, `TUNE`, and then one or more `PLAY`.
    chunks: Vec<ChunkLocation>,
    is_truncated: bool,
    pub(crate) format: u32,
}

impl ChunkIndex {
    /// Scans the chunk headers.
    pub(crate) fn open(path: &Path) -> Result<Self, FileError> {
        let cannot_read = |error| read_error(path, &error);
        // Opening a named pipe would block.
        let metadata = path.metadata().map_err(cannot_read)?;
        if !metadata.is_file() {
            return Err(file_error(path, "this is not a file"));
        }
        let file = File::open(path).map_err(cannot_read)?;
        let mut index = Self { path: path.to_owned(), file, chunks: Vec::new(), is_truncated: true, format: 0 };
        index.format = index.read_format()?;
        if metadata.len() > MAX_FILE_SIZE {
            return Err(file_error(path, format!("the file is larger than the limit of {} GiB", MAX_FILE_SIZE >> 30)));
        }
        index.find_chunks(metadata.len())?;
        // A power cut can leave the last chunk at its full length, with its body unwritten.
        if let Some(&last) = index.chunks.last().filter(|_| index.is_truncated)
            && !last.header.checksum_matches(&index.compressed_body(last)?)
        {
            index.chunks.pop();
        }
        if index.play_chunks().is_empty() { Err(file_error(path, TOO_SHORT)) } else { Ok(index) }
    }

    fn read_format(&self) -> Result<u32, FileError> {
        let preamble = self.read_at(0, PREAMBLE_SIZE)?;
        let (signature, format) = preamble.split_at(preamble.len().min(SIGNATURE.len()));
        let cause = match format.try_into().map(u32::from_le_bytes) {
            _ if preamble.is_empty() => "the file is empty".to_owned(),
            _ if !SIGNATURE.starts_with(signature) => "this is not a SystemFlare replay".to_owned(),
            Err(_) => TOO_SHORT.to_owned(),
            Ok(0) => return Err(self.damaged_at(Ticks::ZERO)),
            Ok(format @ ..=FORMAT) => return Ok(format),
            Ok(newer) => format!("format {newer} needs a newer SystemFlare; this one reads up to {FORMAT}"),
        };
        Err(file_error(&self.path, cause))
    }

    fn find_chunks(&mut self, file_size: u64) -> Result<(), FileError> {
        let (mut offset, mut start) = (PREAMBLE_SIZE, Ticks::ZERO);
        while let Ok(bytes) = <[u8; ChunkHeader::SIZE]>::try_from(self.read_at(offset, ChunkHeader::SIZE as u64)?) {
            let Some(header) = ChunkHeader::read(&bytes) else {
                // A write may have stopped inside the header, so the zeros need start only at its last byte.
                return if self.is_zero_from(offset + ChunkHeader::SIZE as u64 - 1)? {
                    Ok(())
                } else {
                    Err(self.damaged_at(start))
                };
            };
            let chunk = ChunkLocation { header, offset: offset + ChunkHeader::SIZE as u64, start };
            offset = chunk.offset + u64::from(header.size);
            if offset > file_size {
                break;
            }
            let is_expected = match (self.chunks.last().map(|last| last.header.tag), header.tag) {
                (None, HEAD) | (Some(HEAD), ARENA) | (Some(ARENA), TUNING) => header.ticks == 0,
                (Some(ARENA), ARENA) => header.ticks == 0 && self.chunks.len() <= LevelSet::MAX_LEN,
                (Some(TUNING | PLAY), PLAY) => (1..=TICK_RATE).contains(&header.ticks.into()),
                (Some(TUNING | PLAY), END) => {
                    self.is_truncated = false;
                    break;
                }
                _ => false,
            };
            if !is_expected || usize::from(header.players) > PlayerSet::CAPACITY {
                return Err(self.damaged_at(start));
            }
            start.0 += u32::from(header.ticks);
            if start > MAX_REPLAY_LENGTH {
                return Err(file_error(&self.path, too_long()));
            }
            self.chunks.push(chunk);
        }
        Ok(())
    }

    /// A power cut can leave zeros in place of the last writes.
    fn is_zero_from(&self, mut offset: u64) -> Result<bool, FileError> {
        loop {
            let bytes = self.read_at(offset, 1 << 16)?;
            if bytes.is_empty() || bytes.iter().any(|&byte| byte != 0) {
                return Ok(bytes.is_empty());
            }
            offset += bytes.len() as u64;
        }
    }

    pub(crate) fn info(&self) -> Result<ReplayInfo, FileError> {
        let length = Ticks(self.play_chunks().iter().map(|chunk| u32::from(chunk.header.ticks)).sum());
        let players = self.play_chunks().iter().map(|chunk| chunk.header.players).fold(1, u16::max).into();
        let header = serde_json::from_slice::<ReplayHeader>(&self.body(self.chunks[0])?).ok();
        header
            .and_then(|header| header.info(length, players, self.is_truncated))
            .ok_or_else(|| self.damaged_at(Ticks::ZERO))
    }

    /// The arenas' files, which together are no larger than one may be, and the tuning file.
    pub(crate) fn level_texts(&self) -> Result<(Vec<String>, String), FileError> {
        let text =
            |index: usize| String::from_utf8(self.body(self.chunks[index])?).map_err(|_| self.damaged_at(Ticks::ZERO));
        let (tuning, mut arenas) = (self.opening_len() - 1, Vec::new());
        for index in 1..tuning {
            arenas.push(text(index)?);
            if arenas.iter().map(String::len).sum::<usize>() > MAX_LEVEL_BYTES {
                return Err(self.damaged_at(Ticks::ZERO));
            }
        }
        Ok((arenas, text(tuning)?))
    }

    /// How many chunks come before the ticks.
    fn opening_len(&self) -> usize {
        self.chunks.partition_point(|chunk| chunk.header.tag != PLAY)
    }

    pub(crate) fn play_chunks(&self) -> &[ChunkLocation] {
        &self.chunks[self.opening_len()..]
    }

    /// Checks the checksum of every `PLAY` chunk.
    pub(crate) fn verify(&self) -> Result<(), FileError> {
        for &chunk in self.play_chunks() {
            if !chunk.header.checksum_matches(&self.compressed_body(chunk)?) {
                return Err(self.damaged_at(chunk.start));
            }
        }
        Ok(())
    }

    pub(crate) fn body(&self, chunk: ChunkLocation) -> Result<Vec<u8>, FileError> {
        chunk.header.decompress(&self.compressed_body(chunk)?).ok_or_else(|| self.damaged_at(chunk.start))
    }

    pub(crate) fn damaged_at(&self, Ticks(at): Ticks) -> FileError {
        let seconds = at / TICK_RATE;
        file_error(&self.path, format!("the replay is damaged at {}:{:02}", seconds / 60, seconds % 60))
    }

    fn compressed_body(&self, chunk: ChunkLocation) -> Result<Vec<u8>, FileError> {
        self.read_at(chunk.offset, chunk.header.size.into())
    }

    /// Returns fewer than `count` bytes if the file ends first.
    fn read_at(&self, offset: u64, count: u64) -> Result<Vec<u8>, FileError> {
        let (mut file, mut bytes) = (&self.file, Vec::with_capacity(count as usize));
        let read = file.seek(SeekFrom::Start(offset)).and_then(|_| file.take(count).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|error| read_error(&self.path, &error))
    }
}

/// Whether the file at `path` starts with a replay's signature.
pub fn is_replay(path: &Path) -> bool {
    let mut start = [0; SIGNATURE.len()];
    path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == SIGNATURE
}
