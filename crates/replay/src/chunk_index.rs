//! Finding the chunks of a file, and telling a cut from damage.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use systemflare_core::{PlayerSet, TICK_RATE, Ticks};

use crate::chunk::{ARENA, ChunkHeader, END, FORMAT, HEAD, MAX_FILE_SIZE, PLAY, SIGNATURE, TUNING};
use crate::info::ReplayHeader;
use crate::{FileError, MAX_REPLAY_LENGTH, ReplayInfo, file_error};

const PREAMBLE_SIZE: u64 = SIGNATURE.len() as u64 + 4;
const TOO_SHORT: &str = "the replay is cut short before its first tick";

/// A chunk in a file.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ChunkLocation {
    pub(crate) header: ChunkHeader,
    /// Of its body.
    offset: u64,
    /// How many ticks come before it.
    pub(crate) start: Ticks,
}

pub(crate) struct ChunkIndex {
    path: PathBuf,
    file: File,
    /// The label, the arena, the tuning, and then one or more of play.
    chunks: Vec<ChunkLocation>,
    is_truncated: bool,
    pub(crate) format: u32,
}

impl ChunkIndex {
    /// Reads the chunks' headers, and hardly anything of their bodies.
    pub(crate) fn open(path: &Path) -> Result<Self, FileError> {
        let cannot_read = |error| unreadable(path, &error);
        // To open a named pipe would be to wait for ever.
        let metadata = path.metadata().map_err(cannot_read)?;
        if !metadata.is_file() {
            return Err(file_error(path, "this is not a file"));
        }
        let file = File::open(path).map_err(cannot_read)?;
        let mut contents = Self { path: path.to_owned(), file, chunks: Vec::new(), is_truncated: true, format: 0 };
        contents.format = contents.read_format()?;
        if metadata.len() > MAX_FILE_SIZE {
            return Err(file_error(path, format!("the file is larger than the limit of {} GiB", MAX_FILE_SIZE >> 30)));
        }
        contents.find_chunks(metadata.len())?;
        // A power cut can leave the last write with its length and without its bytes.
        if let Some(&last) = contents.chunks.last().filter(|_| contents.is_truncated)
            && !last.header.checksum_matches(&contents.compressed_body(last)?)
        {
            contents.chunks.pop();
        }
        if contents.play_chunks().is_empty() { Err(file_error(path, TOO_SHORT)) } else { Ok(contents) }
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
                return if self.is_zero_from(offset + ChunkHeader::SIZE as u64 - 1)? {
                    Ok(())
                } else {
                    Err(self.damaged_at(start))
                };
            };
            let place = ChunkLocation { header, offset: offset + ChunkHeader::SIZE as u64, start };
            offset = place.offset + u64::from(header.size);
            if offset > file_size {
                break;
            }
            let is_in_place = match [HEAD, ARENA, TUNING].get(self.chunks.len()) {
                Some(tag) => header.tag == *tag && header.ticks == 0,
                None if header.tag == END => {
                    self.is_truncated = false;
                    break;
                }
                None => header.tag == PLAY && (1..=TICK_RATE).contains(&header.ticks.into()),
            };
            if !is_in_place || usize::from(header.players) > PlayerSet::CAPACITY {
                return Err(self.damaged_at(start));
            }
            start.0 += u32::from(header.ticks);
            if start > MAX_REPLAY_LENGTH {
                return Err(file_error(&self.path, too_long()));
            }
            self.chunks.push(place);
        }
        Ok(())
    }

    /// Whether there are only zeros from there on, which is what a power cut leaves of the last writes.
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
        let length = Ticks(self.play_chunks().iter().map(|place| u32::from(place.header.ticks)).sum());
        let players = self.play_chunks().iter().map(|place| place.header.players).fold(1, u16::max).into();
        let label = serde_json::from_slice::<ReplayHeader>(&self.body(self.chunks[0])?).ok();
        label
            .and_then(|label| label.info(length, players, self.is_truncated))
            .ok_or_else(|| self.damaged_at(Ticks::ZERO))
    }

    /// The arena's text and the tuning's.
    pub(crate) fn level_texts(&self) -> Result<[String; 2], FileError> {
        let text =
            |index: usize| String::from_utf8(self.body(self.chunks[index])?).map_err(|_| self.damaged_at(Ticks::ZERO));
        Ok([text(1)?, text(2)?])
    }

    pub(crate) fn play_chunks(&self) -> &[ChunkLocation] {
        self.chunks.get(3..).unwrap_or_default()
    }

    pub(crate) fn verify(&self) -> Result<(), FileError> {
        self.play_chunks().iter().try_for_each(|&place| {
            if place.header.checksum_matches(&self.compressed_body(place)?) {
                Ok(())
            } else {
                Err(self.damaged_at(place.start))
            }
        })
    }

    pub(crate) fn body(&self, place: ChunkLocation) -> Result<Vec<u8>, FileError> {
        place.header.decompress(&self.compressed_body(place)?).ok_or_else(|| self.damaged_at(place.start))
    }

    pub(crate) fn damaged_at(&self, Ticks(at): Ticks) -> FileError {
        let seconds = at / TICK_RATE;
        file_error(&self.path, format!("the replay is damaged at {}:{:02}", seconds / 60, seconds % 60))
    }

    fn compressed_body(&self, place: ChunkLocation) -> Result<Vec<u8>, FileError> {
        self.read_at(place.offset, place.header.size.into())
    }

    /// Fewer than `count`, if the file ends first.
    fn read_at(&self, offset: u64, count: u64) -> Result<Vec<u8>, FileError> {
        let (mut file, mut bytes) = (&self.file, Vec::with_capacity(count as usize));
        let read = file.seek(SeekFrom::Start(offset)).and_then(|_| file.take(count).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|error| unreadable(&self.path, &error))
    }
}

/// Whether the file at `path` starts as a replay does.
pub fn is_replay(path: &Path) -> bool {
    let mut start = [0; SIGNATURE.len()];
    path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == SIGNATURE
}

pub(crate) fn too_long() -> String {
    format!("the replay passes the limit of {} hours", MAX_REPLAY_LENGTH.0 / TICK_RATE / 3600)
}

fn unreadable(path: &Path, error: &io::Error) -> FileError {
    file_error(path, format!("cannot read the file: {error}"))
}
