//! The second stage of a tick: loose debris.

use systemflare_arena::PropSpot;
use systemflare_core::math::Rotation;
use systemflare_core::{Aim, PropId, PropKind, Vec3};
use systemflare_physics::{LooseProps, PropMotion};

use crate::level::solid_shapes;
use crate::{Event, Level, Player};

/// How a prop enters the world.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct PropStart {
    /// What it is.
    pub kind: PropKind,
    /// The centre.
    pub position: Vec3,
    /// In AU per second.
    pub velocity: Vec3,
    /// The way its tip points.
    pub tip: Vec3,
}

impl PropStart {
    /// A prop at rest, pointing along -Z.
    pub fn new(kind: PropKind, position: Vec3) -> Self {
        Self { kind, position, velocity: Vec3::zeros(), tip: -Vec3::z() }
    }
}

impl From<&PropSpot> for PropStart {
    fn from(spot: &PropSpot) -> Self {
        Self { tip: Aim::new(spot.yaw, 0.0).forward(), ..Self::new(spot.kind, spot.position) }
    }
}

/// One prop, as of the last tick.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Prop {
    /// Which it is.
    pub id: PropId,
    /// What it is.
    pub kind: PropKind,
    /// Where it is, and how it is moving.
    pub motion: PropMotion,
    /// Where an arena's own prop comes back when it is lost.
    home: Option<PropStart>,
}

impl Prop {
    /// The way its tip points.
    pub fn tip(&self) -> Vec3 {
        self.motion.rotation * -Vec3::z()
    }
}

#[derive(Clone)]
pub(crate) struct Props {
    pub(crate) list: Vec<Prop>,
    loose: LooseProps,
    next_id: PropId,
}

impl Props {
    pub(crate) fn new(level: &Level) -> Self {
        Self { list: Vec::new(), loose: LooseProps::new(solid_shapes(&level.arena), &level.tuning), next_id: PropId(0) }
    }

    pub(crate) fn add(&mut self, start: PropStart, home: Option<PropStart>, level: &Level) -> PropId {
        let id = self.next_id;
        self.next_id.0 += 1;
        let up = if start.tip.xz().norm() > 1e-6 { Vec3::y() } else { Vec3::z() };
        let rotation = Rotation::face_towards(&-start.tip, &up);
        let motion = PropMotion { position: start.position, rotation, velocity: start.velocity };
        self.loose.insert(id, start.kind, motion, &level.tuning);
        self.list.push(Prop { id, kind: start.kind, motion, home });
        id
    }

    pub(crate) fn step(&mut self, players: &[Player], level: &Level, events: &mut Vec<Event>) {
        let tuning = &level.tuning;
        for player in players.iter().filter(|player| player.is_alive()) {
            self.loose.kick(&player.body().capsule(tuning), player.velocity(), tuning, |prop, speed| {
                events.push(Event::Kick { player: player.id(), prop, speed });
            });
        }
        self.loose.step();
        for prop in &mut self.list {
            prop.motion = self.loose.motion(prop.id).unwrap_or(prop.motion);
        }
        self.replace_lost(level);
    }

    fn replace_lost(&mut self, level: &Level) {
        let Some(bounds) = level.arena.bounds else { return };
        let lost: Vec<Prop> = self.list.extract_if(.., |prop| !bounds.contains(prop.motion.position)).collect();
        for prop in lost {
            self.loose.remove(prop.id);
            if let Some(home) = prop.home {
                self.add(home, Some(home), level);
            }
        }
    }
}
