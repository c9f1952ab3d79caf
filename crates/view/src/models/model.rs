//! A name for each mesh, and the id by which a renderer knows it.

use nalgebra::Isometry3;
use strum::EnumIter;
use systemflare_core::BarrierId;
use systemflare_scene::{Instance, Layer, MeshId};
use systemflare_sim::PieceId;

use crate::bones::Side;

/// `Model::iter` yields the variants without fields, which every level uploads.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumIter)]
pub(crate) enum Model {
    /// All of the arena's solid blocks, except barriers.
    Terrain,
    /// All of its blocks that have no collision.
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
    /// An enemy's bone. Left and right limbs share a mesh.
    #[strum(disabled)]
    EnemyBone(usize),
    /// The same bone in a team-mate's colour.
    #[strum(disabled)]
    FriendBone(usize),
    /// An intact barrier, in world space.
    #[strum(disabled)]
    Barrier(BarrierId),
    /// A piece of a shattered barrier.
    #[strum(disabled)]
    Piece(PieceId),
}

impl Model {
    pub(crate) fn of_bone(bone: usize, is_friend: bool) -> Self {
        let limbs = |side: Side| [side.upper_arm(), side.forearm(), side.thigh(), side.shin()];
        let right_limb = limbs(Side::Right).iter().position(|&limb| limb == bone);
        let bone = right_limb.map_or(bone, |index| limbs(Side::Left)[index]);
        if is_friend { Self::FriendBone(bone) } else { Self::EnemyBone(bone) }
    }

    /// A barrier's meshes have the barrier in bits 16 and up, a piece's pattern in the next 8, and its index below.
    pub(super) fn id(self) -> MeshId {
        let of_barrier = |barrier: BarrierId| (u32::from(barrier.0) + 1) << 16;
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
            Self::EnemyBone(bone) => 16 + bone as u32,
            Self::FriendBone(bone) => 32 + bone as u32,
            Self::Barrier(barrier) => of_barrier(barrier),
            Self::Piece(piece) => {
                of_barrier(piece.barrier) + (u32::from(piece.pattern.0) << 8) + 1 + piece.index as u32
            }
        })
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
