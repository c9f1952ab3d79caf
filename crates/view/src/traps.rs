//! Draws the arena's traps, as fences of beams with a lamp on each post.

use systemflare_arena::Trap;
use systemflare_core::math::{UP, inverse_lerp};
use systemflare_core::{Aim, Ticks, Vec3};

use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};
use crate::stroke_budget::{StrokeBudget, Thickness};

/// The AU between a trap's rows of beams. Its fences are four times as far apart.
const BEAM_SPACING: f64 = 0.4;
/// The limit on a trap's rows, and on its fences.
const MAX_BEAMS: f64 = 6.0;
/// A disarmed trap's beams grow back over this many seconds before it re-arms.
const REARM_WARNING: f64 = 1.0;

pub(crate) fn draw(builder: &mut SceneBuilder, budget: &mut StrokeBudget) {
    let world = builder.world;
    for (index, trap) in world.level().arena().traps.iter().enumerate() {
        draw_trap(builder, budget, trap, world.actors().trap_disarmed_for(index));
    }
}

/// The beams run along the trap's longer side.
fn draw_trap(builder: &mut SceneBuilder, budget: &mut StrokeBudget, trap: &Trap, disarmed_for: Ticks) {
    let rotation = Aim::new(trap.yaw, 0.0).rotation();
    let [x_side, z_side] = [Vec3::x() * trap.size.x, Vec3::z() * trap.size.z].map(|side| rotation * side);
    let (along, across) = if trap.size.x >= trap.size.z { (x_side, z_side) } else { (z_side, x_side) };
    let armed = inverse_lerp(disarmed_for.seconds(), REARM_WARNING, 0.0);
    let lamp = StrokeStyle::solid(if disarmed_for.is_running() { SignalColor::Go } else { SignalColor::Throw }, 3.0);
    let count = |length: f64, spacing: f64| (length / spacing).ceil().clamp(1.0, MAX_BEAMS) as u32;
    let (rows, fences) = (count(trap.size.y, BEAM_SPACING), count(across.norm(), 4.0 * BEAM_SPACING));
    // Spaces `count` things evenly between -0.5 and 0.5.
    let offset = |index: u32, count: u32| (f64::from(index) + 0.5) / f64::from(count) - 0.5;
    for fence in 0..fences {
        let fence_center = trap.center + across * offset(fence, fences);
        for row in 0..rows {
            let center = fence_center + UP * trap.size.y * offset(row, rows);
            let ends = [center - along / 2.0, center + along / 2.0];
            for (width, style) in [(1.9, StrokeStyle::OUTLINE), (1.0, StrokeStyle::solid(SignalColor::Throw, 2.4))] {
                let thickness = Thickness { radius: 0.04 * armed * width, min_pixels: 0.7 * armed * width };
                budget.draw(builder, ends, thickness, style);
            }
        }
        for post in [fence_center - along / 2.0, fence_center + along / 2.0] {
            let [foot, top] = [-0.5, 0.5].map(|half| post + UP * (trap.size.y * half + 0.15));
            if budget.try_reserve(builder, [foot, top], 0.2) {
                builder.line([foot - UP * 0.15, top], [0.2, 0.12], StrokeStyle::OUTLINE);
            }
            budget.draw(builder, [top + UP * 0.16; 2], Thickness { radius: 0.13, min_pixels: 1.6 }, lamp);
        }
    }
}
