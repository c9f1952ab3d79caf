//! What the menu lists from disk: the player's records on courses, and the replays.

mod course_attempt;
mod course_list;
mod progress;
mod records;
mod replays;
mod run_recording;

pub(crate) use course_attempt::CourseAttempt;
pub(crate) use progress::ProgressTable;
pub(crate) use records::RecordBook;
pub(crate) use replays::ReplayCatalog;
pub(crate) use run_recording::RunRecording;
