//! Joins each floor of the heightfield to those beside it that can be walked to.

use systemflare_core::Vec3;
use systemflare_core::math::{UP, horizontal};
use systemflare_sim::Level;

use super::heightfield::{Cell, HEADROOM_SLACK, HEIGHT_ROUNDING, Heightfield, Surface};

/// Sets each floor's exits. A way that can be walked can be walked back.
pub(super) fn join_floors(field: &mut Heightfield, level: &Level) {
    let steepest_rise = field.spacing * libm::tan(level.tuning().carry.steepest_floor.to_radians());
    for z in 0..field.rows.len() as i32 {
        for x in 0..field.width {
            for cell in field.column(x, z) {
                if !field.span(cell).is_floor() {
                    continue;
                }
                for dir in 0..2 {
                    if let Some(next) = field.facing(cell, dir)
                        && can_walk(field, cell, next, steepest_rise, level)
                        && field.facing(next, dir ^ 2) == Some(cell)
                    {
                        field.span_mut(cell).exits |= 1 << dir;
                        field.span_mut(next).exits |= 1 << (dir ^ 2);
                    }
                }
            }
        }
    }
}

/// Takes the cells beside a fatal ledge out of the floors.
pub(super) fn mark_brinks(field: &mut Heightfield) {
    let columns = (0..field.rows.len() as i32).flat_map(|z| (0..field.width).map(move |x| (x, z)));
    let is_brink = |cell: &Cell| {
        let (span, is_void) = (field.span(*cell), |next: Cell| field.span(next).surface == Surface::Void);
        let is_fatal = |dir| field.facing(*cell, dir).is_some_and(is_void) && field.is_ledge(*cell, dir);
        (span.is_floor() || span.surface == Surface::Rim)
            && span.exits != 0b1111
            && !span.is_zone_underfoot
            && (0..4).any(is_fatal)
    };
    let brinks: Vec<Cell> = columns.flat_map(|(x, z)| field.column(x, z)).filter(is_brink).collect();
    for cell in brinks {
        for dir in 0..4 {
            if let Some(next) = field.neighbour(cell, dir) {
                field.span_mut(next).exits &= !(1 << (dir ^ 2));
            }
        }
        let span = field.span_mut(cell);
        (span.surface, span.exits) = (Surface::Brink, 0);
    }
}

fn can_walk(field: &Heightfield, from: Cell, to: Cell, steepest_rise: f64, level: &Level) -> bool {
    let (low, high) = if field.height(from) <= field.height(to) { (from, to) } else { (to, from) };
    let (rise, step) = (field.height(high) - field.height(low), level.tuning().carry.step + HEIGHT_ROUNDING);
    let is_sloped = |cell: Cell| field.span(cell).surface == Surface::Sloped;
    field.span(to).is_floor()
        && field.height(high) <= f64::from(field.span(low).top) + HEADROOM_SLACK
        && (rise <= step
            || (rise <= steepest_rise && is_sloped(low) && is_sloped(high))
            || (rise <= steepest_rise + step && are_stairs(field.position(low), field.position(high), step, level)))
}

/// Whether the ground rises from `low` to `high` by steps that are shorter than a cell, and not by one ledge.
fn are_stairs(low: Vec3, high: Vec3, step: f64, level: &Level) -> bool {
    const SAMPLES: u32 = 3;
    let (tuning, run) = (level.tuning(), horizontal(high - low));
    // A body is lifted by whatever is under its rim.
    let ahead = run.normalize() * tuning.body.radius;
    let (reach, mut height) = (high.y - low.y + 2.0 * step, low.y);
    for sample in 1..SAMPLES {
        let above = low + run * (f64::from(sample) / f64::from(SAMPLES)) + ahead + UP * (reach - step);
        match level.terrain().raycast(above, -UP, reach) {
            Some(hit) if hit.point.y - height <= step => height = hit.point.y,
            Some(_) | None => return false,
        }
        if high.y - height <= step {
            return true;
        }
        if height - low.y < HEIGHT_ROUNDING && high.y - low.y > step * f64::from(SAMPLES - sample) {
            return false;
        }
    }
    false
}
