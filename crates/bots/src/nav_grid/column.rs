//! One column of the heightfield while it is rasterised: merges the shapes that cross it into spans.

use systemflare_core::Vec3;
use systemflare_sim::Level;

use super::footprint::Overlap;
use super::heightfield::{HEIGHT_ROUNDING, Span, Surface};
use super::zones::{Zone, ZoneKind};

/// Two rims that differ in height by more than this are one above the other, and not across a crack.
const MAX_PLANK_OFFSET: f64 = 0.1;

/// What a shape is to a body.
#[derive(Debug, Clone, Copy)]
pub(super) enum Role {
    Solid,
    Deadly,
    Zone(u16),
}

#[derive(Debug, Clone, Default)]
pub(super) struct Column {
    solids: Vec<Overlap>,
    zones: Vec<(u16, Overlap)>,
}

impl Column {
    pub(super) fn add(&mut self, overlap: Overlap, role: Role) {
        match role {
            Role::Solid => self.solids.push(overlap),
            // Lava that is flush with a floor does not reach over it.
            Role::Deadly => self.solids.push(Overlap { high: overlap.high - 0.01, surface: Surface::Void, ..overlap }),
            Role::Zone(zone) => self.zones.push((zone, overlap)),
        }
    }

    /// Appends the gaps between the solids.
    pub(super) fn drain_into(&mut self, spans: &mut Vec<Span>, x: f64, z: f64, zones: &[Zone], level: &Level) {
        let (first, step) = (spans.len(), level.tuning().carry.step);
        let nothing = Overlap { low: f64::NEG_INFINITY, high: f64::NEG_INFINITY, surface: Surface::Void };
        // The highest solid so far, and the highest one whose top can be stood on.
        let (mut highest, mut floor) = (nothing, nothing);
        let mut close_gap = |highest: Overlap, floor: Overlap, top: f64| {
            let surface = match highest.surface {
                _ if level.arena().bounds.is_some_and(|it| !it.contains(Vec3::new(x, highest.high, z))) => {
                    Surface::Void
                }
                // What is no higher than a step above a floor is stepped onto.
                Surface::Steep | Surface::Rim if highest.high - floor.high <= step + HEIGHT_ROUNDING => floor.surface,
                Surface::Void | Surface::Steep | Surface::Rim | Surface::Brink | Surface::Level | Surface::Sloped => {
                    highest.surface
                }
            };
            spans.push(Span::new(highest.high, top, surface));
        };
        self.solids.sort_by(|a, b| a.low.total_cmp(&b.low));
        for mut solid in self.solids.drain(..) {
            if solid.low >= highest.high {
                close_gap(highest, floor, solid.low);
            }
            // A crack between two planks is too narrow to fall through.
            if [solid.surface, highest.surface] == [Surface::Rim; 2]
                && (solid.high - highest.high).abs() < MAX_PLANK_OFFSET
            {
                solid.surface = Surface::Level;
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
