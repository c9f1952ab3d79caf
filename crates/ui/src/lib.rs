//! The SystemFlare HUD and menus. egui lays them out, and they leave this crate as plain triangles.

mod canvas;
mod crosshair;
mod hud;
mod legend;
mod pause;
mod theme;

pub use canvas::Canvas;
pub use hud::Hud;
pub use pause::{PauseChoice, PauseMenu};
