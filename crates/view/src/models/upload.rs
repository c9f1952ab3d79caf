//! Builds each [`Model`]'s mesh and uploads it to a renderer.

use systemflare_core::BarrierId;
use systemflare_physics::skeleton::BONE_COUNT;
use systemflare_scene::Renderer;
use systemflare_sim::{Level, PatternId, PieceId};

use super::hidden_faces::HiddenFaceCuller;
use super::mesh_builder::{MeshBuilder, SurfaceStyle};
use super::model::Model;
use super::{arms, character, props};
use crate::palette::SignalPalette;

const FRIEND_ARMOUR: [u8; 3] = [0xE4, 0xEA, 0xF0];
const SPENT_SHARD: [u8; 3] = [0x5E, 0x5A, 0x66];

/// Uploads every mesh that a level needs, except the pieces of its barriers.
pub(crate) fn upload_level(level: &Level, palette: &SignalPalette, renderer: &mut dyn Renderer) {
    let (blocks, tuning, signals) = (&level.arena().blocks, level.tuning(), palette.signals);

    let culler = HiddenFaceCuller::new(blocks);
    for (model, solid) in [(Model::Terrain, true), (Model::Scenery, false)] {
        upload(renderer, model, |mesh| {
            for block in blocks.iter().filter(|block| block.solid == solid && block.barrier.is_none()) {
                mesh.add_block(block, &culler.hidden_faces(block), palette);
            }
        });
    }

    upload(renderer, Model::Crate, |mesh| props::cargo_crate(mesh, tuning, signals.throw));
    upload(renderer, Model::Shard, |mesh| props::shard(mesh, tuning, signals.throw));
    upload(renderer, Model::SpentShard, |mesh| props::shard(mesh, tuning, SPENT_SHARD));
    upload(renderer, Model::Chip, |mesh| character::chip(mesh, signals.enemy));
    upload(renderer, Model::Forearm, |mesh| arms::forearm(mesh, signals.go));
    upload(renderer, Model::Palm, |mesh| arms::palm(mesh, signals.throw));
    upload(renderer, Model::Finger, arms::finger);
    upload(renderer, Model::Launcher, |mesh| arms::launcher(mesh, signals.go));
    upload(renderer, Model::Claw, |mesh| arms::claw(mesh, signals.go));

    let has_own_mesh = |&bone: &usize| Model::of_bone(bone, false) == Model::EnemyBone(bone);
    for bone in (0..BONE_COUNT).filter(has_own_mesh) {
        upload(renderer, Model::EnemyBone(bone), |mesh| character::bone(mesh, bone, signals.enemy));
        upload(renderer, Model::FriendBone(bone), |mesh| character::bone(mesh, bone, FRIEND_ARMOUR));
    }

    for (barrier, block) in blocks.iter().filter_map(|block| Some((block.barrier?, block))) {
        // An intact barrier is drawn as pieces with glowing edges. These cracks show that it is breakable.
        let style = SurfaceStyle::flat(palette.remap(block.material.color.0), 0.0).with_trim(signals.throw, 0.45, 0.03);
        upload(renderer, Model::Barrier(barrier), |mesh| {
            for piece in level.pieces(barrier, PatternId::CRACKS) {
                mesh.add_polyhedron(&piece.shape.transformed(|corner| piece.rotation * corner + piece.center), style);
            }
        });
    }
}

/// Uploads the pieces of one fracture pattern. A barrier has too many patterns to upload them all in advance.
pub(crate) fn upload_pieces(
    barrier: BarrierId,
    pattern: PatternId,
    level: &Level,
    palette: &SignalPalette,
    renderer: &mut dyn Renderer,
) {
    let style = props::framed(palette.signals.throw, 0.1, 0.06);
    for (index, piece) in level.pieces(barrier, pattern).iter().enumerate() {
        let model = Model::Piece(PieceId { barrier, pattern, index });
        upload(renderer, model, |mesh| mesh.add_polyhedron(&piece.shape, style));
    }
}

fn upload(renderer: &mut dyn Renderer, model: Model, build: impl FnOnce(&mut MeshBuilder)) {
    let mut mesh = MeshBuilder::default();
    build(&mut mesh);
    renderer.upload_mesh(model.id(), &mesh.finish());
}
