//! Builds each [`Model`]'s mesh and uploads it to a renderer.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use strum::IntoEnumIterator;
use systemflare_core::{BarrierId, BodyClass, map_in_parallel};
use systemflare_scene::{Mesh, Renderer};
use systemflare_settings::{Accent, ColorVision};
use systemflare_sim::{EnemyKind, Level, LevelSet, PatternId, PieceId, World};

use super::enemies::{self, EnemyCoat, EnemyPart};
use super::hidden_faces::HiddenFaceCuller;
use super::mesh_builder::{MeshBuilder, SurfaceStyle};
use super::model::{Model, mesh_in_colors, mesh_in_level};
use super::stage::{self, Metal};
use super::{arms, character, coplanar, fixtures, props};
use crate::bones::BodyPart;
use crate::palette::SignalPalette;

const FRIEND_ARMOUR: [u8; 3] = [0xE4, 0xEA, 0xF0];
const SPENT_SHARD: [u8; 3] = [0x5E, 0x5A, 0x66];

/// Which of a match's meshes the renderer has.
pub(crate) struct UploadedMeshes {
    /// The colours that the arena's meshes are in.
    pub(crate) arena_palette: SignalPalette,
    /// The colours that the other models are there in.
    viewers: Vec<ColorVision>,
    /// A barrier has too many fracture patterns to upload them all in advance.
    patterns: BTreeSet<(usize, BarrierId, PatternId)>,
}

impl UploadedMeshes {
    /// Uploads every mesh that one viewer needs, except the pieces of barriers.
    pub(crate) fn new(levels: &LevelSet, colors: ColorVision, renderer: &mut dyn Renderer) -> Self {
        let arena_palette = SignalPalette::new(colors);
        upload_arenas(levels, &arena_palette, renderer);
        let mut meshes = Self { arena_palette, viewers: Vec::new(), patterns: BTreeSet::new() };
        meshes.add_viewer(levels.first(), colors, renderer);
        meshes
    }

    /// Uploads the arenas again, unless they are in these colours.
    pub(crate) fn paint_arenas(&mut self, levels: &LevelSet, colors: ColorVision, renderer: &mut dyn Renderer) {
        if colors != self.arena_palette.vision {
            self.arena_palette = SignalPalette::new(colors);
            upload_arenas(levels, &self.arena_palette, renderer);
            self.patterns.clear();
        }
    }

    /// Uploads characters, props and hands in these colours, unless that has been done.
    pub(crate) fn add_viewer(&mut self, level: &Level, colors: ColorVision, renderer: &mut dyn Renderer) {
        if !self.viewers.contains(&colors) {
            self.viewers.push(colors);
            let models = level_models(level).filter(|model| !model.is_of_arena());
            upload(models, (0, level), &SignalPalette::new(colors), renderer);
        }
    }

    /// Empties the meshes that are in colours which none of `viewers` has, since a renderer cannot drop one.
    pub(crate) fn retain_viewers(&mut self, level: &Level, viewers: &[ColorVision], renderer: &mut dyn Renderer) {
        for colors in self.viewers.extract_if(.., |colors| !viewers.contains(colors)) {
            for model in level_models(level).filter(|model| !model.is_of_arena()) {
                renderer.upload_mesh(mesh_in_colors(model.id(), colors), &Mesh::default());
            }
        }
    }

    /// Uploads the pieces of newly shattered barriers.
    pub(crate) fn add_pieces(&mut self, world: &World, renderer: &mut dyn Renderer) {
        let (level_index, level) = (world.level_index(), world.level());
        for PieceId { barrier, pattern, .. } in world.props().iter().filter_map(|prop| prop.piece) {
            if self.patterns.insert((level_index, barrier, pattern)) {
                let pieces = (0..level.pieces(barrier, pattern).len()).map(|index| PieceId { barrier, pattern, index });
                upload(pieces.map(Model::Piece), (level_index, level), &self.arena_palette, renderer);
            }
        }
    }
}

fn level_models(level: &Level) -> impl Iterator<Item = Model> {
    let bodies = BodyClass::ALL.iter().copied().flat_map(body_models);
    let barriers = level.arena().blocks.iter().filter_map(|block| block.barrier).map(Model::Barrier);
    let enemies = EnemyKind::ALL.iter().copied().flat_map(enemy_models);
    Model::iter().chain(Metal::ALL.map(Model::Pedestal)).chain(bodies).chain(enemies).chain(barriers)
}

fn enemy_models(kind: EnemyKind) -> impl Iterator<Item = Model> {
    EnemyPart::of(kind).flat_map(move |part| EnemyCoat::ALL.map(|coat| Model::Enemy(kind, part, coat)))
}

fn body_models(body_class: BodyClass) -> impl Iterator<Item = Model> {
    let armour = move |part| [Model::EnemyArmour(body_class, part), Model::FriendArmour(body_class, part)];
    let accents =
        move |accent| BodyPart::accented(accent).iter().map(move |&part| Model::Accents(body_class, part, accent));
    BodyPart::ALL.into_iter().flat_map(armour).chain(Accent::all().flat_map(accents))
}

fn upload_arenas(levels: &LevelSet, palette: &SignalPalette, renderer: &mut dyn Renderer) {
    for (index, level) in levels.iter().enumerate() {
        upload(level_models(level).filter(|model| model.is_of_arena()), (index, level), palette, renderer);
    }
}

fn upload(
    models: impl Iterator<Item = Model>,
    (level_index, level): (usize, &Level),
    palette: &SignalPalette,
    renderer: &mut dyn Renderer,
) {
    let factory = MeshFactory { level, palette, baking: OnceCell::new() };
    for model in models {
        renderer
            .upload_mesh(mesh_in_colors(mesh_in_level(model.id(), level_index), palette.vision), &factory.build(model));
    }
}

struct MeshFactory<'a> {
    level: &'a Level,
    palette: &'a SignalPalette,
    /// Each block's hidden faces and its layer. Found on first use, since only the arena's two meshes need them.
    baking: OnceCell<(Vec<Vec<bool>>, Vec<u8>)>,
}

impl MeshFactory<'_> {
    fn build(&self, model: Model) -> Mesh {
        let (tuning, signals) = (self.level.tuning(), self.palette.signals);
        let mut builder = MeshBuilder::default();
        let mesh = &mut builder;
        match model {
            Model::Terrain => self.add_blocks(mesh, true),
            Model::Scenery => {
                self.add_blocks(mesh, false);
                fixtures::add_fixtures(mesh, self.level, self.palette);
            }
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
            Model::Enemy(kind, part, coat) => enemies::add_part(mesh, kind, part, coat, signals),
            Model::EnemyArmour(body_class, part) => character::armour(mesh, body_class, part, signals.enemy),
            Model::FriendArmour(body_class, part) => character::armour(mesh, body_class, part, FRIEND_ARMOUR),
            Model::Accents(body_class, part, accent) => {
                character::accents(mesh, body_class, part, accent.tones().map(|tone| tone.color(self.palette.vision)));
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
        let (hidden_faces, layers) = self.baking.get_or_init(|| {
            let culler = HiddenFaceCuller::new(blocks);
            (map_in_parallel(blocks, |block| culler.hidden_faces(block)), coplanar::layers(blocks))
        });
        for (index, block) in blocks.iter().enumerate() {
            if block.visible && block.solid == solid && block.barrier.is_none() {
                mesh.add_block(block, &hidden_faces[index], layers[index], self.palette);
            }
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
