//! The player's own challenges, and an attempt at any challenge with the stars that it wins.

use std::path::PathBuf;

use systemflare_career::{ChallengeFile, ChallengeId, ChallengeRun, Rung, StarTable, Stars};
use systemflare_datafile::FileError;
use systemflare_settings::ProfileId;
use systemflare_store::UserDir;
use systemflare_ui::{ChallengeHud, ChallengeInfo, UiFeedback};

use crate::context::GameContext;
use crate::seats::SeatId;

/// A challenge to play.
#[derive(Debug, Clone)]
pub enum ChallengeSource {
    Rung(Rung),
    /// It is read again for each attempt, so its author can edit it and retry.
    File(PathBuf),
}

#[derive(Default)]
pub(crate) struct Challenges {
    /// The player's own, as they were at the last [`Self::rescan`].
    pub(crate) files: Vec<ChallengeFile>,
}

impl Challenges {
    pub(crate) fn rescan(&mut self, user_dir: Option<&UserDir>) {
        self.files = user_dir.map(ChallengeFile::list).unwrap_or_default();
    }

    pub(crate) fn source(&self, id: ChallengeId) -> Option<ChallengeSource> {
        match id {
            ChallengeId::Rung(rung) => Some(ChallengeSource::Rung(rung)),
            ChallengeId::File(index) => Some(ChallengeSource::File(self.files.get(index)?.path.clone())),
        }
    }
}

pub(crate) struct ChallengeAttempt {
    pub(crate) source: ChallengeSource,
    pub(crate) profile: ProfileId,
    pub(crate) run: ChallengeRun,
    key: String,
    /// The profile's stars on this challenge when the attempt began.
    earlier: Stars,
    /// The profile's stars on every challenge, with those that this attempt has handed over.
    table: StarTable,
    /// Those of this attempt that have had their sound.
    announced: Stars,
}

impl ChallengeAttempt {
    pub(crate) fn start(source: ChallengeSource, seat: SeatId, context: &GameContext) -> Result<Self, FileError> {
        let (key, challenge) = match &source {
            ChallengeSource::Rung(rung) => (rung.name().to_owned(), rung.challenge().clone()),
            ChallengeSource::File(path) => {
                let file = ChallengeFile::read(path.clone());
                (file.key(), file.challenge?)
            }
        };
        let (levels, profile) = (challenge.levels(context.seed)?, context.seats.profile(seat));
        let run = ChallengeRun::new(challenge, levels, context.settings_of(seat).setup.body_class, context.seed);
        let table = context.stars_of(profile);
        Ok(Self { source, profile, run, earlier: table.get(&key), key, table, announced: Stars::default() })
    }

    /// Call once a frame. It sounds and saves each feat as it is done, and waits for the disk only once play has
    /// stopped.
    pub(crate) fn report_progress(&mut self, is_paused: bool, context: &mut GameContext) {
        let stars = self.run.judge().stars();
        let has_changed = std::mem::replace(&mut self.announced, stars) != stars;
        if has_changed {
            context.careers.add_stars(self.profile, &self.key, stars);
        }
        let is_playing = !is_paused && !self.run.judge().is_over();
        if is_playing && has_changed {
            context.feedback.push(UiFeedback::Finish);
            context.careers.save_bests_in_background(self.profile);
        } else if !is_playing && self.table.add(&self.key, stars).count() > 0 {
            context.careers.sync();
        }
    }

    pub(crate) fn has_ended_with_new_star(&self) -> bool {
        self.run.judge().is_over() && self.run.judge().stars().without(self.earlier).count() > 0
    }

    pub(crate) fn hud(&self) -> ChallengeHud<'_> {
        ChallengeHud { run: &self.run, earlier: self.earlier }
    }

    pub(crate) fn info(&self) -> ChallengeInfo {
        let rung = match self.source {
            ChallengeSource::Rung(rung) => Some(rung),
            ChallengeSource::File(_) => None,
        };
        ChallengeInfo { rung, is_won: self.run.judge().stars().has_win(), total_stars: self.table.total() }
    }
}
