//! The mark of low health: the visor shatters at its corners, further as health falls.

use egui::emath::Rot2;
use egui::{Color32, Pos2, Rect, Vec2, vec2};

use super::edge_mesh::EdgeMesh;
use super::hash;

const SHARDS: usize = 8;
/// The shards' bases along the two edges that meet at a corner, and their tips, as fractions of the reach.
const BASES: [[f32; 2]; SHARDS + 1] =
    [[1.0, 0.0], [0.7, 0.0], [0.42, 0.0], [0.18, 0.0], [0.0, 0.0], [0.0, 0.22], [0.0, 0.46], [0.0, 0.72], [0.0, 1.0]];
const TIPS: [[f32; 2]; SHARDS] =
    [[0.8, 0.09], [0.55, 0.2], [0.4, 0.17], [0.33, 0.38], [0.17, 0.36], [0.16, 0.6], [0.07, 0.62], [0.05, 0.86]];
/// The severity at which cracks begin, which is at 34 health in 100.
const MIN_SEVERITY: f32 = 0.4;
/// How far they reach at their worst, as a fraction of the screen's width and of its height.
const REACH: Vec2 = vec2(0.27, 0.4);

/// One corner's cracks.
struct Corner {
    position: Pos2,
    /// It points into the screen.
    reach: Vec2,
    /// Makes each corner break differently.
    index: usize,
    color: Color32,
    opacity: f32,
}

/// `severity` runs from 0 to 1. `color` tints the shards.
pub(super) fn add(mesh: &mut EdgeMesh, screen: Rect, severity: f32, color: Color32, opacity: f32) {
    let damage = (severity - MIN_SEVERITY) / (1.0 - MIN_SEVERITY);
    if damage <= 0.0 {
        return;
    }
    let opacity = opacity * (damage * 5.0).min(1.0);
    let reach = vec2(screen.width().min(screen.height() * 2.0), screen.height()) * REACH * (0.55 + 0.45 * damage);
    let corners = [screen.left_top(), screen.right_top(), screen.left_bottom(), screen.right_bottom()];
    for (index, position) in corners.into_iter().enumerate() {
        let inward = screen.center() - position;
        let reach = reach * vec2(inward.x.signum(), inward.y.signum());
        Corner { position, reach, index, color, opacity }.add_to(mesh);
    }
}

impl Corner {
    fn add_to(&self, mesh: &mut EdgeMesh) {
        let bases = BASES.map(|base| self.position + Vec2::from(base) * self.reach);
        let tips: [Pos2; SHARDS] = std::array::from_fn(|shard| {
            let jitter = Vec2::splat(0.8) + vec2(self.random(shard, 0), self.random(shard, 20)) * 0.4;
            self.position + Vec2::from(TIPS[shard]) * jitter * self.reach
        });
        self.add_shards(mesh, &bases, &tips);
        for (shard, &tip) in tips.iter().enumerate() {
            self.add_crack(mesh, [bases[shard + 1], tip], [1.3, 0.9]);
            if let Some(&next) = tips.get(shard + 1).filter(|_| self.random(shard, 700) > 0.25) {
                self.add_crack(mesh, [tip, next], [0.9, 0.7]);
            }
            if shard % 2 == self.index % 2 {
                let heading = ((tip - bases[shard + 1]).normalized() + self.reach.normalized()).normalized();
                self.add_branch(mesh, shard, tip, heading);
            }
        }
    }

    fn random(&self, shard: usize, salt: usize) -> f32 {
        hash(self.index * 40 + shard + salt)
    }

    /// Dark shards stand on the edges, with lighter ones between their tips.
    fn add_shards(&self, mesh: &mut EdgeMesh, bases: &[Pos2; SHARDS + 1], tips: &[Pos2; SHARDS]) {
        let shade = |toward, amount, opacity: f32| {
            self.color.lerp_to_gamma(toward, amount).gamma_multiply(opacity * self.opacity)
        };
        for (shard, &tip) in tips.iter().enumerate() {
            let [first, second] = [500, 600].map(|salt| self.random(shard, salt));
            let dark = shade(Color32::BLACK, 0.5 + 0.4 * first, 0.8);
            let base = bases[shard + 1];
            mesh.triangle([(bases[shard], dark), (base, dark), (tip, shade(Color32::BLACK, 0.4 * first, 0.65))]);
            if let Some(&next) = tips.get(shard + 1) {
                mesh.triangle([
                    (base, shade(Color32::BLACK, 0.3 + 0.5 * second, 0.7)),
                    (tip, shade(Color32::WHITE, 0.5 * second, 0.35)),
                    (next, shade(Color32::WHITE, 0.0, 0.25)),
                ]);
            }
        }
    }

    /// A crack that zigzags on from a shard's tip, and thins out.
    fn add_branch(&self, mesh: &mut EdgeMesh, shard: usize, mut from: Pos2, heading: Vec2) {
        let mut length = self.reach.y.abs() * (0.11 + 0.13 * self.random(shard, 800));
        for joint in 0..3 {
            let sign = if (shard + joint).is_multiple_of(2) { -1.0 } else { 1.0 };
            let turn = Rot2::from_angle(sign * (0.16 + 0.38 * self.random(shard, 900 + joint * 7)));
            let to = from + turn * heading * length;
            self.add_crack(mesh, [from, to], [joint, joint + 1].map(|joint| 1.1 - 0.36 * joint as f32));
            (from, length) = (to, length * 0.7);
        }
    }

    fn add_crack(&self, mesh: &mut EdgeMesh, ends: [Pos2; 2], half_widths: [f32; 2]) {
        let shadow = Color32::BLACK.gamma_multiply(0.6 * self.opacity);
        let light = Color32::WHITE.lerp_to_gamma(self.color, 0.15).gamma_multiply(0.85 * self.opacity);
        mesh.tapered_line(ends.map(|end| (end + vec2(0.8, 1.3), shadow)), half_widths);
        mesh.tapered_line(ends.map(|end| (end, light)), half_widths);
    }
}
