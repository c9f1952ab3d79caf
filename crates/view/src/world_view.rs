//! The presentation state that every viewer of a world shares.

use std::sync::{Arc, Mutex, PoisonError};

use systemflare_core::PlayerId;
use systemflare_physics::skeleton::Pose;
use systemflare_scene::{Renderer, Sky};
use systemflare_settings::ColorVision;
use systemflare_sim::World;

use crate::character::Characters;
use crate::enemies::EnemyAnimations;
use crate::models::UploadedMeshes;
use crate::palette::SignalPalette;
use crate::props::PropAnimations;
use crate::rope::RopeAnimations;
use crate::sky::build_sky;

/// The meshes and skies of a match's levels, and the animation of its characters, enemies, props and ropes.
///
/// It knows of no camera, so any number of [`PlayerView`](crate::PlayerView)s can draw from one. Each has its own
/// colours for all but the arena and the sky.
pub struct WorldView {
    /// The colours of the arena and the sky.
    pub(crate) palette: SignalPalette,
    /// One for each level.
    skies: Vec<Sky>,
    pub(crate) characters: Characters,
    pub(crate) enemies: EnemyAnimations,
    pub(crate) props: PropAnimations,
    pub(crate) ropes: RopeAnimations,
    /// Shared with its siblings, since they draw with one renderer.
    meshes: Arc<Mutex<UploadedMeshes>>,
    /// A sibling leaves the arena's colours, and the dropping of meshes, to the view that it came from.
    is_sibling: bool,
}

impl WorldView {
    /// Uploads the meshes of `world`'s levels to `renderer`. A world with other levels needs a new `WorldView`.
    pub fn new(world: &World, colors: ColorVision, renderer: &mut dyn Renderer) -> Self {
        let meshes = UploadedMeshes::new(world.levels(), colors, renderer);
        Self::with_meshes(world, meshes.arena_palette, Arc::new(Mutex::new(meshes)))
    }

    /// A view of another world of the same level, such as a killcam's. It uses the meshes that this one uploaded.
    #[must_use]
    pub fn sibling(&self, world: &World) -> Self {
        Self { is_sibling: true, ..Self::with_meshes(world, self.palette, self.meshes.clone()) }
    }

    fn with_meshes(world: &World, palette: SignalPalette, meshes: Arc<Mutex<UploadedMeshes>>) -> Self {
        Self {
            palette,
            skies: build_skies(world, &palette),
            characters: Characters::new(world),
            enemies: EnemyAnimations::new(world),
            props: PropAnimations::new(world),
            ropes: RopeAnimations::default(),
            meshes,
            is_sibling: false,
        }
    }

    /// Resets the animation for a world of the same level that does not follow on from the last, as after a seek.
    pub fn restart(&mut self, world: &World) {
        self.characters.restart(world);
        self.enemies = EnemyAnimations::new(world);
        self.props = PropAnimations::new(world);
        self.ropes = RopeAnimations::default();
    }

    /// Advances the animation by the tick that `world` has just run. Call it once after every tick.
    pub fn update(&mut self, world: &World) {
        if world.has_round_started() {
            self.restart(world);
        }
        self.ropes.update(world);
        self.characters.update(world);
        self.enemies.update(world);
        self.props.update(world);
    }

    /// Uploads what `renderer` lacks for the next frame: the pieces of newly shattered barriers, and more if `colors`
    /// has changed. Call it before each frame.
    pub fn upload_meshes(&mut self, world: &World, colors: ColorVision, renderer: &mut dyn Renderer) {
        self.upload_meshes_for(world, &[colors], renderer);
    }

    /// As [`Self::upload_meshes`], for several viewers. The arena takes the first colours that are not the standard
    /// ones, since anybody can read those.
    pub fn upload_meshes_for(&mut self, world: &World, viewers: &[ColorVision], renderer: &mut dyn Renderer) {
        let (level, mut meshes) = (world.level(), self.meshes.lock().unwrap_or_else(PoisonError::into_inner));
        if !self.is_sibling {
            let adjusted = viewers.iter().copied().find(|&colors| colors != ColorVision::Standard);
            meshes.paint_arenas(world.levels(), adjusted.unwrap_or_default(), renderer);
            meshes.retain_viewers(level, viewers, renderer);
        }
        for &colors in viewers {
            meshes.add_viewer(level, colors, renderer);
        }
        meshes.add_pieces(world, renderer);
        if meshes.arena_palette.vision != self.palette.vision {
            self.palette = meshes.arena_palette;
            self.skies = build_skies(world, &self.palette);
        }
    }

    pub(crate) fn sky(&self, world: &World) -> Sky {
        self.skies[world.level_index()]
    }

    /// The world transform of each of a player's bones at the current tick.
    pub fn pose_of(&self, player: PlayerId) -> Pose {
        self.characters[player].pose(1.0)
    }
}

fn build_skies(world: &World, palette: &SignalPalette) -> Vec<Sky> {
    world.levels().iter().map(|level| build_sky(level, palette)).collect()
}
