//! The outline of each of survival's enemies, as it is seen from the front.

use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};
use systemflare_sim::EnemyKind;

/// The corners of a convex polygon, from -1 to 1 with Y down.
type Polygon = &'static [[f32; 2]];

/// `size` is from its centre to its edge.
pub(crate) fn draw_enemy_icon(painter: &Painter, center: Pos2, size: f32, kind: EnemyKind, color: Color32) {
    for polygon in right_half(kind) {
        for side in [1.0, -1.0] {
            let mut corners: Vec<_> = polygon.iter().map(|[x, y]| center + vec2(x * side, *y) * size).collect();
            // A polygon's soft edge is on the outside only if it is clockwise.
            if side < 0.0 {
                corners.reverse();
            }
            painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
        }
    }
}

#[rustfmt::skip]
fn right_half(kind: EnemyKind) -> &'static [Polygon] {
    match kind {
        EnemyKind::Swarmer => &[
            &[[-0.32, -0.1], [0.0, -0.85], [0.32, -0.1], [0.0, 0.45]],
            &[[0.32, -0.1], [0.85, 0.65], [0.0, 0.48], [0.0, 0.0]],
        ],
        EnemyKind::Thrower => &[
            &[[-0.32, -0.08], [0.0, -0.42], [0.32, -0.08], [0.0, 1.0]],
            &[[0.15, -0.1], [0.5, -0.4], [0.64, -0.3], [0.2, 0.14]],
            &[[0.42, -0.36], [0.38, -1.0], [0.68, -0.42], [0.6, -0.26]],
        ],
        EnemyKind::Brute => &[
            &[[0.05, -0.4], [0.9, -0.52], [0.9, 0.55], [0.05, 0.78]],
            &[[-0.22, -0.78], [0.22, -0.78], [0.26, -0.5], [-0.26, -0.5]],
        ],
        EnemyKind::Flyer => &[
            &[[-0.24, 0.0], [0.0, -0.3], [0.24, 0.0], [0.0, 0.5]],
            &[[0.1, -0.1], [0.58, -0.48], [0.58, -0.1], [0.1, 0.18]],
            &[[0.55, -0.48], [1.2, 0.2], [0.55, -0.1]],
        ],
        EnemyKind::Colossus => &[
            &[[0.04, 0.1], [0.7, 0.02], [0.7, 0.82], [0.04, 1.0]],
            &[[-0.1, -0.2], [0.62, -0.42], [0.82, -0.22], [-0.1, 0.04]],
            &[[0.58, -0.36], [0.7, -1.0], [0.88, -0.42], [0.8, -0.22]],
            &[[-0.24, -0.62], [0.0, -0.92], [0.24, -0.62], [0.0, -0.34]],
        ],
    }
}
