//! What a split-screen race adds to a trial's HUD: the countdown, and the racer's place.

use egui::{Painter, vec2};

use crate::theme::{AMBER, WHITE, body_font, display_font};
use crate::widgets::backed_text;

#[derive(Debug, Clone, Copy)]
pub enum RaceHud {
    /// The whole seconds until the start.
    Countdown(u32),
    /// The racer's place, from 1.
    Running(usize),
    /// Their place, while others are still running.
    Waiting(usize),
}

impl RaceHud {
    pub(crate) fn draw(&self, painter: &Painter) {
        let screen = painter.clip_rect();
        let place_color = |place| if place == 1 { AMBER } else { WHITE };
        match *self {
            Self::Countdown(seconds) => {
                let (at, text) = (screen.center() + vec2(0.0, 60.0), seconds.to_string());
                backed_text(painter, at, &text, display_font(84.0), WHITE);
            }
            Self::Running(place) => {
                let at = screen.right_top() + vec2(-64.0, 44.0);
                backed_text(painter, at, Self::ordinal(place), display_font(34.0), place_color(place));
            }
            Self::Waiting(place) => {
                let at = screen.center() + vec2(0.0, 64.0);
                backed_text(painter, at, Self::ordinal(place), display_font(48.0), place_color(place));
                backed_text(painter, at + vec2(0.0, 50.0), "WAITING FOR THE OTHERS", body_font(18.0), WHITE);
            }
        }
    }

    pub(crate) fn ordinal(place: usize) -> &'static str {
        ["1ST", "2ND", "3RD", "4TH"][place.clamp(1, 4) - 1]
    }
}
