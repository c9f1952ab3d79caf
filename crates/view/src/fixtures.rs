//! Speed lines and traps.

use systemflare_arena::Trap;
use systemflare_core::math::{UP, inverse_lerp};
use systemflare_core::{Aim, Spline, Ticks, Vec3};

use super::palette::SignalColor;
use super::scene_builder::{SceneBuilder, StrokeStyle};
use super::stroke_budget::{StrokeBudget, Thickness};

/// The AU between the collars on a cable, which show its speed going by, and how far off they are drawn.
const COLLARS: (f64, f64) = (8.0, 60.0);
/// The AU between a trap's beams, and the most that it has each way.
const BEAMS: (f64, f64) = (0.4, 6.0);
/// A trap shows that it is coming back for this many seconds.
const REARM_WARNING: f64 = 1.0;

pub(super) fn draw(sketch: &mut SceneBuilder) {
    let (world, beams) = (sketch.world, &mut StrokeBudget::default());
    for cable in &world.level().arena().lines {
        draw_speed_line(sketch, beams, cable);
    }
    for (index, trap) in world.level().arena().traps.iter().enumerate() {
        draw_trap(sketch, beams, trap, world.actors().trap_disarmed_for(index));
    }
}

fn draw_speed_line(sketch: &mut SceneBuilder, beams: &mut StrokeBudget, cable: &Spline) {
    let mut points = cable.points();
    let Some(mut from) = points.next() else { return };
    for to in points {
        beams.draw(
            sketch,
            [from, to],
            Thickness { radius: 0.06, min_pixels: 1.0 },
            StrokeStyle::solid(SignalColor::Go, 2.6),
        );
        from = to;
    }
    if let Some((nearest, _)) = cable.closest_point(sketch.camera.translation.vector, COLLARS.1) {
        let (first, reach) = ((nearest / COLLARS.0).round(), (COLLARS.1 / COLLARS.0) as i32);
        let places = (-reach..=reach).map(|step| (first + f64::from(step)) * COLLARS.0);
        for along in places.filter(|along| (0.0..cable.length()).contains(along)) {
            let (point, tangent) = cable.sample(along);
            let radius = 0.12 * inverse_lerp(sketch.distance(point), COLLARS.1, COLLARS.1 * 0.7);
            let ends = [point - tangent * 0.3, point + tangent * 0.3];
            beams.draw(sketch, ends, Thickness { radius, min_pixels: 0.0 }, StrokeStyle::solid(SignalColor::Dark, 1.0));
        }
    }
    for end in [0.0, cable.length()].into_iter().filter(|_| cable.remaining(0.0, 1.0).is_finite()) {
        let (point, tangent) = cable.sample(end);
        sketch.ring(
            point,
            tangent,
            0.9,
            sketch.pixel_size_at(point).max(0.07),
            StrokeStyle::solid(SignalColor::Go, 2.6),
        );
        sketch.disc(point, 0.25, StrokeStyle::solid(SignalColor::White, 2.0));
    }
}

/// A fence of beams between posts. Its longer side is the one that the beams run along.
fn draw_trap(sketch: &mut SceneBuilder, beams: &mut StrokeBudget, trap: &Trap, disarmed_for: Ticks) {
    let turn = Aim::new(trap.yaw, 0.0).rotation();
    let [right, deep] = [Vec3::x() * trap.size.x, Vec3::z() * trap.size.z].map(|side| turn * side);
    let (along, across) = if trap.size.x >= trap.size.z { (right, deep) } else { (deep, right) };
    let armed = inverse_lerp(disarmed_for.seconds(), REARM_WARNING, 0.0);
    let count = |length: f64, spacing: f64| (length / spacing).ceil().clamp(1.0, BEAMS.1) as u32;
    let (rows, fences) = (count(trap.size.y, BEAMS.0), count(across.norm(), 4.0 * BEAMS.0));
    let share = |index: u32, of: u32| (f64::from(index) + 0.5) / f64::from(of) - 0.5;
    for fence in 0..fences {
        let middle = trap.center + across * share(fence, fences);
        for row in 0..rows {
            let center = middle + UP * trap.size.y * share(row, rows);
            let ends = [center - along / 2.0, center + along / 2.0];
            for (width, pen) in
                [(1.9, StrokeStyle::solid(SignalColor::Dark, 1.0)), (1.0, StrokeStyle::solid(SignalColor::Throw, 2.4))]
            {
                beams.draw(
                    sketch,
                    ends,
                    Thickness { radius: 0.04 * armed * width, min_pixels: 0.7 * armed * width },
                    pen,
                );
            }
        }
        for post in [middle - along / 2.0, middle + along / 2.0] {
            let [foot, top] = [-0.5, 0.5].map(|way| post + UP * (trap.size.y * way + 0.15));
            if beams.try_reserve(sketch, [foot, top], 0.2) {
                sketch.line([foot - UP * 0.15, top], [0.2, 0.12], StrokeStyle::solid(SignalColor::Dark, 1.0));
            }
            let lamp = if disarmed_for.is_running() { SignalColor::Go } else { SignalColor::Throw };
            beams.draw(
                sketch,
                [top + UP * 0.16; 2],
                Thickness { radius: 0.13, min_pixels: 1.6 },
                StrokeStyle::solid(lamp, 3.0),
            );
        }
    }
}
