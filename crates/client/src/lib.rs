//! Runs SystemFlare in a desktop window, over any renderer. See [`play`].
//!
//! This is the platform layer: winit's event loop, the cursor, the clipboard, the gamepads and the audio device. The
//! game itself is in `systemflare-game`.

mod accessibility;
mod app_id;
mod clipboard;
mod cursor;
mod desktop_app;
mod error;
mod event_loop;
mod file_manager;
mod frame_meter;
mod frame_pacing;
mod fullscreen;
mod idle;
mod keyboard_layout;
mod raw_mouse;
mod renderer;

pub use accessibility::AccessibilityFlags;
pub use error::PlayError;
pub use event_loop::{play, play_with};
pub use frame_pacing::FramePacing;
pub use fullscreen::{FullscreenChange, FullscreenSync};
pub use idle::Activity;
pub use raw_mouse::RawMouse;
pub use renderer::OpenedRenderer;
pub use systemflare_game::Launch;
