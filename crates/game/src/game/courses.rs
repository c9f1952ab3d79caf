//! Getting into a course, round it again, and on to the next.

use systemflare_core::Ticks;
use systemflare_course::CourseKind;
use systemflare_scene::Renderer;
use systemflare_ui::{CourseList, Menu, Page, UiFeedback};

use super::Game;
use crate::LocalSession;
use crate::catalog::CourseCatalog;
use crate::course_attempt::CourseAttempt;
use crate::stage::Show;

/// How long a finished run is left on screen before whatever follows it.
const LAP_OF_HONOUR: Ticks = Ticks(130);

impl Game {
    /// Read when it is first needed, so that it costs a match nothing. It is always of the tuning in use.
    fn library(&mut self) -> &mut CourseCatalog {
        let (home, tuning) = (self.home.as_ref(), &self.workshop.tuning.current);
        let library = self.library.get_or_insert_with(|| CourseCatalog::open(home));
        library.retune(tuning, home);
        library
    }

    pub(super) fn outing(&self) -> Option<&CourseAttempt> {
        self.stage.session()?.outing()
    }

    fn shelf(&mut self) -> CourseList {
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

    pub(super) fn restock_menu(&mut self) {
        if self.menu.as_ref().is_some_and(Menu::is_stocked) {
            let shelf = self.shelf();
            self.menu.iter_mut().for_each(|menu| menu.stock(shelf.clone()));
        }
    }

    /// Brings a course that is under way into line with the tuning.
    pub(super) fn retune_course(&mut self, renderer: &mut dyn Renderer) {
        let Some(outing) = self.outing().filter(|outing| !outing.run.is_finished()) else { return };
        let (index, course) = (outing.index, outing.run.course().clone());
        let fresh = self.library().outing(index);
        if fresh.run.course().level.tuning() != course.level.tuning() {
            self.stage.change(&self.settings, renderer, |session| session.retune(fresh, &self.settings.input));
        }
    }

    pub(super) fn course(&mut self, index: usize) -> Show {
        Show::Match(LocalSession::on_course(self.library().outing(index)))
    }

    /// Starts the course again, from play or from its result. Returns whether it did.
    pub(super) fn retry(&mut self) -> bool {
        let is_heard =
            self.outing().is_some() && self.menu.as_ref().is_none_or(|menu| menu.page() == Page::TrialResults);
        if is_heard {
            self.restart();
        }
        is_heard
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
        let Some(outing) = self.stage.session_mut().and_then(LocalSession::outing_mut) else { return };
        if outing.take_progress() {
            let (course, record) = (outing.run.course().clone(), outing.run.record());
            self.feedback.push(if record.is_some() { UiFeedback::Finish } else { UiFeedback::Checkpoint });
            record.into_iter().for_each(|record| self.library().submit_record(&course, record));
        }
    }

    /// Acts on what the last frame's ticks did to the run.
    pub(super) fn follow_run(&mut self) {
        self.keep_score();
        let warnings = self.library.as_mut().map(CourseCatalog::take_warnings).unwrap_or_default();
        warnings.iter().for_each(|warning| self.banners.warn(warning));
        let Some(CourseAttempt { run, .. }) = self.outing().filter(|_| self.menu.is_none()) else { return };
        if run.has_failed() {
            self.feedback.push(UiFeedback::Back);
            self.restart();
        } else if run.since_finish() >= Some(LAP_OF_HONOUR) {
            match (run.course().kind, self.shelf().next()) {
                (CourseKind::Lesson, Some(next)) => self.next = Some(self.course(next)),
                (CourseKind::Lesson, None) => self.open(Page::TutorialComplete),
                _ => self.pause(),
            }
        }
    }
}
