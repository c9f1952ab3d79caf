//! Warns of lethal players and props that come from outside the view.

use egui::Painter;

use super::Hud;

pub(super) fn draw(_painter: &Painter, _hud: &Hud) {}
