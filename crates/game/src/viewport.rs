//! One player's view and HUD with no input and no clock, for screenshots and benchmarks.

use systemflare_core::PlayerId;
use systemflare_scene::{Renderer, Scene, Size};
use systemflare_settings::{Comfort, Settings};
use systemflare_sim::World;
use systemflare_ui::{Canvas, Hud, HudEvents, Overlay};
use systemflare_view::{FrameTime, PlayerView, Viewpoint, WorldView};

/// Draws what one player sees of a world that the caller steps.
pub struct Viewport {
    player: PlayerId,
    settings: Settings,
    world_view: WorldView,
    view: PlayerView,
    hud_events: HudEvents,
    canvas: Canvas,
}

impl Viewport {
    /// Uploads the level's meshes to `renderer`.
    pub fn new(world: &World, player: PlayerId, comfort: Comfort, renderer: &mut dyn Renderer) -> Self {
        Self {
            player,
            settings: Settings { comfort, ..Settings::default() },
            world_view: WorldView::new(world, comfort.colors, renderer),
            view: PlayerView::new(world, Viewpoint::Player(player), comfort),
            hud_events: HudEvents::default(),
            canvas: Canvas::default(),
        }
    }

    /// Call after every tick.
    pub fn observe(&mut self, world: &World) {
        self.world_view.update(world);
        self.view.update(world);
        self.hud_events.observe(world, self.player);
    }

    /// The frame at the last tick. It uploads any new mesh or texture to `renderer`.
    pub fn build_scene(&mut self, world: &World, size: Size, renderer: &mut dyn Renderer) -> Scene {
        self.world_view.upload_meshes(world, self.settings.comfort.colors, renderer);
        let mut scene = self.view.scene(world, &self.world_view, FrameTime::LAST_TICK);
        let hud = Hud::new(world, self.player, &scene, &self.hud_events, &self.settings);
        scene.interface = self.canvas.draw(&Overlay { hud: Some(hud), ..Overlay::new(&self.settings) }, size, renderer);
        scene
    }

    /// Each piece of text in the last frame, with its left, top, right and bottom in pixels.
    pub fn visible_text(&self) -> impl Iterator<Item = (&str, [f32; 4])> {
        self.canvas.visible_text()
    }
}
