//! The toast for a cosmetic that has been earned: a banner that slides in, with a star that bursts.

use std::f32::consts::TAU;
use std::time::Duration;

use egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use systemflare_core::math::{inverse_lerp, smoothstep};

use super::shapes::slanted_rect;
use super::star::draw_star;
use crate::theme::{AMBER, CORAL, INK, body_font, display_font};

const SECONDS: f64 = 6.0;
const SLIDE_SECONDS: f64 = 0.25;
const WIDTH: f32 = 340.0;
const LINE_HEIGHT: f32 = 30.0;
const RAYS: u8 = 12;

#[derive(Debug, Clone)]
pub(super) struct RewardToast {
    names: Vec<String>,
    /// In seconds.
    age: f64,
}

impl RewardToast {
    pub(super) fn new(names: Vec<String>) -> Self {
        Self { names, age: 0.0 }
    }

    /// `None` once its time is up.
    pub(super) fn aged(self, elapsed: Duration) -> Option<Self> {
        let age = self.age + elapsed.as_secs_f64();
        (age < SECONDS).then_some(Self { age, ..self })
    }

    /// Returns its rectangle.
    pub(super) fn draw(&self, painter: &Painter, top: f32) -> Rect {
        let mut painter = painter.clone();
        let entered = smoothstep(self.age, 0.0, SLIDE_SECONDS) as f32;
        painter.set_opacity(entered * inverse_lerp(SECONDS - self.age, 0.0, 0.4) as f32);
        let corner = pos2(painter.clip_rect().right() - 26.0 - 80.0 * (1.0 - entered), top);
        let height = 42.0 + LINE_HEIGHT * self.names.len() as f32;
        let banner = Align2::RIGHT_TOP.anchor_size(corner, vec2(WIDTH, height));
        painter.add(slanted_rect(banner.expand(3.0), INK));
        painter.add(slanted_rect(banner, AMBER));
        let text_at = banner.left_top() + vec2(62.0, 19.0);
        painter.text(text_at, Align2::LEFT_CENTER, "YOU HAVE EARNED THE", body_font(14.0), INK);
        for (index, name) in self.names.iter().enumerate() {
            let at = text_at + vec2(0.0, 27.0 + LINE_HEIGHT * index as f32);
            painter.text(at, Align2::LEFT_CENTER, name.to_uppercase(), display_font(28.0), INK);
        }
        self.draw_burst(&painter, banner.left_center());
        banner
    }

    /// The star swells past its size and settles, inside rays that turn slowly. Nothing flashes.
    fn draw_burst(&self, painter: &Painter, center: Pos2) {
        let (grown, settled) = (smoothstep(self.age, 0.1, 0.4) as f32, smoothstep(self.age, 0.4, 0.7) as f32);
        let scale = 1.35 * grown - 0.35 * settled;
        for ray in 0..RAYS {
            let angle = TAU * f32::from(ray) / f32::from(RAYS) + 0.5 * self.age as f32;
            let corner = |turn: f32, radius: f32| center + Vec2::angled(angle + turn) * radius * scale;
            let (length, color) = if ray % 2 == 0 { (52.0, CORAL) } else { (44.0, AMBER) };
            let corners = vec![corner(-0.24, 28.0), corner(0.0, length), corner(0.24, 28.0)];
            painter.add(Shape::convex_polygon(corners, color, Stroke::new(1.0, INK)));
        }
        painter.circle_filled(center, 31.0 * scale, INK);
        draw_star(painter, center, 23.0 * scale, true);
    }
}
