//! Scans a replay for kills and waves on a background thread, for the timeline's marks and the kill feed.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use systemflare_replay::Replay;
use systemflare_sim::WaveStage;
use systemflare_ui::{TimelineKill, TimelineWave};

use crate::spectator::KillScan;

/// The scan stops adding at this many, which is hours of play.
const MAX_WAVES: usize = 1000;

pub(super) struct ReplayIndexer {
    /// Those found as of the last poll, in order.
    pub(super) kills: Vec<TimelineKill>,
    /// Likewise.
    pub(super) waves: Vec<TimelineWave>,
    found_kills: Receiver<TimelineKill>,
    found_waves: Receiver<TimelineWave>,
    /// The thread stops once this is dropped.
    _keep_alive: Arc<()>,
}

impl ReplayIndexer {
    pub(super) fn start(path: PathBuf) -> Self {
        let ((kill_sender, found_kills), (wave_sender, found_waves)) = (channel(), channel());
        let keep_alive = Arc::new(());
        let alive = Arc::downgrade(&keep_alive);
        let scan = move || {
            let mut replay = Replay::open(&path).ok()?;
            let (mut scan, mut kills) = (KillScan::default(), Vec::new());
            let (mut last_wave, mut wave_count) = (0, 0);
            while alive.strong_count() > 0 && scan.step(&mut replay, &mut kills).ok()? {
                kills.drain(..).try_for_each(|kill| kill_sender.send(kill)).ok()?;
                if let Some(wave) = current_wave(&replay).filter(|it| it.wave > last_wave && wave_count < MAX_WAVES) {
                    (last_wave, wave_count) = (wave.wave, wave_count + 1);
                    wave_sender.send(wave).ok()?;
                }
            }
            Some(())
        };
        // If the thread cannot start, the replay plays without the marks.
        drop(thread::Builder::new().name("replay-indexer".into()).spawn(scan));
        Self { kills: Vec::new(), waves: Vec::new(), found_kills, found_waves, _keep_alive: keep_alive }
    }

    pub(super) fn poll(&mut self) {
        self.kills.extend(self.found_kills.try_iter());
        self.waves.extend(self.found_waves.try_iter());
    }
}

/// It is read from the state and not from events, since a recording made online can begin in the middle of a wave.
fn current_wave(replay: &Replay) -> Option<TimelineWave> {
    let survival = replay.world().referee().survival().filter(|survival| survival.stage == WaveStage::Fight)?;
    let is_set_piece = survival.set_piece(replay.world().level().tuning()).is_some();
    Some(TimelineWave { at: replay.position(), wave: survival.wave, is_set_piece })
}
