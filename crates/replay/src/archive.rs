//! The player's folder of replays.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use systemflare_core::PlayerId;
use systemflare_sim::World;
use systemflare_store::Home;

use crate::about::Label;
use crate::contents::Contents;
use crate::recorder::unwritable;
use crate::{About, Error, Recorder, refusal};

const EXTENSION: &str = "replay";
/// Starts the name of a replay that newer ones may push out.
const AUTOMATIC: &str = "auto-";

/// The `replays` folder in the player's home.
///
/// The game's own recordings are named like `auto-0042-halo-deathmatch.replay`, and no other file is ever deleted. The
/// number, and not the clock, says which is newest.
#[derive(Debug, Clone)]
pub struct Archive(PathBuf);

/// One file in an [`Archive`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Entry {
    /// For [`crate::Replay::open`].
    pub path: PathBuf,
    /// Whether [`Archive::prune`] will delete it in time.
    pub is_automatic: bool,
    /// What is in it, or why it cannot be played. Damage inside the play shows only when it is opened.
    pub about: Result<About, Error>,
}

impl Archive {
    /// How many automatic replays a player keeps unless they choose otherwise.
    pub const KEPT: usize = 10;

    /// The folder need not exist yet.
    pub fn of(home: &Home) -> Self {
        Self(home.file("replays"))
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// Every replay, the newest first and the unreadable last. It reads only headers.
    pub fn list(&self) -> Vec<Entry> {
        let entry = |path: PathBuf| {
            let about = Contents::open(&path).and_then(|contents| contents.about());
            Entry { is_automatic: automatic_number(&path).is_some(), about, path }
        };
        let mut entries: Vec<Entry> = self.files().map(entry).collect();
        entries.sort_by_cached_key(|Entry { path, about, .. }| {
            Reverse((about.as_ref().ok().map(|about| about.recorded), number(path), path.clone()))
        });
        entries
    }

    /// Starts an automatic replay under a new name, as [`Recorder::create`] would. It deletes no other.
    pub fn record(&self, world: &World, owner: Option<PlayerId>) -> Result<Recorder, Error> {
        fs::create_dir_all(&self.0).map_err(|error| unwritable(&self.0, &error))?;
        let label = Label::of(world, owner);
        let mut next = self.files().filter_map(|path| number(&path)).max().unwrap_or(0);
        loop {
            next = next.wrapping_add(1);
            let path = self.0.join(format!("{AUTOMATIC}{next:04}-{}.{EXTENSION}", label.slug()));
            match File::create_new(&path) {
                Ok(file) => {
                    let mut recorder = Recorder::writing(file, &path, world, &label)?;
                    recorder.is_automatic = true;
                    return Ok(recorder);
                }
                // Another copy of the game has just taken the name.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(unwritable(&path, &error)),
            }
        }
    }

    /// Deletes all automatic replays but the newest `count`, of which one that is being recorded is the first.
    pub fn prune(&self, count: usize) -> Result<(), Error> {
        let mut automatic: Vec<_> = self.files().filter_map(|path| Some((automatic_number(&path)?, path))).collect();
        automatic.sort();
        let remove = |(_, path): &(u64, PathBuf)| match fs::remove_file(path) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(refusal(path, format!("cannot delete the file: {error}")))
            }
            _ => Ok(()),
        };
        // One that will not go must not shield the rest.
        let outcomes: Vec<_> = automatic.iter().rev().skip(count).map(remove).collect();
        outcomes.into_iter().collect()
    }

    /// Renames an automatic replay so that it is kept for good, and returns its path from now on.
    pub fn keep(&self, path: &Path) -> Result<PathBuf, Error> {
        let Some(name) = name(path).strip_prefix(AUTOMATIC) else { return Ok(path.to_owned()) };
        let kept = path.with_file_name(name);
        if kept.exists() {
            return Err(refusal(&kept, "there is already a replay of this name"));
        }
        fs::rename(path, &kept).map_err(|error| unwritable(&kept, &error))?;
        Ok(kept)
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        let paths = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION)) && path.is_file())
    }
}

fn name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// The number that the game gave it, whether or not it has been kept since.
fn number(path: &Path) -> Option<u64> {
    let (digits, _) = name(path).trim_start_matches(AUTOMATIC).split_once('-')?;
    digits.parse::<u32>().ok().filter(|_| digits.len() >= 4).map(Into::into)
}

/// A copy that a file manager has made, such as `auto-0042-halo-roam (2).replay`, is the player's own.
fn automatic_number(path: &Path) -> Option<u64> {
    let is_plain = name(path).bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.'));
    number(path).filter(|_| is_plain && name(path).starts_with(AUTOMATIC))
}
