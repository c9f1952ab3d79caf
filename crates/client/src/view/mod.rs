//! Turns a world into scenes. Nothing here ever feeds back into the simulation.
//!
//! Everything that eases or fades is advanced once a tick and blended between the last two, so a scenario's
//! screenshot is the same on every run.

mod camera;
mod hand;
mod mesher;
mod models;
mod particles;
mod rope;

use camera::CameraRig;
use hand::Hand;
use models::Model;
use nalgebra::{Isometry3, Vector3};
use particles::Particles;
use rope::Rope;
use systemflare_core::math::Rotation;
use systemflare_core::{Aim, DT, PlayerId, Vec3, damp};
use systemflare_input::Controls;
use systemflare_scene::{Instance, Layer, Renderer, Scene, Size, Sky, linear};
use systemflare_sim::{Event, Prop, World};
use systemflare_ui::{Canvas, Hud, PauseMenu};

/// When a frame is drawn, and what the player is doing at that instant.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    /// How far from the tick before last to the last, from 0 to 1.
    pub blend: f64,
    /// Their aim is newer than the last tick's. Without any, the view is the simulation's.
    pub controls: Option<&'a Controls>,
    /// The menu, if it is open.
    pub menu: Option<&'a PauseMenu>,
}

impl Moment<'_> {
    /// Exactly the last tick, with nobody at the controls.
    pub const LAST_TICK: Self = Self { blend: 1.0, controls: None, menu: None };
}

/// One player's view of a world.
pub struct View {
    player: PlayerId,
    camera: CameraRig,
    hand: Hand,
    rope: Rope,
    particles: Particles,
    /// The props on the tick before last, and on the last.
    props: [Vec<Prop>; 2],
    dash_refused: f64,
    canvas: Canvas,
}

impl View {
    /// Starts watching `player`, and gives `renderer` the meshes that this world needs.
    pub fn new(world: &World, player: PlayerId, renderer: &mut dyn Renderer) -> Self {
        models::upload(world.level(), renderer);
        Self {
            player,
            camera: CameraRig::new(world.player(player), world.level().tuning()),
            hand: Hand::default(),
            rope: Rope::default(),
            particles: Particles::new(world.seed()),
            props: [Vec::new(), world.props().to_vec()],
            dash_refused: 0.0,
            canvas: Canvas::default(),
        }
    }

    /// Takes in the tick that `world` has just run. Call it after every tick.
    pub fn observe(&mut self, world: &World) {
        let (player, tuning) = (world.player(self.player), world.level().tuning());
        let own_events: Vec<Event> =
            world.events().iter().filter(|event| event.player() == self.player).copied().collect();
        self.camera.observe(player, &own_events, tuning);
        self.hand.observe(player, &own_events, tuning);
        self.rope.observe(player, &own_events, tuning);
        self.particles.observe(world);
        self.props = [std::mem::take(&mut self.props[1]), world.props().to_vec()];
        let refused = own_events.iter().any(|event| matches!(event, Event::DashRefused { .. }));
        self.dash_refused = if refused { 1.0 } else { damp(self.dash_refused, 4.0, DT) };
    }

    /// The frame to draw. `renderer` is given any texture that it needs.
    pub fn scene(&mut self, world: &World, moment: Moment, size: Size, renderer: &mut dyn Renderer) -> Scene {
        let (player, level) = (world.player(self.player), world.level());
        let aim = moment.controls.map_or(player.aim(), Controls::aim);
        let seconds = world.next_tick().seconds() + (moment.blend - 1.0) * DT;

        let mut scene = Scene::default();
        scene.time = seconds as f32;
        scene.sky = sky(&level.arena().sky);
        let eye = self.camera.frame(&mut scene, aim, moment.blend, level.tuning());
        scene.instances.push(Model::Terrain.at(Layer::Terrain, &Isometry3::identity()));
        scene.instances.push(Model::Scenery.at(Layer::Shadowless, &Isometry3::identity()));
        scene.instances.extend(self.prop_instances(moment.blend));
        self.particles.draw(&mut scene, moment.blend);
        if player.is_alive() {
            let muzzle = self.hand.draw(&mut scene, &eye, moment.blend, self.rope.is_out());
            self.rope.draw(&mut scene, muzzle, &eye, moment.blend);
        }

        let hud = Hud {
            player,
            tuning: level.tuning(),
            cues: player.cues(level.tuning()),
            hook_in_range: player.body().hook_target(aim, level.terrain(), level.tuning()).is_some(),
            dash_refused: self.dash_refused,
            seconds,
            controls: moment.controls,
        };
        scene.interface = self.canvas.draw(&hud, moment.menu, size, renderer);
        scene
    }

    fn prop_instances(&self, blend: f64) -> Vec<Instance> {
        let [before, now] = &self.props;
        let instance = |prop: &Prop| {
            let earlier = before.binary_search_by_key(&prop.id, |prop| prop.id).map_or(prop, |index| &before[index]);
            let (from, to) = (earlier.motion, prop.motion);
            let rotation = from.rotation.try_slerp(&to.rotation, blend, 1e-9).unwrap_or(to.rotation);
            Model::of_prop(prop.kind).at(Layer::Moving, &pose(from.position.lerp(&to.position, blend), rotation))
        };
        let mut instances: Vec<Instance> = now.iter().map(instance).collect();
        instances.sort_by_key(|instance| instance.mesh);
        instances
    }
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
