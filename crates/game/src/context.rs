//! The state that outlives any one screen, and is lent to each.

use systemflare_core::Seed;
use systemflare_course::Troubles;
use systemflare_scene::Size;
use systemflare_settings::{ProfileId, Settings};
use systemflare_store::UserDir;
use systemflare_ui::{Toasts, UiFeedback};

use crate::catalog::{Careers, Challenges, GhostFolder, ProgressTable, RecordBook, TrialPlan};
use crate::hot_reload::Content;
use crate::library::Library;
use crate::match_config::MatchConfig;
use crate::pictures::Pictures;
use crate::seats::Seats;
use crate::transition::NextScreen;

pub(crate) struct GameContext {
    /// The shared settings and the main profile. A seat's own are [`Self::settings_of`].
    pub(crate) settings: Settings,
    pub(crate) seats: Seats,
    pub(crate) user_dir: Option<UserDir>,
    pub(crate) content: Content,
    pub(crate) library: Library,
    pub(crate) pictures: Pictures,
    pub(crate) progress: ProgressTable,
    pub(crate) records: RecordBook,
    pub(crate) ghosts: GhostFolder,
    pub(crate) careers: Careers,
    pub(crate) challenges: Challenges,
    pub(crate) trial_plan: Option<TrialPlan>,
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
    /// The profile of whoever works the menu.
    pub(crate) fn operator_profile(&self) -> ProfileId {
        self.seats.profile(self.seats.operator())
    }

    /// Has a duel stay in the selected arena. Returns whether it was set to go through the small ones.
    pub(crate) fn leave_rotation(&mut self) -> bool {
        let was_in_rotation = self.menu_settings().setup.is_in_rotation();
        if was_in_rotation {
            self.edit_settings(self.seats.operator(), |own| own.setup.rotates_arenas = false);
        }
        was_in_rotation
    }

    /// The offline match that the menu has set up.
    pub(crate) fn new_match(&self) -> NextScreen {
        let setup = self.menu_settings().setup;
        NextScreen::Match(MatchConfig::for_players(setup, self.seats.count()), setup.into())
    }
}
