//! The online screen: playing or spectating on a server, from match to match.

mod session;

use std::path::Path;
use std::time::Duration;

pub use session::OnlineSession;
use systemflare_core::{FixedTimestep, TICK_RATE, Ticks};
use systemflare_input::{InputAction, InputEvent, Rumble};
use systemflare_net::Client;
use systemflare_scene::{Renderer, Scene};
use systemflare_ui::{Hud, MenuRequest, OnlineAction, OnlineInfo, Overlay, TextField, Toasts, UiFeedback};
use systemflare_view::WorldView;

use self::session::SessionChange;
use super::cutscenes::{CutsceneFrame, Cutscenes, MatchLog};
use super::{ActiveScreen, AfterTick, Hotkey, Screen, ScreenStatus, match_pause_page};
use crate::context::GameContext;
use crate::network::download_message;
use crate::recording::Recording;
use crate::transition::Transition;

/// The countdown to the next match is heard for this many seconds.
const AUDIBLE_SECONDS: u32 = 5;

pub(super) struct OnlineScreen {
    session: OnlineSession,
    world_view: WorldView,
    recording: Option<Recording>,
    log: MatchLog,
    cutscenes: Cutscenes,
    is_menu_open: bool,
    /// The whole seconds to the next match, as of the last frame.
    countdown: Option<u32>,
}

impl OnlineScreen {
    /// `client` must have a world.
    pub(super) fn new(client: Client, context: &GameContext, renderer: &mut dyn Renderer) -> Self {
        let session = OnlineSession::new(client, &context.settings);
        Self {
            world_view: WorldView::new(session.world(), context.settings.comfort.colors, renderer),
            recording: start_recording(context),
            session,
            log: MatchLog::default(),
            cutscenes: Cutscenes::default(),
            is_menu_open: false,
            countdown: None,
        }
    }

    fn load_next_match(&mut self, context: &mut GameContext, renderer: &mut dyn Renderer) {
        self.world_view = WorldView::new(self.session.world(), context.settings.comfort.colors, renderer);
        self.stop_recording(&mut context.toasts);
        self.recording = start_recording(context);
        (self.log, self.cutscenes) = Default::default();
    }

    fn update_cutscenes(&mut self, elapsed: Duration, context: &mut GameContext, after_tick: &mut AfterTick) {
        if let Some(result) = self.session.client().match_result() {
            self.cutscenes.set_awards(&result.awards);
        }
        let countdown = self.session.time_to_next_match().map(|Ticks(left)| left.div_ceil(TICK_RATE));
        if std::mem::replace(&mut self.countdown, countdown) != countdown
            && matches!(countdown, Some(1..=AUDIBLE_SECONDS))
        {
            context.feedback.push(UiFeedback::CountdownTick);
        }
        self.cutscenes.update(CutsceneFrame {
            seconds: FixedTimestep::clamp_frame_time(elapsed).as_secs_f64(),
            world: self.session.world(),
            world_view: &self.world_view,
            log: &self.log,
            context,
            after_tick,
            is_online: true,
            is_menu_open: self.is_menu_open,
        });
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
            let player = self.session.player();
            self.session.run_ticks(elapsed, ticks_due, |world, listener| {
                self.world_view.update(world);
                if let Some(recording) = &mut self.recording {
                    recording.observe(world, owner, &mut context.toasts);
                }
                if let Some(player) = player {
                    context.troubles.observe(world, player);
                }
                self.log.observe(world);
                self.cutscenes.observe(world, &self.log, player);
                after_tick(world, self.cutscenes.live_listener(listener));
            });
        }
        self.update_cutscenes(elapsed, context, after_tick);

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
        let cutscene = self.cutscenes.build_scene(&self.world_view, context, renderer);
        cutscene.unwrap_or_else(|| self.session.build_scene(&self.world_view, comfort))
    }

    fn overlay<'a>(&'a self, scene: &Scene, context: &'a GameContext) -> Overlay<'a> {
        let hud = self.session.local_player.hud(self.session.world(), scene, &context.settings);
        let live = Overlay {
            hud: hud.map(|hud| Hud { pings: self.session.pings(), ..hud }),
            net: Some(self.session.net_overlay()),
            next_match: self.countdown.filter(|_| self.cutscenes.has_ending()),
            ..Overlay::new(&context.settings)
        };
        self.cutscenes.overlay(live, scene, context)
    }

    fn status(&self) -> ScreenStatus {
        // In a long stall no ticks run, so a held rumble would not stop.
        let is_still = self.cutscenes.has_ending() || self.session.is_stalled();
        let rumble = if is_still { Rumble::default() } else { self.session.local_player.rumble() };
        ScreenStatus { is_online: true, rumble, ..ScreenStatus::default() }
    }

    fn as_active(&self) -> ActiveScreen<'_> {
        ActiveScreen::Online(&self.session)
    }

    fn handle_input(&mut self, event: InputEvent, context: &GameContext) {
        if self.session.local_player.listens_to(event.device) {
            self.cutscenes.handle_input(event, &context.settings.input.bindings);
        }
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

    fn set_menu_open(&mut self, is_open: bool, context: &GameContext) {
        self.is_menu_open = is_open;
        if is_open {
            self.cutscenes.skip_all(self.session.world());
        }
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
