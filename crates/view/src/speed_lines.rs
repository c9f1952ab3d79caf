//! Draws the arena's speed lines: the cable, the collars along it, and a ring at each end.

use systemflare_core::Spline;
use systemflare_core::math::inverse_lerp;

use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};
use crate::stroke_budget::{StrokeBudget, Thickness};

const LINE_STYLE: StrokeStyle = StrokeStyle::solid(SignalColor::Go, 2.6);
/// The AU between the dark collars on a speed line, which show a rider how fast they are going.
const COLLAR_SPACING: f64 = 8.0;
const COLLAR_DRAW_DISTANCE: f64 = 60.0;

pub(crate) fn draw(builder: &mut SceneBuilder, budget: &mut StrokeBudget) {
    for line in &builder.world.level().arena().lines {
        draw_cable(builder, budget, line);
        draw_collars(builder, budget, line);
        draw_end_rings(builder, line);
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
