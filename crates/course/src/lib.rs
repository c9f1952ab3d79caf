//! Time trials, lessons and the practice range. `docs/courses.md` describes the file.
//!
//! A [`Course`] is an arena with goals. A [`CourseRun`] is one attempt: a match, and a clock that counts its ticks.
//! The [`RouteBot`], which players know as the pacemaker, follows the course's routes with ordinary commands, and its
//! times set the [`Medal`]s. A finished run leaves a [`CourseRecord`], with a [`Ghost`] to race against.
//! In a lesson, the run also gives an [`ActiveCue`] to time a move by, and a [`Hint`] after each [`Mistake`].

mod builtin;
mod coach;
mod course;
mod cue;
mod file;
mod ghost;
mod goal;
mod medal;
mod mistakes;
mod practice;
mod prompt;
mod record;
mod record_name;
mod route;
mod route_bot;
mod run;
mod shared_run;
mod trial_set;
mod trouble;

pub use builtin::{BuiltInCourse, built_in_courses, trial_names};
pub use coach::Hint;
pub use course::{Course, CourseKind};
pub use cue::{ActiveCue, CueControl, CueVerb};
pub use ghost::{Ghost, GhostFrame, GhostPosture};
pub use goal::{Gate, Goal, GoalAction, GoalKind, TargetDummy};
pub use medal::{Medal, Par};
pub use mistakes::Mistake;
pub use practice::Launcher;
pub use prompt::{PROMPT_CONTROLS, PromptPart};
pub use record::CourseRecord;
pub use route::RouteKind;
pub use route_bot::{RouteBot, RouteFailure};
pub use run::{Checkpoint, CourseRun, HitReport, Practice};
pub use shared_run::SharedRun;
pub use trial_set::TrialSet;
pub use trouble::{Trouble, Troubles};
