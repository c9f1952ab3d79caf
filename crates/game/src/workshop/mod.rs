//! The arena and the tuning that are in use, which follow their files as those are saved.

mod arenas;
mod tunings;
mod watch;

use std::path::PathBuf;
use std::time::Duration;

use arenas::ChosenArena;
use systemflare_sim::Level;
use systemflare_store::Home;
use systemflare_ui::{Banners, Bench};
use tunings::ChosenTuning;

/// How many of the player's own arena files are read.
const MOST_OWN: usize = 32;
const POLL: Duration = Duration::from_millis(150);

pub(crate) struct Workshop {
    pub(crate) place: ChosenArena,
    pub(crate) tuning: ChosenTuning,
    since_poll: Duration,
}

impl Workshop {
    /// The files, if any, are where `level`'s arena and tuning were read from.
    pub(crate) fn new(level: &Level, arena_file: Option<PathBuf>, tuning_file: Option<PathBuf>) -> Self {
        let place = ChosenArena::new(level.arena().clone(), arena_file);
        Self { place, tuning: ChosenTuning::new(level.tuning().clone(), tuning_file), since_poll: Duration::ZERO }
    }

    pub(crate) fn level(&self) -> Level {
        Level::new(self.place.arena.clone(), self.tuning.now.clone())
    }

    pub(crate) fn bench(&self, home: Option<&Home>) -> Bench {
        let tuning = &self.tuning;
        Bench::new(&self.place.arena.name, &tuning.name(), [&tuning.saved, &tuning.now], !tuning.files(home).is_empty())
    }

    /// Looks at the files if that is due, and tells `banners` how they are. Returns whether either has changed.
    pub(crate) fn advance(&mut self, elapsed: Duration, banners: &mut Banners) -> bool {
        self.since_poll += elapsed;
        if self.since_poll < POLL {
            return false;
        }
        self.since_poll = Duration::ZERO;
        let (changed, files) = ([self.place.poll(), self.tuning.poll()], [&self.place.file, &self.tuning.file]);
        for file in files.into_iter().zip(changed).filter_map(|(file, changed)| file.as_ref().filter(|_| changed)) {
            banners.note(&format!("Reloaded {}", file.name()));
        }
        banners.pin(files.into_iter().flatten().filter_map(watch::Watch::fault));
        changed.contains(&true)
    }
}

/// The place beside `place` in a list that goes round, or else the first.
fn neighbour(place: Option<usize>, count: usize, forward: bool) -> usize {
    place.map_or(0, |place| (place + if forward { 1 } else { count - 1 }) % count)
}
