//! The arena and the tuning that are in use, which follow their files as those are saved.

mod arenas;
mod tunings;
mod watcher;

use std::path::PathBuf;
use std::time::Duration;

use arenas::ArenaSelection;
use systemflare_sim::Level;
use systemflare_store::UserDir;
use systemflare_ui::{ContentInfo, Toasts};
use tunings::TuningSelection;

/// How many of the player's own arena files are read.
const MAX_USER_ARENAS: usize = 32;
const POLL_INTERVAL: Duration = Duration::from_millis(150);

pub(crate) struct Content {
    pub(crate) place: ArenaSelection,
    pub(crate) tuning: TuningSelection,
    since_poll: Duration,
}

impl Content {
    /// The files, if any, are where `level`'s arena and tuning were read from.
    pub(crate) fn new(level: &Level, arena_file: Option<PathBuf>, tuning_file: Option<PathBuf>) -> Self {
        let place = ArenaSelection::new(level.arena().clone(), arena_file);
        Self { place, tuning: TuningSelection::new(level.tuning().clone(), tuning_file), since_poll: Duration::ZERO }
    }

    pub(crate) fn level(&self) -> Level {
        Level::new(self.place.arena.clone(), self.tuning.current.clone())
    }

    pub(crate) fn bench(&self, home: Option<&UserDir>) -> ContentInfo {
        let tuning = &self.tuning;
        ContentInfo::new(
            &self.place.arena.name,
            &tuning.name(),
            [&tuning.saved, &tuning.current],
            !tuning.files(home).is_empty(),
        )
    }

    /// Looks at the files if that is due, and tells `banners` how they are. Returns whether either has changed.
    pub(crate) fn advance(&mut self, elapsed: Duration, banners: &mut Toasts) -> bool {
        self.since_poll += elapsed;
        if self.since_poll < POLL_INTERVAL {
            return false;
        }
        self.since_poll = Duration::ZERO;
        let (changed, files) = ([self.place.poll(), self.tuning.poll()], [&self.place.file, &self.tuning.file]);
        for file in files.into_iter().zip(changed).filter_map(|(file, changed)| file.as_ref().filter(|_| changed)) {
            banners.notify(&format!("Reloaded {}", file.name()));
        }
        banners.set_errors(files.into_iter().flatten().filter_map(watcher::FileWatcher::error_message));
        changed.contains(&true)
    }
}

/// The place beside `place` in a list that goes round, or else the first.
fn cycle_index(place: Option<usize>, count: usize, forward: bool) -> usize {
    place.map_or(0, |place| (place + if forward { 1 } else { count - 1 }) % count)
}
