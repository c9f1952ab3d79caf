//! Turns a world into scenes. Nothing here ever feeds back into the simulation.
//!
//! Everything that eases or fades is advanced once a tick and blended between the last two, so a scenario's
//! screenshot is the same on every run.

mod camera;
mod character;
mod core_beacon;
mod course;
mod fixtures;
mod flash_limiter;
mod models;
mod palette;
mod particles;
mod props;
mod rope;
mod scene_builder;
mod shapes;
mod stroke_budget;
mod trail;
mod view_model;

use std::collections::BTreeSet;

use camera::CameraRig;
use character::Characters;
pub use course::Ghosts;
use flash_limiter::FlashLimiter;
use models::Model;
use nalgebra::{Isometry3, Vector3};
use palette::SignalPalette;
use particles::ParticleSystem;
use props::PropAnimations;
use rope::RopeAnimations;
use scene_builder::SceneBuilder;
use systemflare_core::math::Rotation;
use systemflare_core::{Aim, BarrierId, DT, PlayerId, Vec3};
use systemflare_physics::skeleton::Pose;
use systemflare_scene::{Layer, Renderer, Scene, Sky, linear};
use systemflare_settings::Comfort;
use systemflare_sim::{PatternId, World};
use view_model::ViewModel;

/// When a frame is drawn, and where the player looks at that instant.
#[derive(Debug, Clone, Copy)]
pub struct FrameTime {
    /// How far from the tick before last to the last, from 0 to 1.
    pub alpha: f64,
    /// An aim that is newer than the last tick's. Without one, the view is the simulation's.
    pub aim: Option<Aim>,
}

impl FrameTime {
    /// Exactly the last tick, with nobody at the controls.
    pub const LAST_TICK: Self = Self { alpha: 1.0, aim: None };
}

/// Whose eyes a view looks through.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Viewpoint {
    /// A player's.
    Player(PlayerId),
    /// A camera that drifts round the arena and follows the fight, as behind the main menu.
    Orbit,
    /// A camera that is here, and looks this way.
    Free(Vec3, Aim),
}

/// A view of a world.
pub struct View {
    comfort: Comfort,
    palette: SignalPalette,
    sky: Sky,
    camera: CameraRig,
    flashes: FlashLimiter,
    hands: Option<ViewModel>,
    ropes: RopeAnimations,
    figures: Characters,
    props: PropAnimations,
    particles: ParticleSystem,
    /// The patterns whose pieces the renderer has.
    uploaded: BTreeSet<(BarrierId, PatternId)>,
}

impl View {
    /// Starts watching, and gives `renderer` the meshes that this world needs.
    pub fn new(world: &World, viewpoint: Viewpoint, comfort: Comfort, renderer: &mut dyn Renderer) -> Self {
        let (palette, camera) = (SignalPalette::new(comfort.colors), CameraRig::new(world, viewpoint));
        models::upload(world.level(), &palette, renderer);
        Self {
            comfort,
            palette,
            sky: sky(&world.level().arena().sky, &palette),
            hands: camera.viewer().map(|id| ViewModel::new(world.player(id), world.level().tuning())),
            camera,
            flashes: FlashLimiter::default(),
            ropes: RopeAnimations::default(),
            figures: Characters::new(world),
            props: PropAnimations::new(world),
            particles: ParticleSystem::new(world.seed()),
            uploaded: BTreeSet::new(),
        }
    }

    /// Holds the view to `comfort` from the next frame on. It is cheap unless the colours have changed.
    pub fn set_comfort(&mut self, comfort: Comfort, world: &World, renderer: &mut dyn Renderer) {
        if comfort.colors != self.comfort.colors {
            self.palette = SignalPalette::new(comfort.colors);
            self.sky = sky(&world.level().arena().sky, &self.palette);
            models::upload(world.level(), &self.palette, renderer);
            self.uploaded.clear();
        }
        self.comfort = comfort;
    }

    /// Gives `renderer` the meshes of whatever has shattered since the last frame. Call it before each [`Self::scene`].
    pub fn upload_pieces(&mut self, world: &World, renderer: &mut dyn Renderer) {
        for piece in world.props().iter().filter_map(|prop| prop.piece) {
            if self.uploaded.insert((piece.barrier, piece.pattern)) {
                models::upload_pieces((piece.barrier, piece.pattern), world.level(), &self.palette, renderer);
            }
        }
    }

    /// Shows the same moment from `viewpoint`. It is cheap to call each frame.
    pub fn set_viewpoint(&mut self, world: &World, viewpoint: Viewpoint) {
        if !matches!(viewpoint, Viewpoint::Player(id) if self.camera.viewer() == Some(id)) {
            self.cut_to(world, viewpoint);
        }
    }

    /// Watches a world that does not follow on from the last, but is of the same level.
    pub fn restart(&mut self, world: &World, viewpoint: Viewpoint) {
        self.cut_to(world, viewpoint);
        self.figures.restart(world);
        self.props = PropAnimations::new(world);
        (self.ropes, self.particles) = (RopeAnimations::default(), ParticleSystem::new(world.seed()));
    }

    fn cut_to(&mut self, world: &World, viewpoint: Viewpoint) {
        self.camera = CameraRig::new(world, viewpoint);
        self.hands = self.camera.viewer().map(|id| ViewModel::new(world.player(id), world.level().tuning()));
    }

    /// Takes in the tick that `world` has just run. Call it after every tick.
    pub fn update(&mut self, world: &World) {
        self.flashes.update();
        self.camera.update(world, &mut self.flashes);
        if let Some(hands) = &mut self.hands {
            hands.update(world);
        }
        self.ropes.update(world);
        self.figures.update(world, self.camera.position(&self.comfort));
        self.props.update(world);
        self.particles.update(world, self.camera.viewer(), &mut self.flashes);
    }

    /// Where each of a player's bones is drawn after the last tick.
    pub fn pose_of(&self, player: PlayerId) -> Pose {
        self.figures.pose(player, 1.0)
    }

    /// The frame to draw, without any interface.
    pub fn scene(&self, world: &World, moment: FrameTime) -> Scene {
        let mut scene = Scene::default();
        scene.time = (world.next_tick().seconds() + (moment.alpha - 1.0) * DT) as f32;
        scene.sky = self.sky;
        self.camera.apply(&mut scene, world, moment, &self.comfort);

        let mut sketch = SceneBuilder::new(scene, world, moment.alpha, self.camera.viewer(), &self.palette);
        fixtures::draw(&mut sketch);
        core_beacon::draw(&mut sketch);
        self.figures.draw(&mut sketch);
        self.props.draw(&mut sketch, &self.figures);
        self.particles.draw(&mut sketch, self.comfort.flashes);
        let muzzle = self.hands.as_ref().and_then(|hands| hands.draw(&mut sketch, &self.ropes));
        self.ropes.draw(&mut sketch, muzzle, &self.figures, &self.props);

        let mut scene = sketch.finish();
        scene.instances.push(Model::Terrain.instance(Layer::Terrain, &Isometry3::identity()));
        scene.instances.push(Model::Scenery.instance(Layer::Shadowless, &Isometry3::identity()));
        scene
    }
}

fn sky(authored: &systemflare_arena::Sky, palette: &SignalPalette) -> Sky {
    let mut sky = Sky::default();
    sky.gradient =
        [authored.horizon, authored.lower, authored.upper, authored.zenith].map(|color| linear(palette.remap(color.0)));
    sky.sun_direction = to_f32(Aim::new(authored.sun_yaw, authored.sun_pitch).look());
    sky.sun = linear(authored.sun.0);
    sky.shade = linear(authored.shade.0);
    sky
}

fn lerp(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

/// Turns by the short way. It needs no trigonometry, and is as good as a true arc over one tick.
fn nlerp(from: &Rotation, to: &Rotation, share: f64) -> Rotation {
    let side = from.coords.dot(&to.coords).signum();
    Rotation::new_normalize(from.lerp(&Rotation::new_unchecked(to.into_inner() * side), share))
}

fn lerp_isometry(from: &Isometry3<f64>, to: &Isometry3<f64>, share: f64) -> Isometry3<f64> {
    isometry(from.translation.vector.lerp(&to.translation.vector, share), nlerp(&from.rotation, &to.rotation, share))
}

fn isometry(position: Vec3, rotation: Rotation) -> Isometry3<f64> {
    Isometry3::from_parts(position.into(), rotation)
}

/// A roll about Z, then a pitch about X, then a yaw about Y, in radians.
fn from_euler(pitch: f64, yaw: f64, roll: f64) -> Rotation {
    Rotation::from_euler_angles(pitch, yaw, 0.0) * Rotation::from_axis_angle(&Vec3::z_axis(), roll)
}

/// Scenes are in 32 bits.
fn to_f32(vector: Vec3) -> Vector3<f32> {
    vector.cast()
}
