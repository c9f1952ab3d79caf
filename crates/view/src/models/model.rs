//! A name for each mesh, and the id by which a renderer knows it.

use std::ops::Range;

use nalgebra::Isometry3;
use strum::EnumIter;
use systemflare_core::{BarrierId, BodyClass};
use systemflare_scene::{Instance, Layer, MeshId};
use systemflare_settings::{Accent, ColorVision};
use systemflare_sim::{EnemyKind, PieceId};

use super::enemies::{EnemyCoat, EnemyPart};
use super::stage::Metal;
use crate::bones::BodyPart;

/// The ids of the models that each viewer sees in their own colours. The others are the arena's, which is too large to
/// keep more than once.
const VIEWER_IDS: Range<u32> = 2..1024;

/// The id of a model's mesh for a viewer with this colour vision, given its [`Model::id`].
pub(crate) fn mesh_in_colors(MeshId(id): MeshId, colors: ColorVision) -> MeshId {
    MeshId(if VIEWER_IDS.contains(&id) { id + VIEWER_IDS.end * colors as u32 } else { id })
}

/// The id of a model's mesh in the level with this index, given its [`Model::id`]. Every level of a match has its
/// meshes in the renderer at once, so that a change of level uploads nothing.
pub(crate) fn mesh_in_level(MeshId(id): MeshId, level: usize) -> MeshId {
    MeshId(if VIEWER_IDS.contains(&id) { id } else { id + ((level as u32) << 24) })
}

/// `Model::iter` yields the variants without fields, which every level uploads.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumIter)]
pub(crate) enum Model {
    /// All of the arena's solid blocks, except barriers.
    Terrain,
    /// All of its blocks that have no collision, and the fixed parts of its pads and portals.
    Scenery,
    Crate,
    Shard,
    /// A shard that was fired from the rail and no longer glows.
    SpentShard,
    /// A splinter of a character's armour.
    Chip,
    // The parts of the view model.
    Forearm,
    Palm,
    Finger,
    HookLauncher,
    Claw,
    // The same at lethal speed.
    GlowingForearm,
    GlowingPalm,
    GlowingFinger,
    /// The platform that the podium stands on, and the rays behind it.
    Stage,
    #[strum(disabled)]
    Pedestal(Metal),
    /// A part of one of survival's enemies.
    #[strum(disabled)]
    Enemy(EnemyKind, EnemyPart, EnemyCoat),
    /// A part of an opposing player's body.
    #[strum(disabled)]
    EnemyArmour(BodyClass, BodyPart),
    /// The same part in a team-mate's colour.
    #[strum(disabled)]
    FriendArmour(BodyClass, BodyPart),
    /// The trim on one of [`BodyPart::accented`].
    #[strum(disabled)]
    Accents(BodyClass, BodyPart, Accent),
    /// An intact barrier, in world space.
    #[strum(disabled)]
    Barrier(BarrierId),
    /// A piece of a shattered barrier.
    #[strum(disabled)]
    Piece(PieceId),
}

impl Model {
    /// A barrier's meshes have the barrier in bits 16 and up, a piece's pattern in the next 8, and its index below.
    pub(crate) fn id(self) -> MeshId {
        let of_barrier = |barrier: BarrierId| (u32::from(barrier.0) + 1) << 16;
        let of_part = |body_class: BodyClass, part: BodyPart| body_class as u32 * 8 + part.index() as u32;
        MeshId(match self {
            Self::Terrain => 0,
            Self::Scenery => 1,
            Self::Crate => 2,
            Self::Shard => 3,
            Self::Chip => 4,
            Self::Forearm => 5,
            Self::Palm => 6,
            Self::Finger => 7,
            Self::HookLauncher => 8,
            Self::Claw => 9,
            Self::SpentShard => 10,
            Self::GlowingForearm => 11,
            Self::GlowingPalm => 12,
            Self::GlowingFinger => 13,
            Self::Stage => 32,
            Self::Pedestal(metal) => 33 + metal as u32,
            Self::Enemy(kind, part, coat) => 960 + 8 * kind as u32 + 2 * part as u32 + coat as u32,
            Self::EnemyArmour(body_class, part) => 64 + of_part(body_class, part),
            Self::FriendArmour(body_class, part) => 96 + of_part(body_class, part),
            Self::Accents(body_class, part, accent) => 128 + 32 * accent.index() as u32 + of_part(body_class, part),
            Self::Barrier(barrier) => of_barrier(barrier),
            Self::Piece(piece) => {
                of_barrier(piece.barrier) + (u32::from(piece.pattern.0) << 8) + 1 + piece.index as u32
            }
        })
    }

    /// Whether all viewers share one mesh of it, whatever their colours.
    pub(super) fn is_of_arena(self) -> bool {
        !VIEWER_IDS.contains(&self.id().0)
    }

    pub(crate) fn instance(self, layer: Layer, transform: &Isometry3<f64>) -> Instance {
        Instance::new(self.id(), layer, transform.to_homogeneous().cast())
    }

    pub(crate) fn scaled_instance(self, layer: Layer, transform: &Isometry3<f64>, scale: f64) -> Instance {
        let mut instance = self.instance(layer, transform);
        instance.transform.prepend_scaling_mut(scale as f32);
        instance
    }
}
