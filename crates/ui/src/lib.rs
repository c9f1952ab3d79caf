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

pub use banners::Banners;
pub use canvas::{Canvas, Overlay};
pub use company::{Chat, Company};
pub use course::Attempt;
pub use editor::{Editor, Field, Typed};
pub use frame_times::FrameTimes;
pub use hud::Hud;
pub use menu::{
    Access, Bench, CallCard, Card, Errand, Feedback, Footage, Invitation, List, Listing, Lobby, Menu, Outcome, Page,
    Person, Reel, Reels, Request, Shelf, Tab,
};
pub use notices::{Death, Notices};
pub use watching::{Aimed, Timeline, Watching};
