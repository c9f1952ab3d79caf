//! The SystemFlare HUD and menus, in immediate mode. egui lays out text and tessellates shapes, and the result leaves
//! this crate as plain triangles that any renderer can draw. egui's own widgets are not used, since they do not suit
//! a pad.
//!
//! Each frame the game fills in an [`Overlay`] and passes it to [`Canvas::draw`].

mod canvas;
mod format;
mod hud;
mod menu;
mod overlay;
mod text;
mod theme;
mod widgets;

pub use canvas::Canvas;
pub use hud::cutscene::{CutsceneHud, CutsceneView, KillReplayHud, KillReplayKind, PodiumHud, PodiumLayout, PodiumTag};
pub use hud::{
    ChallengeHud, ChatLog, CourseHud, Hud, HudEvents, NetOverlay, RaceHud, SpectatorHud, SpectatorTarget, Timeline,
    TimelineKill, TimelineWave, WarmUpBanner,
};
pub use menu::*;
pub use overlay::Overlay;
pub use widgets::{CodeEntry, FrameTimes, TextField, TextInput, TextInputResult, Toasts};
