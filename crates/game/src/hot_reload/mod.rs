//! Hot reload: the arena, the course and the tuning that are in use, which follow their files as those are saved.

mod arenas;
mod course;
mod cycle;
mod tunings;
mod watcher;

use std::path::PathBuf;
use std::time::Duration;

use arenas::ArenaSelection;
use course::OpenCourse;
pub(crate) use cycle::cycle_index;
use systemflare_core::{Mutators, Seed, Tuning};
use systemflare_settings::Settings;
use systemflare_sim::{Level, LevelSet};
use systemflare_store::UserDir;
use systemflare_ui::{ContentInfo, Toasts};
use tunings::TuningSelection;
use watcher::FileWatcher;
pub(crate) use watcher::{FileStamp, stamp_of};

use crate::library::{Library, notes_of};
use crate::match_config::{MatchConfig, MatchLimits};

const POLL_INTERVAL: Duration = Duration::from_millis(30);

/// The selected arena and tuning, from which each new level is built.
pub(crate) struct Content {
    arena: ArenaSelection,
    /// `None` unless one is being played.
    course: Option<OpenCourse>,
    tuning: TuningSelection,
    since_poll: Duration,
    /// Whether any has changed since the last [`Self::take_changed`].
    has_changed: bool,
}

impl Content {
    /// The files, if any, are where `level`'s arena and tuning were read from.
    pub(crate) fn new(
        level: &Level,
        arena_file: Option<PathBuf>,
        tuning_file: Option<PathBuf>,
        library: &mut Library,
    ) -> Self {
        Self {
            arena: ArenaSelection::new(level.arena().clone(), arena_file, library),
            course: None,
            tuning: TuningSelection::new(level.tuning().clone(), tuning_file),
            since_poll: Duration::ZERO,
            has_changed: false,
        }
    }

    /// Selects the tuning that `settings` name, if the standard one is in use.
    pub(crate) fn restore_tuning(&mut self, settings: &Settings, user_dir: Option<&UserDir>) {
        self.tuning.restore(&settings.tuning, user_dir);
    }

    /// Without any mutators.
    pub(crate) fn tuning(&self) -> &Tuning {
        &self.tuning.current
    }

    /// The tuning of trials and the practice range. The menu's mutators are never in it.
    pub(crate) fn course_tuning(&self) -> &Tuning {
        self.tuning.for_courses()
    }

    /// Only the command line puts mutators on a course, which then has records of its own as under any other tuning.
    pub(crate) fn set_course_mutators(&mut self, mutators: Mutators) {
        self.tuning.set_course_mutators(mutators);
    }

    /// The HUD's name for the tuning, unless it is the standard one.
    pub(crate) fn tuning_label(&self) -> Option<&str> {
        self.tuning.hud_label()
    }

    pub(crate) fn level(&self) -> Level {
        Level::new(self.arena.arena.clone(), self.tuning().clone())
    }

    pub(crate) fn level_with_tuning(&self, tuning: Tuning) -> Level {
        Level::new(self.arena.arena.clone(), tuning)
    }

    /// The levels of an offline match. `seed` picks a duel's first.
    pub(crate) fn levels_for(&self, config: &MatchConfig, limits: MatchLimits, seed: Seed) -> LevelSet {
        let mut tuning = self.tuning_with_limits(limits);
        tuning.duel.team_size = config.team_size.unwrap_or(tuning.duel.team_size);
        if config.rotates_arenas {
            LevelSet::small_arenas(&tuning, seed)
        } else {
            Level::new(self.arena.arena.clone(), tuning).into()
        }
    }

    pub(crate) fn tuning_with_limits(&self, limits: MatchLimits) -> Tuning {
        let mut tuning = self.tuning().mutated(limits.mutators);
        tuning.match_.score_limit = limits.score;
        tuning.match_.time_limit = limits.time;
        tuning.duel.rounds_to_win = limits.rounds;
        tuning
    }

    /// What the menu shows. It lists the tunings folder, so it is too slow to call every frame.
    pub(crate) fn info(&self, library: &Library, user_dir: Option<&UserDir>) -> ContentInfo {
        let tuning = &self.tuning;
        let has_files = !tuning.files(user_dir).is_empty();
        ContentInfo::new(self.arena.entry(&library.arenas), tuning.name(), [&tuning.saved, &tuning.current], has_files)
    }

    /// Polls the files if that is due. Returns whether it reloaded any.
    pub(crate) fn update(&mut self, elapsed: Duration, library: &mut Library, toasts: &mut Toasts) -> bool {
        self.since_poll += elapsed;
        if self.since_poll < POLL_INTERVAL {
            return false;
        }
        self.since_poll = Duration::ZERO;
        let has_course_changed = self.course.as_mut().is_some_and(|open| open.poll(&mut library.courses));
        let reloaded = [self.arena.poll(&mut library.arenas), has_course_changed, self.tuning.poll()];
        let course = self.course.as_ref();
        let files = [
            (self.arena.watcher.as_ref(), Some(&self.arena.arena)),
            (course.and_then(|open| open.watcher.as_ref()), course.map(|open| open.course.level.arena())),
            (self.tuning.watcher.as_ref(), None),
        ];
        for ((watcher, arena), was_reloaded) in files.into_iter().zip(reloaded) {
            if was_reloaded && let Some(watcher) = watcher {
                match arena.and_then(notes_of) {
                    Some(notes) => toasts.notify_long(&format!("Reloaded {}\n{notes}", watcher.file_name())),
                    None => toasts.notify(&format!("Reloaded {}", watcher.file_name())),
                }
            }
        }
        toasts.set_errors(files.into_iter().filter_map(|(watcher, _)| watcher).filter_map(FileWatcher::error_message));
        let has_reloaded = reloaded.contains(&true);
        self.has_changed |= has_reloaded;
        has_reloaded
    }

    /// Whether the arena, the course or the tuning has changed since the last call.
    pub(crate) fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    /// Selects the next tuning or the previous one, and remembers it in `settings`.
    pub(crate) fn cycle_tuning(&mut self, forward: bool, user_dir: Option<&UserDir>, settings: &mut Settings) {
        self.tuning.cycle(forward, user_dir);
        settings.tuning = self.tuning.file_stem().unwrap_or_default().to_owned();
        self.has_changed = true;
    }

    /// Sets one number of the tuning, by its dotted key, unless it would contradict another.
    pub(crate) fn set_tuning_value(&mut self, key: &str, value: f64, toasts: &mut Toasts) {
        match self.tuning.set(key, value) {
            Ok(()) => self.has_changed = true,
            Err(error) => toasts.warn(&format!("That is as far as it goes, since {}.", error.cause)),
        }
    }

    /// Drops the tuning panel's changes.
    pub(crate) fn revert_tuning(&mut self) {
        self.tuning.revert();
        self.has_changed = true;
    }

    /// Saves the tuning as a new file, and remembers that file in `settings`.
    pub(crate) fn save_tuning(&mut self, user_dir: Option<&UserDir>, settings: &mut Settings, toasts: &mut Toasts) {
        match self.tuning.save(user_dir) {
            Ok(file_name) => {
                toasts.notify(&format!("Saved as {file_name}, in your tunings folder"));
                settings.tuning = self.tuning.file_stem().unwrap_or_default().to_owned();
            }
            Err(cause) => toasts.warn(&format!("The tuning was not saved: {cause}")),
        }
    }
}
