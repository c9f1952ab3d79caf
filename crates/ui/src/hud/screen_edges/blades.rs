//! The mark of lethal speed: a row of blades along each side of the screen, which point at its centre.

use std::f64::consts::TAU;

use egui::{Color32, Rect, pos2};

use super::edge_mesh::EdgeMesh;
use super::hash;
use crate::theme::{INK, WHITE};

/// Each blade's length as a fraction of the longest, from the top down.
const LENGTHS: [f32; 13] = [0.95, 0.5, 0.85, 0.45, 1.0, 0.55, 0.8, 0.5, 1.0, 0.45, 0.85, 0.5, 0.95];
/// The longest blade at High and at Terminal, as a fraction of the screen's width, which counts as at most this many
/// times its height.
const REACH: [f32; 2] = [0.115, 0.155];
const MAX_ASPECT: f32 = 2.0;
/// The cycles a second in which a blade grows and shrinks, slowest and fastest.
const FLUTTER_RATE: [f64; 2] = [1.7, 2.9];
const OUTLINE_WIDTH: f32 = 2.5;

/// All but `seconds` run from 0 to 1.
pub(super) struct Blades {
    pub(super) strength: f32,
    /// Lengthens them for a moment when they appear.
    pub(super) surge: f32,
    /// From High to Terminal.
    pub(super) pace: f32,
    pub(super) comfort: f32,
    pub(super) seconds: f64,
    pub(super) color: Color32,
}

impl Blades {
    pub(super) fn add_to(&self, mesh: &mut EdgeMesh, screen: Rect) {
        if self.strength * self.comfort == 0.0 {
            return;
        }
        let width = screen.width().min(screen.height() * MAX_ASPECT);
        let scale = self.strength * (0.4 + 0.6 * self.comfort) * (1.0 + 0.7 * self.surge * self.surge);
        let reach = width * (REACH[0] + (REACH[1] - REACH[0]) * self.pace) * scale;
        let opacity = (self.strength * 2.0).min(1.0) * self.comfort.sqrt();
        for (side, (edge, inward)) in [(screen.left(), 1.0), (screen.right(), -1.0)].into_iter().enumerate() {
            let glow = (edge, self.color.gamma_multiply(0.75 * opacity));
            let clear = (edge + inward * reach * 0.42, Color32::TRANSPARENT);
            let corners =
                [(glow, screen.top()), (clear, screen.top()), (clear, screen.bottom()), (glow, screen.bottom())];
            mesh.quad(corners.map(|((x, color), y)| (pos2(x, y), color)));
            for (index, length) in LENGTHS.into_iter().enumerate() {
                let y = screen.top() + screen.height() * (index as f32 + 0.5) / LENGTHS.len() as f32;
                let toward_center = (screen.center() - pos2(edge, y)).normalized();
                let half_width = screen.height() * 0.024 * (0.45 + 0.55 * length) * scale.min(1.2);
                // It starts off the screen, so that its slanted base does not show.
                let base = pos2(edge, y) - toward_center * (half_width + OUTLINE_WIDTH);
                let span = toward_center * (half_width + reach * length * self.flutter(side * LENGTHS.len() + index));
                let layers = [
                    (INK.gamma_multiply(0.8), 1.1, half_width + OUTLINE_WIDTH),
                    (self.color, 1.0, half_width),
                    (WHITE, 0.55 + 0.4 * self.surge, half_width * 0.38),
                ];
                for (color, extent, half_width) in layers {
                    let color = color.gamma_multiply(opacity);
                    mesh.tapered_line([(base, color), (base + span * extent, color)], [half_width, 0.0]);
                }
            }
        }
    }

    /// A factor of a blade's length.
    fn flutter(&self, blade: usize) -> f32 {
        let random = f64::from(hash(blade));
        let rate = FLUTTER_RATE[0] + (FLUTTER_RATE[1] - FLUTTER_RATE[0]) * random;
        1.0 - 0.16 * self.comfort * (1.0 + ((self.seconds * rate + random * 7.0) * TAU).sin() as f32)
    }
}
