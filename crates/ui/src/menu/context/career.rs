//! What the menu knows of a player's career, what it can ask for, and the goal that comes next.

use systemflare_career::{Career, ChallengeFile, Cosmetic, CosmeticKind, Rung};
use systemflare_course::{CourseKind, Medal};
use systemflare_settings::Accent;

use super::MenuContext;
use super::courses::{CourseEntry, CourseList};

/// That of whoever works the menu.
#[derive(Debug, Clone, Copy)]
pub struct CareerInfo<'a> {
    pub earned: &'a Career,
    /// What they have earned since the game started, and have yet to look at.
    pub unseen: &'a [Cosmetic],
    /// The player's own challenges. Up to date only while [`Page::Career`](crate::Page::Career) is open.
    pub files: &'a [ChallengeFile],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CareerAction {
    /// Leave the match for the ladder.
    Open,
    /// Leave the match for a tab of the cosmetics.
    OpenCosmetics(CosmeticKind),
    /// Whether it has been earned is for the page to check.
    Wear(Cosmetic),
    /// Show the folder of the player's own challenges in the file manager.
    OpenFolder,
}

/// The player's figure, for the game to show beside the page.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CosmeticPreview {
    /// The one that the selection is on, earned or not. The figure has it in place of their own.
    pub cosmetic: Option<Cosmetic>,
    /// The room for it: left, top, right and bottom, in fractions of the screen.
    pub area: [f64; 4],
}

/// The accent that [`Cosmetic::Accent`] means by `index`.
pub fn earned_accent(index: Option<usize>) -> Option<Accent> {
    Accent::earned().nth(index?)
}

/// As in `Beads`.
pub(in crate::menu) fn cosmetic_title(cosmetic: Cosmetic) -> &'static str {
    match cosmetic {
        Cosmetic::Trail(trail) => trail.title(),
        Cosmetic::Pose(pose) => pose.title(),
        Cosmetic::Accent(index) => earned_accent(index).and_then(Accent::title).unwrap_or("Plain"),
    }
}

/// As in `Beads trail`.
pub fn describe_cosmetic(cosmetic: Cosmetic) -> String {
    let kind = match cosmetic {
        Cosmetic::Trail(_) => "trail",
        Cosmetic::Pose(_) => "pose",
        Cosmetic::Accent(_) => "accent",
    };
    format!("{} {kind}", cosmetic_title(cosmetic))
}

/// What Continue starts.
#[derive(Debug, Clone, Copy)]
pub(in crate::menu) enum Goal<'a> {
    Lesson(&'a CourseEntry),
    /// To win it, or for a star that is missing.
    Challenge(Rung),
    Medal(&'a CourseEntry, Medal),
}

impl<'a> Goal<'a> {
    /// The tutorial, unless the player has gone ahead and won a star. Then the ladder, and then the trial with the
    /// lowest medal. `None` once there is nothing left.
    pub(in crate::menu) fn next(MenuContext { career, courses, .. }: MenuContext<'a>) -> Option<Self> {
        let stars = &career.earned.stars;
        let lesson = next_lesson(courses).filter(|_| stars.total() == 0).map(Self::Lesson);
        lesson.or_else(|| stars.next_goal().map(Self::Challenge)).or_else(|| {
            let trial = courses.built_in(CourseKind::Trial).min_by_key(|entry| entry.progress.medal())?;
            let better = Medal::ALL.into_iter().rev().find(|&medal| Some(medal) > trial.progress.medal())?;
            Some(Self::Medal(trial, better))
        })
    }
}

/// The first that is not done, until the first fight is.
fn next_lesson(courses: &CourseList) -> Option<&CourseEntry> {
    let has_fought = courses.first_fight().and_then(|id| courses.get(id)).is_some_and(|fight| fight.progress.is_done);
    courses.built_in(CourseKind::Lesson).find(|entry| !entry.progress.is_done).filter(|_| !has_fought)
}
