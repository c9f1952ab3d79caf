//! Turns a world into scenes. Nothing here ever feeds back into the simulation.
//!
//! Everything that eases or fades is advanced once a tick and blended between the last two, so a scenario's
//! screenshot is the same on every run.

mod camera;
mod figure;
mod flashes;
mod hand;
mod mesher;
mod models;
mod particles;
mod props;
mod rope;

use camera::Camera;
use figure::Figures;
use flashes::Flashes;
use hand::Hands;
use models::Model;
use nalgebra::{Isometry3, Vector3};
use particles::Particles;
use props::Props;
use rope::Rope;
use systemflare_core::math::{Rotation, progress};
use systemflare_core::{Aim, DT, PlayerId, Vec3};
use systemflare_physics::skeleton::Pose;
use systemflare_scene::{Color, Layer, Renderer, Scene, Sky, Stroke, linear};
use systemflare_settings::Comfort;
use systemflare_sim::{Event, World};

/// When a frame is drawn, and where the player looks at that instant.
#[derive(Debug, Clone, Copy)]
pub struct Moment {
    /// How far from the tick before last to the last, from 0 to 1.
    pub blend: f64,
    /// An aim that is newer than the last tick's. Without one, the view is the simulation's.
    pub aim: Option<Aim>,
}

impl Moment {
    /// Exactly the last tick, with nobody at the controls.
    pub const LAST_TICK: Self = Self { blend: 1.0, aim: None };
}

/// Whose eyes a view looks through.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Viewpoint {
    /// A player's.
    Player(PlayerId),
    /// A camera that drifts round the arena and follows the fight, as behind the main menu.
    Spectator,
}

/// A view of a world.
pub struct View {
    camera: Camera,
    flashes: Flashes,
    hands: Hands,
    rope: Rope,
    figures: Figures,
    props: Props,
    particles: Particles,
    comfort: Comfort,
}

impl View {
    /// Starts watching, and gives `renderer` the meshes that this world needs.
    pub fn new(world: &World, viewpoint: Viewpoint, comfort: Comfort, renderer: &mut dyn Renderer) -> Self {
        models::upload(world.level(), renderer);
        Self {
            camera: Camera::new(world, viewpoint),
            flashes: Flashes::default(),
            hands: Hands::default(),
            rope: Rope::default(),
            figures: Figures::new(world),
            props: Props::new(world),
            particles: Particles::new(world.seed()),
            comfort,
        }
    }

    /// Holds the view to `comfort` from the next frame on. It is cheap when nothing has changed.
    pub fn set_comfort(&mut self, comfort: Comfort, _world: &World, _renderer: &mut dyn Renderer) {
        self.comfort = comfort;
    }

    /// Takes in the tick that `world` has just run. Call it after every tick.
    pub fn observe(&mut self, world: &World) {
        self.flashes.advance();
        self.camera.observe(world, &mut self.flashes);
        if let Some(id) = self.camera.viewer() {
            let own_events: Vec<Event> =
                world.events().iter().filter(|event| event.player() == Some(id)).copied().collect();
            self.hands.observe(world.player(id), &own_events, world.level().tuning());
            self.rope.observe(world.player(id), &own_events, world);
        }
        self.figures.observe(world);
        self.props.observe(world);
        self.particles.observe(world, &mut self.flashes);
    }

    /// Where each of a player's bones is drawn after the last tick.
    pub fn pose_of(&self, player: PlayerId) -> Pose {
        self.figures.pose(player, 1.0)
    }

    /// The frame to draw, without any interface.
    pub fn scene(&self, world: &World, moment: Moment) -> Scene {
        let (viewer, blend) = (self.camera.viewer(), moment.blend);
        let mut scene = Scene::default();
        scene.time = (world.next_tick().seconds() + (blend - 1.0) * DT) as f32;
        scene.sky = sky(&world.level().arena().sky);
        self.camera.frame(&mut scene, world, moment, &self.comfort);
        let eye = pose(scene.camera.position.cast(), scene.camera.rotation.cast());
        self.figures.draw(&mut scene, world, viewer, blend);
        self.props.draw(&mut scene, world, &self.figures, viewer, eye.translation.vector, blend);
        self.particles.draw(&mut scene, blend);
        rope::draw_others(&mut scene, world, &self.figures, viewer, blend);
        if let Some(player) = viewer.map(|id| world.player(id)).filter(|player| player.is_standing()) {
            let muzzle = self.hands.draw(&mut scene, &eye, player, world, blend, self.rope.is_out());
            self.rope.draw(&mut scene, muzzle, &eye, blend);
        }
        scene.instances.sort_by_key(|instance| instance.mesh);
        scene.instances.push(Model::Terrain.at(Layer::Terrain, &Isometry3::identity()));
        scene.instances.push(Model::Scenery.at(Layer::Shadowless, &Isometry3::identity()));
        scene
    }
}

/// A ribbon of light through `points` that thins to nothing at the last, and fades where it passes the camera.
fn trail(scene: &mut Scene, points: &[Vec3], radius: f32, color: Color, strength: f32) {
    let left = |index: usize| 1.0 - index as f32 / points.len() as f32;
    for (index, pair) in points.windows(2).enumerate() {
        let ends = [narrow(pair[0]), narrow(pair[1])];
        let nearest = ends.map(|end| (end - scene.camera.position).norm()).into_iter().fold(f32::MAX, f32::min);
        let shown = strength * left(index) * progress(nearest.into(), 1.5, 7.0) as f32;
        let mut stroke = Stroke::new(ends, radius * left(index), color * shown * 0.6);
        (stroke.radii[1], stroke.opacity, stroke.softness) = (radius * left(index + 1), shown * 0.6, 0.9);
        scene.strokes.extend((shown > 0.01).then_some(stroke));
    }
}

fn blend_poses(from: &Isometry3<f64>, to: &Isometry3<f64>, blend: f64) -> Isometry3<f64> {
    from.try_lerp_slerp(to, blend, 1e-9)
        .unwrap_or_else(|| pose(from.translation.vector.lerp(&to.translation.vector, blend), to.rotation))
}

fn sky(authored: &systemflare_arena::Sky) -> Sky {
    let mut sky = Sky::default();
    sky.gradient = [authored.horizon, authored.lower, authored.upper, authored.zenith].map(|color| linear(color.0));
    sky.sun_direction = narrow(Aim::new(authored.sun_yaw, authored.sun_pitch).look());
    sky.sun = linear(authored.sun.0);
    sky.shade = linear(authored.shade.0);
    sky
}

fn pose(position: Vec3, rotation: Rotation) -> Isometry3<f64> {
    Isometry3::from_parts(position.into(), rotation)
}

/// Scenes are in 32 bits.
fn narrow(vector: Vec3) -> Vector3<f32> {
    vector.cast()
}

fn mix(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}
