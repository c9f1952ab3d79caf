//! Reads through a replay on a thread of its own, for the deaths that its timeline marks and a seek recalls.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use systemflare_replay::Replay;
use systemflare_ui::Death;

/// It stops at this many, which is hours of play.
const MOST: usize = 5000;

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
            let (mut replay, mut count) = (Replay::open(&path).ok()?, 0);
            while wanted.strong_count() > 0 && count < MOST && replay.step().ok()? {
                for death in Death::all_in(replay.world(), replay.position()) {
                    sender.send(death).ok()?;
                    count += 1;
                }
            }
            Some(())
        };
        // If it fails, the viewer only goes without them.
        drop(thread::Builder::new().name("scout".into()).spawn(read));
        Self { deaths: Vec::new(), news, _interest: interest }
    }

    pub(super) fn catch_up(&mut self) {
        self.deaths.extend(self.news.try_iter());
    }
}
