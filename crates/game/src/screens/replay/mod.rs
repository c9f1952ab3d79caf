//! The replay screen: watching a recorded match or run.

mod indexer;
mod marks;
mod player;

use std::path::Path;
use std::time::Duration;

use marks::ClipMarks;
pub use player::ReplayPlayer;
use systemflare_input::InputEvent;
use systemflare_replay::{ReplayDir, RunDir};
use systemflare_scene::{Renderer, Scene};
use systemflare_settings::{ProfileId, Settings};
use systemflare_ui::{ClipAction, MenuRequest, Overlay, Page};
use systemflare_view::ViewShape;

use super::{ActiveScreen, AfterTick, Screen, ScreenStatus};
use crate::context::GameContext;
use crate::seats::SeatId;
use crate::spectator::PlaybackViews;
use crate::transition::Transition;

pub(crate) struct ReplayScreen {
    player: ReplayPlayer,
    views: PlaybackViews,
}

impl ReplayScreen {
    pub(crate) fn new(player: ReplayPlayer, context: &GameContext, renderer: &mut dyn Renderer) -> Self {
        Self { views: player.playback.load_views(settings(context).comfort, renderer), player }
    }

    /// Renames an automatic recording, or copies a run, so that newer ones do not push it out.
    fn keep_replay(&mut self, context: &mut GameContext) {
        let Some(user_dir) = &context.user_dir else { return };
        let (replays, path) = (ReplayDir::of(user_dir), self.player.path());
        let mut profile_dirs = ProfileId::all().filter_map(|profile| context.profile_dir(profile));
        match if profile_dirs.any(|dir| RunDir::of(&dir).contains(path)) {
            replays.import(path)
        } else {
            replays.keep(path)
        } {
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
        if let Err(error) = self.player.update(elapsed, &mut self.views, after_tick) {
            context.toasts.warn(&format!("That part of the replay cannot be played.\n{error}"));
        }
        if std::mem::take(&mut self.player.wants_export) { Transition::OpenMenu(Page::Clip) } else { Transition::Stay }
    }

    fn build_scene(&mut self, _: SeatId, _: ViewShape, context: &GameContext, renderer: &mut dyn Renderer) -> Scene {
        self.player.build_scene(&mut self.views, settings(context).comfort, renderer)
    }

    fn overlay<'a>(&'a self, _: SeatId, scene: &Scene, context: &'a GameContext) -> Overlay<'a> {
        Overlay { hud: self.player.hud(scene, settings(context)), ..Overlay::new(settings(context)) }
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

    fn handle_input(&mut self, _: SeatId, event: InputEvent, context: &GameContext) {
        self.player.handle_input(event, context.window_size, settings(context));
    }

    fn handle_pointer(&mut self, pixel: [f32; 2], context: &GameContext) {
        self.player.handle_pointer(pixel, context.window_size, settings(context));
    }

    fn handle_request(&mut self, request: MenuRequest, context: &mut GameContext) -> Transition {
        if request == MenuRequest::KeepReplay {
            self.keep_replay(context);
        } else if request == MenuRequest::Clip(ClipAction::ClearMarks) {
            self.player.marks = ClipMarks::default();
        }
        Transition::Stay
    }

    fn pause(&mut self, _: &mut GameContext) -> Transition {
        Transition::OpenMenu(Page::ReplayPause)
    }

    fn set_menu_open(&mut self, _: SeatId, is_open: bool, context: &GameContext) {
        self.player.set_menu_open(is_open, &settings(context).input);
    }

    fn replay_file(&self) -> Option<&Path> {
        Some(&self.player.path)
    }
}

/// Everybody watches one picture, and any seat's device works it with the first seat's bindings.
fn settings(context: &GameContext) -> &Settings {
    context.settings_of(context.seats.first())
}
