//! Finds clear air for the podium, on the sunny side of any arena, so that faces are lit and the arena is behind them.

use nalgebra::Isometry3;
use systemflare_arena::Arena;
use systemflare_core::math::{UP, horizontal};
use systemflare_core::{Aim, Vec3};

use crate::math::{from_euler, isometry};

/// The sun is this many degrees to one side of the camera, so that it models the armour.
const SUN_ANGLE: f64 = 35.0;
/// The least and the most distance from the arena's middle, in AU.
const DISTANCES: [f64; 2] = [60.0, 220.0];
/// No block comes this near the stage along each axis, in AU. That leaves room for the camera.
const CLEARANCE: Vec3 = Vec3::new(36.0, 12.0, 36.0);
const MIN_HEIGHT: f64 = 18.0;

/// The transform from the stage's space to the world's. The stage's +Z points away from the arena.
pub(super) fn find(arena: &Arena) -> Isometry3<f64> {
    let outward = Aim::new(arena.sky.sun_yaw + SUN_ANGLE, 0.0).forward();
    let corners = arena.blocks.iter().filter(|block| block.solid).flat_map(|block| &block.shape.vertices);
    let reach = corners.map(|corner| horizontal(*corner).dot(&outward)).fold(0.0, f64::max);
    let mut position = outward * (reach + CLEARANCE.x * 2.2).clamp(DISTANCES[0], DISTANCES[1]) + UP * MIN_HEIGHT;

    // From the lowest block up, so that climbing over one cannot lead into another that was already passed.
    let mut bounds: Vec<_> = arena.blocks.iter().map(|block| block.shape.bounds()).collect();
    bounds.sort_by(|(first, _), (second, _)| first.y.total_cmp(&second.y));
    for (min, max) in bounds {
        if min - CLEARANCE < position && position < max + CLEARANCE {
            position.y = max.y + CLEARANCE.y;
        }
    }
    isometry(position, from_euler(0.0, outward.x.atan2(outward.z), 0.0))
}
