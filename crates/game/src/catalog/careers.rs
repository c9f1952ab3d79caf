//! Each profile's career: its file, what play adds to it, and the cosmetics that are new to the player.

use std::collections::BTreeMap;
use std::time::Duration;

use systemflare_career::{Career, CareerFile, Cosmetic, MatchTally, StarTable, Stars, SurvivalBest, SurvivalBoard};
use systemflare_core::Cosmetics;
use systemflare_settings::{Accent, ProfileId};
use systemflare_store::UserDir;
use systemflare_ui::{CosmeticPreview, UiFeedback, describe_cosmetic, earned_accent};

use crate::context::GameContext;
use crate::seats::{SeatId, profile_dir};

/// How long a menu is open before a reward is announced, so that it follows the stars that earned it.
const REWARD_DELAY: Duration = Duration::from_millis(1500);

pub(crate) struct Careers {
    /// By [`ProfileId::index`].
    profiles: Vec<Profile>,
    tallies: BTreeMap<ProfileId, RunningTally>,
    /// Cosmetics that have been earned, and how long menus have been open since.
    unannounced: (Vec<Cosmetic>, Duration),
    preview: Option<CosmeticPreview>,
}

struct Profile {
    file: CareerFile,
    unseen: Vec<Cosmetic>,
}

/// One player's, in the current match.
#[derive(Default)]
struct RunningTally {
    tally: MatchTally,
    /// The board that their run of survival counts on, and its best before that run.
    to_beat: Option<(SurvivalBoard, SurvivalBest)>,
}

impl Careers {
    pub(crate) fn open(user_dir: Option<&UserDir>) -> Self {
        let open = |profile| Profile {
            file: CareerFile::open(user_dir.map(|dir| profile_dir(dir, profile)).as_ref()),
            unseen: Vec::new(),
        };
        let profiles = ProfileId::all().map(open).collect();
        Self { profiles, tallies: BTreeMap::new(), unannounced: Default::default(), preview: None }
    }

    pub(crate) fn of(&self, profile: ProfileId) -> &Career {
        self.profiles[profile.index()].file.career()
    }

    /// The cosmetics that they have earned since the game started, and have yet to look at.
    pub(crate) fn unseen(&self, profile: ProfileId) -> &[Cosmetic] {
        &self.profiles[profile.index()].unseen
    }

    /// What the open page wants shown beside it.
    pub(crate) fn preview(&self) -> Option<CosmeticPreview> {
        self.preview
    }

    /// A cosmetic has been seen once the preview moves on from it.
    pub(crate) fn set_preview(&mut self, viewer: ProfileId, preview: Option<CosmeticPreview>) {
        let [last, next] = [std::mem::replace(&mut self.preview, preview), preview].map(|it| it?.cosmetic);
        self.profiles[viewer.index()].unseen.retain(|&new| Some(new) != last || last == next);
    }

    pub(crate) fn start_match(&mut self) {
        self.tallies.clear();
    }

    /// They are only in memory until the next save.
    pub(crate) fn add_stars(&mut self, profile: ProfileId, key: &str, stars: Stars) {
        let Profile { file, unseen } = &mut self.profiles[profile.index()];
        let before = file.career().stars.total();
        file.add(&Career { stars: StarTable::from_iter([(key.to_owned(), stars)]), ..Career::default() });
        let after = file.career().stars.total();
        for (_, cosmetic) in Cosmetic::rewards_above(before).take_while(|&(needed, _)| needed <= after) {
            unseen.push(cosmetic);
            self.unannounced.0.push(cosmetic);
        }
    }

    /// For the middle of a match: it does not wait for the disk.
    pub(crate) fn save_bests_in_background(&mut self, profile: ProfileId) {
        self.profiles[profile.index()].file.save_bests_in_background();
    }

    /// Saves what is new, and takes in what other copies of the game have saved. It may wait for the disk.
    pub(crate) fn sync(&mut self) {
        for profile in &mut self.profiles {
            profile.file.sync();
        }
    }

    pub(crate) fn take_warnings(&mut self) -> impl Iterator<Item = String> {
        self.profiles.iter_mut().flat_map(|profile| profile.file.take_warnings())
    }

    fn save(&mut self, profile: ProfileId, more: &Career) {
        let file = &mut self.profiles[profile.index()].file;
        file.add(more);
        file.sync();
    }
}

impl GameContext {
    pub(crate) fn stars_of(&self, profile: ProfileId) -> StarTable {
        self.careers.of(profile).stars.clone()
    }

    /// The trail and the podium pose that they wear.
    pub(crate) fn cosmetics_of(&self, seat: SeatId) -> Cosmetics {
        self.careers.of(self.seats.profile(seat)).cosmetics()
    }

    /// Their best before this run of survival. `None` unless the run can set one.
    pub(crate) fn survival_best_of(&self, seat: SeatId) -> Option<SurvivalBest> {
        self.careers.tallies.get(&self.seats.profile(seat))?.to_beat.as_ref().map(|&(_, best)| best)
    }

    /// Call on each frame that has a menu, so that nothing interrupts a fight.
    pub(crate) fn announce_rewards(&mut self, elapsed: Duration) {
        let (rewards, waited) = &mut self.careers.unannounced;
        *waited = if rewards.is_empty() { Duration::ZERO } else { *waited + elapsed };
        if *waited >= REWARD_DELAY {
            self.toasts.reward(rewards.drain(..).map(describe_cosmetic).collect());
            self.feedback.push(UiFeedback::Award);
        }
    }

    /// An accent is a setting, as the free ones are.
    pub(crate) fn wear(&mut self, seat: SeatId, cosmetic: Cosmetic) {
        let (profile, nothing) = (self.seats.profile(seat), Career::default());
        match cosmetic {
            Cosmetic::Trail(trail) => self.careers.save(profile, &Career { trail: Some(trail), ..nothing }),
            Cosmetic::Pose(pose) => self.careers.save(profile, &Career { pose: Some(pose), ..nothing }),
            Cosmetic::Accent(index) => self.edit_settings(seat, |settings| {
                settings.accent = earned_accent(index).or(settings.accent.filter(|accent| accent.is_free()));
            }),
        }
    }

    /// How a seat's player would look in `cosmetic`, or with none, how they do look.
    pub(crate) fn look_with(&self, seat: SeatId, cosmetic: Option<Cosmetic>) -> (Accent, Cosmetics) {
        let (accent, worn) = (self.accent_of(seat), self.cosmetics_of(seat));
        let plain =
            Some(accent).filter(|accent| accent.is_free()).or(Accent::from_index(self.seats.profile(seat).index()));
        match cosmetic {
            None => (accent, worn),
            Some(Cosmetic::Trail(trail)) => (accent, Cosmetics { trail, ..worn }),
            Some(Cosmetic::Pose(pose)) => (accent, Cosmetics { pose, ..worn }),
            Some(Cosmetic::Accent(index)) => (earned_accent(index).or(plain).unwrap_or(accent), worn),
        }
    }

    /// Call after each tick of a match, for each seat that plays in it. What `observe` returns is saved when the menu
    /// opens, so that play never waits for the disk. A best wave is saved at once, since a run can be long.
    pub(crate) fn tally(&mut self, seat: SeatId, observe: impl FnOnce(&mut MatchTally) -> Career) {
        let profile = self.seats.profile(seat);
        let RunningTally { tally, to_beat } = self.careers.tallies.entry(profile).or_default();
        let file = &mut self.careers.profiles[profile.index()].file;
        let (gain, board) = (observe(tally), tally.survival_board());
        if to_beat.as_ref().map(|(earlier, _)| earlier) != board {
            *to_beat = board.map(|it| (it.clone(), file.career().survival.get(it).copied().unwrap_or_default()));
        }
        let best_wave = |board: &SurvivalBoard| file.career().survival.get(board).map_or(0, |best| best.wave);
        let is_best_wave = gain.survival.iter().any(|(board, reached)| reached.wave > best_wave(board));
        file.add(&gain);
        if is_best_wave {
            file.save_bests_in_background();
        }
    }
}
