//! Finds the kills in a replay, by reading it from its start.

use systemflare_analysis::kills::KillTracker;
use systemflare_datafile::FileError;
use systemflare_replay::Replay;
use systemflare_ui::TimelineKill;

/// The scan stops adding at this many, which is hours of play.
const MAX_KILLS: usize = 5000;

#[derive(Default)]
pub(crate) struct KillScan {
    tracker: KillTracker,
    count: usize,
}

impl KillScan {
    /// Reads the next tick, and adds its kills to `kills`. Returns false at the end of the replay.
    pub(crate) fn step(&mut self, replay: &mut Replay, kills: &mut Vec<TimelineKill>) -> Result<bool, FileError> {
        if !replay.step()? {
            return Ok(false);
        }
        for &kill in self.tracker.observe(replay.world()).iter().take(MAX_KILLS - self.count) {
            kills.push(TimelineKill { at: replay.position(), kill });
            self.count += 1;
        }
        Ok(true)
    }
}
