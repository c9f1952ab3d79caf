//! The event loop: it opens the window, and hands its events and frames to the game.

use std::time::{Duration, Instant};

use systemflare_scene::{Quality, RenderError, Renderer, Size};
use systemflare_sim::World;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::Session;
use crate::game::Game;

/// How often a paused or hidden window wakes up. Pads cannot wake it themselves.
const IDLE_FRAME: Duration = Duration::from_millis(30);

/// How the window opens.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct WindowOptions {
    /// Its size in logical pixels, if not 1280 by 720.
    pub size: Option<Size>,
    /// Whether it starts fullscreen.
    pub fullscreen: bool,
    /// How much to spend on a frame.
    pub quality: Quality,
}

/// Why the game could not be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// There is no desktop to open a window on.
    #[error("no display was found to open a window on; start the game from a desktop session")]
    NoDisplay,
    /// The desktop refused.
    #[error("the window could not be opened: {0}")]
    Window(String),
    /// The renderer gave up.
    #[error(transparent)]
    Render(#[from] RenderError),
}

/// Plays `session` in a window, drawn by `R`, until the player quits. `after_tick` sees every tick.
pub fn play<R: Renderer>(
    session: Session,
    options: WindowOptions,
    after_tick: &mut dyn FnMut(&World),
) -> Result<(), PlayError> {
    let event_loop = EventLoop::new().map_err(|_| PlayError::NoDisplay)?;
    let mut app = App::<R> { starting: Some((session, options)), game: None, after_tick, outcome: Ok(()) };
    event_loop.run_app(&mut app).map_err(|error| PlayError::Window(error.to_string()))?;
    app.outcome
}

/// winit only allows a window once its loop is running, so the game starts inside it.
struct App<'a, R> {
    starting: Option<(Session, WindowOptions)>,
    game: Option<Game<R>>,
    after_tick: &'a mut dyn FnMut(&World),
    outcome: Result<(), PlayError>,
}

impl<R> App<'_, R> {
    fn fail(&mut self, event_loop: &ActiveEventLoop, error: PlayError) {
        self.outcome = Err(error);
        event_loop.exit();
    }
}

impl<R: Renderer> ApplicationHandler for App<'_, R> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((session, options)) = self.starting.take() else { return };
        match Game::open(event_loop, session, options) {
            Ok(game) => self.game = Some(game),
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(game) = &mut self.game else { return };
        if event != WindowEvent::RedrawRequested {
            game.handle(event);
        } else if let Err(error) = game.frame(self.after_tick) {
            self.fail(event_loop, error.into());
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(game), DeviceEvent::MouseMotion { delta }) = (&mut self.game, event) {
            game.move_mouse(delta);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(game) = &mut self.game else { return };
        game.follow_focus();
        let next_frame = game.last_frame + if game.is_paused() { IDLE_FRAME } else { Duration::ZERO };
        if game.quitting {
            event_loop.exit();
        } else if Instant::now() >= next_frame {
            game.window.request_redraw();
            event_loop.set_control_flow(ControlFlow::wait_duration(IDLE_FRAME));
        } else {
            event_loop.set_control_flow(ControlFlow::WaitUntil(next_frame));
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the display does.
        self.game = None;
    }
}
