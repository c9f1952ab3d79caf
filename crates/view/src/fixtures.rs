//! Draws the arena's speed lines and traps.

use systemflare_arena::Trap;
use systemflare_core::math::{UP, inverse_lerp};
use systemflare_core::{Aim, Spline, Ticks, Vec3};

use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};
use crate::stroke_budget::{StrokeBudget, Thickness};

const LINE_STYLE: StrokeStyle = StrokeStyle::solid(SignalColor::Go, 2.6);
/// The AU between the dark collars on a speed line, which show a rider how fast they are going.
const COLLAR_SPACING: f64 = 8.0;
const COLLAR_DRAW_DISTANCE: f64 = 60.0;
/// The AU between a trap's rows of beams. Its fences are four times as far apart.
const BEAM_SPACING: f64 = 0.4;
/// The limit on a trap's rows, and on its fences.
const MAX_BEAMS: f64 = 6.0;
/// A disarmed trap's beams grow back over this many seconds before it re-arms.
const REARM_WARNING: f64 = 1.0;

pub(crate) fn draw(builder: &mut SceneBuilder) {
    let (world, budget) = (builder.world, &mut StrokeBudget::default());
    for line in &world.level().arena().lines {
        draw_cable(builder, budget, line);
        draw_collars(builder, budget, line);
        draw_end_rings(builder, line);
    }
    for (index, trap) in world.level().arena().traps.iter().enumerate() {
        draw_trap(builder, budget, trap, world.actors().trap_disarmed_for(index));
    }
}

fn draw_cable(builder: &mut SceneBuilder, budget: &mut StrokeBudget, line: &Spline) {
    let mut points = line.points();
    let Some(mut from) = points.next() else { return };
    for to in points {
        budget.draw(builder, [from, to], Thickness { radius: 0.06, min_pixels: 1.0 }, LINE_STYLE);
        from = to;
    }
}

fn draw_collars(builder: &mut SceneBuilder, budget: &mut StrokeBudget, line: &Spline) {
    let Some((closest, _)) = line.closest_point(builder.camera.translation.vector, COLLAR_DRAW_DISTANCE) else {
        return;
    };
    let (nearest_collar, each_way) =
        ((closest / COLLAR_SPACING).round(), (COLLAR_DRAW_DISTANCE / COLLAR_SPACING) as i32);
    let arc_lengths = (-each_way..=each_way).map(|step| (nearest_collar + f64::from(step)) * COLLAR_SPACING);
    for arc_length in arc_lengths.filter(|arc_length| (0.0..line.length()).contains(arc_length)) {
        let (point, tangent) = line.sample(arc_length);
        let radius = 0.12 * inverse_lerp(builder.distance(point), COLLAR_DRAW_DISTANCE, COLLAR_DRAW_DISTANCE * 0.7);
        let ends = [point - tangent * 0.3, point + tangent * 0.3];
        budget.draw(builder, ends, Thickness { radius, min_pixels: 0.0 }, StrokeStyle::OUTLINE);
    }
}

fn draw_end_rings(builder: &mut SceneBuilder, line: &Spline) {
    let is_loop = !line.remaining(0.0, 1.0).is_finite();
    if is_loop {
        return;
    }
    for end in [0.0, line.length()] {
        let (point, tangent) = line.sample(end);
        builder.ring(point, tangent, 0.9, builder.pixel_size_at(point).max(0.07), LINE_STYLE);
        builder.disc(point, 0.25, StrokeStyle::solid(SignalColor::White, 2.0));
    }
}

/// Fences of beams between posts. The beams run along the trap's longer side.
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
