//! The presentation state that every viewer of a world shares.

use std::collections::BTreeSet;

use systemflare_core::{Aim, BarrierId, PlayerId};
use systemflare_physics::skeleton::Pose;
use systemflare_scene::{Renderer, Sky, linear};
use systemflare_settings::ColorVision;
use systemflare_sim::{PatternId, World};

use crate::character::Characters;
use crate::math::to_f32;
use crate::models;
use crate::palette::SignalPalette;
use crate::props::PropAnimations;
use crate::rope::RopeAnimations;

/// A level's meshes and sky, and the animation of its characters, props and ropes.
///
/// It knows of no camera, so any number of [`PlayerView`](crate::PlayerView)s can draw from one. They share its
/// colours, which are baked into the meshes.
pub struct WorldView {
    pub(crate) palette: SignalPalette,
    pub(crate) sky: Sky,
    pub(crate) characters: Characters,
    pub(crate) props: PropAnimations,
    pub(crate) ropes: RopeAnimations,
    /// The fracture patterns whose pieces the renderer has.
    uploaded_patterns: BTreeSet<(BarrierId, PatternId)>,
}

impl WorldView {
    /// Uploads the meshes of `world`'s level to `renderer`. A new level needs a new `WorldView`.
    pub fn new(world: &World, colors: ColorVision, renderer: &mut dyn Renderer) -> Self {
        let palette = SignalPalette::new(colors);
        models::upload_level(world.level(), &palette, renderer);
        Self::with_uploaded_level(world, palette)
    }

    /// A view of another world of the same level, such as a killcam's. It uses the meshes that this one uploaded.
    #[must_use]
    pub fn sibling(&self, world: &World) -> Self {
        Self { uploaded_patterns: self.uploaded_patterns.clone(), ..Self::with_uploaded_level(world, self.palette) }
    }

    fn with_uploaded_level(world: &World, palette: SignalPalette) -> Self {
        Self {
            palette,
            sky: build_sky(&world.level().arena().sky, &palette),
            characters: Characters::new(world),
            props: PropAnimations::new(world),
            ropes: RopeAnimations::default(),
            uploaded_patterns: BTreeSet::new(),
        }
    }

    /// Resets the animation for a world of the same level that does not follow on from the last, as after a seek.
    pub fn restart(&mut self, world: &World) {
        self.characters.restart(world);
        self.props = PropAnimations::new(world);
        self.ropes = RopeAnimations::default();
    }

    /// Advances the animation by the tick that `world` has just run. Call it once after every tick.
    pub fn update(&mut self, world: &World) {
        self.ropes.update(world);
        self.characters.update(world);
        self.props.update(world);
    }

    /// Uploads what `renderer` lacks for the next frame: the pieces of newly shattered barriers, and every mesh again
    /// if `colors` has changed. Call it before each frame.
    pub fn upload_meshes(&mut self, world: &World, colors: ColorVision, renderer: &mut dyn Renderer) {
        let level = world.level();
        if colors != self.palette.vision {
            self.palette = SignalPalette::new(colors);
            self.sky = build_sky(&level.arena().sky, &self.palette);
            models::upload_level(level, &self.palette, renderer);
            self.uploaded_patterns.clear();
        }
        for piece in world.props().iter().filter_map(|prop| prop.piece) {
            if self.uploaded_patterns.insert((piece.barrier, piece.pattern)) {
                models::upload_pieces(piece.barrier, piece.pattern, level, &self.palette, renderer);
            }
        }
    }

    /// The world transform of each of a player's bones at the current tick.
    pub fn pose_of(&self, player: PlayerId) -> Pose {
        self.characters[player].pose(1.0)
    }
}

fn build_sky(authored: &systemflare_arena::Sky, palette: &SignalPalette) -> Sky {
    let gradient = [authored.horizon, authored.lower, authored.upper, authored.zenith];
    let mut sky = Sky::default();
    sky.gradient = gradient.map(|color| linear(palette.remap(color.0)));
    sky.sun_direction = to_f32(Aim::new(authored.sun_yaw, authored.sun_pitch).look());
    sky.sun = linear(authored.sun.0);
    sky.shade = linear(authored.shade.0);
    sky
}
