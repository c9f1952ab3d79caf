//! The replay screen: watching a recorded match.

mod kill_indexer;
mod player;

use std::path::Path;
use std::time::Duration;

pub use player::ReplayPlayer;
use systemflare_input::InputEvent;
use systemflare_replay::ReplayDir;
use systemflare_scene::{Renderer, Scene};
use systemflare_ui::{MenuRequest, Overlay, Page};
use systemflare_view::{PlayerView, WorldView};

use super::{ActiveScreen, AfterTick, Screen, ScreenStatus};
use crate::context::GameContext;
use crate::transition::Transition;

pub(crate) struct ReplayScreen {
    player: ReplayPlayer,
    world_view: WorldView,
    view: PlayerView,
}

impl ReplayScreen {
    pub(crate) fn new(player: ReplayPlayer, context: &GameContext, renderer: &mut dyn Renderer) -> Self {
        let comfort = context.settings.comfort;
        Self {
            world_view: WorldView::new(player.world(), comfort.colors, renderer),
            view: PlayerView::new(player.world(), player.spectator().viewpoint(), comfort),
            player,
        }
    }

    /// Renames an automatic recording, so that newer ones do not push it out.
    fn keep_replay(&mut self, context: &mut GameContext) {
        let Some(user_dir) = &context.user_dir else { return };
        match ReplayDir::of(user_dir).keep(&self.player.path) {
            Ok(path) => {
                context.toasts.notify(&format!("Kept for good, as {}", path.file_name().unwrap_or_default().display()));
                self.player.path = path;
            }
            Err(error) => context.toasts.warn(&format!("The replay was not kept.\n{error}")),
        }
    }
}

impl Screen for ReplayScreen {
    fn update(
        &mut self,
        elapsed: Duration,
        context: &mut GameContext,
        _: &mut dyn Renderer,
        after_tick: &mut AfterTick,
    ) -> Transition {
        if let Err(error) = self.player.update(elapsed, &mut self.world_view, &mut self.view, after_tick) {
            context.toasts.warn(&format!("That part of the replay cannot be played.\n{error}"));
        }
        Transition::Stay
    }

    fn build_scene(&mut self, context: &GameContext, renderer: &mut dyn Renderer) -> Scene {
        let comfort = context.settings.comfort;
        self.world_view.upload_meshes(self.player.world(), comfort.colors, renderer);
        self.view.set_comfort(comfort);
        self.player.build_scene(&self.world_view, &mut self.view)
    }

    fn overlay<'a>(&'a self, scene: &Scene, context: &'a GameContext) -> Overlay<'a> {
        Overlay { hud: self.player.hud(scene, &context.settings), ..Overlay::new(&context.settings) }
    }

    fn status(&self) -> ScreenStatus {
        ScreenStatus {
            is_frozen: self.player.is_frozen(),
            wants_pointer: !self.player.spectator().is_free(),
            ..ScreenStatus::default()
        }
    }

    fn as_active(&self) -> ActiveScreen<'_> {
        ActiveScreen::Replay(&self.player)
    }

    fn handle_input(&mut self, event: InputEvent, context: &GameContext) {
        self.player.handle_input(event, context.window_size, &context.settings);
    }

    fn handle_pointer(&mut self, pixel: [f32; 2], context: &GameContext) {
        self.player.handle_pointer(pixel, context.window_size, &context.settings);
    }

    fn handle_request(&mut self, request: MenuRequest, context: &mut GameContext) -> Transition {
        if request == MenuRequest::KeepReplay {
            self.keep_replay(context);
        }
        Transition::Stay
    }

    fn pause(&mut self, _: &mut GameContext) -> Transition {
        Transition::OpenMenu(Page::ReplayPause)
    }

    fn set_menu_open(&mut self, is_open: bool, context: &GameContext) {
        self.player.set_menu_open(is_open, &context.settings.input);
    }

    fn replay_file(&self) -> Option<&Path> {
        Some(&self.player.path)
    }
}
