//! The list of courses for the menu, and the offer of an optional lesson after a fight in which it would have helped.

use systemflare_course::{BuiltInCourse, CourseKind, Trouble};
use systemflare_settings::ProfileId;
use systemflare_ui::{CourseEntry, CourseList, LevelId};

use super::records::read_progress;
use crate::context::GameContext;
use crate::library::{LevelSource, ShelvedLevel, course_summary};

impl GameContext {
    /// Every course, with what is known so far of `profile`'s times. `playing` is the one under the menu.
    pub(crate) fn course_list(&self, profile: ProfileId, playing: Option<LevelId>) -> CourseList {
        let entry = |level: &ShelvedLevel| {
            let summary = level.entry.summary().and_then(|summary| summary.course.as_ref());
            let listed_as = built_in(&level.source).map(|course| (course.kind, course.set));
            let (kind, set) = listed_as.or(summary.map(|it| (it.kind, it.set))).unwrap_or((CourseKind::Trial, None));
            let progress = self.progress.get((profile, level.entry.id), &level.source).unwrap_or_default();
            CourseEntry { level: level.entry.clone(), kind, set, progress }
        };
        let shelf = &self.library.courses;
        let mut entries: Vec<CourseEntry> = shelf.listed().map(entry).collect();
        // The copy that came with a ghost is in no set and has no file, so it gets no card.
        let copy = playing.and_then(|id| shelf.get(id)).filter(|level| level.source.is_text());
        entries.extend(copy.map(|level| CourseEntry { set: None, ..entry(level) }));
        CourseList { entries, unlisted: shelf.unlisted(), playing, offer: None, ghosts: self.ghosts.list().clone() }
    }

    /// Reads the built-in lessons and which of them `profile` has done, unless that is known. They are few and small,
    /// and what follows a lesson depends on them.
    pub(crate) fn read_lessons(&mut self, profile: ProfileId) {
        let is_unknown = |level: &&ShelvedLevel| {
            built_in(&level.source).is_some_and(|course| course.kind == CourseKind::Lesson)
                && self.progress.get((profile, level.entry.id), &level.source).is_none()
        };
        let unknown = self.library.courses.listed().filter(is_unknown).map(|it| (it.entry.id, it.source.clone()));
        for (id, source) in unknown.collect::<Vec<_>>() {
            let Ok(course) = source.read_course() else { continue };
            let progress = self.profile_dir(profile).map(|dir| read_progress(&course, &dir)).unwrap_or_default();
            self.library.courses.set_read(id, source.clone(), Ok(course_summary(&course)));
            self.progress.merge((profile, id), source, &course, progress);
        }
    }

    /// A lesson to offer `profile` now, and why. No lesson is offered twice.
    pub(crate) fn take_lesson_offer(&mut self, profile: ProfileId) -> Option<(LevelId, Trouble)> {
        let mut troubles = self.troubles.worst_first();
        troubles.retain(|trouble| !self.settings.offered_lessons.contains(trouble.lesson()));
        if troubles.is_empty() {
            return None;
        }
        self.read_lessons(profile);
        let list = self.course_list(profile, None);
        let (id, trouble) = troubles.into_iter().find_map(|trouble| {
            let entry = list.entries.iter().find(|entry| entry.level.name == trouble.lesson())?;
            (!entry.progress.is_done).then_some((entry.level.id, trouble))
        })?;
        self.settings.offered_lessons.insert(trouble.lesson().to_owned());
        // The next offer takes another fight.
        self.troubles.clear_counts();
        Some((id, trouble))
    }
}

fn built_in(source: &LevelSource) -> Option<BuiltInCourse> {
    if let LevelSource::BuiltInCourse(name) = source { BuiltInCourse::all().find(|it| it.name == *name) } else { None }
}
