//! What the menu lists from disk: the courses with their records, and the replays.

mod course_attempt;
mod courses;
mod replays;

pub(crate) use course_attempt::CourseAttempt;
pub(crate) use courses::CourseCatalog;
pub(crate) use replays::ReplayCatalog;
