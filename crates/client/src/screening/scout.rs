//! Reads through a replay on a thread of its own, for the deaths that its timeline marks.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use systemflare_core::{PlayerId, Ticks};
use systemflare_replay::Replay;
use systemflare_sim::Event;

/// When, whose, and who has the credit.
type Death = (Ticks, PlayerId, Option<PlayerId>);

/// More than this could not be told apart on a timeline.
const MOST: usize = 2000;

pub(super) struct Scout {
    pub(super) deaths: Vec<Death>,
    news: Receiver<Death>,
    /// The thread stops once this is dropped.
    _interest: Arc<()>,
}

impl Scout {
    pub(super) fn start(path: PathBuf) -> Self {
        let ((sender, news), interest) = (channel(), Arc::new(()));
        let wanted = Arc::downgrade(&interest);
        let read = move || {
            let mut replay = Replay::open(&path).ok()?;
            while wanted.strong_count() > 0 && replay.step().ok()? {
                for event in replay.world().events() {
                    if let Event::Death { player, killer, .. } = *event {
                        sender.send((replay.position(), player, killer)).ok()?;
                    }
                }
            }
            Some(())
        };
        // If it fails, the timeline only goes without its marks.
        drop(thread::Builder::new().name("scout".into()).spawn(read));
        Self { deaths: Vec::new(), news, _interest: interest }
    }

    pub(super) fn catch_up(&mut self) {
        self.deaths.extend(self.news.try_iter());
        self.deaths.truncate(MOST);
    }
}
