//! The winit event loop: it opens the window, forwards its events, and schedules frames.

use std::time::{Duration, Instant};

use systemflare_game::{Launch, OffscreenRenderer};
use systemflare_scene::{Compositor, Graphics, RenderError, Renderer, Size, Target};
use systemflare_sim::World;
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::desktop_app::DesktopApp;
use crate::error::PlayError;
use crate::renderer::{OpenRenderer, OpenedRenderer};

/// How often a window that is given no frames wakes up, to ask for one again.
const REDRAW_RETRY: Duration = Duration::from_millis(30);
/// The window's size in logical pixels, if the screen has room.
const DEFAULT_SIZE: [f64; 2] = [1280.0, 720.0];
/// The rest of the screen is left for the title bar and the task bar.
const MAX_SCREEN_FRACTION: f64 = 0.85;

/// Runs the game, drawn by `R`, until the player quits. The window is of `size` logical pixels, or with none, of a size
/// that suits the screen. `after_tick` sees every tick that they play or watch.
pub fn play<R: Renderer>(
    mut launch: Launch,
    size: Option<Size>,
    after_tick: &mut dyn FnMut(&World),
) -> Result<(), PlayError> {
    launch.offscreen.get_or_insert_with(OffscreenRenderer::of::<R>);
    play_with(launch, size, OpenedRenderer::open::<R>, after_tick)
}

/// As [`play`], with a renderer that `open` chooses once there is a window. Clips and screenshots need
/// [`Launch::offscreen`].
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
    let open_one = &open;
    // A renderer that knows nothing of split-screen gets a compositor round it.
    let open = move |target: Target, size: Size, graphics: Graphics| -> Result<_, RenderError> {
        let OpenedRenderer { renderer, warning } = open_one(target, size, graphics)?;
        let renderer = Compositor::wrap(renderer, size, graphics, move |size, graphics| {
            Ok(open_one(Target::Offscreen, size, graphics)?.renderer)
        });
        Ok(OpenedRenderer { renderer, warning })
    };
    let mut handler =
        EventHandler { startup: Some((launch, size)), open: &open, app: None, after_tick, result: Ok(()) };
    match event_loop.run_app(&mut handler) {
        Ok(()) => handler.result,
        Err(EventLoopError::ExitFailure(_)) => Err(PlayError::Disconnected),
        Err(error) => Err(PlayError::Window(error.to_string())),
    }
}

/// Shrinks [`DEFAULT_SIZE`] to fit. A laptop at 1920×1080 and 150 % has only 1280×720 logical pixels in all.
fn default_size(event_loop: &ActiveEventLoop) -> Size {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let screen = monitor.map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
    let max_scale = screen
        .map(|screen| (screen.width / DEFAULT_SIZE[0]).min(screen.height / DEFAULT_SIZE[1]) * MAX_SCREEN_FRACTION);
    // A display server that does not know the size says zero.
    let scale = max_scale.filter(|max| *max > 0.0).map_or(1.0, |max| max.min(1.0));
    let [width, height] = DEFAULT_SIZE.map(|side| (side * scale).round() as u32);
    Size { width, height }
}

/// winit only allows a window once its loop is running, so the game starts inside it.
struct EventHandler<'a, 'renderer> {
    /// Taken when the loop first resumes.
    startup: Option<(Launch, Option<Size>)>,
    open: &'a OpenRenderer<'renderer>,
    app: Option<DesktopApp<'renderer>>,
    after_tick: &'a mut dyn FnMut(&World),
    result: Result<(), PlayError>,
}

impl EventHandler<'_, '_> {
    fn fail(&mut self, event_loop: &ActiveEventLoop, error: PlayError) {
        self.result = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler for EventHandler<'_, '_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((launch, size)) = self.startup.take() else { return };
        match DesktopApp::open(event_loop, launch, size.unwrap_or_else(|| default_size(event_loop)), self.open) {
            Ok(app) => self.app = Some(app),
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(app) = &mut self.app else { return };
        if event != WindowEvent::RedrawRequested {
            app.handle_window_event(event);
        } else if let Err(error) = app.draw_frame(self.after_tick) {
            self.fail(event_loop, error.into());
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, device: DeviceId, event: DeviceEvent) {
        if let (Some(app), DeviceEvent::MouseMotion { delta }) = (&mut self.app, event) {
            app.handle_mouse_motion(device, delta.into());
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(app) = &mut self.app else { return };
        app.update_focus();
        if let Err(error) = app.recover_from_stall(self.after_tick) {
            return self.fail(event_loop, error.into());
        }
        let next_frame = app.next_frame();
        if app.is_closing() {
            event_loop.exit();
        } else if Instant::now() >= next_frame {
            app.request_redraw();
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
