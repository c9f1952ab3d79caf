//! The states of the screen state machine. A screen owns a world, its clock and its views, and returns transitions.
//!
//! The menu is not a screen: `Game` draws it over whichever screen is running. To add a screen, implement [`Screen`] in
//! a module here, and add a variant to `NextScreen` and to [`ActiveScreen`].

mod attract;
mod cutscenes;
mod local;
mod online;
mod replay;

use std::path::Path;
use std::time::Duration;

pub(crate) use attract::AttractScreen;
pub(crate) use local::{LineUp, LocalScreen};
pub use local::{LocalSession, Race};
use online::OnlineScreen;
pub use online::OnlineSession;
pub use replay::ReplayPlayer;
pub(crate) use replay::ReplayScreen;
use systemflare_audio::AudioListener;
use systemflare_core::PlayerId;
use systemflare_course::CourseKind;
use systemflare_input::{Control, InputAction, InputEvent, Rumble};
use systemflare_net::LobbyRequest;
use systemflare_scene::{Renderer, Scene};
use systemflare_sim::{MatchPhase, World};
use systemflare_ui::{ChallengeInfo, LevelId, MenuRequest, OnlineInfo, Overlay, Page, RaceResult, Toasts};
use systemflare_view::ViewShape;

use crate::context::GameContext;
use crate::library::notes_of;
use crate::seats::SeatId;
use crate::transition::{NextScreen, Transition};

/// Called after each tick that the player plays or watches, with the audio listener. A cutscene's ticks come too.
pub(crate) type AfterTick<'a> = dyn FnMut(&World, AudioListener) + 'a;

/// For a hotkey, a request or a pause, whoever pressed is the seats' operator.
pub(crate) trait Screen {
    /// Runs the ticks that are due after `elapsed`. It is called every frame, under the menu too.
    fn update(
        &mut self,
        elapsed: Duration,
        context: &mut GameContext,
        renderer: &mut dyn Renderer,
        after_tick: &mut AfterTick,
    ) -> Transition;

    /// The seats that have a view each, in order. With only one, it fills the window. Never empty.
    fn viewers(&self, context: &GameContext) -> Vec<SeatId> {
        vec![context.seats.first()]
    }

    /// The 3D part of a viewer's view.
    fn build_scene(
        &mut self,
        seat: SeatId,
        shape: ViewShape,
        context: &GameContext,
        renderer: &mut dyn Renderer,
    ) -> Scene;

    /// The screen's part of what is drawn over a viewer's `scene`, such as the HUD.
    fn overlay<'a>(&'a self, seat: SeatId, _scene: &Scene, context: &'a GameContext) -> Overlay<'a> {
        Overlay::new(context.settings_of(seat))
    }

    fn status(&self) -> ScreenStatus {
        ScreenStatus::default()
    }

    fn as_active(&self) -> ActiveScreen<'_>;

    /// The player whom a seat controls, and their world. `None` for somebody who only watches.
    fn player_of(&self, _seat: SeatId) -> Option<(&World, PlayerId)> {
        None
    }

    fn rumble(&self, _seat: SeatId) -> Rumble {
        Rumble::default()
    }

    /// Gets a seat's input, unless the menu or the text input has stopped them.
    fn handle_input(&mut self, _seat: SeatId, _event: InputEvent, _context: &GameContext) {}

    /// Gets the pointer's position in pixels, under the menu too.
    fn handle_pointer(&mut self, _pixel: [f32; 2], _context: &GameContext) {}

    /// Sees a hotkey before the menu does. `None` passes the press on as ordinary input.
    fn handle_hotkey(&mut self, _hotkey: Hotkey, _context: &mut GameContext) -> Option<Transition> {
        None
    }

    /// Gets the menu's requests that are about the running screen, such as a restart.
    fn handle_request(&mut self, _request: MenuRequest, _context: &mut GameContext) -> Transition {
        Transition::Stay
    }

    /// The player pressed the menu key, or the window lost focus, while the menu was closed.
    fn pause(&mut self, _context: &mut GameContext) -> Transition {
        Transition::Stay
    }

    /// The menu or the text input has opened or closed for a seat. Releases their held controls, and applies their
    /// input settings. `is_open` is about the menu alone.
    fn set_menu_open(&mut self, _seat: SeatId, _is_open: bool, _context: &GameContext) {}

    /// Somebody has joined or left, or changed their name, colour, team or profile. Nobody joins while online.
    fn update_seats(&mut self, _context: &mut GameContext) {}

    /// The arena, the course or the tuning has changed.
    fn reload_content(&mut self, _context: &mut GameContext, _renderer: &mut dyn Renderer) {}

    /// Called before the screen is replaced, and before the replays are listed.
    fn stop_recording(&mut self, _toasts: &mut Toasts) {}

    /// The replay that the screen plays, or has finished recording.
    fn replay_file(&self) -> Option<&Path> {
        None
    }

    /// The screen's part of what the online pages show.
    fn online_info(&self, _seat: SeatId) -> OnlineInfo {
        OnlineInfo::default()
    }

    fn send_chat(&mut self, _seat: SeatId, _text: &str) {}

    fn send_lobby_request(&mut self, _seat: SeatId, _request: LobbyRequest) {}

    /// The standings of a race, best first.
    fn race_results(&self, _context: &GameContext) -> Vec<RaceResult> {
        Vec::new()
    }
}

/// What `Game` and the window need to know of the running screen.
#[derive(Default)]
pub(crate) struct ScreenStatus {
    /// A server runs the match, so it goes on under the menu.
    pub(crate) is_online: bool,
    /// A local match or course has stopped its clock for the menu.
    pub(crate) is_paused: bool,
    /// No ticks are running.
    pub(crate) is_frozen: bool,
    /// The mouse points at things, and does not turn the view.
    pub(crate) wants_pointer: bool,
    /// The course that is being played.
    pub(crate) course: Option<LevelId>,
    pub(crate) challenge: Option<ChallengeInfo>,
    /// Play is offline and unfinished, so it stops for a player who has no device.
    pub(crate) waits_for_pads: bool,
}

/// A press of a control that is bound to chat, restart or the tuning panel.
#[derive(Clone, Copy)]
pub(crate) struct Hotkey {
    pub(crate) action: InputAction,
    pub(crate) control: Control,
    /// The menu page that was open at the press.
    pub(crate) page: Option<Page>,
}

/// A read-only look at the running screen, for tests and benchmarks.
#[derive(Clone, Copy)]
pub enum ActiveScreen<'a> {
    Attract,
    Local(&'a LocalSession),
    Race(&'a Race),
    Online(&'a OnlineSession),
    Replay(&'a ReplayPlayer),
}

/// The page that the menu opens at over a match.
fn match_pause_page(world: &World) -> Page {
    if matches!(world.referee().phase(), MatchPhase::Over(_)) { Page::Results } else { Page::Pause }
}

/// Loads a screen, and uploads its meshes. If that fails, it warns the player and returns `None`.
pub(crate) fn load(
    next: NextScreen,
    context: &mut GameContext,
    renderer: &mut dyn Renderer,
) -> Option<Box<dyn Screen>> {
    Some(match next {
        NextScreen::Attract | NextScreen::Career(_) => Box::new(AttractScreen::new(context, renderer)),
        NextScreen::Match(config, limits) => {
            let levels = context.content.levels_for(&config, limits, context.seed);
            if let Some(notes) = notes_of(levels.first().arena()) {
                context.toasts.notify_long(&notes);
            }
            Box::new(LocalScreen::in_match(levels, config, &LineUp::default(), context, renderer))
        }
        NextScreen::NextDuel(config, limits, line_up) => {
            let levels = context.content.levels_for(&config, limits, context.seed);
            Box::new(LocalScreen::in_match(levels, config, &line_up, context, renderer))
        }
        NextScreen::Course(id) => {
            if context.open_course(id)? == CourseKind::Trial && context.seats.count() > 1 {
                Box::new(Race::new(context, renderer))
            } else {
                Box::new(LocalScreen::on_course(context, renderer))
            }
        }
        NextScreen::Challenge(source) => Box::new(LocalScreen::in_challenge(source, context, renderer)?),
        NextScreen::Online(clients) => Box::new(OnlineScreen::new(clients, context, renderer)),
        NextScreen::Replay(path) => match ReplayPlayer::open(&path) {
            Ok(player) => Box::new(ReplayScreen::new(player, context, renderer)),
            Err(error) => {
                context.toasts.warn(&format!("That replay cannot be played.\n{error}"));
                return None;
            }
        },
    })
}
