//! Builds the heightfield: rasterises the solids and the zones a row at a time, then joins floors that can be walked.

use std::ops::Range;

use systemflare_core::math::{UP, horizontal};
use systemflare_core::{Polyhedron, Vec3};
use systemflare_sim::Level;

use super::footprint::{Footprint, Overlap};
use super::heightfield::{Cell, HEADROOM_SLACK, Heightfield, Row, Span, Surface};
use super::zones::{Zone, ZoneKind, is_pane, zones};

/// In AU. A small arena gets the finest. A doorway 2 AU wide still has a way through it, at any angle, at the usual.
const FINEST_SPACING: f64 = 0.5;
const USUAL_SPACING: f64 = 0.75;
const FINE_COLUMNS: f64 = 60_000.0;
/// Only this many AU round the spawns are sampled, which bounds the grid on a huge floor.
const SPAWN_MARGIN: f64 = 140.0;
/// The grid is coarsened until it is within all of these.
const MAX_COLUMNS: f64 = 400_000.0;
const MAX_FACES_CROSSED: f64 = 2e7;
const MAX_SPANS: usize = 900_000;
const COARSENING: f64 = 1.25;
/// Heights are stored in 32 bits.
const HEIGHT_ROUNDING: f64 = 0.005;

/// An axis-aligned box, as its lowest and highest corners.
type Corners = (Vec3, Vec3);

#[derive(Debug, Clone, Copy)]
enum Role {
    Solid,
    Deadly,
    Zone(u16),
}

struct Shape<'a> {
    polyhedron: &'a Polyhedron,
    bounds: Corners,
    role: Role,
}

pub(super) fn build_heightfield(level: &Level) -> Heightfield {
    let (zone_shapes, kinds): (Vec<_>, Vec<_>) = zones(level).into_iter().unzip();
    let solids = level.solids().filter(|(shape, barrier)| barrier.is_none() || !is_pane(shape));
    let deadly = level.arena().blocks.iter().filter(|block| block.deadly);
    let mut shapes: Vec<Shape> = (solids.map(|(shape, _)| (shape, Role::Solid)))
        .chain(deadly.map(|block| (&block.shape, Role::Deadly)))
        .chain(zone_shapes.iter().zip((1..).map(Role::Zone)))
        .map(|(polyhedron, role)| Shape { polyhedron, bounds: polyhedron.bounds(), role })
        .collect();
    let area = sampled_area(level);
    shapes.retain(|shape| area.0.xz() <= shape.bounds.1.xz() && shape.bounds.0.xz() <= area.1.xz());
    shapes.sort_by(|a, b| a.bounds.0.z.total_cmp(&b.bounds.0.z));

    let zone = |(shape, kind): (&Polyhedron, ZoneKind)| {
        let (min, max) = shape.bounds();
        Zone { kind, low: min.y - level.tuning().body.height, high: max.y }
    };
    let no_zone = Zone { kind: ZoneKind::None, low: 0.0, high: 0.0 };
    let zones = [no_zone].into_iter().chain(zone_shapes.iter().zip(kinds).map(zone)).collect();
    let mut field = Heightfield { origin: area.0, zones, ..Heightfield::default() };

    let size = area.1 - area.0;
    field.spacing = (size.x * size.z / FINE_COLUMNS).sqrt().clamp(FINEST_SPACING, USUAL_SPACING);
    while is_too_dear(&shapes, area, field.spacing) {
        field.spacing *= COARSENING;
    }
    while !rasterize(&mut field, &shapes, size, level) {
        field.spacing *= COARSENING * COARSENING;
    }
    join_floors(&mut field, level);
    field
}

/// The solids' box and a little more, as far as it is near the spawns and inside the bounds.
fn sampled_area(level: &Level) -> Corners {
    const BORDER: f64 = 3.0;
    const DEEPEST_RESCUE: f64 = 40.0;
    let union = |a: Corners, b: Corners| (a.0.inf(&b.0), a.1.sup(&b.1));
    let grown = |(min, max): Corners, by: f64| (min.add_scalar(-by), max.add_scalar(by));
    let spawns = level.arena().spawns.iter().map(|spawn| (spawn.position, spawn.position));
    let near = grown(spawns.reduce(union).unwrap_or_default(), SPAWN_MARGIN);
    let solid = level.solids().map(|(shape, _)| shape.bounds()).reduce(union).unwrap_or_default();
    let inside = level.arena().bounds.map_or(solid, |bounds| (solid.0.sup(&bounds.min), solid.1.inf(&bounds.max)));
    let inside = grown(inside, BORDER);
    let (mut min, max) = (near.0.sup(&inside.0), near.1.inf(&inside.1));
    min.y = level.arena().bounds.map_or(f64::MIN, |bounds| bounds.min.y).max(solid.0.y - DEEPEST_RESCUE);
    (min, max.sup(&min))
}

fn is_too_dear(shapes: &[Shape], (min, max): Corners, spacing: f64) -> bool {
    let columns = |size: Vec3| (size.x / spacing + 2.0) * (size.z / spacing + 2.0);
    let crossed = |shape: &Shape| {
        shape.polyhedron.faces.len() as f64 * columns(shape.bounds.1.inf(&max) - shape.bounds.0.sup(&min))
    };
    columns(max - min) > MAX_COLUMNS || shapes.iter().map(crossed).sum::<f64>() > MAX_FACES_CROSSED
}

/// Fills the rows, from `shapes` in order of their least z. Returns false if that makes too many spans.
fn rasterize(field: &mut Heightfield, shapes: &[Shape], size: Vec3, level: &Level) -> bool {
    let (origin, spacing, tuning) = (field.origin, field.spacing, level.tuning());
    // On a coarse grid a thin wall is grown until it cannot fall between two columns.
    let margin = tuning.body.radius.max(spacing / 2.0);
    let [width, depth] = [size.x, size.z].map(|extent| (extent / spacing) as usize + 1);
    (field.width, field.rows) = (width as i32, Vec::with_capacity(depth));
    let middle = |from: f64, index: usize| from + (index as f64 + 0.5) * spacing;
    let covered = |(least, greatest): (f64, f64)| -> Range<usize> {
        let index = |x: f64| (((x - origin.x) / spacing + 0.5) as usize).min(width);
        index(least)..index(greatest)
    };
    let (mut waiting, mut active) = (shapes.iter().peekable(), Vec::new());
    let (mut columns, mut span_count) = (vec![Column::default(); width], 0);
    for z in (0..depth).map(|index| middle(origin.z, index)) {
        while let Some(shape) = waiting.next_if(|shape| shape.bounds.0.z - margin <= z) {
            active.push((shape, Footprint::new(shape.polyhedron, margin, tuning)));
        }
        active.retain(|(shape, _)| shape.bounds.1.z + margin >= z);
        for (shape, footprint) in &active {
            for index in covered(footprint.extent(z)) {
                if let Some(overlap) = footprint.overlap(middle(origin.x, index), z) {
                    columns[index].add(overlap, shape.role);
                }
            }
        }
        let mut row = Row { starts: Vec::with_capacity(width + 1), spans: Vec::with_capacity(width * 2) };
        for (index, column) in columns.iter_mut().enumerate() {
            row.starts.push(row.spans.len() as u32);
            column.drain_into(&mut row.spans, middle(origin.x, index), z, &field.zones, level);
        }
        row.starts.push(row.spans.len() as u32);
        row.spans.shrink_to_fit();
        span_count += row.spans.len();
        if span_count > MAX_SPANS {
            return false;
        }
        field.rows.push(row);
    }
    true
}

/// What has been found in one column of the row that is being rasterised.
#[derive(Debug, Clone, Default)]
struct Column {
    solids: Vec<Overlap>,
    zones: Vec<(u16, Overlap)>,
}

impl Column {
    fn add(&mut self, overlap: Overlap, role: Role) {
        match role {
            Role::Solid => self.solids.push(overlap),
            // Lava that is flush with a floor does not reach over it.
            Role::Deadly => self.solids.push(Overlap { high: overlap.high - 0.01, surface: Surface::Void, ..overlap }),
            Role::Zone(zone) => self.zones.push((zone, overlap)),
        }
    }

    /// Appends the gaps between the solids.
    fn drain_into(&mut self, spans: &mut Vec<Span>, x: f64, z: f64, zones: &[Zone], level: &Level) {
        let (first, step) = (spans.len(), level.tuning().carry.step);
        let nothing = Overlap { low: f64::NEG_INFINITY, high: f64::NEG_INFINITY, surface: Surface::Void };
        // The highest solid so far, and the highest one whose top can be stood on.
        let (mut highest, mut floor) = (nothing, nothing);
        let mut close_gap = |highest: Overlap, floor: Overlap, top: f64| {
            let surface = match highest.surface {
                _ if level.arena().bounds.is_some_and(|it| !it.contains(Vec3::new(x, highest.high, z))) => {
                    Surface::Void
                }
                // A steep face that is no higher than a step is stepped over.
                Surface::Steep if highest.high - floor.high <= step => floor.surface,
                Surface::Void | Surface::Steep | Surface::Level | Surface::Sloped => highest.surface,
            };
            spans.push(Span::new(highest.high, top, surface));
        };
        self.solids.sort_by(|a, b| a.low.total_cmp(&b.low));
        for solid in self.solids.drain(..) {
            if solid.low >= highest.high {
                close_gap(highest, floor, solid.low);
            }
            if solid.high > highest.high {
                highest = solid;
            }
            if solid.high > floor.high && matches!(solid.surface, Surface::Level | Surface::Sloped) {
                floor = solid;
            }
        }
        close_gap(highest, floor, f64::INFINITY);

        self.zones.sort_by_key(|(zone, _)| *zone);
        for (zone, overlap) in self.zones.drain(..) {
            for span in &mut spans[first..] {
                mark_zone(span, zone, &zones[usize::from(zone)].kind, overlap, step);
            }
        }
    }
}

fn mark_zone(span: &mut Span, zone: u16, kind: &ZoneKind, overlap: Overlap, step: f64) {
    let (bottom, top) = (f64::from(span.bottom), f64::from(span.top));
    let (is_underfoot, is_aloft) = (overlap.low <= bottom, overlap.low <= top);
    let reaches = match kind {
        ZoneKind::Deck(_) => (overlap.high - bottom).abs() < HEIGHT_ROUNDING,
        ZoneKind::Pane(_) => overlap.high > bottom + step,
        ZoneKind::None | ZoneKind::Trap | ZoneKind::Lift(_) | ZoneKind::Carrier(_) => overlap.high > bottom,
    };
    if reaches && (is_underfoot || (is_aloft && !span.is_zone_underfoot)) {
        (span.zone, span.is_zone_underfoot) = (zone, is_underfoot);
    }
}

/// Sets each floor's exits. A way that can be walked can be walked back.
fn join_floors(field: &mut Heightfield, level: &Level) {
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
