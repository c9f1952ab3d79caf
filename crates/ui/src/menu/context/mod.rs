//! [`MenuContext`]: the read-only game data that menu pages are built from.

mod career;
mod challenge;
mod content;
mod courses;
mod ghosts;
mod levels;
mod lobby;
mod online;
mod replays;
mod seats;
mod server_list;

pub use career::{CareerAction, CareerInfo, CosmeticPreview, describe_cosmetic, earned_accent};
pub(super) use career::{Goal, cosmetic_title};
pub use challenge::ChallengeInfo;
pub use content::ContentInfo;
pub use courses::{CourseEntry, CourseList, CourseProgress, CourseSummary};
pub use ghosts::{GhostDetails, GhostEntry, GhostList, TrialAction};
pub use levels::{
    ArenaList, LevelEntry, LevelFolder, LevelId, LevelPictures, LevelState, LevelSummary, PictureSize, ShownLevel,
};
pub use lobby::{LobbyInfo, LobbyMember, LobbySeat, LobbyStage, VoteOption};
pub use online::{
    InviteStatus, OnlineInfo, OnlinePlayer, ServerAccess, ServerEntry, ServiceNotice, ShareAddress, StatusDialog,
};
pub use replays::{ClipAction, ClipInfo, ClipPreset, ReplayDetails, ReplayEntry, ReplayList};
pub use seats::*;
pub use server_list::*;
use systemflare_settings::Settings;

/// Borrowed for one call of the menu, which keeps none of it.
#[derive(Debug, Clone, Copy)]
pub struct MenuContext<'a> {
    pub settings: &'a Settings,
    pub content: &'a ContentInfo,
    pub arenas: &'a ArenaList,
    pub pictures: &'a LevelPictures,
    /// May be empty unless a course is in progress or the page [needs it](super::Page::needs_courses).
    pub courses: &'a CourseList,
    pub career: CareerInfo<'a>,
    /// `None` unless one is being played.
    pub challenge: Option<ChallengeInfo>,
    /// May be empty unless the page [needs it](super::Page::needs_replays).
    pub replays: &'a ReplayList,
    pub online: &'a OnlineInfo,
    pub seats: &'a SeatsInfo,
}
