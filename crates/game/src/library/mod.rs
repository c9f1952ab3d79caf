//! Every arena and course that the menu can list, read lazily on a background thread.
//!
//! Nothing is listed or read at launch. While a page lists a folder, that folder is polled, and its files are read one
//! at a time, those on the screen first. Only a summary of each is kept.

mod shelf;
mod source;

use std::time::Duration;

use shelf::Listing;
pub(crate) use shelf::{Shelf, ShelvedLevel};
pub(crate) use source::{AnyLevel, LevelSource, arena_summary, course_summary, notes_of};
use systemflare_arena::{Arena, match_arenas};
use systemflare_course::BuiltInCourse;
use systemflare_datafile::FileError;
use systemflare_store::UserDir;
use systemflare_ui::{LevelEntry, LevelFolder, LevelId, LevelSummary, ShownLevel};

use crate::worker::Worker;

const LISTING_INTERVAL: Duration = Duration::from_millis(400);

pub(crate) struct Library {
    pub(crate) arenas: Shelf,
    pub(crate) courses: Shelf,
    user_dir: Option<UserDir>,
    reader: Worker<Job, Outcome>,
    /// The folder that was listed last, while it is watched, and how long ago.
    listed: Option<(LevelFolder, Duration)>,
}

#[derive(Clone, PartialEq)]
enum Job {
    List(LevelFolder, UserDir),
    Read(LevelId, LevelSource),
}

enum Outcome {
    Listed(Listing),
    Read(Box<Result<LevelSummary, FileError>>),
}

impl Job {
    fn run(&self) -> Outcome {
        match self {
            Self::List(folder, user_dir) => Outcome::Listed(Listing::read(*folder, user_dir)),
            Self::Read(_, source) => Outcome::Read(Box::new(source.read().map(|level| level.summary()))),
        }
    }
}

impl Library {
    pub(crate) fn new(user_dir: Option<&UserDir>) -> Self {
        let path = |folder| user_dir.map(|dir| dir.join(folder_name(folder)));
        let arenas = match_arenas().map(LevelSource::BuiltInArena);
        let courses = BuiltInCourse::all().map(|course| LevelSource::BuiltInCourse(course.name));
        Self {
            arenas: Shelf::new(LevelFolder::Arenas, path(LevelFolder::Arenas), arenas),
            courses: Shelf::new(LevelFolder::Courses, path(LevelFolder::Courses), courses),
            user_dir: user_dir.cloned(),
            reader: Worker::new("level reader", Job::run),
            listed: None,
        }
    }

    pub(crate) fn get(&self, id: LevelId) -> Option<&ShelvedLevel> {
        self.arenas.get(id).or_else(|| self.courses.get(id))
    }

    /// Goes up whenever a list would differ.
    pub(crate) fn revision(&self) -> u64 {
        self.arenas.revision() + self.courses.revision()
    }

    pub(crate) fn is_reading(&self) -> bool {
        self.reader.is_busy()
    }

    /// Lists the arenas' folder at once, without reading its files.
    pub(crate) fn list_arenas(&mut self) {
        if let Some(user_dir) = &self.user_dir {
            self.arenas.set_listing(Listing::read(LevelFolder::Arenas, user_dir));
        }
    }

    /// As [`Self::list_arenas`], for the courses.
    pub(crate) fn list_courses(&mut self) {
        if let Some(user_dir) = &self.user_dir {
            self.courses.set_listing(Listing::read(LevelFolder::Courses, user_dir));
        }
    }

    /// Adds an arena that has no file here, and returns what the menu shows of it.
    pub(crate) fn add_unlisted(&mut self, arena: &Arena) -> LevelEntry {
        let id = self.arenas.add_text(arena.text());
        if let Some(source) = self.arenas.get(id).map(|level| level.source.clone()) {
            self.arenas.set_read(id, source, Ok(arena_summary(arena)));
        }
        self.arenas.get(id).map(|level| level.entry.clone()).unwrap_or_default()
    }

    /// Takes in what has been read, and asks for what is `shown` and for the rest of the `watched` folder.
    pub(crate) fn update(&mut self, elapsed: Duration, watched: Option<LevelFolder>, shown: &[ShownLevel]) {
        self.listed = self.listed.filter(|(folder, _)| Some(*folder) == watched).map(|(it, age)| (it, age + elapsed));
        for (job, outcome) in self.reader.take_finished() {
            self.take_in(job, outcome);
        }
        let is_due = self.listed.is_none_or(|(_, age)| age >= LISTING_INTERVAL);
        let listing = watched.filter(|_| is_due).zip(self.user_dir.clone()).map(|(folder, dir)| Job::List(folder, dir));
        let on_screen = shown.iter().filter_map(|shown| self.get(shown.id)).filter(|level| !level.is_read);
        let others = watched.into_iter().flat_map(|folder| self.shelf(folder).unread_files());
        let mut asked = std::collections::BTreeSet::new();
        let unread = on_screen.chain(others).filter(|level| asked.insert(level.entry.id));
        let jobs = listing.into_iter().chain(unread.map(|level| Job::Read(level.entry.id, level.source.clone())));
        let jobs = jobs.collect();
        self.reader.set_jobs(jobs);
    }

    fn take_in(&mut self, job: Job, outcome: Option<Outcome>) {
        match job {
            Job::List(folder, _) => {
                self.listed = Some((folder, Duration::ZERO));
                if let Some(Outcome::Listed(listing)) = outcome {
                    self.shelf_mut(folder).set_listing(listing);
                }
            }
            Job::Read(id, source) => {
                let summary =
                    if let Some(Outcome::Read(it)) = outcome { *it } else { Err(source.error("the reader crashed")) };
                // It may have been saved again meanwhile.
                let is_current = |shelf: &&mut Shelf| shelf.get(id).is_some_and(|level| level.source == source);
                if let Some(shelf) = [&mut self.arenas, &mut self.courses].into_iter().find(is_current) {
                    shelf.set_read(id, source, summary);
                }
            }
        }
    }

    fn shelf(&self, folder: LevelFolder) -> &Shelf {
        match folder {
            LevelFolder::Arenas => &self.arenas,
            LevelFolder::Courses => &self.courses,
        }
    }

    fn shelf_mut(&mut self, folder: LevelFolder) -> &mut Shelf {
        match folder {
            LevelFolder::Arenas => &mut self.arenas,
            LevelFolder::Courses => &mut self.courses,
        }
    }
}

/// Its name in the player's folder.
pub(crate) fn folder_name(folder: LevelFolder) -> &'static str {
    match folder {
        LevelFolder::Arenas => "arenas",
        LevelFolder::Courses => "courses",
    }
}
