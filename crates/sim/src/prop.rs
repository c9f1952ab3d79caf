//! The state of one prop: an object that can be held, thrown or swung as a flail.

use serde::{Deserialize, Serialize};
use systemflare_arena::PropSpawn;
use systemflare_core::{Aim, PlayerId, PlayerSet, PropId, PropKind, Ticks, Vec3};
use systemflare_physics::PropMotion;

use crate::{Attack, PieceId};

/// A prop slower than this, in AU per second, is at rest.
pub(crate) const REST_SPEED: f64 = 0.3;

/// A new prop's initial state.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PropStart {
    pub kind: PropKind,
    /// The centre.
    pub position: Vec3,
    /// At Base or more, it starts as a thrown prop.
    pub velocity: Vec3,
    /// The way its tip points.
    pub tip: Vec3,
    /// Who is credited with its hits.
    pub thrown_by: Option<PlayerId>,
    /// If set, it starts in this player's hand, and the position and velocity are ignored.
    pub held_by: Option<PlayerId>,
}

impl PropStart {
    /// A prop at rest, pointing along -Z.
    pub fn new(kind: PropKind, position: Vec3) -> Self {
        Self { kind, position, velocity: Vec3::zeros(), tip: -Vec3::z(), thrown_by: None, held_by: None }
    }
}

impl From<&PropSpawn> for PropStart {
    fn from(spawn: &PropSpawn) -> Self {
        Self { tip: Aim::new(spawn.yaw, 0.0).forward(), ..Self::new(spawn.kind, spawn.position) }
    }
}

/// What controls a prop's motion.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum PropState {
    /// Rigid-body physics. It is harmless.
    Loose {
        /// The time for which it has been at rest.
        #[serde(skip)]
        idle: Ticks,
    },
    /// A player's hand.
    Held {
        by: PlayerId,
        /// Its offset from the hand, which shrinks to zero after a pickup.
        lag: Vec3,
    },
    /// A player's hook.
    Flail { by: PlayerId },
    /// Projectile motion.
    Flying {
        /// Who is credited with its hits, and cannot be hurt by it.
        by: Option<PlayerId>,
        /// Whether gravity has taken over.
        falling: bool,
    },
}

impl PropState {
    pub(crate) const LOOSE: Self = Self::Loose { idle: Ticks::ZERO };
}

/// Snapshots send its serialised form, which can change with any version.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Prop {
    pub id: PropId,
    #[serde(with = "kind_as_index")]
    pub kind: PropKind,
    /// Its shape, if it was part of a barrier.
    pub piece: Option<PieceId>,
    pub motion: PropMotion,
    pub state: PropState,
    /// The attack that launched it, while it flies.
    pub attack: Attack,
    /// Whether it has been fired from a rail, after which it cannot be thrown at lethal speed.
    pub is_spent: bool,
    /// Whether an enemy of survival brought it.
    pub(crate) is_from_enemy: bool,
    /// A count that changes with each portal that it passes. Nothing should be interpolated across a change.
    pub teleports: u8,
    /// The pads and portals that it has taken since it was last thrown or dropped.
    pub(crate) rides: u8,
    /// A dirty flag: a mechanic has changed its motion while it was loose, and its rigid body is out of date.
    #[serde(skip)]
    pub(crate) is_disturbed: bool,
    /// The players that it has hit and still overlaps, so that one contact is one hit.
    pub(crate) touching: PlayerSet,
    /// Its index in the arena's props, if it is one of them. Such a prop respawns when it is lost.
    #[serde(skip)]
    pub(crate) arena_index: Option<usize>,
}

/// Serialises the kind by index, since `PropKind`'s own `Deserialize` rejects kinds that files cannot place.
mod kind_as_index {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use systemflare_core::PropKind;

    pub(super) fn serialize<S: Serializer>(kind: &PropKind, serializer: S) -> Result<S::Ok, S::Error> {
        (*kind as u8).serialize(serializer)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<PropKind, D::Error> {
        let index = usize::from(u8::deserialize(deserializer)?);
        PropKind::ALL.get(index).copied().ok_or_else(|| D::Error::custom("no such kind of prop"))
    }
}

impl Prop {
    pub(crate) fn new(id: PropId, kind: PropKind, motion: PropMotion, state: PropState) -> Self {
        Self {
            id,
            kind,
            piece: None,
            motion,
            state,
            attack: Attack::Other,
            is_spent: false,
            is_from_enemy: false,
            teleports: 0,
            rides: 0,
            is_disturbed: false,
            touching: PlayerSet::default(),
            arena_index: None,
        }
    }

    /// The way its tip points.
    pub fn tip(&self) -> Vec3 {
        self.motion.rotation * -Vec3::z()
    }

    /// The player who holds it, in hand or as a flail.
    pub fn carrier(&self) -> Option<PlayerId> {
        match self.state {
            PropState::Held { by, .. } | PropState::Flail { by } => Some(by),
            PropState::Loose { .. } | PropState::Flying { .. } => None,
        }
    }

    /// Whether it is lying or tumbling freely.
    pub fn is_loose(&self) -> bool {
        matches!(self.state, PropState::Loose { .. })
    }

    /// The time for which it has been at rest, if it is loose.
    pub(crate) fn idle_time(&self) -> Option<Ticks> {
        if let PropState::Loose { idle } = self.state { Some(idle) } else { None }
    }

    /// Whether it is loose, and hardly moving.
    pub fn is_resting(&self) -> bool {
        self.is_loose() && self.motion.velocity.norm_squared() <= REST_SPEED * REST_SPEED
    }

    /// A whipped prop cannot be caught, whatever its kind.
    pub fn can_be_caught(&self) -> bool {
        self.kind.properties().is_catchable && !self.is_whipped()
    }

    /// Whether it has left a flail's orbit, and still flies straight.
    pub fn is_whipped(&self) -> bool {
        self.attack == Attack::Whip && matches!(self.state, PropState::Flying { falling: false, .. })
    }

    /// Whether it has been thrown, and can still hurt.
    pub fn is_flying(&self) -> bool {
        matches!(self.state, PropState::Flying { .. })
    }
}
