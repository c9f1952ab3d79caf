//! The career. `docs/career.md` describes the ladder, and the file of a challenge.
//!
//! A [`Challenge`] is a match against named [`Character`]s, with three [`Stars`]: one for the win, and one for each
//! [`Feat`]. A [`ChallengeRun`] is one attempt, in which a [`Judge`] follows the player. The built-in challenges are
//! the [`Rung`]s of a ladder, which the stars in a [`StarTable`] open.
//!
//! A [`Career`] is all that one profile has earned and done. A [`MatchTally`] adds to it, and a [`CareerFile`] keeps
//! it.

mod challenge;
mod character;
mod cosmetic;
mod feat;
mod file;
mod folder;
mod judge;
mod ladder;
mod profile;
mod run;
mod stars;
mod stunt;

pub use challenge::Challenge;
pub use character::{Character, Rating, Style};
pub use cosmetic::{Cosmetic, CosmeticKind};
pub use feat::{Feat, KillFilter};
pub use file::check_challenge;
pub use folder::{ChallengeFile, ChallengeId};
pub use judge::{Judge, Progress, StarState};
pub use ladder::{League, Rung};
pub use profile::{Career, CareerFile, MatchTally, PersonalBests, SurvivalBest, SurvivalBoard, check_profile};
pub use run::ChallengeRun;
pub use stars::{StarTable, Stars};
pub use stunt::Stunt;
