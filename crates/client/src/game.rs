//! A session in its window: input goes to the session or the menu, and each frame to the renderer.

use std::sync::Arc;
use std::time::Instant;

use systemflare_audio::Speakers;
use systemflare_core::Ticks;
use systemflare_input::{Control, Device, MenuKey, Pads};
use systemflare_scene::{RenderError, Renderer, Size, Target};
use systemflare_sim::{Phase, World};
use systemflare_ui::{Choice, Menu};
use winit::dpi::LogicalSize;
use winit::event::{ElementState, KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::PhysicalKey;
use winit::window::{Fullscreen, Window};

use crate::cursor::Cursor;
use crate::{Onlooker, PlayError, Session, WindowOptions};

const TITLE: &str = "SystemFlare";
/// How long the end of a match is left on screen before its results.
const LAST_LOOK: Ticks = Ticks(180);

pub(crate) struct Game<R> {
    renderer: R,
    pub(crate) window: Arc<Window>,
    size: Size,
    session: Session,
    view: Onlooker,
    speakers: Speakers,
    pads: Pads,
    cursor: Cursor,
    menu: Option<Menu>,
    focused: bool,
    /// As of the last batch of events.
    was_focused: bool,
    pub(crate) quitting: bool,
    pub(crate) last_frame: Instant,
}

impl<R: Renderer> Game<R> {
    pub(crate) fn open(
        event_loop: &ActiveEventLoop,
        session: Session,
        options: WindowOptions,
    ) -> Result<Self, PlayError> {
        let Size { width, height } = options.size.unwrap_or(Size { width: 1280, height: 720 });
        let attributes = Window::default_attributes()
            .with_title(TITLE)
            .with_inner_size(LogicalSize::new(width, height))
            .with_fullscreen(options.fullscreen.then_some(Fullscreen::Borderless(None)));
        let window =
            Arc::new(event_loop.create_window(attributes).map_err(|error| PlayError::Window(error.to_string()))?);
        let size = size_of(&window);
        let mut renderer = R::open(Target::Window(window.clone()), size, options.quality.into())?;
        Ok(Self {
            view: Onlooker::new(session.world(), session.player(), Default::default(), &mut renderer),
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

    pub(crate) fn frame(&mut self, after_tick: &mut dyn FnMut(&World)) -> Result<(), RenderError> {
        self.poll_pads();
        if self.is_playing() {
            self.cursor.set_captured(&self.window, true);
        }
        let now = Instant::now();
        let player = self.session.player();
        self.session.advance(now - std::mem::replace(&mut self.last_frame, now), |world| {
            self.view.observe(world);
            self.speakers.hear(world, player);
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
        let scene = self.view.live(
            self.session.world(),
            self.session.blend(),
            Some(self.session.controls()),
            self.menu.as_ref(),
            self.size,
            &mut self.renderer,
        );
        self.window.pre_present_notify();
        self.renderer.draw(&scene)
    }

    pub(crate) fn handle(&mut self, event: WindowEvent) {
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
    pub(crate) fn follow_focus(&mut self) {
        if std::mem::replace(&mut self.was_focused, self.focused) && !self.focused {
            self.set_paused(true);
        }
    }

    pub(crate) fn move_mouse(&mut self, delta: (f64, f64)) {
        if let Some((right, down)) = self.cursor.motion(delta).filter(|_| self.focused) {
            self.session.controls_mut().move_mouse(right, down);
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
                self.view =
                    Onlooker::new(self.session.world(), self.session.player(), Default::default(), &mut self.renderer);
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
        if paused {
            self.speakers.idle();
        }
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.menu.is_some()
    }

    fn is_playing(&self) -> bool {
        self.focused && self.menu.is_none()
    }
}

fn size_of(window: &Window) -> Size {
    let size = window.inner_size();
    Size { width: size.width, height: size.height }
}
