//! Each profile's career: its file, what play adds to it, and the notices of what has been earned.

use std::collections::BTreeMap;

use systemflare_career::{Career, CareerFile, Cosmetic, MatchTally, StarTable, Stars, SurvivalBest, SurvivalBoard};
use systemflare_core::{Cosmetics, PlayerId};
use systemflare_settings::{Accent, ProfileId};
use systemflare_sim::World;
use systemflare_store::UserDir;
use systemflare_ui::{CosmeticPreview, UiFeedback, describe_cosmetic, earned_accent};

use crate::context::GameContext;
use crate::seats::{SeatId, profile_dir};

pub(crate) struct Careers {
    /// By [`ProfileId::index`].
    files: Vec<CareerFile>,
    tallies: BTreeMap<ProfileId, RunningTally>,
    /// What the open page wants shown beside it.
    pub(crate) preview: Option<CosmeticPreview>,
}

/// One player's, in the current match.
#[derive(Default)]
struct RunningTally {
    tally: MatchTally,
    /// The board that their run of survival counts on, and its best before that run.
    to_beat: Option<(SurvivalBoard, Option<SurvivalBest>)>,
}

impl Careers {
    pub(crate) fn open(user_dir: Option<&UserDir>) -> Self {
        let open = |profile| CareerFile::open(user_dir.map(|dir| profile_dir(dir, profile)).as_ref());
        Self { files: ProfileId::all().map(open).collect(), tallies: BTreeMap::new(), preview: None }
    }

    pub(crate) fn of(&self, profile: ProfileId) -> &Career {
        self.files[profile.index()].career()
    }

    pub(crate) fn start_match(&mut self) {
        self.tallies.clear();
    }

    /// Saves what is new, and takes in what other copies of the game have saved. It may wait for the disk.
    pub(crate) fn sync(&mut self) {
        for file in &mut self.files {
            file.sync();
        }
    }

    pub(crate) fn take_warnings(&mut self) -> impl Iterator<Item = String> {
        self.files.iter_mut().flat_map(CareerFile::take_warnings)
    }

    fn save(&mut self, profile: ProfileId, more: &Career) {
        let file = &mut self.files[profile.index()];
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

    /// Saves them at once, and tells the player of any cosmetic that they earn.
    pub(crate) fn award_stars(&mut self, profile: ProfileId, key: &str, stars: Stars) {
        let before = self.careers.of(profile).stars.total();
        let stars = StarTable::from_iter([(key.to_owned(), stars)]);
        self.careers.save(profile, &Career { stars, ..Career::default() });
        let after = self.careers.of(profile).stars.total();
        let earned = Cosmetic::rewards_above(before).take_while(|&(needed, _)| needed <= after);
        let names: Vec<String> = earned.map(|(_, cosmetic)| describe_cosmetic(cosmetic)).collect();
        if !names.is_empty() {
            self.toasts.award(&format!("You have earned {}.\nSee Cosmetics, under Career.", names.join(" and ")));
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

    /// How a seat's player would look in `cosmetic`.
    pub(crate) fn look_with(&self, seat: SeatId, cosmetic: Cosmetic) -> (Accent, Cosmetics) {
        let (accent, worn) = (self.accent_of(seat), self.cosmetics_of(seat));
        let plain =
            Some(accent).filter(|accent| accent.is_free()).or(Accent::from_index(self.seats.profile(seat).index()));
        match cosmetic {
            Cosmetic::Trail(trail) => (accent, Cosmetics { trail, ..worn }),
            Cosmetic::Pose(pose) => (accent, Cosmetics { pose, ..worn }),
            Cosmetic::Accent(index) => (earned_accent(index).or(plain).unwrap_or(accent), worn),
        }
    }

    /// Call after each tick of a match, for each seat that plays in it. What it adds is saved when the menu opens, so
    /// that play never waits for the disk.
    pub(crate) fn tally_tick(&mut self, seat: SeatId, world: &World, player: PlayerId) {
        let profile = self.seats.profile(seat);
        let (running, file) =
            (self.careers.tallies.entry(profile).or_default(), &mut self.careers.files[profile.index()]);
        let gain = running.tally.observe(world, player);
        if let Some(board) = gain.survival.keys().next()
            && running.to_beat.as_ref().is_none_or(|(earlier, _)| earlier != board)
        {
            running.to_beat = Some((board.clone(), file.career().survival.get(board).copied()));
        }
        file.add(&gain);
        if gain.matches > 0
            && let Some((board, Some(earlier))) = running.to_beat.take()
            && let Some(best) = file.career().survival.get(&board).filter(|best| **best != earlier)
        {
            let SurvivalBest { wave, score } = *best;
            let whose = if self.seats.count() > 1 { format!(" for {}", self.shown_name(seat)) } else { String::new() };
            self.toasts.award(&format!("A new best{whose}: wave {wave}, and {score} points."));
        }
    }
}
