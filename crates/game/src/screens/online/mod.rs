//! The online screen: up to four seats playing or spectating on a server, from its warm-up on from match to match.

mod chat;
mod connection;
mod session;

use std::path::Path;
use std::time::Duration;

pub use session::OnlineSession;
use systemflare_core::{FixedTimestep, PlayerId};
use systemflare_input::{Control, InputAction, InputEvent, MenuKey, Rumble};
use systemflare_net::{Client, Disconnect, DisconnectReason, LobbyRequest, Stage};
use systemflare_scene::{Renderer, Scene};
use systemflare_sim::World;
use systemflare_ui::{Hud, MenuRequest, OnlineAction, OnlineInfo, Overlay, Page, TextField, Toasts, UiFeedback};
use systemflare_view::ViewShape;

use super::{ActiveScreen, AfterTick, Hotkey, Screen, ScreenStatus, match_pause_page};
use crate::context::GameContext;
use crate::network::download_message;
use crate::recording::Recording;
use crate::seats::SeatId;
use crate::transition::Transition;

/// The countdown to a match is heard for this many seconds.
const AUDIBLE_SECONDS: u32 = 5;

pub(super) struct OnlineScreen {
    session: OnlineSession,
    recording: Option<Recording>,
    /// The whole seconds to the next match, as of the last frame.
    countdown: Option<u32>,
    /// Whether the ending was at its results on the last frame.
    was_at_results: bool,
}

impl OnlineScreen {
    /// There must be a client for each seat, each with a world.
    pub(super) fn new(clients: Vec<Client>, context: &GameContext, renderer: &mut dyn Renderer) -> Self {
        let session = OnlineSession::new(clients, context, renderer);
        Self { recording: start_recording(&session, context), session, countdown: None, was_at_results: false }
    }

    fn is_warm_up(&self) -> bool {
        self.session.first().client.stage().is_warm_up()
    }

    fn run_ticks(&mut self, elapsed: Duration, context: &mut GameContext, after_tick: &mut AfterTick) {
        let (seat_count, view_count) = (self.session.connections.len(), self.viewers(context).len());
        for (index, connection) in self.session.connections.iter_mut().enumerate() {
            let (seat, player) = (connection.seat, connection.player());
            connection.run_ticks(elapsed, |client, world, listener| {
                if let Some(recording) = self.recording.as_mut().filter(|_| index == 0) {
                    recording.observe(world, player, &mut context.toasts);
                }
                if let Some((player, (confirmed, events))) = player.zip(client.confirmed())
                    && !client.stage().is_warm_up()
                {
                    context.tally(seat, |tally| tally.observe_confirmed(confirmed, events, player));
                }
                // A lesson is for one, so none is offered to a group.
                if let Some(player) = player.filter(|_| seat_count == 1) {
                    context.troubles.observe(world, player);
                }
                if index < view_count {
                    after_tick(world, listener.in_view(index, view_count));
                }
            });
        }
    }

    /// Each seat has its own killcam, and all watch the first seat's ending.
    fn update_cutscenes(&mut self, elapsed: Duration, context: &mut GameContext, after_tick: &mut AfterTick) {
        let companions = self.session.companions();
        self.session.connections[0].cutscenes.set_companions(companions);
        let seconds = FixedTimestep::clamp_frame_time(elapsed).as_secs_f64();
        let count = if self.session.is_match_over() { 1 } else { self.session.connections.len() };
        for (index, connection) in self.session.connections.iter_mut().take(count).enumerate() {
            connection.update_cutscenes(seconds, context, &mut |world, listener| {
                after_tick(world, listener.in_view(index, count));
            });
        }
    }

    fn update_countdown(&mut self, context: &mut GameContext) {
        let countdown = match self.session.first().client.stage() {
            Stage::WarmUp { starts_in } => starts_in.map(u32::from),
            Stage::Match | Stage::Vote(_) => self.session.seconds_to_next_match(),
        };
        if std::mem::replace(&mut self.countdown, countdown) != countdown
            && matches!(countdown, Some(1..=AUDIBLE_SECONDS))
        {
            context.feedback.push(UiFeedback::CountdownTick);
        }
    }

    /// A seat other than the first leaves alone if the host removes them. Any other end of a connection ends them all.
    fn handle_disconnects(&self, context: &mut GameContext) -> Option<Transition> {
        let mut connections = self.session.connections.iter().enumerate();
        let (index, seat, reason) =
            connections.find_map(|(index, it)| Some((index, it.seat, it.client.disconnected()?)))?;
        if index == 0 || *reason != Disconnect::ByServer(DisconnectReason::Kicked) {
            return Some(Transition::Disconnected(reason.clone()));
        }
        context.toasts.notify_long(&format!("The host removed {}", context.shown_name(seat)));
        Some(Transition::RemoveSeat(seat))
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
        let is_next_match = self.session.receive(elapsed, context, renderer);
        if is_next_match {
            context.careers.start_match();
            self.stop_recording(&mut context.toasts);
            self.recording = start_recording(&self.session, context);
        }
        self.run_ticks(elapsed, context, after_tick);
        self.update_cutscenes(elapsed, context, after_tick);
        self.update_countdown(context);
        if let Some(download) = self.session.clients().find_map(Client::download) {
            context.toasts.notify(&download_message(download));
        }

        let is_at_results = self.session.first().cutscenes.is_at_results();
        let has_reached_results = !std::mem::replace(&mut self.was_at_results, is_at_results) && is_at_results;
        if let Some(transition) = self.handle_disconnects(context) {
            transition
        } else if is_next_match && !self.is_warm_up() {
            Transition::CloseMenu
        } else if has_reached_results && !self.session.connections.iter().any(|it| it.is_menu_open) {
            Transition::OpenMenu(Page::Results)
        } else {
            Transition::Stay
        }
    }

    fn viewers(&self, _: &GameContext) -> Vec<SeatId> {
        let shown = if self.session.has_ending() { 1 } else { usize::MAX };
        self.session.connections.iter().map(|connection| connection.seat).take(shown).collect()
    }

    /// A seat that is still loading the level is shown the first seat's view.
    fn build_scene(
        &mut self,
        seat: SeatId,
        shape: ViewShape,
        context: &GameContext,
        renderer: &mut dyn Renderer,
    ) -> Scene {
        let own = self.session.get_mut(seat).and_then(|connection| connection.build_scene(shape, context, renderer));
        own.or_else(|| self.session.connections[0].build_scene(shape, context, renderer)).unwrap_or_default()
    }

    fn overlay<'a>(&'a self, seat: SeatId, scene: &Scene, context: &'a GameContext) -> Overlay<'a> {
        let settings = context.settings_of(seat);
        let shared = Overlay {
            net: Some(self.session.net_overlay()),
            next_match: self.countdown.filter(|_| self.session.has_ending()),
            ..Overlay::new(settings)
        };
        let Some(connection) = self.session.get(seat).filter(|it| it.world_view.is_some()) else { return shared };
        let hud = connection.local_player.hud(connection.world(), scene, settings);
        let survival_best = context.survival_best_of(seat);
        let live = Overlay { hud: hud.map(|hud| Hud { pings: self.session.pings(), survival_best, ..hud }), ..shared };
        connection.cutscenes.overlay(live, scene, settings, context)
    }

    fn status(&self) -> ScreenStatus {
        ScreenStatus { is_online: true, ..ScreenStatus::default() }
    }

    fn as_active(&self) -> ActiveScreen<'_> {
        ActiveScreen::Online(&self.session)
    }

    fn player_of(&self, seat: SeatId) -> Option<(&World, PlayerId)> {
        let connection = self.session.get(seat)?;
        Some((connection.world(), connection.player()?))
    }

    fn rumble(&self, seat: SeatId) -> Rumble {
        // In a long stall no ticks run, so a held rumble would not stop.
        let connection = self.session.get(seat).filter(|it| !it.is_stalled() && !self.session.has_ending());
        connection.map(|it| it.local_player.rumble()).unwrap_or_default()
    }

    fn handle_input(&mut self, seat: SeatId, event: InputEvent, context: &GameContext) {
        // Anybody may skip a part of the ending.
        let viewer = if self.session.has_ending() { self.session.first().seat } else { seat };
        if let Some(connection) = self.session.get_mut(viewer) {
            connection.cutscenes.handle_input(event, &context.settings_of(seat).input.bindings);
        }
        if let Some(connection) = self.session.get_mut(seat) {
            connection.handle_play_input(event);
        }
    }

    fn handle_hotkey(&mut self, Hotkey { action, control, page }: Hotkey, _: &mut GameContext) -> Option<Transition> {
        let is_menu_control = MenuKey::from_control(control).is_some() || control == Control::CLICK;
        let can_chat = page.is_none() || (matches!(page, Some(Page::Lobby | Page::Results)) && !is_menu_control);
        (action == InputAction::Chat && can_chat).then_some(Transition::EditText(TextField::Chat))
    }

    fn handle_request(&mut self, request: MenuRequest, context: &mut GameContext) -> Transition {
        if let MenuRequest::Online(OnlineAction::ToggleMute(id)) = request {
            self.session.toggle_mute(id);
        } else if request == MenuRequest::Online(OnlineAction::ToggleSpectate)
            && let Some(connection) = self.session.get_mut(context.seats.operator())
        {
            let is_spectating = connection.is_spectating();
            connection.client.spectate(!is_spectating);
            return Transition::CloseMenu;
        }
        Transition::Stay
    }

    fn pause(&mut self, _: &mut GameContext) -> Transition {
        Transition::OpenMenu(if self.is_warm_up() { Page::Lobby } else { match_pause_page(self.session.world()) })
    }

    fn set_menu_open(&mut self, seat: SeatId, is_open: bool, context: &GameContext) {
        let has_own_cutscenes = !self.session.is_match_over() || seat == self.session.first().seat;
        let Some(connection) = self.session.get_mut(seat) else { return };
        connection.is_menu_open = is_open;
        if is_open && has_own_cutscenes {
            connection.skip_cutscenes();
        }
        connection.local_player.set_input_settings(&context.settings_of(seat).input);
        connection.local_player.release_controls();
    }

    /// The first seat never leaves a server without the others.
    fn update_seats(&mut self, context: &mut GameContext) {
        self.session.connections.retain(|it| context.seats.index_of(it.seat).is_some());
    }

    fn stop_recording(&mut self, toasts: &mut Toasts) {
        if let Some(recording) = &mut self.recording {
            recording.stop(toasts);
        }
    }

    fn replay_file(&self) -> Option<&Path> {
        self.recording.as_ref()?.file()
    }

    fn online_info(&self, seat: SeatId) -> OnlineInfo {
        OnlineInfo {
            is_spectating: Some(self.session.get(seat).is_none_or(|connection| connection.is_spectating())),
            players: self.session.other_players(),
            ..OnlineInfo::default()
        }
    }

    fn send_chat(&mut self, seat: SeatId, text: &str) {
        if let Some(connection) = self.session.get_mut(seat) {
            connection.client.send_chat(text);
        }
    }

    fn send_lobby_request(&mut self, seat: SeatId, request: LobbyRequest) {
        if let Some(connection) = self.session.get_mut(seat) {
            connection.client.request(request);
        }
    }
}

/// A warm-up is not recorded, since it would push a real match out of the replay folder.
fn start_recording(session: &OnlineSession, context: &GameContext) -> Option<Recording> {
    // A server does not send the skills of its bots.
    Recording::start(context, Vec::new()).filter(|_| !session.first().client.stage().is_warm_up())
}
