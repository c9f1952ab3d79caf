//! The state that outlives any one screen, and is lent to each.

use systemflare_core::Seed;
use systemflare_course::Troubles;
use systemflare_scene::Size;
use systemflare_settings::Settings;
use systemflare_store::UserDir;
use systemflare_ui::{Toasts, UiFeedback};

use crate::catalog::CourseCatalog;
use crate::hot_reload::Content;

pub(crate) struct GameContext {
    pub(crate) settings: Settings,
    pub(crate) user_dir: Option<UserDir>,
    pub(crate) content: Content,
    /// `None` until [`Self::courses`] is first called, so that a plain match does not pay for loading it.
    pub(crate) course_catalog: Option<CourseCatalog>,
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
    /// The course catalog, under the tuning that is in use.
    pub(crate) fn courses(&mut self) -> &mut CourseCatalog {
        let user_dir = self.user_dir.as_ref();
        let catalog = self.course_catalog.get_or_insert_with(|| CourseCatalog::load(user_dir));
        catalog.set_tuning(self.content.tuning(), user_dir);
        catalog
    }
}
