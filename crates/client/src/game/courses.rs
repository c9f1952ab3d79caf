//! Getting into a course, round it again, and on to the next.

use systemflare_core::Ticks;
use systemflare_course::Kind;
use systemflare_input::Input;
use systemflare_ui::{Feedback, Menu, Page, Shelf};

use super::Game;
use crate::Session;
use crate::library::Library;
use crate::outing::Outing;
use crate::stage::Show;

/// How long a finished run is left on screen before whatever follows it.
const LAP_OF_HONOUR: Ticks = Ticks(130);

impl Game {
    /// Read when it is first needed, so that it costs a match nothing.
    fn library(&mut self) -> &mut Library {
        self.library.get_or_insert_with(|| Library::open(self.home.as_ref(), self.level.tuning()))
    }

    pub(super) fn outing(&self) -> Option<&Outing> {
        self.stage.session()?.outing()
    }

    fn shelf(&mut self) -> Shelf {
        let playing = self.outing().map(|outing| outing.index);
        self.library().shelf(playing)
    }

    /// Tells the menu about the courses, if it has come to need them.
    pub(super) fn stock_menu(&mut self) {
        let is_needed = |menu: &Menu| self.outing().is_some() || matches!(menu.page(), Page::Trials | Page::Lessons);
        if self.menu.as_ref().is_some_and(|menu| !menu.is_stocked() && is_needed(menu)) {
            let shelf = self.shelf();
            self.menu.iter_mut().for_each(|menu| menu.stock(shelf.clone()));
        }
    }

    pub(super) fn course(&mut self, index: usize) -> Show {
        Show::Match(Session::on_course(self.library().outing(index)))
    }

    /// Whether `input` asks for the course to start again, in play or over its result.
    pub(super) fn is_restart(&self, input: Input) -> bool {
        let is_heard = self.outing().is_some() && self.menu.as_ref().is_none_or(|menu| menu.page() == Page::Finish);
        is_heard && matches!(input, Input::Press(control) if self.settings.handling.bindings.restarts(control))
    }

    /// Takes effect at once, since the renderer already has the course's meshes.
    pub(super) fn restart(&mut self) {
        let Some(index) = self.outing().map(|outing| outing.index) else { return };
        self.keep_score();
        let outing = self.library().outing(index);
        self.stage.restart(outing, &self.settings);
        if self.menu.is_some() {
            self.set_menu(None);
        }
    }

    fn keep_score(&mut self) {
        let Some(outing) = self.stage.session_mut().and_then(Session::outing_mut) else { return };
        if outing.take_progress() {
            let (index, record) = (outing.index, outing.run.record());
            self.feedback.push(Feedback::Confirm);
            record.into_iter().for_each(|record| self.library().offer(index, record));
        }
    }

    /// Acts on what the last frame's ticks did to the run.
    pub(super) fn follow_run(&mut self) {
        self.keep_score();
        let warnings = self.library.as_mut().map(Library::take_warnings).unwrap_or_default();
        warnings.iter().for_each(|warning| self.banners.post(warning));
        let Some(Outing { run, .. }) = self.outing().filter(|_| self.menu.is_none()) else { return };
        if run.is_lost() {
            self.feedback.push(Feedback::Back);
            self.restart();
        } else if run.since_finish() >= Some(LAP_OF_HONOUR) {
            match (run.course().kind, self.shelf().next()) {
                (Kind::Lesson, Some(next)) => self.next = Some(self.course(next)),
                (Kind::Lesson, None) => self.set_menu(Some(Menu::new(Page::Graduation, self.size))),
                _ => self.pause(),
            }
        }
    }
}
