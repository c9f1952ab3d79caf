//! The name over each player who is in sight.

use egui::Painter;

use super::Hud;

pub(super) fn draw(_painter: &Painter, _hud: &Hud) {}
