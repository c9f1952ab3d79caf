//! The event loop: it opens the window, and hands its events and frames to the game.

use std::time::{Duration, Instant};

use systemflare_scene::{Graphics, RenderError, Renderer, Size, Target};
use systemflare_sim::World;
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::shell::DesktopApp;
use systemflare_game::Launch;

/// How often a window that is given no frames wakes up, to ask for one again.
const REDRAW_RETRY: Duration = Duration::from_millis(30);
/// In logical pixels, where there is room.
const DEFAULT_SIZE: [f64; 2] = [1280.0, 720.0];
/// The rest is left for the title and the task bar.
const MAX_SCREEN_FRACTION: f64 = 0.85;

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
    /// The desktop went away while the game ran.
    #[error("the connection to the desktop was lost")]
    Disconnected,
    /// The renderer gave up.
    #[error(transparent)]
    Render(#[from] RenderError),
}

/// A renderer that is ready to draw.
pub struct OpenedRenderer<'a> {
    /// What draws the game.
    pub renderer: Box<dyn Renderer + 'a>,
    /// Something to tell the player about it, on the screen.
    pub warning: Option<String>,
}

impl<'a> OpenedRenderer<'a> {
    /// Opens an `R`, with no warning.
    pub fn open<R: Renderer + 'a>(target: Target, size: Size, graphics: Graphics) -> Result<Self, RenderError> {
        Ok(Self { renderer: Box::new(R::open(target, size, graphics)?), warning: None })
    }
}

pub(crate) type OpenRenderer<'a> = dyn Fn(Target, Size, Graphics) -> Result<OpenedRenderer<'a>, RenderError> + 'a;

/// Runs the game, drawn by `R`, until the player quits. The window is of `size` logical pixels, or with none, of a size
/// that suits the screen. `after_tick` sees every tick that they play or watch.
pub fn play<R: Renderer>(
    launch: Launch,
    size: Option<Size>,
    after_tick: &mut dyn FnMut(&World),
) -> Result<(), PlayError> {
    play_with(launch, size, OpenedRenderer::open::<R>, after_tick)
}

/// As [`play`], with a renderer that `open` chooses once there is a window.
pub fn play_with<'a>(
    launch: Launch,
    size: Option<Size>,
    open: impl Fn(Target, Size, Graphics) -> Result<OpenedRenderer<'a>, RenderError> + 'a,
    after_tick: &mut dyn FnMut(&World),
) -> Result<(), PlayError> {
    let mut builder = EventLoop::builder();
    // Neither X11 nor Wayland needs the main thread, and a test does not have it. This sets it for both.
    #[cfg(target_os = "linux")]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    let event_loop = builder.build().map_err(|_| PlayError::NoDisplay)?;
    let mut app = EventHandler { startup: Some((launch, size)), open: &open, app: None, after_tick, outcome: Ok(()) };
    match event_loop.run_app(&mut app) {
        Ok(()) => app.outcome,
        Err(EventLoopError::ExitFailure(_)) => Err(PlayError::Disconnected),
        Err(error) => Err(PlayError::Window(error.to_string())),
    }
}

/// A common laptop, at 1920×1080 and 150 %, has no more than 1280×720 logical pixels in all.
fn default_size(event_loop: &ActiveEventLoop) -> Size {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let screen = monitor.map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
    let room = screen
        .map(|screen| (screen.width / DEFAULT_SIZE[0]).min(screen.height / DEFAULT_SIZE[1]) * MAX_SCREEN_FRACTION);
    // A display server that does not know the size says zero.
    let share = room.filter(|room| *room > 0.0).map_or(1.0, |room| room.min(1.0));
    let [width, height] = DEFAULT_SIZE.map(|side| (side * share).round() as u32);
    Size { width, height }
}

/// winit only allows a window once its loop is running, so the game starts inside it.
struct EventHandler<'a, 'renderer> {
    startup: Option<(Launch, Option<Size>)>,
    open: &'a OpenRenderer<'renderer>,
    app: Option<DesktopApp<'renderer>>,
    after_tick: &'a mut dyn FnMut(&World),
    outcome: Result<(), PlayError>,
}

impl EventHandler<'_, '_> {
    fn fail(&mut self, event_loop: &ActiveEventLoop, error: PlayError) {
        self.outcome = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler for EventHandler<'_, '_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((launch, size)) = self.startup.take() else { return };
        match DesktopApp::open(event_loop, launch, size.unwrap_or_else(|| default_size(event_loop)), self.open) {
            Ok(shell) => self.app = Some(shell),
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(shell) = &mut self.app else { return };
        if event != WindowEvent::RedrawRequested {
            shell.handle_window_event(event);
        } else if let Err(error) = shell.draw_frame(self.after_tick) {
            self.fail(event_loop, error.into());
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, device: DeviceId, event: DeviceEvent) {
        if let (Some(shell), DeviceEvent::MouseMotion { delta }) = (&mut self.app, event) {
            shell.handle_mouse_motion(device, delta.into());
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(shell) = &mut self.app else { return };
        shell.update_focus();
        if let Err(error) = shell.recover_from_stall(self.after_tick) {
            return self.fail(event_loop, error.into());
        }
        let next_frame = shell.next_frame();
        if shell.is_closing() {
            event_loop.exit();
        } else if Instant::now() >= next_frame {
            shell.request_redraw();
            event_loop.set_control_flow(ControlFlow::wait_duration(REDRAW_RETRY));
        } else {
            event_loop.set_control_flow(ControlFlow::WaitUntil(next_frame));
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the display does.
        self.app = None;
    }
}
