//! Players' views and HUDs with no input and no clock, for screenshots and benchmarks.

use systemflare_core::PlayerId;
use systemflare_scene::{Renderer, Scene, Size};
use systemflare_settings::{Comfort, Settings};
use systemflare_sim::World;
use systemflare_ui::{Canvas, Hud, HudEvents, Overlay};
use systemflare_view::{FrameTime, PlayerView, SplitLayout, Viewpoint, WorldView};

/// Draws what one player sees, or several in split-screen, of a world that the caller steps.
pub struct Viewport {
    settings: Settings,
    world_view: WorldView,
    viewers: Vec<Viewer>,
    canvas: Canvas,
}

struct Viewer {
    player: PlayerId,
    view: PlayerView,
    hud_events: HudEvents,
}

impl Viewport {
    /// Uploads the level's meshes to `renderer`.
    pub fn new(world: &World, player: PlayerId, comfort: Comfort, renderer: &mut dyn Renderer) -> Self {
        Self::split(world, &[player], comfort, renderer)
    }

    /// As [`Self::new`], with a view for each of up to four `players`.
    pub fn split(world: &World, players: &[PlayerId], comfort: Comfort, renderer: &mut dyn Renderer) -> Self {
        let viewer = |&player| Viewer {
            player,
            view: PlayerView::new(world, Viewpoint::Player(player), comfort),
            hud_events: HudEvents::default(),
        };
        Self {
            settings: Settings { comfort, ..Settings::default() },
            world_view: WorldView::new(world, comfort.colors, renderer),
            viewers: players.iter().map(viewer).collect(),
            canvas: Canvas::waiting_for_fonts(),
        }
    }

    /// Call after every tick.
    pub fn observe(&mut self, world: &World) {
        self.world_view.update(world);
        for Viewer { player, view, hud_events } in &mut self.viewers {
            view.update(world);
            hud_events.observe(world, *player);
        }
    }

    /// The frame at the last tick. It uploads any new mesh or texture to `renderer`.
    pub fn build_scene(&mut self, world: &World, size: Size, renderer: &mut dyn Renderer) -> Scene {
        let Self { settings, world_view, viewers, canvas } = self;
        world_view.upload_meshes(world, settings.comfort.colors, renderer);
        let layout = SplitLayout::new(viewers.len(), size);
        let mut scene = layout.join(viewers.iter_mut().map(|Viewer { view, .. }| {
            view.set_shape(layout.shape());
            view.scene(world, world_view, FrameTime::LAST_TICK)
        }));

        let (settings, is_split) = (&*settings, scene.is_split());
        let views = scene.views().zip(&*viewers).map(|(view, Viewer { player, hud_events, .. })| {
            let mut hud = Hud::new(world, *player, view, hud_events, settings);
            // "YOU" would not say which of them.
            hud.local_player.take_if(|_| is_split);
            Overlay { area: view.area, hud: Some(hud), ..Overlay::new(settings) }
        });
        let mut views: Vec<_> = views.collect();
        let overlay = if is_split {
            Overlay { views, ..Overlay::new(settings) }
        } else {
            views.pop().unwrap_or(Overlay::new(settings))
        };
        scene.interface = canvas.draw(&overlay, size, renderer);
        scene
    }

    /// Each piece of text in the last frame, with its left, top, right and bottom in pixels.
    pub fn visible_text(&self) -> impl Iterator<Item = (&str, [f32; 4])> {
        self.canvas.visible_text()
    }
}
