//! Lethal speed and low health, shown at the edges of the screen.

use egui::Painter;

use super::Hud;

pub(super) fn draw(_painter: &Painter, _hud: &Hud) {}
