//! One player's screen with nobody at the controls, as a scenario's screenshot shows it.

use systemflare_core::PlayerId;
use systemflare_scene::{Renderer, Scene, Size};
use systemflare_settings::{Comfort, Settings};
use systemflare_sim::World;
use systemflare_ui::{Canvas, Hud, HudEvents, Overlay};

use systemflare_view::{FrameTime, View, Viewpoint};

/// A player's view and HUD.
pub struct Viewport {
    player: PlayerId,
    settings: Settings,
    view: View,
    notices: HudEvents,
    canvas: Canvas,
}

impl Viewport {
    /// Starts watching `player`, and gives `renderer` the meshes that this world needs.
    pub fn new(world: &World, player: PlayerId, comfort: Comfort, renderer: &mut dyn Renderer) -> Self {
        let view = View::new(world, Viewpoint::Player(player), comfort, renderer);
        let mut settings = Settings::default();
        settings.comfort = comfort;
        Self { player, settings, view, notices: HudEvents::default(), canvas: Canvas::default() }
    }

    /// Takes in the tick that `world` has just run. Call it after every tick.
    pub fn observe(&mut self, world: &World) {
        self.view.update(world);
        self.notices.observe(world, self.player);
    }

    /// The frame after the last tick. `renderer` is given any mesh or texture that it needs.
    pub fn build_scene(&mut self, world: &World, size: Size, renderer: &mut dyn Renderer) -> Scene {
        self.view.upload_pieces(world, renderer);
        let mut scene = self.view.scene(world, FrameTime::LAST_TICK);
        let mut overlay = Overlay::new(&self.settings);
        overlay.hud = Some(Hud::new(world, self.player, &scene, &self.notices, &self.settings));
        scene.interface = self.canvas.draw(&overlay, size, renderer);
        scene
    }

    /// Each piece of text in the last frame, with its left, top, right and bottom in pixels.
    pub fn visible_text(&self) -> impl Iterator<Item = (&str, [f32; 4])> {
        self.canvas.visible_text()
    }
}
