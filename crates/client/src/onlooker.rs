//! One player's screen with nobody at the controls, as a scenario's screenshot shows it.

use systemflare_core::PlayerId;
use systemflare_input::Controls;
use systemflare_scene::{Renderer, Scene, Size};
use systemflare_settings::Comfort;
use systemflare_sim::World;
use systemflare_ui::{Canvas, Hud, Menu, Notices};

use crate::{Moment, View, Viewpoint};

/// A player's view and HUD.
pub struct Onlooker {
    player: PlayerId,
    view: View,
    notices: Notices,
    canvas: Canvas,
}

impl Onlooker {
    /// Starts watching `player`, and gives `renderer` the meshes that this world needs.
    pub fn new(world: &World, player: PlayerId, comfort: Comfort, renderer: &mut dyn Renderer) -> Self {
        let view = View::new(world, Viewpoint::Player(player), comfort, renderer);
        Self { player, view, notices: Notices::default(), canvas: Canvas::default() }
    }

    /// Takes in the tick that `world` has just run. Call it after every tick.
    pub fn observe(&mut self, world: &World) {
        self.view.observe(world);
        self.notices.observe(world, self.player);
    }

    /// The frame after the last tick. `renderer` is given any texture that it needs.
    pub fn scene(&mut self, world: &World, size: Size, renderer: &mut dyn Renderer) -> Scene {
        self.live(world, 1.0, None, None, size, renderer)
    }

    pub(crate) fn live(
        &mut self,
        world: &World,
        blend: f64,
        controls: Option<&Controls>,
        menu: Option<&Menu>,
        size: Size,
        renderer: &mut dyn Renderer,
    ) -> Scene {
        let player = world.player(self.player);
        let aim = controls.map_or(player.aim(), Controls::aim);
        let mut scene = self.view.scene(world, Moment { blend, aim: Some(aim) });
        let hud = Hud {
            world,
            player,
            aim,
            eye: scene.camera.position.cast(),
            fov: (scene.camera.fov + scene.effects.fov_bonus).into(),
            notices: &self.notices,
            controls,
        };
        scene.interface = self.canvas.draw(&hud, menu, size, renderer);
        scene
    }
}
