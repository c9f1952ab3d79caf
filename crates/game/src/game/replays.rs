//! Recording matches, listing them, and getting into one.

use std::path::Path;

use systemflare_replay::{ReplayDir, ReplayFile};
use systemflare_ui::{Menu, ReplayDetails, ReplayEntry, ReplayList};

use super::Game;
use crate::recording::Recording;
use crate::stage::Show;
use crate::{LocalSession, ReplayPlayer};

impl Game {
    fn archive(&self) -> Option<ReplayDir> {
        self.home.as_ref().map(ReplayDir::of)
    }

    /// Ends the last show's recording, and starts one if the new show is a match.
    pub(super) fn change_recording(&mut self) {
        self.end_recording();
        let (kept, skills) =
            (self.settings.replays.max_kept as usize, self.stage.session().and_then(LocalSession::skills));
        // A server does not say how good its bots are.
        let skills = skills.or(self.online_session().map(|_| Vec::new()));
        self.recording = self
            .archive()
            .zip(skills)
            .filter(|_| kept > 0)
            .map(|(archive, skills)| Recording::new(archive, kept, skills));
    }

    pub(super) fn end_recording(&mut self) {
        self.recording.as_mut().and_then(Recording::end).iter().for_each(|warning| self.banners.warn(warning));
    }

    /// Tells the menu about the replays, if it has come to need them.
    pub(super) fn offer_reels(&mut self) {
        if self.menu.as_ref().is_some_and(Menu::needs_reels) {
            // Every such page is past the end of a match.
            self.end_recording();
            self.list_reels();
        }
    }

    fn list_reels(&mut self) {
        let entries = self.archive().map(|archive| archive.list()).unwrap_or_default();
        let file = self.stage.screening().map(|it| it.path.as_path()).or_else(|| self.recording.as_ref()?.file());
        let mut reels = ReplayList::default();
        reels.entries = entries.iter().map(reel).collect();
        reels.current = entries.iter().position(|entry| Some(entry.path.as_path()) == file && entry.info.is_ok());
        self.menu.iter_mut().for_each(|menu| menu.set_reels(reels.clone()));
        self.reels = entries.into_iter().map(|entry| entry.path).collect();
    }

    pub(super) fn watch(&mut self, index: usize) -> Option<Show> {
        let opened = ReplayPlayer::open(self.reels.get(index)?);
        let warn = |error: &_| self.banners.warn(&format!("That replay cannot be played.\n{error}"));
        opened.inspect_err(warn).ok().map(Show::Replay)
    }

    pub(super) fn keep_replay(&mut self) {
        let (Some(archive), Some(screening)) = (self.archive(), self.stage.screening_mut()) else { return };
        match archive.keep(&screening.path) {
            Ok(path) => {
                self.banners.notify(&format!("Kept for good, as {}", file_name(&path)));
                screening.path = path;
                self.list_reels();
            }
            Err(error) => self.banners.warn(&format!("The replay was not kept.\n{error}")),
        }
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

fn reel(entry: &ReplayFile) -> ReplayEntry {
    let footage = entry.info.as_ref().map_err(|error| error.cause.clone()).map(|about| {
        let mut footage = ReplayDetails::new(about.mode, about.arena.clone(), about.players, about.length);
        (footage.age, footage.is_truncated) = (about.recorded.elapsed().unwrap_or_default(), about.is_truncated);
        footage
    });
    let mut reel = ReplayEntry::new(file_name(&entry.path), footage);
    reel.is_automatic = entry.is_automatic;
    reel
}
