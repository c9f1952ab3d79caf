//! The pause menu.

use egui::{Align2, Painter, Pos2, Rect, vec2};
use systemflare_input::MenuKey;
use systemflare_scene::Size;

use crate::theme::{CYAN, INK, MUTED, TRACK, WHITE, body, display, slab};
use crate::{Hud, canvas, legend};

/// What the player picked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PauseChoice {
    /// Back to the game.
    Resume,
    /// Into fullscreen, or out of it.
    Fullscreen,
    /// Out of the game.
    Quit,
}

const ITEMS: [(PauseChoice, &str); 3] =
    [(PauseChoice::Resume, "RESUME"), (PauseChoice::Fullscreen, "FULLSCREEN"), (PauseChoice::Quit, "QUIT")];

/// The pause menu, for keys, mouse or pad.
#[derive(Debug, Clone, Copy, Default)]
pub struct PauseMenu {
    selected: usize,
    under_pointer: Option<usize>,
}

impl PauseMenu {
    /// Takes a key or a pad button.
    pub fn press(&mut self, key: MenuKey) -> Option<PauseChoice> {
        match key {
            MenuKey::Up => self.selected = (self.selected + ITEMS.len() - 1) % ITEMS.len(),
            MenuKey::Down => self.selected = (self.selected + 1) % ITEMS.len(),
            MenuKey::Confirm => return Some(ITEMS[self.selected].0),
            MenuKey::Menu | MenuKey::Back => return Some(PauseChoice::Resume),
            _ => {}
        }
        None
    }

    /// Takes the pointer's place, in pixels on a screen of `size`.
    pub fn point_at(&mut self, pixel: [f32; 2], size: Size) {
        let (screen, scale) = canvas::layout(size);
        self.under_pointer =
            (0..ITEMS.len()).find(|&index| item_rect(screen, index).contains(Pos2::from(pixel) / scale));
        self.selected = self.under_pointer.unwrap_or(self.selected);
    }

    /// Takes a click.
    pub fn click(&self) -> Option<PauseChoice> {
        self.under_pointer.map(|index| ITEMS[index].0)
    }

    pub(crate) fn paint(&self, painter: &Painter, hud: &Hud) {
        let screen = painter.clip_rect();
        painter.rect_filled(screen, 0.0, INK.gamma_multiply(0.78));
        let heading = item_rect(screen, 0).left_top();
        painter.text(heading + vec2(10.0, -104.0), Align2::LEFT_BOTTOM, "SYSTEMFLARE", body(16.0), MUTED);
        painter.text(heading + vec2(4.0, -22.0), Align2::LEFT_BOTTOM, "PAUSED", display(72.0), WHITE);
        for (index, (_, name)) in ITEMS.iter().enumerate() {
            let rect = item_rect(screen, index);
            let (fill, text) = if index == self.selected { (CYAN, INK) } else { (TRACK, WHITE) };
            painter.add(slab(rect, fill));
            painter.text(rect.left_center() + vec2(22.0, 0.0), Align2::LEFT_CENTER, name, display(24.0), text);
        }
        if let Some(controls) = hud.controls {
            legend::paint_long(painter, screen.center() + vec2(40.0, -130.0), controls);
        }
    }
}

fn item_rect(screen: Rect, index: usize) -> Rect {
    Rect::from_min_size(screen.center() + vec2(-390.0, -30.0 + 54.0 * index as f32), vec2(310.0, 46.0))
}
