//! Builds each [`Model`]'s mesh and uploads it to a renderer.

use std::cell::OnceCell;

use strum::IntoEnumIterator;
use systemflare_core::{BarrierId, BodyClass};
use systemflare_scene::{Mesh, Renderer};
use systemflare_settings::Accent;
use systemflare_sim::{Level, PatternId, PieceId};

use super::hidden_faces::HiddenFaceCuller;
use super::mesh_builder::{MeshBuilder, SurfaceStyle};
use super::model::Model;
use super::stage::{self, Metal};
use super::{arms, character, props};
use crate::bones::BodyPart;
use crate::palette::SignalPalette;

const FRIEND_ARMOUR: [u8; 3] = [0xE4, 0xEA, 0xF0];
const SPENT_SHARD: [u8; 3] = [0x5E, 0x5A, 0x66];

/// Uploads every mesh that a level needs, except the pieces of its barriers.
pub(crate) fn upload_level(level: &Level, palette: &SignalPalette, renderer: &mut dyn Renderer) {
    let bodies = BodyClass::ALL.iter().copied().flat_map(body_models);
    let barriers = level.arena().blocks.iter().filter_map(|block| block.barrier).map(Model::Barrier);
    let models = Model::iter().chain(Metal::ALL.map(Model::Pedestal)).chain(bodies).chain(barriers);
    upload(models, level, palette, renderer);
}

fn body_models(body_class: BodyClass) -> impl Iterator<Item = Model> {
    let armour = move |part| [Model::EnemyArmour(body_class, part), Model::FriendArmour(body_class, part)];
    let accents = move |accent| BodyPart::ACCENTED.map(|part| Model::Accents(body_class, part, accent));
    BodyPart::ALL.into_iter().flat_map(armour).chain(Accent::all().flat_map(accents))
}

/// Uploads the pieces of one fracture pattern. A barrier has too many patterns to upload them all in advance.
pub(crate) fn upload_pieces(
    barrier: BarrierId,
    pattern: PatternId,
    level: &Level,
    palette: &SignalPalette,
    renderer: &mut dyn Renderer,
) {
    let pieces = (0..level.pieces(barrier, pattern).len()).map(|index| PieceId { barrier, pattern, index });
    upload(pieces.map(Model::Piece), level, palette, renderer);
}

fn upload(models: impl Iterator<Item = Model>, level: &Level, palette: &SignalPalette, renderer: &mut dyn Renderer) {
    let factory = MeshFactory { level, palette, culler: OnceCell::new() };
    for model in models {
        renderer.upload_mesh(model.id(), &factory.build(model));
    }
}

struct MeshFactory<'a> {
    level: &'a Level,
    palette: &'a SignalPalette,
    /// Built on first use, since only the arena's two meshes need it.
    culler: OnceCell<HiddenFaceCuller>,
}

impl MeshFactory<'_> {
    fn build(&self, model: Model) -> Mesh {
        let (tuning, signals) = (self.level.tuning(), self.palette.signals);
        let mut builder = MeshBuilder::default();
        let mesh = &mut builder;
        match model {
            Model::Terrain => self.add_blocks(mesh, true),
            Model::Scenery => self.add_blocks(mesh, false),
            Model::Crate => props::cargo_crate(mesh, tuning, signals.throw),
            Model::Shard => props::shard(mesh, tuning, signals.throw),
            Model::SpentShard => props::shard(mesh, tuning, SPENT_SHARD),
            Model::Chip => character::chip(mesh, signals.enemy),
            Model::Forearm => arms::forearm(mesh, signals.go),
            Model::Palm => arms::palm(mesh, signals.throw),
            Model::Finger => arms::finger(mesh),
            Model::HookLauncher => arms::hook_launcher(mesh, signals.go),
            Model::Claw => arms::claw(mesh, signals.go),
            Model::GlowingForearm => arms::glowing_forearm(mesh, signals.throw),
            Model::GlowingPalm => arms::glowing_palm(mesh, signals.throw),
            Model::GlowingFinger => arms::glowing_finger(mesh, signals.throw),
            Model::Stage => stage::platform(mesh, self.palette),
            Model::Pedestal(metal) => stage::pedestal(mesh, metal),
            Model::EnemyArmour(body_class, part) => character::armour(mesh, body_class, part, signals.enemy),
            Model::FriendArmour(body_class, part) => character::armour(mesh, body_class, part, FRIEND_ARMOUR),
            Model::Accents(body_class, part, accent) => {
                character::accents(mesh, body_class, part, accent.color(self.palette.vision));
            }
            Model::Barrier(barrier) => self.add_barrier(mesh, barrier),
            Model::Piece(PieceId { barrier, pattern, index }) => {
                let style = props::framed(signals.throw, 0.1, 0.06);
                mesh.add_polyhedron(&self.level.pieces(barrier, pattern)[index].shape, style);
            }
        }
        builder.finish()
    }

    /// Adds the arena's solid blocks, or else its scenery. Barriers have meshes of their own.
    fn add_blocks(&self, mesh: &mut MeshBuilder, solid: bool) {
        let blocks = &self.level.arena().blocks;
        let culler = self.culler.get_or_init(|| HiddenFaceCuller::new(blocks));
        for block in blocks.iter().filter(|block| block.solid == solid && block.barrier.is_none()) {
            mesh.add_block(block, &culler.hidden_faces(block), self.palette);
        }
    }

    /// An intact barrier is drawn as pieces with glowing edges. These cracks show that it is breakable.
    fn add_barrier(&self, mesh: &mut MeshBuilder, barrier: BarrierId) {
        let Some(block) = self.level.arena().blocks.iter().find(|block| block.barrier == Some(barrier)) else { return };
        let color = self.palette.remap(block.material.color.0);
        let style = SurfaceStyle::flat(color, 0.0).with_trim(self.palette.signals.throw, 0.45, 0.03);
        for piece in self.level.pieces(barrier, PatternId::CRACKS) {
            mesh.add_polyhedron(&piece.shape.transformed(|corner| piece.rotation * corner + piece.center), style);
        }
    }
}
