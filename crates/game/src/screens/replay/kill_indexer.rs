//! Scans a replay for kills on a background thread. The timeline marks them, and a seek refills the kill feed.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use systemflare_replay::Replay;
use systemflare_ui::TimelineKill;

use crate::spectator::KillScan;

pub(super) struct KillIndexer {
    /// Those found as of the last poll, in order.
    pub(super) kills: Vec<TimelineKill>,
    receiver: Receiver<TimelineKill>,
    /// The thread stops once this is dropped.
    _keep_alive: Arc<()>,
}

impl KillIndexer {
    pub(super) fn start(path: PathBuf) -> Self {
        let (sender, receiver) = channel();
        let keep_alive = Arc::new(());
        let alive = Arc::downgrade(&keep_alive);
        let scan = move || {
            let mut replay = Replay::open(&path).ok()?;
            let (mut scan, mut kills) = (KillScan::default(), Vec::new());
            while alive.strong_count() > 0 && scan.step(&mut replay, &mut kills).ok()? {
                kills.drain(..).try_for_each(|kill| sender.send(kill)).ok()?;
            }
            Some(())
        };
        // If the thread cannot start, the replay plays without the marks.
        drop(thread::Builder::new().name("kill-indexer".into()).spawn(scan));
        Self { kills: Vec::new(), receiver, _keep_alive: keep_alive }
    }

    pub(super) fn poll(&mut self) {
        self.kills.extend(self.receiver.try_iter());
    }
}
