//! One prop.

use serde::{Deserialize, Serialize};
use systemflare_arena::PropSpawn;
use systemflare_core::{Aim, PlayerId, PlayerSet, PropId, PropKind, Ticks, Vec3};
use systemflare_physics::PropMotion;

use crate::{Attack, PieceId};

/// How a prop enters the world.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PropStart {
    /// What it is.
    pub kind: PropKind,
    /// The centre.
    pub position: Vec3,
    /// At Base or more, it starts as a thrown prop.
    pub velocity: Vec3,
    /// The way its tip points.
    pub tip: Vec3,
    /// Who is credited with its hits.
    pub thrown_by: Option<PlayerId>,
    /// Whose hand it starts in, in place of all the above.
    pub held_by: Option<PlayerId>,
}

impl PropStart {
    /// A prop at rest, pointing along -Z.
    pub fn new(kind: PropKind, position: Vec3) -> Self {
        Self { kind, position, velocity: Vec3::zeros(), tip: -Vec3::z(), thrown_by: None, held_by: None }
    }
}

impl From<&PropSpawn> for PropStart {
    fn from(spot: &PropSpawn) -> Self {
        Self { tip: Aim::new(spot.yaw, 0.0).forward(), ..Self::new(spot.kind, spot.position) }
    }
}

/// What is moving a prop.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum PropState {
    /// Nothing: it lies or tumbles, and is harmless.
    Loose {
        /// How long it has been still.
        #[serde(skip)]
        idle: Ticks,
    },
    /// A hand.
    Held {
        /// Whose.
        by: PlayerId,
        /// From the hand to the prop, while it is still on its way in.
        lag: Vec3,
    },
    /// A tether.
    Flail {
        /// Whose.
        by: PlayerId,
    },
    /// A throw.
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

/// One prop, as of the last tick. Its serialised form is for one version of the game only.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Prop {
    /// Which it is.
    pub id: PropId,
    /// What it is.
    #[serde(with = "kind_as_index")]
    pub kind: PropKind,
    /// Its shape, if it was part of a barrier.
    pub piece: Option<PieceId>,
    /// Where it is, and how it is moving.
    pub motion: PropMotion,
    /// What is moving it.
    pub state: PropState,
    /// The move that sent it off, while it flies.
    pub attack: Attack,
    /// Whether it has been fired from a rail, and is too worn to fly at lethal speed again.
    pub is_spent: bool,
    /// Whether the first stage has moved it while loose, which the second has yet to be told.
    #[serde(skip)]
    pub(crate) is_disturbed: bool,
    /// Whom it has hit and not yet left, since one contact is one hit.
    pub(crate) touching: PlayerSet,
    /// Which of the arena's own props it is.
    #[serde(skip)]
    pub(crate) arena_index: Option<usize>,
}

/// A file cannot name a rail-shard, but a prop can be one.
mod kind_as_index {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use systemflare_core::PropKind;

    pub(super) fn serialize<S: Serializer>(kind: &PropKind, serializer: S) -> Result<S::Ok, S::Error> {
        (*kind as u8).serialize(serializer)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<PropKind, D::Error> {
        let number = u8::deserialize(deserializer)?;
        let kind = [PropKind::Crate, PropKind::Shard, PropKind::Rail].into_iter().find(|kind| *kind as u8 == number);
        kind.ok_or_else(|| D::Error::custom("no such kind of prop"))
    }
}

impl Prop {
    /// A plain prop that nobody has attacked with.
    pub fn new(id: PropId, kind: PropKind, motion: PropMotion, state: PropState) -> Self {
        Self {
            id,
            kind,
            piece: None,
            motion,
            state,
            attack: Attack::Other,
            is_spent: false,
            is_disturbed: false,
            touching: PlayerSet::default(),
            arena_index: None,
        }
    }

    /// The way its tip points.
    pub fn tip(&self) -> Vec3 {
        self.motion.rotation * -Vec3::z()
    }

    /// Whoever has it in hand or on a tether.
    pub fn carrier(&self) -> Option<PlayerId> {
        match self.state {
            PropState::Held { by, .. } | PropState::Flail { by } => Some(by),
            _ => None,
        }
    }

    /// Whether it is lying or tumbling freely.
    pub fn is_loose(&self) -> bool {
        matches!(self.state, PropState::Loose { .. })
    }

    /// Whether a catch would stop it. A rail-shard and a whipped prop get through.
    pub fn can_be_caught(&self) -> bool {
        self.kind != PropKind::Rail && !self.is_whipped()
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
