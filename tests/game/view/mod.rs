//! Tests of the scenes that the view builds. Only `legibility`, `frames` and `radar` render them.

mod characters;
mod colors;
mod comfort;
mod cosmetics;
mod effects;
mod enemies;
mod frames;
mod gallery;
mod legibility;
mod name_plates;
mod orbit_camera;
mod podium;
mod portals;
mod radar;
mod rounds;
mod shared_world;
mod view_model;

use std::collections::BTreeMap;

use systemflare_core::{PlayerId, Vec3};
use systemflare_raster::SoftwareRenderer;
use systemflare_scene::{
    Graphics, Image, Instance, Layer, Mesh, MeshId, Quality, RenderError, Renderer, Scene, Size, Stroke, Target,
    TextureId, linear,
};
use systemflare_settings::Comfort;
use systemflare_sim::World;
use systemflare_view::{FrameTime, PlayerView, Viewpoint, WorldView};
use testkit::*;

const CYAN: [u8; 3] = [0x40, 0xE8, 0xFF];
const AMBER: [u8; 3] = [0xFF, 0xB0, 0x20];
const PINK: [u8; 3] = [0xFF, 0x20, 0x60];
const WHITE: [u8; 3] = [0xFF; 3];
const FIRST_PERSON: Viewpoint = Viewpoint::Player(PlayerId(0));

/// A renderer that only keeps meshes.
#[derive(Default)]
pub(crate) struct MeshRecorder {
    meshes: BTreeMap<MeshId, Mesh>,
    pub(crate) uploads: usize,
}

impl Renderer for MeshRecorder {
    fn open(_: Target, _: Size, _: Graphics) -> Result<Self, RenderError> {
        Ok(Self::default())
    }
    fn configure(&mut self, _: Graphics) {}
    fn quality(&self) -> Quality {
        Quality::Low
    }
    fn resize(&mut self, _: Size) {}
    fn upload_mesh(&mut self, id: MeshId, mesh: &Mesh) {
        self.meshes.insert(id, mesh.clone());
        self.uploads += 1;
    }
    fn upload_texture(&mut self, _: TextureId, _: &Image) {}
    fn draw(&mut self, _: &Scene) -> Result<(), RenderError> {
        Ok(())
    }
    fn read_back(&mut self) -> Result<Image, RenderError> {
        Err(RenderError("a mesh recorder draws nothing".into()))
    }
}

/// A world's view with a single viewer.
pub(crate) struct SoloView {
    world_view: WorldView,
    player_view: PlayerView,
}

impl SoloView {
    pub(crate) fn new(world: &World, viewpoint: Viewpoint, comfort: Comfort, renderer: &mut dyn Renderer) -> Self {
        Self {
            world_view: WorldView::new(world, comfort.colors, renderer),
            player_view: PlayerView::new(world, viewpoint, comfort),
        }
    }

    pub(crate) fn update(&mut self, world: &World) {
        self.world_view.update(world);
        self.player_view.update(world);
    }

    pub(crate) fn scene(&self, world: &World, time: FrameTime) -> Scene {
        self.player_view.scene(world, &self.world_view, time)
    }
}

/// A scenario's scene after each tick, and the view that built them.
struct SceneCapture {
    view: SoloView,
    world: World,
    renderer: MeshRecorder,
    scenes: Vec<Scene>,
}

impl SceneCapture {
    fn of(setup: &ScenarioBuilder, ticks: u32) -> Self {
        Self::with(setup, ticks, FIRST_PERSON, |_| ())
    }

    fn with(setup: &ScenarioBuilder, ticks: u32, viewpoint: Viewpoint, change: impl FnOnce(&mut Comfort)) -> Self {
        let (mut scenario, mut renderer, mut scenes) = (setup.load(ticks), MeshRecorder::default(), Vec::new());
        let mut view = SoloView::new(scenario.world(), viewpoint, comfort(change), &mut renderer);
        while let Some(world) = scenario.step() {
            view.update(world);
            scenes.push(view.scene(world, FrameTime::LAST_TICK));
        }
        Self { view, world: scenario.world().clone(), renderer, scenes }
    }

    fn last(&self) -> &Scene {
        self.scenes.last().unwrap()
    }

    fn each(&self, measure: impl Fn(&Scene) -> f64) -> Vec<f64> {
        self.scenes.iter().map(measure).collect()
    }

    /// Rebuilds the last frame under other settings with no tick between, as in a paused game.
    fn paused(&mut self, change: impl FnOnce(&mut Comfort)) -> Scene {
        let comfort = comfort(change);
        self.view.world_view.upload_meshes(&self.world, comfort.colors, &mut self.renderer);
        self.view.player_view.set_comfort(comfort);
        self.view.scene(&self.world, FrameTime::LAST_TICK)
    }

    /// Every vertex of the view model, in world space.
    fn view_model_vertices(&self, scene: &Scene) -> Vec<Vec3> {
        let corners = |instance: &Instance| {
            let (transform, vertices) = (instance.transform, &self.renderer.meshes[&instance.mesh].vertices);
            vertices.iter().map(move |vertex| transform.transform_point(&vertex.position.into()).coords.cast())
        };
        view_model_instances(scene).flat_map(corners).collect()
    }
}

/// A slice down the middle of a 720p screen. It has that screen's pixels, and is far quicker to draw.
fn narrow_renderer() -> SoftwareRenderer {
    SoftwareRenderer::open(Target::Offscreen, Size { width: 64, height: 720 }, Quality::Low.into()).unwrap()
}

/// `scene` without its characters, props and strokes, and then with them.
fn without_and_with(scene: &Scene, renderer: &mut dyn Renderer) -> [Image; 2] {
    let mut bare = scene.clone();
    bare.instances.retain(|instance| instance.layer != Layer::Moving);
    bare.strokes.clear();
    [&bare, scene].map(|scene| {
        renderer.draw(scene).unwrap();
        renderer.read_back().unwrap()
    })
}

/// The default comfort settings, after `change`.
fn comfort(change: impl FnOnce(&mut Comfort)) -> Comfort {
    let mut comfort = Comfort::default();
    change(&mut comfort);
    comfort
}

fn eye(scene: &Scene) -> Vec3 {
    scene.camera.position.cast()
}

fn position_of(instance: &Instance) -> Vec3 {
    instance.transform.column(3).xyz().cast()
}

fn view_model_instances(scene: &Scene) -> impl Iterator<Item = &Instance> {
    let is_close = |instance: &Instance| (position_of(instance) - eye(scene)).norm() < 0.5;
    scene.instances.iter().filter(move |instance| instance.layer == Layer::Shadowless && is_close(instance))
}

/// The instances on the moving layer within `reach` of `point`.
fn moving_near(scene: &Scene, point: Vec3, reach: f64) -> Vec<&Instance> {
    let is_near =
        |instance: &&Instance| instance.layer == Layer::Moving && (position_of(instance) - point).norm() < reach;
    scene.instances.iter().filter(is_near).collect()
}

/// The strokes of one hue, however bright.
pub(crate) fn strokes_in(scene: &Scene, color: [u8; 3]) -> Vec<&Stroke> {
    let hue = linear(color).normalize();
    scene.strokes.iter().filter(|stroke| (stroke.color.normalize() - hue).norm() < 1e-3).collect()
}

/// Right and up from the middle of the picture, in half heights.
fn on_screen(scene: &Scene, point: Vec3) -> [f64; 2] {
    let local = scene.camera.rotation.cast::<f64>().inverse() * (point - eye(scene));
    let half_height = (f64::from(scene.camera.fov + scene.effects.fov_bonus).to_radians() / 2.0).tan();
    [local.x, local.y].map(|part| part / -local.z / half_height)
}

/// How far the picture's right edge is tilted from level.
fn roll(scene: &Scene) -> f64 {
    (scene.camera.rotation.cast::<f64>() * Vec3::x()).y.abs()
}

/// Player 0 is knocked down on tick 0, and is up again on tick 144.
fn knocked_down() -> ScenarioBuilder {
    scenario().prop("crate", [0.0, 1.2, -1.0], "velocity = [0, 0, 26]")
}

/// Adds a player at `[x, 0, z]` who is killed on about `tick`.
fn with_kill(setup: ScenarioBuilder, [x, z]: [f64; 2], tick: u32) -> ScenarioBuilder {
    setup.other_player([x, 0.0, z]).prop("crate", [x, 1.2, z - 1.5 - f64::from(tick) * 0.5], "velocity = [0, 0, 64]")
}
