//! Builds the heightfield: rasterises the solids and the zones a row at a time.

use std::ops::Range;

use systemflare_core::{Polyhedron, Vec3};
use systemflare_sim::Level;

use super::column::{Column, Role};
use super::exits::{join_floors, mark_brinks};
use super::footprint::Footprint;
use super::heightfield::{Heightfield, Row, Surface};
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
const MAX_SPANS: usize = 700_000;
const COARSENING: f64 = 1.25;
/// The share of a body's radius, past the end of a floor, that counts as its rim.
const RIM_WIDTH: f64 = 0.65;

/// An axis-aligned box, as its lowest and highest corners.
type Corners = (Vec3, Vec3);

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
    mark_brinks(&mut field);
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
    (max.x - min.x) / spacing > Row::MAX_WIDTH
        || columns(max - min) > MAX_COLUMNS
        || shapes.iter().map(crossed).sum::<f64>() > MAX_FACES_CROSSED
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
            active.push((shape, Footprint::new(shape.polyhedron, tuning)));
        }
        active.retain(|(shape, _)| shape.bounds.1.z + margin >= z);
        for (shape, footprint) in &active {
            let firm = covered(footprint.extent(z, margin - tuning.body.radius * RIM_WIDTH));
            for index in covered(footprint.extent(z, margin)) {
                if let Some(mut overlap) = footprint.overlap(middle(origin.x, index), z) {
                    if !firm.contains(&index) && overlap.surface != Surface::Steep {
                        overlap.surface = Surface::Rim;
                    }
                    columns[index].add(overlap, shape.role);
                }
            }
        }
        let row = Row::new(width, |x, spans| columns[x].drain_into(spans, middle(origin.x, x), z, &field.zones, level));
        span_count += row.span_count();
        if span_count > MAX_SPANS {
            return false;
        }
        field.rows.push(row);
    }
    true
}
