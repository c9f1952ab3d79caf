//! Changing the arena or the tuning, and bringing whatever is on the screen into line with them.

use std::sync::Arc;

use systemflare_course::CourseKind;
use systemflare_scene::Renderer;
use systemflare_sim::{Level, MatchPhase};
use systemflare_ui::{ChoiceList, Menu, Page};

use super::Game;
use crate::stage::Stage;

impl Game {
    #[warn(clippy::wildcard_enum_match_arm)]
    pub(super) fn pick(&mut self, list: ChoiceList, forward: bool) {
        let (workshop, home) = (&mut self.workshop, self.home.as_ref());
        match list {
            ChoiceList::Arenas => {
                workshop.place.cycle(forward, home).iter().for_each(|warning| self.banners.warn(warning));
                self.settings.arena.clone_from(&workshop.place.arena.name);
            }
            ChoiceList::Tunings => {
                workshop.tuning.cycle(forward, home);
                self.settings.tuning = workshop.tuning.file_name().unwrap_or_default();
            }
            ChoiceList::Access => return self.pick_access(forward),
            _ => {}
        }
        self.note_change();
    }

    pub(super) fn tune(&mut self, key: &str, value: f64) {
        match self.workshop.tuning.set(key, value) {
            Ok(()) => self.note_change(),
            Err(error) => self.banners.warn(&format!("That is as far as it goes, since {}.", error.cause)),
        }
    }

    pub(super) fn untune(&mut self) {
        self.workshop.tuning.revert();
        self.note_change();
    }

    pub(super) fn save_tuning(&mut self) {
        match self.workshop.tuning.save(self.home.as_ref()) {
            Ok(name) => {
                self.banners.notify(&format!("Saved as {name}, in your tunings folder"));
                self.settings.tuning = self.workshop.tuning.file_name().unwrap_or_default();
                self.show_bench();
            }
            Err(cause) => self.banners.warn(&format!("The tuning was not saved: {cause}")),
        }
    }

    /// Opens the panel from play, or closes it again. Returns whether it did either.
    pub(super) fn toggle_panel(&mut self, is_menu_key: bool) -> bool {
        let is_lesson = self.outing().is_some_and(|outing| outing.run.course().kind == CourseKind::Lesson);
        match self.menu.as_ref().map(Menu::page) {
            None if !is_lesson && self.online_session().is_none() && self.resting_page() == Some(Page::Pause) => {
                self.open(Page::Tuning)
            }
            Some(Page::Tuning) if !is_menu_key => self.set_menu(None),
            _ => return false,
        }
        true
    }

    pub(super) fn note_change(&mut self) {
        self.is_stage_behind = true;
        self.show_bench();
    }

    pub(super) fn show_bench(&mut self) {
        self.menu.iter_mut().for_each(|menu| menu.set_bench(self.workshop.bench(self.home.as_ref())));
    }

    /// Nothing ticks while a slider is on the move, so the stage can wait for it to rest.
    pub(super) fn catch_up(&mut self, renderer: &mut dyn Renderer) {
        if !self.is_stage_behind || self.menu.as_ref().is_some_and(Menu::is_adjusting) {
            return;
        }
        self.is_stage_behind = false;
        self.restock_menu();
        match self.stage.session() {
            None if self.replay_player().is_some() || self.online_session().is_some() => {}
            None => self.stage = Stage::new(self.exhibition(), &self.settings, renderer),
            Some(session) if session.outing().is_some() => self.retune_course(renderer),
            Some(session) if matches!(session.world().referee().phase(), MatchPhase::Over(_)) => {}
            Some(session) => {
                let level = self.level_like(session.world().level());
                self.stage.change(&self.settings, renderer, |session| session.move_to(level));
            }
        }
    }

    /// The arena and the tuning that are in use, with the limits that a match in `level` was started with.
    pub(super) fn level_like(&self, level: &Level) -> Arc<Level> {
        let (mut tuning, rules) = (self.workshop.tuning.current.clone(), &level.tuning().match_);
        (tuning.match_.score_limit, tuning.match_.time_limit) = (rules.score_limit, rules.time_limit);
        Arc::new(Level::new(self.workshop.place.arena.clone(), tuning))
    }
}
