//! The SystemFlare window and frame loop, over any renderer.

mod accessibility;
mod clipboard;
mod cursor;
mod fullscreen;
mod identity;
mod idle;
mod keyboard;
mod mouse;
mod pacing;
mod shell;
mod window;

pub use accessibility::AccessibilityFlags;
pub use fullscreen::{FullscreenChange, FullscreenSync};
pub use idle::Activity;
pub use mouse::RawMouse;
pub use pacing::FramePacing;
pub use systemflare_game::Launch;
pub use window::{OpenedRenderer, PlayError, play, play_with};
