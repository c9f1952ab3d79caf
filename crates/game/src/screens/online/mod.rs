//! The online screen: playing or spectating on a server, from match to match.

mod session;

use std::path::Path;
use std::time::Duration;

pub use session::OnlineSession;
use systemflare_input::{InputAction, InputEvent};
use systemflare_net::Client;
use systemflare_scene::{Renderer, Scene};
use systemflare_ui::{Hud, MenuRequest, OnlineAction, OnlineInfo, Overlay, TextField, Toasts};
use systemflare_view::WorldView;

use self::session::SessionChange;
use super::results::{are_results_due, match_pause_page};
use super::{ActiveScreen, AfterTick, Hotkey, Screen, ScreenStatus};
use crate::context::GameContext;
use crate::network::download_message;
use crate::recording::Recording;
use crate::transition::Transition;

pub(super) struct OnlineScreen {
    session: OnlineSession,
    world_view: WorldView,
    recording: Option<Recording>,
}

impl OnlineScreen {
    /// `client` must have a world.
    pub(super) fn new(client: Client, context: &GameContext, renderer: &mut dyn Renderer) -> Self {
        let session = OnlineSession::new(client, &context.settings);
        Self {
            world_view: WorldView::new(session.world(), context.settings.comfort.colors, renderer),
            recording: start_recording(context),
            session,
        }
    }

    fn load_next_match(&mut self, context: &mut GameContext, renderer: &mut dyn Renderer) {
        self.world_view = WorldView::new(self.session.world(), context.settings.comfort.colors, renderer);
        self.stop_recording(&mut context.toasts);
        self.recording = start_recording(context);
    }
}

impl Screen for OnlineScreen {
    fn update(
        &mut self,
        elapsed: Duration,
        context: &mut GameContext,
        renderer: &mut dyn Renderer,
        after_tick: &mut AfterTick,
    ) -> Transition {
        let owner = self.session.player();
        let (ticks_due, change) = self.session.receive(elapsed, &context.settings);
        if change == Some(SessionChange::NextMatch) {
            self.load_next_match(context, renderer);
        } else {
            if change == Some(SessionChange::Role) {
                self.world_view.restart(self.session.world());
            }
            self.session.run_ticks(elapsed, ticks_due, |world, listener| {
                self.world_view.update(world);
                if let Some(recording) = &mut self.recording {
                    recording.observe(world, owner, &mut context.toasts);
                }
                after_tick(world, listener);
            });
        }

        if let Some(download) = self.session.client().download() {
            context.toasts.notify(&download_message(download));
        }
        match self.session.client().disconnected() {
            Some(reason) => Transition::Disconnected(reason.clone()),
            None if change == Some(SessionChange::NextMatch) => Transition::CloseMenu,
            None => Transition::Stay,
        }
    }

    fn build_scene(&mut self, context: &GameContext, renderer: &mut dyn Renderer) -> Scene {
        let comfort = context.settings.comfort;
        self.world_view.upload_meshes(self.session.world(), comfort.colors, renderer);
        self.session.build_scene(&self.world_view, comfort)
    }

    fn overlay<'a>(&'a self, scene: &Scene, context: &'a GameContext) -> Overlay<'a> {
        let world = self.session.world();
        let hud = self.session.local_player.hud(world, scene, &context.settings).map(|hud| Hud {
            // The scoreboard stands in for the results page, which would get in the way of chat between matches.
            show_scores: hud.show_scores || are_results_due(world),
            pings: self.session.pings(),
            ..hud
        });
        Overlay { hud, net: Some(self.session.net_overlay()), ..Overlay::new(&context.settings) }
    }

    fn status(&self) -> ScreenStatus {
        ScreenStatus { is_online: true, rumble: self.session.local_player.rumble(), ..ScreenStatus::default() }
    }

    fn as_active(&self) -> ActiveScreen<'_> {
        ActiveScreen::Online(&self.session)
    }

    fn handle_input(&mut self, event: InputEvent, _: &GameContext) {
        self.session.handle_input(event);
    }

    fn handle_hotkey(&mut self, hotkey: Hotkey, _: &mut GameContext) -> Option<Transition> {
        (hotkey.action == InputAction::Chat && hotkey.page.is_none()).then_some(Transition::EditText(TextField::Chat))
    }

    fn handle_request(&mut self, request: MenuRequest, _: &mut GameContext) -> Transition {
        if let MenuRequest::Online(OnlineAction::ToggleMute(id)) = request {
            self.session.toggle_mute(id);
        } else if request == MenuRequest::Online(OnlineAction::ToggleSpectate) {
            self.session.toggle_spectate();
            return Transition::CloseMenu;
        }
        Transition::Stay
    }

    fn pause(&mut self, _: &mut GameContext) -> Transition {
        Transition::OpenMenu(match_pause_page(self.session.world()))
    }

    fn set_menu_open(&mut self, _: bool, context: &GameContext) {
        self.session.local_player.set_input_settings(&context.settings.input);
        self.session.local_player.release_controls();
    }

    fn stop_recording(&mut self, toasts: &mut Toasts) {
        if let Some(recording) = &mut self.recording {
            recording.stop(toasts);
        }
    }

    fn replay_file(&self) -> Option<&Path> {
        self.recording.as_ref()?.file()
    }

    fn online_info(&self) -> OnlineInfo {
        OnlineInfo {
            is_spectating: Some(self.session.player().is_none()),
            players: self.session.other_players(),
            ..OnlineInfo::default()
        }
    }

    fn send_chat(&mut self, text: &str) {
        self.session.send_chat(text);
    }
}

fn start_recording(context: &GameContext) -> Option<Recording> {
    // A server does not send the skills of its bots.
    Recording::start(context, Vec::new())
}
