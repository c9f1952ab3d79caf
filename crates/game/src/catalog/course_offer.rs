//! Offers an optional lesson after a fight in which it would have helped. No lesson is offered twice.

use systemflare_ui::{CourseList, Page};

use crate::context::GameContext;
use crate::screens::ScreenStatus;

impl GameContext {
    /// The courses for a menu at `page`, with any lesson that it should offer. `None` if the page has no use for them.
    pub(crate) fn course_list(&mut self, page: Page, screen: &ScreenStatus) -> Option<CourseList> {
        // Online, a lesson would take the player off the server, so the offer waits for the main menu.
        let may_offer = matches!(page, Page::Results | Page::TutorialComplete | Page::Title) && !screen.is_online;
        let mut troubles = if may_offer { self.troubles.worst_first() } else { Vec::new() };
        troubles.retain(|trouble| !self.settings.offered_lessons.contains(trouble.lesson()));
        if troubles.is_empty() && screen.course.is_none() && !page.needs_courses() {
            return None;
        }
        let mut list = self.courses().list(screen.course);
        let offer = troubles.into_iter().find_map(|trouble| {
            let index = list.entries.iter().position(|entry| entry.course.name() == trouble.lesson())?;
            (!list.entries[index].is_done).then_some((index, trouble))
        });
        if let Some((index, trouble)) = offer {
            list.entries[index].offer = Some(trouble);
            self.settings.offered_lessons.insert(trouble.lesson().to_owned());
            // The next offer takes another fight.
            self.troubles.clear_counts();
        }
        Some(list)
    }
}
