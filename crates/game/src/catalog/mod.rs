//! What the menu lists from disk: the player's records on courses, their friends' ghosts, and the replays.

mod careers;
mod challenges;
mod course_attempt;
mod course_list;
mod ghost_folder;
mod progress;
mod records;
mod replays;
mod run_recording;
mod trial_plan;

pub(crate) use careers::Careers;
pub use challenges::ChallengeSource;
pub(crate) use challenges::{ChallengeAttempt, Challenges};
pub(crate) use course_attempt::CourseAttempt;
pub(crate) use ghost_folder::GhostFolder;
pub(crate) use progress::ProgressTable;
pub(crate) use records::RecordBook;
pub(crate) use replays::ReplayCatalog;
pub(crate) use run_recording::RunRecording;
pub(crate) use trial_plan::TrialPlan;
