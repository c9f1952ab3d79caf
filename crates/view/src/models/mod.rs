//! Every mesh that the game draws.

mod arms;
mod character;
mod hidden_faces;
mod loft;
mod mesher;
mod props;

pub(super) use arms::{FINGER_BONE, MUZZLE};
use hidden_faces::HiddenFaceCuller;
use mesher::{MeshBuilder, SurfaceStyle};
use nalgebra::Isometry3;
use systemflare_core::BarrierId;
use systemflare_physics::skeleton::BONE_COUNT;
use systemflare_scene::{Instance, Layer, MeshId, Renderer};
use systemflare_sim::{Level, PatternId, PieceId};

use super::palette::SignalPalette;

const FRIEND: [u8; 3] = [0xE4, 0xEA, 0xF0];
const ASH: [u8; 3] = [0x5E, 0x5A, 0x66];
const SLATE: [u8; 3] = [0x2A, 0x30, 0x46];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Model {
    Terrain,
    Scenery,
    Crate,
    Shard,
    /// One that has been fired from a rail, and has lost its glow.
    SpentShard,
    /// A splinter of a figure's armour.
    Chip,
    Forearm,
    Palm,
    Finger,
    Launcher,
    Claw,
    /// Both sides of a figure share their limbs' meshes.
    Bone(usize),
    /// The same in a team-mate's white.
    FriendBone(usize),
    Barrier(BarrierId),
    Piece(PieceId),
}

impl Model {
    pub(super) fn of_bone(bone: usize) -> Self {
        Self::Bone(if matches!(bone, 4 | 5 | 8 | 9) { bone - 2 } else { bone })
    }

    pub(super) fn for_friend(self, is_friend: bool) -> Self {
        match self {
            Self::Bone(bone) if is_friend => Self::FriendBone(bone),
            _ => self,
        }
    }

    fn id(self) -> MeshId {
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
            Self::Launcher => 8,
            Self::Claw => 9,
            Self::SpentShard => 10,
            Self::Bone(bone) => 16 + bone as u32,
            Self::FriendBone(bone) => 32 + bone as u32,
            Self::Barrier(barrier) => of_barrier(barrier),
            Self::Piece(piece) => {
                of_barrier(piece.barrier) + (u32::from(piece.pattern.0) << 8) + 1 + piece.index as u32
            }
        })
    }

    pub(super) fn instance(self, layer: Layer, pose: &Isometry3<f64>) -> Instance {
        Instance::new(self.id(), layer, pose.to_homogeneous().cast())
    }
}

pub(super) fn upload(level: &Level, palette: &SignalPalette, renderer: &mut dyn Renderer) {
    let mut upload = |model: Model, build: &dyn Fn(&mut MeshBuilder)| {
        let mut mesher = MeshBuilder::default();
        build(&mut mesher);
        renderer.upload_mesh(model.id(), &mesher.mesh);
    };
    let (signals, cover) = (palette.signals, HiddenFaceCuller::new(&level.arena().blocks));
    for (model, solid) in [(Model::Terrain, true), (Model::Scenery, false)] {
        let blocks = || level.arena().blocks.iter().filter(|block| block.solid == solid && block.barrier.is_none());
        upload(model, &|mesher| {
            blocks().for_each(|block| mesher.add_block(block, &cover.hidden_faces(block), palette))
        });
    }
    upload(Model::Crate, &|mesher| props::cargo_crate(mesher, level.tuning(), signals.throw));
    upload(Model::Shard, &|mesher| props::shard(mesher, level.tuning(), signals.throw));
    upload(Model::SpentShard, &|mesher| props::shard(mesher, level.tuning(), ASH));
    upload(Model::Chip, &|mesher| character::chip(mesher, signals.enemy));
    upload(Model::Forearm, &|mesher| arms::forearm(mesher, signals.go));
    upload(Model::Palm, &|mesher| arms::palm(mesher, signals.throw));
    upload(Model::Finger, &arms::finger);
    upload(Model::Launcher, &|mesher| arms::launcher(mesher, signals.go));
    upload(Model::Claw, &|mesher| arms::claw(mesher, signals.go));
    for bone in (0..BONE_COUNT).filter(|&bone| Model::of_bone(bone) == Model::Bone(bone)) {
        upload(Model::Bone(bone), &|mesher| character::bone(mesher, bone, signals.enemy));
        upload(Model::FriendBone(bone), &|mesher| character::bone(mesher, bone, FRIEND));
    }
    for (barrier, block) in level.arena().blocks.iter().filter_map(|block| Some((block.barrier?, block))) {
        let pieces = level.pieces(barrier, PatternId::CRACKS);
        // The cracks say that it can be broken.
        let cracked =
            SurfaceStyle::flat(palette.remap(block.material.color.0), 0.0).with_trim(signals.throw, 0.45, 0.03);
        upload(Model::Barrier(barrier), &|mesher| {
            for piece in pieces {
                mesher
                    .add_polyhedron(&piece.shape.transformed(|corner| piece.rotation * corner + piece.center), cracked);
            }
        });
    }
}

/// A barrier has too many ways to break for all to be uploaded beforehand.
pub(super) fn upload_pieces(
    (barrier, pattern): (BarrierId, PatternId),
    level: &Level,
    palette: &SignalPalette,
    renderer: &mut dyn Renderer,
) {
    for (index, piece) in level.pieces(barrier, pattern).iter().enumerate() {
        let mut mesher = MeshBuilder::default();
        mesher.add_polyhedron(&piece.shape, props::framed(palette.signals.throw, 0.1, 0.06));
        renderer.upload_mesh(Model::Piece(PieceId { barrier, pattern, index }).id(), &mesher.mesh);
    }
}
