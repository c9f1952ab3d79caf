//! The presentation state that belongs to one viewer, and the order in which a frame is drawn.

use nalgebra::Isometry3;
use systemflare_analysis::survival::is_down;
use systemflare_core::DT;
use systemflare_course::CourseRun;
use systemflare_scene::{Layer, Scene};
use systemflare_settings::Comfort;
use systemflare_sim::World;

use crate::camera::{CameraRig, Viewpoint};
use crate::character::draw::CharactersInView;
use crate::character::occlusion::Occlusion;
use crate::course::{self, Ghosts};
use crate::flash_limiter::FlashLimiter;
use crate::frame_time::FrameTime;
use crate::models::Model;
use crate::palette::SignalPalette;
use crate::particles::{self, ParticleSystem, WhipBys};
use crate::scene_builder::SceneBuilder;
use crate::split_layout::ViewShape;
use crate::stroke_budget::StrokeBudget;
use crate::view_model::ViewModel;
use crate::world_view::WorldView;
use crate::{core_beacon, flare, pads, portals, revive_beacon, speed_lines, traps};

/// One viewer's camera, view model and particles. It only reads the shared [`WorldView`], and only to draw.
pub struct PlayerView {
    comfort: Comfort,
    shape: ViewShape,
    camera: CameraRig,
    /// Only a first-person camera has one.
    view_model: Option<ViewModel>,
    occlusion: Occlusion,
    particles: ParticleSystem,
    whip_bys: WhipBys,
    flash_limiter: FlashLimiter,
}

impl PlayerView {
    pub fn new(world: &World, viewpoint: Viewpoint, comfort: Comfort) -> Self {
        let camera = CameraRig::new(world, viewpoint);
        Self {
            comfort,
            shape: ViewShape::default(),
            view_model: view_model_for(&camera, world),
            camera,
            occlusion: Occlusion::new(world),
            particles: ParticleSystem::new(world.seed()),
            whip_bys: WhipBys::new(world.seed()),
            flash_limiter: FlashLimiter::default(),
        }
    }

    /// Applies from the next frame, even if no tick runs. `comfort.colors` goes to [`WorldView::upload_meshes`].
    pub fn set_comfort(&mut self, comfort: Comfort) {
        self.comfort = comfort;
    }

    /// Fits the picture to a part of the window, from the next frame.
    pub fn set_shape(&mut self, shape: ViewShape) {
        self.shape = shape;
    }

    /// Cuts to `viewpoint`, unless the camera already looks through that player's eyes. Particles carry on.
    pub fn set_viewpoint(&mut self, world: &World, viewpoint: Viewpoint) {
        if !matches!(viewpoint, Viewpoint::Player(id) if self.camera.viewer() == Some(id)) {
            self.camera = CameraRig::new(world, viewpoint);
            self.view_model = view_model_for(&self.camera, world);
        }
    }

    /// Resets for a world of the same level that does not follow on from the last, as after a seek. The flash limit
    /// carries over, so that restarting cannot exceed it.
    pub fn restart(&mut self, world: &World, viewpoint: Viewpoint) {
        let flash_limiter = std::mem::take(&mut self.flash_limiter);
        *self = Self { flash_limiter, shape: self.shape, ..Self::new(world, viewpoint, self.comfort) };
    }

    /// Advances by the tick that `world` has just run. Call it once after every tick.
    pub fn update(&mut self, world: &World) {
        if world.has_round_started() {
            self.restart(world, self.camera.viewpoint());
        }
        self.flash_limiter.update();
        self.camera.update(world, &mut self.flash_limiter);
        if let Some(view_model) = &mut self.view_model {
            view_model.update(world);
        }
        self.occlusion.update(world, self.camera.position(&self.comfort));
        particles::emit_effects(&mut self.particles, world, self.camera.viewer(), &mut self.flash_limiter);
        self.particles.update(world.level().tuning());
        self.whip_bys.update(world, self.camera.viewer());
    }

    /// Builds this viewer's frame, without the HUD or menus.
    pub fn scene(&self, world: &World, world_view: &WorldView, time: FrameTime) -> Scene {
        let mut scene = Scene::default();
        scene.time = (world.next_tick().seconds() + (time.alpha - 1.0) * DT) as f32;
        scene.sky = flare::light(world_view.sky(world), world);
        self.camera.apply(&mut scene, world, time, &self.shape.fit(self.comfort));

        let WorldView { characters, enemies, props, ropes, .. } = world_view;
        let characters = CharactersInView { characters, occlusion: &self.occlusion };
        let builder = &mut self.builder(&mut scene, world, time.alpha);
        let budget = &mut StrokeBudget::default();
        speed_lines::draw(builder, budget);
        traps::draw(builder, budget);
        portals::draw(builder, budget);
        pads::draw(builder, budget);
        core_beacon::draw(builder);
        revive_beacon::draw(builder);
        characters.draw(builder);
        enemies.draw(builder);
        props.draw(builder, characters);
        self.particles.draw(builder, self.comfort.flashes);
        self.whip_bys.draw(builder, self.comfort.near_misses);
        let view_model = self.view_model.as_ref().filter(|_| builder.viewer.is_some());
        let muzzle = view_model.and_then(|view_model| view_model.draw(builder, ropes, self.comfort.hand_motion));
        ropes.draw(builder, muzzle, characters, (props, enemies));
        builder.add_instance(Model::Terrain.instance(Layer::Terrain, &Isometry3::identity()));
        builder.add_instance(Model::Scenery.instance(Layer::Shadowless, &Isometry3::identity()));
        scene
    }

    /// Adds a course's gates, targets, launchers and ghosts to a frame that [`Self::scene`] built.
    pub fn draw_course(&self, scene: &mut Scene, run: &CourseRun, ghosts: Ghosts, alpha: f64) {
        course::draw(&mut self.builder(scene, run.world(), alpha), run, ghosts);
    }

    fn builder<'a>(&self, scene: &'a mut Scene, world: &'a World, alpha: f64) -> SceneBuilder<'a> {
        let palette = SignalPalette::new(self.comfort.colors);
        // A downed player sees their own body from outside.
        let viewer = self.camera.viewer().filter(|&id| !is_down(world.player(id), world));
        SceneBuilder::new(scene, world, alpha, viewer, palette, self.shape)
    }
}

fn view_model_for(camera: &CameraRig, world: &World) -> Option<ViewModel> {
    camera.viewer().map(|id| ViewModel::new(world.player(id), world.level().tuning()))
}
