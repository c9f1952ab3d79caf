//! The pause menu, and the results of a match.

use egui::{Align2, Painter, Pos2, Rect, vec2};
use systemflare_input::MenuKey;
use systemflare_scene::Size;
use systemflare_sim::{Phase, World};

use crate::theme::{CYAN, INK, MUTED, TRACK, WHITE, body, display, slab};
use crate::{Hud, canvas, legend, scores};

/// What the player picked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    /// Back to the game.
    Resume,
    /// The same game again.
    Rematch,
    /// Into fullscreen, or out of it.
    Fullscreen,
    /// Out of the game.
    Quit,
}

type Items = [(Choice, &'static str); 3];

const PAUSE: Items = [(Choice::Resume, "RESUME"), (Choice::Fullscreen, "FULLSCREEN"), (Choice::Quit, "QUIT")];
const RESULTS: Items = [(Choice::Rematch, "REMATCH"), PAUSE[1], PAUSE[2]];

/// A menu, for keys, mouse or pad.
#[derive(Debug, Clone, Copy)]
pub struct Menu {
    items: Items,
    selected: usize,
    under_pointer: Option<usize>,
}

impl Menu {
    /// The results if the match is over, and otherwise the pause menu.
    pub fn for_world(world: &World) -> Self {
        let items = if matches!(world.referee().phase(), Phase::Over(_)) { RESULTS } else { PAUSE };
        Self { items, selected: 0, under_pointer: None }
    }

    /// Takes a key or a pad button.
    pub fn press(&mut self, key: MenuKey) -> Option<Choice> {
        let count = self.items.len();
        match key {
            MenuKey::Up => self.selected = (self.selected + count - 1) % count,
            MenuKey::Down => self.selected = (self.selected + 1) % count,
            MenuKey::Confirm => return Some(self.items[self.selected].0),
            MenuKey::Menu | MenuKey::Back if self.items == PAUSE => return Some(Choice::Resume),
            _ => {}
        }
        None
    }

    /// Takes the pointer's place, in pixels on a screen of `size`.
    pub fn point_at(&mut self, pixel: [f32; 2], size: Size) {
        let (screen, scale) = canvas::layout(size);
        self.under_pointer =
            (0..self.items.len()).find(|&index| item_rect(screen, index).contains(Pos2::from(pixel) / scale));
        self.selected = self.under_pointer.unwrap_or(self.selected);
    }

    /// Takes a click.
    pub fn click(&self) -> Option<Choice> {
        self.under_pointer.map(|index| self.items[index].0)
    }

    pub(crate) fn paint(&self, painter: &Painter, hud: &Hud) {
        let screen = painter.clip_rect();
        painter.rect_filled(screen, 0.0, INK.gamma_multiply(0.82));
        let title = if self.items == PAUSE { "PAUSED".to_owned() } else { scores::verdict(hud) };
        let heading = item_rect(screen, 0).left_top();
        painter.text(heading + vec2(10.0, -98.0), Align2::LEFT_BOTTOM, "SYSTEMFLARE", body(16.0), MUTED);
        painter.text(heading + vec2(4.0, -22.0), Align2::LEFT_BOTTOM, title, display(64.0), WHITE);
        for (index, (_, name)) in self.items.iter().enumerate() {
            let rect = item_rect(screen, index);
            let (fill, text) = if index == self.selected { (CYAN, INK) } else { (TRACK, WHITE) };
            painter.add(slab(rect, fill));
            painter.text(rect.left_center() + vec2(22.0, 0.0), Align2::LEFT_CENTER, name, display(24.0), text);
        }
        if self.items == RESULTS {
            scores::paint_table(painter, screen.center() + vec2(230.0, 0.0), hud);
        } else if let Some(controls) = hud.controls {
            legend::paint_long(painter, screen.center() + vec2(0.0, -190.0), controls);
        }
    }
}

fn item_rect(screen: Rect, index: usize) -> Rect {
    Rect::from_min_size(screen.center() + vec2(-420.0, -30.0 + 54.0 * index as f32), vec2(310.0, 46.0))
}
