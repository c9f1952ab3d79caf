//! Speed lines and traps.

use systemflare_arena::Trap;
use systemflare_core::math::{UP, progress};
use systemflare_core::{Aim, Cable, Ticks, Vec3};

use super::palette::Ink;
use super::sketch::{Pen, Sketch};

/// The AU between the collars on a cable, which show its speed going by, and how far off they are drawn.
const COLLARS: (f64, f64) = (8.0, 60.0);
/// The AU between a trap's beams, and the most that it has each way.
const BEAMS: (f64, f64) = (0.4, 6.0);
/// A trap shows that it is coming back for this many seconds.
const WARNING: f64 = 1.0;

pub(super) fn draw(sketch: &mut Sketch) {
    let world = sketch.world;
    for cable in &world.level().arena().lines {
        draw_line(sketch, cable);
    }
    for (index, trap) in world.level().arena().traps.iter().enumerate() {
        draw_trap(sketch, trap, world.actors().trap_disarmed_for(index));
    }
}

fn draw_line(sketch: &mut Sketch, cable: &Cable) {
    let mut points = cable.points();
    let Some(mut from) = points.next() else { return };
    for to in points {
        let radii = [from, to].map(|end| sketch.dot_at(end).max(0.06));
        sketch.line([from, to], radii, Pen::solid(Ink::Go, 2.6));
        from = to;
    }
    if let Some((nearest, _)) = cable.nearest(sketch.eye.translation.vector, COLLARS.1) {
        let (first, reach) = ((nearest / COLLARS.0).round(), (COLLARS.1 / COLLARS.0) as i32);
        let places = (-reach..=reach).map(|step| (first + f64::from(step)) * COLLARS.0);
        for along in places.filter(|along| (0.0..cable.length()).contains(along)) {
            let (point, tangent) = cable.at(along);
            let radius = 0.12 * progress(sketch.distance(point), COLLARS.1, COLLARS.1 * 0.7);
            sketch.line([point - tangent * 0.3, point + tangent * 0.3], [radius; 2], Pen::solid(Ink::Dark, 1.0));
        }
    }
    for end in [0.0, cable.length()].into_iter().filter(|_| cable.left(0.0, 1.0).is_finite()) {
        let (point, tangent) = cable.at(end);
        sketch.ring(point, tangent, 0.9, sketch.dot_at(point).max(0.07), Pen::solid(Ink::Go, 2.6));
        sketch.spot(point, 0.25, Pen::solid(Ink::White, 2.0));
    }
}

/// A fence of beams between posts. Its longer side is the one that the beams run along.
fn draw_trap(sketch: &mut Sketch, trap: &Trap, disarmed_for: Ticks) {
    let turn = Aim::new(trap.yaw, 0.0).rotation();
    let [right, deep] = [Vec3::x() * trap.size.x, Vec3::z() * trap.size.z].map(|side| turn * side);
    let (along, across) = if trap.size.x >= trap.size.z { (right, deep) } else { (deep, right) };
    let (armed, dot) = (progress(disarmed_for.seconds(), WARNING, 0.0), sketch.dot_at(trap.center));
    let count = |length: f64, spacing: f64| (length / spacing).ceil().clamp(1.0, BEAMS.1) as u32;
    let (rows, fences) = (count(trap.size.y, BEAMS.0), count(across.norm(), 4.0 * BEAMS.0));
    let share = |index: u32, of: u32| (f64::from(index) + 0.5) / f64::from(of) - 0.5;
    for fence in 0..fences {
        let middle = trap.center + across * share(fence, fences);
        for row in 0..rows {
            let center = middle + UP * trap.size.y * share(row, rows);
            let ends = [center - along / 2.0, center + along / 2.0];
            for (width, pen) in [(1.9, Pen::solid(Ink::Dark, 1.0)), (1.0, Pen::solid(Ink::Throw, 2.4))] {
                sketch.line(ends, [(dot * 0.7).max(0.04) * armed * width; 2], pen);
            }
        }
        for post in [middle - along / 2.0, middle + along / 2.0] {
            let [foot, top] = [-0.5, 0.5].map(|way| post + UP * (trap.size.y * way + 0.15));
            sketch.line([foot - UP * 0.15, top], [0.2, 0.12], Pen::solid(Ink::Dark, 1.0));
            let lamp = if disarmed_for.is_running() { Ink::Go } else { Ink::Throw };
            sketch.spot(top + UP * 0.16, (dot * 1.6).max(0.13), Pen::solid(lamp, 3.0));
        }
    }
}
