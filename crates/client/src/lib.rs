//! The SystemFlare window and frame loop, over any renderer.

mod accessibility;
mod app_id;
mod clipboard;
mod cursor;
mod frame_pacing;
mod fullscreen;
mod idle;
mod keyboard;
mod raw_mouse;
mod shell;
mod window;

pub use accessibility::AccessibilityFlags;
pub use frame_pacing::FramePacing;
pub use fullscreen::{FullscreenChange, FullscreenSync};
pub use idle::Activity;
pub use raw_mouse::RawMouse;
pub use systemflare_game::Launch;
pub use window::{OpenedRenderer, PlayError, play, play_with};
