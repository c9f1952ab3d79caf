//! Finding the chunks of a file, and telling a cut from damage.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use systemflare_core::{PlayerSet, TICK_RATE, Ticks};

use crate::about::Label;
use crate::chunk::{ARENA, END, FORMAT, Header, LABEL, LARGEST_FILE, PLAY, SIGNATURE, TUNING};
use crate::{About, Error, LONGEST, refusal};

const PREAMBLE: u64 = SIGNATURE.len() as u64 + 4;
const TOO_SHORT: &str = "the replay is cut short before its first tick";

/// A chunk in a file.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Place {
    pub(crate) header: Header,
    /// Of its body.
    offset: u64,
    /// How many ticks come before it.
    pub(crate) start: Ticks,
}

pub(crate) struct Contents {
    path: PathBuf,
    file: File,
    /// The label, the arena, the tuning, and then one or more of play.
    places: Vec<Place>,
    is_cut: bool,
    pub(crate) format: u32,
}

impl Contents {
    /// Reads the chunks' headers, and hardly anything of their bodies.
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let cannot_read = |error| unreadable(path, &error);
        // To open a named pipe would be to wait for ever.
        let metadata = path.metadata().map_err(cannot_read)?;
        if !metadata.is_file() {
            return Err(refusal(path, "this is not a file"));
        }
        let file = File::open(path).map_err(cannot_read)?;
        let mut contents = Self { path: path.to_owned(), file, places: Vec::new(), is_cut: true, format: 0 };
        contents.format = contents.read_format()?;
        if metadata.len() > LARGEST_FILE {
            return Err(refusal(path, format!("the file is larger than the limit of {} GiB", LARGEST_FILE >> 30)));
        }
        contents.find_chunks(metadata.len())?;
        // A power cut can leave the last write with its length and without its bytes.
        if let Some(&last) = contents.places.last().filter(|_| contents.is_cut)
            && !last.header.matches(&contents.packed(last)?)
        {
            contents.places.pop();
        }
        if contents.play().is_empty() { Err(refusal(path, TOO_SHORT)) } else { Ok(contents) }
    }

    fn read_format(&self) -> Result<u32, Error> {
        let preamble = self.bytes(0, PREAMBLE)?;
        let (signature, format) = preamble.split_at(preamble.len().min(SIGNATURE.len()));
        let cause = match format.try_into().map(u32::from_le_bytes) {
            _ if preamble.is_empty() => "the file is empty".to_owned(),
            _ if !SIGNATURE.starts_with(signature) => "this is not a SystemFlare replay".to_owned(),
            Err(_) => TOO_SHORT.to_owned(),
            Ok(0) => return Err(self.damage(Ticks::ZERO)),
            Ok(format @ ..=FORMAT) => return Ok(format),
            Ok(newer) => format!("format {newer} needs a newer SystemFlare; this one reads up to {FORMAT}"),
        };
        Err(refusal(&self.path, cause))
    }

    fn find_chunks(&mut self, file_size: u64) -> Result<(), Error> {
        let (mut offset, mut start) = (PREAMBLE, Ticks::ZERO);
        while let Ok(bytes) = <[u8; Header::SIZE]>::try_from(self.bytes(offset, Header::SIZE as u64)?) {
            let Some(header) = Header::read(&bytes) else {
                return if self.is_blank_from(offset + Header::SIZE as u64 - 1)? {
                    Ok(())
                } else {
                    Err(self.damage(start))
                };
            };
            let place = Place { header, offset: offset + Header::SIZE as u64, start };
            offset = place.offset + u64::from(header.size);
            if offset > file_size {
                break;
            }
            let is_in_place = match [LABEL, ARENA, TUNING].get(self.places.len()) {
                Some(tag) => header.tag == *tag && header.ticks == 0,
                None if header.tag == END => {
                    self.is_cut = false;
                    break;
                }
                None => header.tag == PLAY && (1..=TICK_RATE).contains(&header.ticks.into()),
            };
            if !is_in_place || usize::from(header.players) > PlayerSet::LIMIT {
                return Err(self.damage(start));
            }
            start.0 += u32::from(header.ticks);
            if start > LONGEST {
                return Err(refusal(&self.path, too_long()));
            }
            self.places.push(place);
        }
        Ok(())
    }

    /// Whether there are only zeros from there on, which is what a power cut leaves of the last writes.
    fn is_blank_from(&self, mut offset: u64) -> Result<bool, Error> {
        loop {
            let bytes = self.bytes(offset, 1 << 16)?;
            if bytes.is_empty() || bytes.iter().any(|&byte| byte != 0) {
                return Ok(bytes.is_empty());
            }
            offset += bytes.len() as u64;
        }
    }

    pub(crate) fn about(&self) -> Result<About, Error> {
        let length = Ticks(self.play().iter().map(|place| u32::from(place.header.ticks)).sum());
        let players = self.play().iter().map(|place| place.header.players).fold(1, u16::max).into();
        let label = serde_json::from_slice::<Label>(&self.body(self.places[0])?).ok();
        label.and_then(|label| label.about(length, players, self.is_cut)).ok_or_else(|| self.damage(Ticks::ZERO))
    }

    /// The arena's text and the tuning's.
    pub(crate) fn texts(&self) -> Result<[String; 2], Error> {
        let text =
            |index: usize| String::from_utf8(self.body(self.places[index])?).map_err(|_| self.damage(Ticks::ZERO));
        Ok([text(1)?, text(2)?])
    }

    pub(crate) fn play(&self) -> &[Place] {
        self.places.get(3..).unwrap_or_default()
    }

    pub(crate) fn verify(&self) -> Result<(), Error> {
        self.play().iter().try_for_each(|&place| {
            if place.header.matches(&self.packed(place)?) { Ok(()) } else { Err(self.damage(place.start)) }
        })
    }

    pub(crate) fn body(&self, place: Place) -> Result<Vec<u8>, Error> {
        place.header.unpack(&self.packed(place)?).ok_or_else(|| self.damage(place.start))
    }

    pub(crate) fn damage(&self, Ticks(at): Ticks) -> Error {
        let seconds = at / TICK_RATE;
        refusal(&self.path, format!("the replay is damaged at {}:{:02}", seconds / 60, seconds % 60))
    }

    fn packed(&self, place: Place) -> Result<Vec<u8>, Error> {
        self.bytes(place.offset, place.header.size.into())
    }

    /// Fewer than `count`, if the file ends first.
    fn bytes(&self, offset: u64, count: u64) -> Result<Vec<u8>, Error> {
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
    format!("the replay passes the limit of {} hours", LONGEST.0 / TICK_RATE / 3600)
}

fn unreadable(path: &Path, error: &io::Error) -> Error {
    refusal(path, format!("cannot read the file: {error}"))
}
