//! The state that outlives any one screen, and is lent to each.

use std::collections::BTreeMap;

use systemflare_core::Seed;
use systemflare_course::Troubles;
use systemflare_scene::Size;
use systemflare_settings::{ProfileId, Settings};
use systemflare_store::UserDir;
use systemflare_ui::{Toasts, UiFeedback};

use crate::catalog::{CourseAttempt, CourseCatalog};
use crate::hot_reload::Content;
use crate::match_config::MatchConfig;
use crate::seats::{SeatId, Seats};
use crate::transition::NextScreen;

pub(crate) struct GameContext {
    /// The shared settings and the main profile. A seat's own are [`Self::settings_of`].
    pub(crate) settings: Settings,
    pub(crate) seats: Seats,
    pub(crate) user_dir: Option<UserDir>,
    pub(crate) content: Content,
    /// Each is loaded when it is first needed, so that a plain match does not pay for it.
    pub(crate) course_catalogs: BTreeMap<ProfileId, CourseCatalog>,
    /// What has gone wrong for the player in fights since a lesson was last offered.
    pub(crate) troubles: Troubles,
    /// The seed of the current screen's world.
    pub(crate) seed: Seed,
    /// In pixels.
    pub(crate) window_size: Size,
    pub(crate) toasts: Toasts,
    /// Interface sounds that are yet to be played.
    pub(crate) feedback: Vec<UiFeedback>,
}

impl GameContext {
    /// The course catalog of whoever works the menu.
    pub(crate) fn courses(&mut self) -> &mut CourseCatalog {
        self.courses_of(self.seats.profile(self.seats.operator()))
    }

    /// The courses with a profile's records, under the tuning that is in use.
    pub(crate) fn courses_of(&mut self, profile: ProfileId) -> &mut CourseCatalog {
        let records_dir = self.profile_dir(profile);
        let catalog = self.course_catalogs.remove(&profile).unwrap_or_else(|| {
            // Every profile must have the same courses at the same indices.
            match self.course_catalogs.values().next() {
                Some(other) => other.with_records_in(records_dir),
                None => CourseCatalog::load(self.user_dir.as_ref(), records_dir),
            }
        });
        let catalog = self.course_catalogs.entry(profile).or_insert(catalog);
        catalog.set_tuning(self.content.tuning());
        catalog
    }

    pub(crate) fn start_attempt(&mut self, seat: SeatId, course: usize) -> CourseAttempt {
        let profile = self.seats.profile(seat);
        self.courses_of(profile).start_attempt(course, profile)
    }

    /// The offline match that the menu has set up.
    pub(crate) fn new_match(&self) -> NextScreen {
        let setup = self.menu_settings().setup;
        NextScreen::Match(MatchConfig::for_players(setup, self.seats.count()), setup.into())
    }
}
