//! The SystemFlare HUD and menus. egui sets their type and shapes, and they leave this crate as plain triangles.

mod banners;
mod canvas;
mod company;
mod core_marker;
mod course;
mod crosshair;
mod editor;
mod flow;
mod frame_times;
mod gauges;
mod hud;
mod legend;
mod menu;
mod notices;
mod scores;
mod sound_cues;
mod speed_graph;
mod theme;
mod watching;

pub use banners::Toasts;
pub use canvas::{Canvas, Overlay};
pub use company::{ChatLog, NetOverlay};
pub use course::CourseHud;
pub use editor::{TextField, TextInput, TextInputResult};
pub use frame_times::FrameTimes;
pub use hud::Hud;
pub use menu::{
    ChoiceList, ContentInfo, CourseEntry, CourseList, Menu, MenuEvent, MenuRequest, OnlineAction, OnlineInfo,
    OnlinePlayer, Page, ReplayDetails, ReplayEntry, ReplayList, ServerAccess, ServerEntry, SettingsTab, ShareAddress,
    StatusDialog, UiFeedback,
};
pub use notices::{HudEvents, TimelineKill};
pub use watching::{SpectatorHud, SpectatorTarget, Timeline};
