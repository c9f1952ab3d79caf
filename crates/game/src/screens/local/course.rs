//! The offline screen's flow through a course: progress, failure, restarts, and what follows the finish.

use systemflare_core::Ticks;
use systemflare_course::CourseKind;
use systemflare_ui::{Page, UiFeedback};

use super::LocalScreen;
use crate::catalog::CourseAttempt;
use crate::context::GameContext;
use crate::screens::Screen;
use crate::transition::{NextScreen, Transition};

/// How long a finished course stays on screen before its results, or the next lesson.
pub(super) const FINISH_DELAY: Ticks = Ticks(130);

impl LocalScreen {
    pub(super) fn is_lesson(&self) -> bool {
        self.session.course_run().is_some_and(|run| run.course().kind == CourseKind::Lesson)
    }

    pub(super) fn report_course_progress(&mut self, context: &mut GameContext) {
        if let Some(attempt) = self.session.attempt_mut() {
            attempt.report_progress(context);
        }
    }

    /// What follows a course that has been failed or finished.
    pub(super) fn check_course_end(&mut self, context: &mut GameContext) -> Option<Transition> {
        let &CourseAttempt { id, profile, ref run, .. } = self.session.attempt()?;
        if run.has_failed() {
            context.feedback.extend(run.hint().is_none().then_some(UiFeedback::Back));
            return Some(self.restart_course(context));
        }
        if run.since_finish()? < FINISH_DELAY {
            return None;
        }
        // What follows is for the same player.
        context.seats.set_operator(self.session.first_seat());
        Some(match run.course().kind {
            CourseKind::Lesson => {
                let list = context.course_list(profile, Some(id));
                match list.next().filter(|&next| !list.is_optional(next)) {
                    Some(next) => Transition::SwitchKeepingSeed(NextScreen::Course(next)),
                    None => Transition::OpenMenu(Page::TutorialComplete),
                }
            }
            CourseKind::Trial | CourseKind::Practice => self.pause(context),
        })
    }

    /// Takes effect at once and needs no new screen, since the renderer already has the course's meshes. A lesson
    /// goes back to its checkpoint, or from the menu to its start.
    pub(super) fn restart_course(&mut self, context: &mut GameContext) -> Transition {
        let was_menu_open = self.session.is_paused();
        self.report_course_progress(context);
        let Some(attempt) = self.session.attempt_mut() else { return Transition::Stay };
        attempt.save_replay(context);
        // Its file may have been saved since it was finished, and the renderer then has the meshes of the old one.
        if !context.is_current_course(attempt.run.course()) {
            return Transition::SwitchKeepingSeed(NextScreen::Course(attempt.id));
        }
        let attempt = match self.session.attempt() {
            Some(attempt) if self.is_lesson() && !was_menu_open && !attempt.run.is_finished() => attempt.resumed(),
            Some(_) | None => context.start_attempt(self.session.first_seat()),
        };
        self.session.restart_course(attempt, context);
        self.world_view.restart(self.session.world());
        // Closing the menu releases the controls, and a restart from play keeps a held direction.
        if was_menu_open { Transition::CloseMenu } else { Transition::Stay }
    }
}
