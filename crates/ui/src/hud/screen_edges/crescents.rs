//! The mark of lethal speed: a glowing crescent on each side of the screen, with rays that stream out through it.

use egui::{Color32, Pos2, Rect, lerp, pos2};

use super::edge_mesh::EdgeMesh;
use super::hash;
use crate::theme::{INK, WHITE};

const SEGMENTS: usize = 14;
/// The fraction of the screen's height that a crescent spans, and that its glow and its rays do.
const CRESCENT_HEIGHT: f32 = 0.66;
const GLOW_HEIGHT: f32 = 0.96;
const RAYS_HEIGHT: f32 = 0.78;
/// A crescent's distance from the edge at its middle and at its tips.
const INSET: [f32; 2] = [30.0, 84.0];
/// At High and at Terminal: half a crescent's width, and the longest ray's length.
const HALF_WIDTH: [f32; 2] = [7.0, 10.0];
const RAY_LENGTH: [f32; 2] = [150.0, 220.0];
const RAYS: usize = 15;
/// How far a crescent moves in from its place in a surge, and out from it as it fades.
const SURGE_INSET: f32 = 70.0;
const EXIT_INSET: f32 = -60.0;

/// All but `seconds` run from 0 to 1.
pub(super) struct Crescents {
    pub(super) strength: f32,
    /// Enlarges them for a moment when they appear.
    pub(super) surge: f32,
    /// From High to Terminal.
    pub(super) pace: f32,
    pub(super) comfort: f32,
    pub(super) seconds: f64,
    pub(super) color: Color32,
    /// Scales how far in they reach.
    pub(super) reach: f32,
}

/// The left or the right edge of the screen.
#[derive(Clone, Copy)]
struct Edge {
    screen: Rect,
    /// 1 on the left and -1 on the right.
    inward: f32,
    reach: f32,
}

impl Edge {
    /// `height` runs from -1 at the top to 1 at the bottom.
    fn point(self, inset: f32, height: f32) -> Pos2 {
        let center = self.screen.center();
        pos2(
            center.x + self.inward * (inset * self.reach - self.screen.width() / 2.0),
            center.y + height * self.screen.height() / 2.0,
        )
    }
}

/// Each segment's ends, which together run from -1 to 1.
fn segments() -> impl Iterator<Item = [f32; 2]> {
    (0..SEGMENTS).map(|index| [index, index + 1].map(|end| 2.0 * end as f32 / SEGMENTS as f32 - 1.0))
}

impl Crescents {
    pub(super) fn add_to(&self, mesh: &mut EdgeMesh, screen: Rect) {
        if self.strength * self.comfort == 0.0 {
            return;
        }
        for (index, inward) in [1.0, -1.0].into_iter().enumerate() {
            let edge = Edge { screen, inward, reach: self.reach };
            self.add_glow(mesh, edge);
            for ray in 0..RAYS {
                self.add_ray(mesh, edge, ray, index * RAYS + ray);
            }
            self.add_crescent(mesh, edge);
        }
    }

    fn faded(&self, color: Color32, opacity: f32) -> Color32 {
        color.gamma_multiply(opacity * self.strength * self.comfort.sqrt())
    }

    /// The surge, eased so that it settles gently.
    fn eased_surge(&self) -> f32 {
        self.surge * self.surge * self.comfort
    }

    /// A factor of every width and length.
    fn scale(&self) -> f32 {
        0.4 + 0.6 * self.comfort + 0.7 * self.eased_surge()
    }

    fn add_glow(&self, mesh: &mut EdgeMesh, edge: Edge) {
        for ends in segments() {
            let [from, to] = ends.map(|along| {
                let (height, depth) = (along * GLOW_HEIGHT, (52.0 + 40.0 * along * along) * self.scale());
                let color = self.faded(self.color, 0.9 * (1.0 - along.powi(4)));
                [(edge.point(0.0, height), color), (edge.point(depth, height), Color32::TRANSPARENT)]
            });
            mesh.quad([from[0], from[1], to[1], to[0]]);
        }
    }

    /// A ray appears at full length, and is drawn off the screen two or three times a second.
    fn add_ray(&self, mesh: &mut EdgeMesh, edge: Edge, ray: usize, key: usize) {
        let [rate, start, place, length, width] = [0, 100, 200, 300, 400].map(|salt| hash(key + salt));
        let phase = (self.seconds * f64::from(2.0 + rate) + f64::from(start)).fract() as f32;
        let on_edge = edge.point(0.0, (2.0 * (ray as f32 + place) / RAYS as f32 - 1.0) * RAYS_HEIGHT);
        let inward = (edge.screen.center() - on_edge).normalized();
        let longest = lerp(RAY_LENGTH[0]..=RAY_LENGTH[1], self.pace) * self.scale() * self.strength * self.reach;
        let span = inward * longest * (0.55 + 0.45 * length) * (1.0 - phase * phase);
        let half_width = (3.0 + 5.0 * width) * (phase * 6.0).min(1.0) * self.scale();
        // It starts off the screen, so that its slanted base does not show.
        let (base, middle, tip) = (on_edge - inward * 10.0, on_edge + span * 0.3, on_edge + span);
        let (shadow, color) = (self.faded(INK, 0.4), self.faded(self.color, 1.0));
        mesh.tapered_line([(base, shadow), (tip, shadow)], [half_width * 1.35, 0.0]);
        mesh.tapered_line([(base, self.faded(WHITE, 1.0)), (middle, color)], [half_width, half_width * 0.7]);
        mesh.tapered_line([(middle, color), (tip, color)], [half_width * 0.7, 0.0]);
    }

    fn add_crescent(&self, mesh: &mut EdgeMesh, edge: Edge) {
        let shift = SURGE_INSET * self.eased_surge() + EXIT_INSET * (1.0 - self.strength);
        let half_width = lerp(HALF_WIDTH[0]..=HALF_WIDTH[1], self.pace) * self.scale();
        let core = 0.32 + 0.5 * self.eased_surge();
        for (color, share, outline) in [(INK, 1.0, 2.0), (self.color, 1.0, 0.0), (WHITE, core, 0.0)] {
            let color = self.faded(color, 1.0);
            let points = (0..=SEGMENTS).map(|index| {
                let along = 2.0 * index as f32 / SEGMENTS as f32 - 1.0;
                let inset = lerp(INSET[0]..=INSET[1], along * along) + shift;
                (edge.point(inset, along * CRESCENT_HEIGHT), half_width * share * (1.0 - along * along) + outline)
            });
            mesh.vertical_band(points, color);
        }
    }
}
