//! Reads through a replay on a thread of its own, for the deaths that its timeline marks and a seek recalls.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use systemflare_replay::Replay;
use systemflare_ui::TimelineKill;

/// It stops at this many, which is hours of play.
const MAX_DEATHS: usize = 5000;

pub(super) struct KillIndexer {
    pub(super) deaths: Vec<TimelineKill>,
    receiver: Receiver<TimelineKill>,
    /// The thread stops once this is dropped.
    _keep_alive: Arc<()>,
}

impl KillIndexer {
    pub(super) fn start(path: PathBuf) -> Self {
        let ((sender, news), interest) = (channel(), Arc::new(()));
        let wanted = Arc::downgrade(&interest);
        let read = move || {
            let (mut replay, mut count) = (Replay::open(&path).ok()?, 0);
            while wanted.strong_count() > 0 && count < MAX_DEATHS && replay.step().ok()? {
                for death in TimelineKill::from_tick(replay.world(), replay.position()) {
                    sender.send(death).ok()?;
                    count += 1;
                }
            }
            Some(())
        };
        // If it fails, the viewer only goes without them.
        drop(thread::Builder::new().name("scout".into()).spawn(read));
        Self { deaths: Vec::new(), receiver: news, _keep_alive: interest }
    }

    pub(super) fn poll(&mut self) {
        self.deaths.extend(self.receiver.try_iter());
    }
}
