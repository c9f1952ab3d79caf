//! Zones: the volumes that a body can enter but that do something to it, or that come and go.

use systemflare_arena::{PortalShape, Push, TriggerBox};
use systemflare_core::math::{direction, horizontal};
use systemflare_core::{Aim, BarrierId, Polyhedron, Vec3};
use systemflare_physics::Terrain;
use systemflare_sim::{Landing, Level};

/// A trap no wider than this is a row of beams, which bots run through and disarm.
const MAX_BEAM_WIDTH: f64 = 2.5;
/// A pad whose flight covers less ground than this, in AU a second, leaves the way to land to its rider.
const MAX_LIFT_DRIFT: f64 = 3.0;
/// In AU: how far in front of a door its zone starts.
const DOOR_PORCH: f64 = 0.8;

#[derive(Debug, Clone)]
pub(super) enum ZoneKind {
    None,
    /// A barrier that is a floor until it is broken.
    Deck(BarrierId),
    /// A barrier that is a wall until it is broken.
    Pane(BarrierId),
    Trap,
    /// A pad that sets a body's velocity to this, or only its vertical part if it has no other.
    Lift(Vec3),
    /// A pad or a portal that takes a body to one place.
    Carrier(Box<Carrier>),
}

#[derive(Debug, Clone)]
pub(super) struct Carrier {
    pub(super) volume: TriggerBox,
    /// Whether it acts only on a body that goes in along the volume's forward.
    pub(super) is_door: bool,
    /// Where the body has its next footing. `None` if it never does.
    pub(super) destination: Option<Vec3>,
    pub(super) seconds: f64,
}

impl ZoneKind {
    /// Whether a body that walks into it is taken somewhere else.
    pub(super) fn is_trigger(&self) -> bool {
        matches!(self, Self::Lift(_) | Self::Carrier(_))
    }

    /// Whether it is like any other floor, with the barriers as they are in `terrain`.
    pub(super) fn is_plain(&self, terrain: &Terrain) -> bool {
        match self {
            Self::None => true,
            Self::Deck(barrier) => !terrain.is_barrier_open(*barrier),
            Self::Pane(barrier) => terrain.is_barrier_open(*barrier),
            Self::Trap | Self::Lift(_) | Self::Carrier(_) => false,
        }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Zone {
    pub(super) kind: ZoneKind,
    /// The heights between which a body's feet are in it.
    pub(super) low: f64,
    pub(super) high: f64,
}

/// Whether a barrier stands, as a wall does. One that lies is a floor.
pub(super) fn is_pane(shape: &Polyhedron) -> bool {
    let (min, max) = shape.bounds();
    let thickness = |normal: Vec3| {
        let depths = shape.vertices.iter().map(|vertex| vertex.dot(&normal));
        depths.clone().fold(f64::MIN, f64::max) - depths.fold(f64::MAX, f64::min)
    };
    let normals = shape.faces.iter().map(|face| shape.face_normal(face));
    let thinnest = normals.min_by(|a, b| thickness(*a).total_cmp(&thickness(*b)));
    max.y - min.y > 1.0 && thinnest.is_some_and(|normal| normal.y.abs() < 0.7)
}

/// Each zone of `level` with its shape. Where two overlap, the later one counts.
pub(super) fn zones(level: &Level) -> Vec<(Polyhedron, ZoneKind)> {
    let arena = level.arena();
    let wide_traps = arena.traps.iter().filter(|trap| trap.size.xz().min() > MAX_BEAM_WIDTH);
    let traps = wide_traps.map(|trap| {
        let rotation = Aim::new(trap.yaw, 0.0).rotation();
        (Polyhedron::cuboid(trap.size).transformed(|corner| trap.center + rotation * corner), ZoneKind::Trap)
    });
    let barriers = level.solids().filter_map(|(shape, barrier)| {
        let kind = if is_pane(shape) { ZoneKind::Pane(barrier?) } else { ZoneKind::Deck(barrier?) };
        Some((shape.clone(), kind))
    });
    let pads = arena.pads.iter().enumerate().map(|(index, pad)| (shape_of(&pad.volume), pad_kind(index, level)));
    let portals = arena.portals.iter().enumerate().map(|(index, portal)| {
        let is_door = portal.shape == PortalShape::Door;
        // A door that is flush with a wall needs some floor in front of it, to have any cells.
        let (mut volume, porch) = (portal.volume, if is_door { DOOR_PORCH } else { 0.0 });
        volume.size.z += porch;
        volume.frame.center -= volume.frame.forward * porch / 2.0;
        (shape_of(&volume), carrier(portal.volume, is_door, level.portal_landing(index)))
    });
    traps.chain(barriers).chain(pads).chain(portals).collect()
}

fn shape_of(volume: &TriggerBox) -> Polyhedron {
    let frame = &volume.frame;
    Polyhedron::cuboid(volume.size)
        .transformed(|corner| frame.center + frame.right * corner.x + frame.up * corner.y - frame.forward * corner.z)
}

fn carrier(volume: TriggerBox, is_door: bool, landing: Option<Landing>) -> ZoneKind {
    let (destination, seconds) =
        (landing.as_ref().map(|landing| landing.position), landing.map_or(0.0, |landing| landing.time.seconds()));
    ZoneKind::Carrier(Box::new(Carrier { volume, is_door, destination, seconds }))
}

fn pad_kind(index: usize, level: &Level) -> ZoneKind {
    let (pad, landing) = (&level.arena().pads[index], level.pad_landing(index));
    let Push::Velocity(push) = pad.push else { return carrier(pad.volume, false, landing) };
    let velocity = push * level.tuning().terminal;
    if let Some(along) = direction(horizontal(velocity)).filter(|_| velocity.y == 0.0) {
        // A boost strip leaves its rider just past its end.
        let (frame, half) = (&pad.volume.frame, pad.volume.size / 2.0);
        let to_end = (half.x / along.dot(&frame.right).abs()).min(half.z / along.dot(&frame.forward).abs());
        let destination = Some(pad.volume.base() + along * (to_end + 1.5));
        return ZoneKind::Carrier(Box::new(Carrier { volume: pad.volume, is_door: false, destination, seconds: 0.0 }));
    }
    if landing.is_some() && horizontal(velocity).norm() > MAX_LIFT_DRIFT {
        carrier(pad.volume, false, landing)
    } else {
        ZoneKind::Lift(velocity)
    }
}

impl Carrier {
    /// The point nearest to `feet` at which a body is well inside it.
    pub(super) fn inner_point(&self, feet: Vec3) -> Vec3 {
        let (frame, size) = (&self.volume.frame, self.volume.size);
        let along = |axis: Vec3, length: f64| {
            let reach = (length / 2.0 - 1.0).max(0.0);
            axis * (feet - frame.center).dot(&axis).clamp(-reach, reach)
        };
        let through = if self.is_door { frame.forward * 0.5 } else { along(frame.forward, size.z) };
        frame.center + along(frame.right, size.x) + along(frame.up, size.y) + through
    }
}
