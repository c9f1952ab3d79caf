//! The SystemFlare HUD and menus. egui lays them out, and they leave this crate as plain triangles.

mod canvas;
mod crosshair;
mod gauges;
mod hud;
mod legend;
mod menu;
mod notices;
mod scores;
mod theme;

pub use canvas::Canvas;
pub use hud::Hud;
pub use menu::{Choice, Menu};
pub use notices::Notices;
