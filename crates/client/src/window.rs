//! The window: its events go to the session, and each frame goes to the renderer.

use std::sync::Arc;
use std::time::{Duration, Instant};

use systemflare_audio::Speakers;
use systemflare_core::Ticks;
use systemflare_input::{Control, Device, MenuKey, Pads};
use systemflare_scene::{Quality, RenderError, Renderer, Size, Target};
use systemflare_sim::{Phase, World};
use systemflare_ui::{Choice, Menu};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, ElementState, KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Fullscreen, Window, WindowId};

use crate::cursor::Cursor;
use crate::{Moment, Session, View};

const TITLE: &str = "SystemFlare";
/// How long the end of a match is left on screen before its results.
const LAST_LOOK: Ticks = Ticks(180);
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
        if let (Some(game), DeviceEvent::MouseMotion { delta }) = (&mut self.game, event)
            && let Some((right, down)) = game.cursor.motion(delta).filter(|_| game.focused)
        {
            game.session.controls_mut().move_mouse(right, down);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(game) = &mut self.game else { return };
        game.follow_focus();
        let next_frame = game.last_frame + if game.menu.is_some() { IDLE_FRAME } else { Duration::ZERO };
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

struct Game<R> {
    renderer: R,
    window: Arc<Window>,
    size: Size,
    session: Session,
    view: View,
    speakers: Option<Speakers>,
    pads: Pads,
    cursor: Cursor,
    menu: Option<Menu>,
    focused: bool,
    /// As of the last batch of events.
    was_focused: bool,
    quitting: bool,
    last_frame: Instant,
}

impl<R: Renderer> Game<R> {
    fn open(event_loop: &ActiveEventLoop, session: Session, options: WindowOptions) -> Result<Self, PlayError> {
        let Size { width, height } = options.size.unwrap_or(Size { width: 1280, height: 720 });
        let attributes = Window::default_attributes()
            .with_title(TITLE)
            .with_inner_size(LogicalSize::new(width, height))
            .with_fullscreen(options.fullscreen.then_some(Fullscreen::Borderless(None)));
        let window =
            Arc::new(event_loop.create_window(attributes).map_err(|error| PlayError::Window(error.to_string()))?);
        let size = size_of(&window);
        let mut renderer = R::open(Target::Window(window.clone()), size, options.quality)?;
        Ok(Self {
            view: View::new(session.world(), session.player(), &mut renderer),
            speakers: Speakers::open(session.world().seed()),
            pads: Pads::open(),
            cursor: Cursor::default(),
            menu: None,
            focused: false,
            was_focused: false,
            quitting: false,
            last_frame: Instant::now(),
            renderer,
            window,
            size,
            session,
        })
    }

    fn frame(&mut self, after_tick: &mut dyn FnMut(&World)) -> Result<(), RenderError> {
        self.poll_pads();
        if self.is_playing() {
            self.cursor.set_captured(&self.window, true);
        }
        let now = Instant::now();
        let player = self.session.player();
        self.session.advance(now - std::mem::replace(&mut self.last_frame, now), |world| {
            self.view.observe(world);
            if let Some(speakers) = &mut self.speakers {
                speakers.hear(world, player);
            }
            after_tick(world);
        });

        if self.menu.is_none()
            && matches!(self.session.world().referee().phase(), Phase::Over(since) if since >= LAST_LOOK)
        {
            self.set_paused(true);
        }

        // Asked each frame, because a resize event can lag behind the surface.
        self.size = size_of(&self.window);
        self.renderer.resize(self.size);
        let moment =
            Moment { blend: self.session.blend(), controls: Some(self.session.controls()), menu: self.menu.as_ref() };
        let scene = self.view.scene(self.session.world(), moment, self.size, &mut self.renderer);
        self.window.pre_present_notify();
        self.renderer.draw(&scene)
    }

    fn handle(&mut self, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => self.quitting = true,
            WindowEvent::Focused(focused) => {
                self.focused = focused;
                if !focused {
                    self.session.controls_mut().release_all();
                }
            }
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat: false, .. },
                is_synthetic: false,
                ..
            } => self.change(Control::Key(key), state),
            // Menus act on the release, so that the click that resumes fires nothing.
            WindowEvent::MouseInput { button: MouseButton::Left, state: ElementState::Released, .. }
                if self.menu.is_some() =>
            {
                self.choose(self.menu.and_then(|menu| menu.click()));
            }
            WindowEvent::MouseInput { button, state, .. } => self.change(Control::Mouse(button), state),
            WindowEvent::CursorMoved { position, .. } => {
                if let Some(menu) = &mut self.menu {
                    menu.point_at([position.x as f32, position.y as f32], self.size);
                }
            }
            _ => {}
        }
    }

    /// Judged after each batch of events, because focus flickers as a window opens or changes mode.
    fn follow_focus(&mut self) {
        if std::mem::replace(&mut self.was_focused, self.focused) && !self.focused {
            self.set_paused(true);
        }
    }

    fn change(&mut self, control: Control, state: ElementState) {
        match state {
            ElementState::Pressed => {
                let key = self.session.controls_mut().press(control);
                self.menu_key(key);
            }
            ElementState::Released => self.session.controls_mut().release(control),
        }
    }

    fn poll_pads(&mut self) {
        while let Some((pad, event)) = self.pads.poll() {
            // Pads report to every program at once, focused or not.
            if !self.focused {
                continue;
            }
            let key = self.session.controls_mut().pad_event(pad, event);
            self.menu_key(key);
            if Pads::is_unplugging(event) && self.session.controls().device() == Device::Pad {
                self.set_paused(true);
            }
        }
    }

    fn menu_key(&mut self, key: Option<MenuKey>) {
        match (key, &mut self.menu) {
            (Some(MenuKey::Fullscreen), _) => self.choose(Some(Choice::Fullscreen)),
            (Some(MenuKey::Menu), None) => self.set_paused(true),
            (Some(key), Some(menu)) => {
                let choice = menu.press(key);
                self.choose(choice);
            }
            _ => {}
        }
    }

    fn choose(&mut self, choice: Option<Choice>) {
        match choice {
            Some(Choice::Resume) => self.set_paused(false),
            Some(Choice::Fullscreen) => {
                self.window.set_fullscreen(self.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
            }
            Some(Choice::Rematch) => {
                self.session.rematch();
                self.view = View::new(self.session.world(), self.session.player(), &mut self.renderer);
                self.set_paused(false);
            }
            Some(Choice::Quit) => self.quitting = true,
            None => {}
        }
    }

    fn set_paused(&mut self, paused: bool) {
        self.menu = paused.then(|| self.menu.unwrap_or_else(|| Menu::for_world(self.session.world())));
        self.session.set_paused(paused);
        self.window.set_title(&if paused { format!("{TITLE} (paused)") } else { TITLE.to_owned() });
        self.cursor.set_captured(&self.window, self.is_playing());
        self.last_frame = Instant::now();
        if let Some(speakers) = self.speakers.as_mut().filter(|_| paused) {
            speakers.hush();
        }
    }

    fn is_playing(&self) -> bool {
        self.focused && self.menu.is_none()
    }
}

fn size_of(window: &Window) -> Size {
    let size = window.inner_size();
    Size { width: size.width, height: size.height }
}
