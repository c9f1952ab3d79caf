//! The folder of runs to race as ghosts, listed on a background thread while its page is open.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use systemflare_course::SharedRun;
use systemflare_datafile::FileError;
use systemflare_net::{MAX_NAME_CHARS, sanitize_text};
use systemflare_store::UserDir;
use systemflare_ui::{GhostDetails, GhostEntry, GhostList};

use crate::hot_reload::{FileStamp, stamp_of};
use crate::worker::Worker;

/// The most files that are listed.
const MAX_FILES: usize = 200;
/// A scan reads this many new files at most, so that a long list fills in as it is read.
const FILES_PER_SCAN: usize = 8;
const SCAN_INTERVAL: Duration = Duration::from_millis(400);
/// An error or a name from a file is cut to this many characters.
const MAX_TEXT_CHARS: usize = 200;

pub(crate) struct GhostFolder {
    listing: Arc<Listing>,
    scanner: Worker<Scan, Listing>,
    /// The time since the last whole scan. `None` while one is due.
    since_scan: Option<Duration>,
    /// Goes up with every change.
    revision: u64,
}

#[derive(Default, PartialEq)]
struct Listing {
    /// In the order of `list`.
    files: Vec<(PathBuf, FileStamp)>,
    list: GhostList,
}

#[derive(Clone, PartialEq)]
struct Scan {
    dir: UserDir,
    known: Arc<Listing>,
}

impl Scan {
    fn run(&self) -> Listing {
        let paths = self.dir.ghost_files();
        let list =
            GhostList { entries: Vec::new(), unlisted: paths.len().saturating_sub(MAX_FILES), is_complete: true };
        let (mut listing, mut reads) = (Listing { files: Vec::new(), list }, 0);
        for path in paths.into_iter().take(MAX_FILES) {
            let file = (path.clone(), stamp_of(&path));
            let entry = match self.known.files.iter().position(|known| *known == file) {
                Some(index) => self.known.list.entries[index].clone(),
                None if reads == FILES_PER_SCAN => {
                    listing.list.is_complete = false;
                    continue;
                }
                None => {
                    reads += 1;
                    read_entry(&path)
                }
            };
            listing.files.push(file);
            listing.list.entries.push(entry);
        }
        listing
    }
}

fn read_entry(path: &Path) -> GhostEntry {
    let details = read_run(path).map(|run| GhostDetails {
        course: run.course.name().to_owned(),
        runner: runner_of(&run),
        time: run.record.time(),
    });
    GhostEntry { file_name: file_name(path), details }
}

fn file_name(path: &Path) -> String {
    sanitize_text(&path.file_name().unwrap_or_default().to_string_lossy(), MAX_TEXT_CHARS)
}

/// An error is one short line, which names the file without its folder.
pub(super) fn read_run(path: &Path) -> Result<SharedRun, String> {
    let describe = |error| sanitize_text(&FileError { file: file_name(path), ..error }.to_string(), MAX_TEXT_CHARS);
    SharedRun::read(path).map_err(describe)
}

/// What to call whoever ran it.
pub(super) fn runner_of(run: &SharedRun) -> String {
    let name = sanitize_text(run.record.runner.as_deref().unwrap_or_default(), MAX_NAME_CHARS);
    if name.is_empty() { "Ghost".to_owned() } else { name }
}

impl GhostFolder {
    pub(crate) fn new() -> Self {
        Self { listing: Arc::default(), scanner: Worker::new("ghost reader", Scan::run), since_scan: None, revision: 0 }
    }

    pub(crate) fn list(&self) -> &GhostList {
        &self.listing.list
    }

    /// The file of the entry with this index in [`Self::list`].
    pub(crate) fn path(&self, index: usize) -> Option<&Path> {
        self.listing.files.get(index).map(|(path, _)| path.as_path())
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn is_reading(&self) -> bool {
        self.scanner.is_busy()
    }

    /// Takes in what has been read. `watched` is the player's folder, while the list is on the screen.
    pub(crate) fn update(&mut self, elapsed: Duration, watched: Option<&UserDir>) {
        self.since_scan =
            self.since_scan.map(|age| age + elapsed).filter(|age| *age < SCAN_INTERVAL && watched.is_some());
        for (_, listing) in self.scanner.take_finished() {
            self.since_scan = listing.as_ref().is_none_or(|it| it.list.is_complete).then_some(Duration::ZERO);
            if let Some(listing) = listing.filter(|listing| *listing != *self.listing) {
                (self.listing, self.revision) = (Arc::new(listing), self.revision + 1);
            }
        }
        let due = watched.filter(|_| self.since_scan.is_none());
        self.scanner.set_jobs(Vec::from_iter(due.map(|dir| Scan { dir: dir.clone(), known: self.listing.clone() })));
    }
}
