//! What the menu lists from disk: the courses with their records, and the replays.

mod course_attempt;
mod course_offer;
mod courses;
mod replays;
mod run_recording;

pub(crate) use course_attempt::CourseAttempt;
pub(crate) use courses::CourseCatalog;
pub(crate) use replays::ReplayCatalog;
pub(crate) use run_recording::RunRecording;
