//! The mark of low health: the visor cracks from its corners, further as health falls.

use std::f32::consts::FRAC_PI_2;

use egui::{Color32, Pos2, Rect, Vec2, vec2};

use super::edge_mesh::EdgeMesh;
use super::hash;

/// The cracks that run out from each corner, and the joints along each.
const RAYS: usize = 6;
const JOINTS: usize = 5;
/// How far each joint is along its crack.
const JOINT_DISTANCES: [f32; JOINTS] = [0.0, 0.26, 0.47, 0.7, 1.0];
/// The severity at which cracks begin, which is at 38 health in 100.
const MIN_SEVERITY: f32 = 0.3;
/// The longest crack, as a fraction of the screen's width and of its height.
const REACH: Vec2 = vec2(0.3, 0.46);

/// `severity` runs from 0 to 1. `color` tints the broken panes.
pub(super) fn add(mesh: &mut EdgeMesh, screen: Rect, severity: f32, color: Color32, opacity: f32) {
    let damage = (severity - MIN_SEVERITY) / (1.0 - MIN_SEVERITY);
    if damage <= 0.0 {
        return;
    }
    let opacity = opacity * (damage * 6.0).min(1.0);
    let reach = vec2(screen.width().min(screen.height() * 2.0), screen.height()) * REACH * (0.5 + 0.5 * damage);
    let corners = [screen.left_top(), screen.right_top(), screen.left_bottom(), screen.right_bottom()];
    for (index, corner) in corners.into_iter().enumerate() {
        let inward = screen.center() - corner;
        let reach = reach * vec2(inward.x.signum(), inward.y.signum());
        let key = |ray: usize, joint: usize| (index * RAYS + ray) * JOINTS + joint;
        let rays: [[Pos2; JOINTS]; RAYS] = std::array::from_fn(|ray| {
            let length = 0.7 + 0.3 * hash(key(ray, 0));
            std::array::from_fn(|joint| {
                let [turn, stretch] = [0, 1000].map(|salt| hash(key(ray, joint) + salt) - 0.5);
                let angle = (ray as f32 + 0.55 * turn) / (RAYS - 1) as f32 * FRAC_PI_2;
                corner + Vec2::angled(angle) * reach * length * JOINT_DISTANCES[joint] * (1.0 + 0.25 * stretch)
            })
        });
        add_panes(mesh, &rays, key(0, 0), color, opacity);
        for ray in &rays {
            for joint in 1..JOINTS {
                let half_widths = [joint - 1, joint].map(|joint| 2.0 * (1.0 - JOINT_DISTANCES[joint]));
                add_crack(mesh, [ray[joint - 1], ray[joint]], half_widths, opacity);
            }
        }
    }
}

/// The pieces between neighbouring cracks, each with its own shade. Fewer are broken further out.
fn add_panes(mesh: &mut EdgeMesh, rays: &[[Pos2; JOINTS]; RAYS], key: usize, color: Color32, opacity: f32) {
    for (ray, [left, right]) in rays.iter().zip(&rays[1..]).map(<[_; 2]>::from).enumerate() {
        for joint in 1..JOINTS - 1 {
            let [chance, shade] = [2000, 3000].map(|salt| hash(key + ray * JOINTS + joint + salt));
            if chance > 1.35 - 0.3 * joint as f32 {
                break;
            }
            let fill = color.lerp_to_gamma(Color32::BLACK, 0.75 * shade);
            let fill = fill.gamma_multiply(opacity * (0.85 - 0.18 * joint as f32));
            mesh.quad([left[joint - 1], left[joint], right[joint], right[joint - 1]].map(|corner| (corner, fill)));
            add_crack(mesh, [left[joint], right[joint]], [0.9, 0.6], opacity * 0.85);
        }
    }
}

fn add_crack(mesh: &mut EdgeMesh, ends: [Pos2; 2], half_widths: [f32; 2], opacity: f32) {
    let (shadow, light) = (Color32::BLACK.gamma_multiply(0.55 * opacity), Color32::WHITE.gamma_multiply(0.9 * opacity));
    mesh.tapered_line(ends.map(|end| (end + vec2(0.8, 1.4), shadow)), half_widths);
    mesh.tapered_line(ends.map(|end| (end, light)), half_widths);
}
