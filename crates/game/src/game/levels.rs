//! Keeps the background work on levels in step with what the menu shows: their summaries, times and pictures.

use std::time::Duration;

use systemflare_scene::Renderer;
use systemflare_ui::{LevelFolder, Page};

use super::Game;
use super::open_menu::OpenMenu;
use crate::screens::ActiveScreen;

impl Game {
    /// Whether a folder is being listed or a level read for the menu. Tests wait for it.
    pub fn is_reading_levels(&self) -> bool {
        self.context.library.is_reading() || self.context.ghosts.is_reading() || self.context.is_awaiting_arena()
    }

    /// Whether anything that the menu shows of levels is yet to come, times and pictures included.
    pub fn is_filling_in_levels(&self) -> bool {
        self.is_reading_levels() || self.context.progress.is_busy() || self.context.pictures.is_busy()
    }

    pub(super) fn update_levels(&mut self, elapsed: Duration, renderer: &mut dyn Renderer) {
        let shown = self.menu.as_ref().map(|open| open.shown_levels(&self.context)).unwrap_or_default();
        let awaited = self.context.is_awaiting_arena().then_some(LevelFolder::Arenas);
        let watched = awaited.or(self.page().and_then(Page::listed_folder));
        let shows_ghosts = matches!(self.page(), Some(Page::Ghosts(_)));
        let context = &mut self.context;
        context.ghosts.update(elapsed, context.user_dir.as_ref().filter(|_| shows_ghosts));
        context.library.update(elapsed, watched, &shown);

        let profile = self.menu.as_ref().map_or(context.operator_profile(), OpenMenu::profile);
        let dir = context.profile_dir(profile);
        context.progress.update(&shown, &context.library.courses, profile, dir);
        context.pictures.update(elapsed, &shown, (&context.library, &context.settings), renderer);

        if context.select_awaited_arena(matches!(self.screen.as_active(), ActiveScreen::Attract)) {
            self.reload_menu_content();
        }
    }
}
