//! The game in its window, with the devices round it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use systemflare_audio::{AudioOutput, UiSound, Volumes};
use systemflare_input::{Control, Gamepads, InputEvent};
use systemflare_scene::{RenderError, Renderer, Size, Target};
use systemflare_sim::World;
use systemflare_ui::UiFeedback;
use winit::dpi::LogicalSize;
use winit::event::{DeviceId, ElementState, Ime, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};
use winit::window::{Fullscreen, ImePurpose, Window};

use crate::accessibility::ShortcutGuard;
use crate::clipboard::Clipboard;
use crate::cursor::Cursor;
use crate::idle::IdleInhibitor;
use crate::window::OpenRenderer;
use crate::{Activity, FramePacing, FullscreenChange, FullscreenSync, OpenedRenderer, PlayError, app_id, keyboard};
use systemflare_game::{Game, Launch};

const TITLE: &str = "SystemFlare";
/// A frame that is this late is taken never to be coming.
const MAX_REDRAW_WAIT: Duration = Duration::from_millis(100);
/// On a touchpad, this many pixels of scrolling are one notch.
const PIXELS_PER_NOTCH: f64 = 36.0;

pub(crate) struct DesktopApp<'a> {
    renderer: Box<dyn Renderer + 'a>,
    window: Arc<Window>,
    game: Game,
    speakers: AudioOutput,
    pads: Gamepads,
    last_pad_input: Option<Instant>,
    cursor: Cursor,
    /// Held while the cursor is captured.
    shortcuts: Option<ShortcutGuard>,
    idle: IdleInhibitor,
    clipboard: Clipboard,
    modifiers: ModifiersState,
    /// Notches that the wheel has turned and that are not yet whole.
    wheel_remainder: f64,
    focused: bool,
    /// As of the last batch of events.
    was_focused: bool,
    occluded: bool,
    fullscreen: FullscreenSync,
    /// What the input method was last told to expect, if it is on.
    ime: Option<ImePurpose>,
    title: String,
    closing: bool,
    last_frame: Instant,
    /// When the last frame was due, which may be a little before it began.
    last_due: Instant,
    /// When the redraw that is awaited was first asked for.
    redraw_requested: Option<Instant>,
    skipped_frame: bool,
}

impl<'a> DesktopApp<'a> {
    pub(crate) fn open(
        event_loop: &ActiveEventLoop,
        launch: Launch,
        size: Size,
        open: &OpenRenderer<'a>,
    ) -> Result<Self, PlayError> {
        let (video, seed) = (launch.settings.settings().video, launch.seed);
        let attributes = app_id::window_attributes()
            .with_title(TITLE)
            .with_inner_size(LogicalSize::new(size.width, size.height))
            .with_fullscreen(video.fullscreen.then_some(Fullscreen::Borderless(None)));
        let window =
            Arc::new(event_loop.create_window(attributes).map_err(|error| PlayError::Window(error.to_string()))?);
        let OpenedRenderer { mut renderer, warning } =
            open(Target::Window(window.clone()), inner_size(&window), video.graphics)?;
        let mut game = Game::new(launch, inner_size(&window), &mut *renderer);
        if let Some(warning) = warning {
            game.warn(&warning);
        }
        keyboard::learn_layout(game.labels_mut());
        Ok(Self {
            speakers: AudioOutput::open(seed),
            pads: Gamepads::open(),
            last_pad_input: None,
            cursor: Cursor::default(),
            shortcuts: None,
            idle: IdleInhibitor::new(&window),
            clipboard: Clipboard::default(),
            modifiers: ModifiersState::default(),
            wheel_remainder: 0.0,
            focused: false,
            was_focused: false,
            occluded: false,
            fullscreen: FullscreenSync::new(video.fullscreen, window.fullscreen().is_some()),
            ime: None,
            title: TITLE.to_owned(),
            closing: false,
            last_frame: Instant::now(),
            last_due: Instant::now(),
            redraw_requested: None,
            skipped_frame: false,
            renderer,
            window,
            game,
        })
    }

    pub(crate) fn request_redraw(&mut self) {
        self.redraw_requested.get_or_insert_with(Instant::now);
        self.window.request_redraw();
    }

    /// Goes on without a redraw that has not come.
    pub(crate) fn recover_from_stall(&mut self, after_tick: &mut dyn FnMut(&World)) -> Result<(), RenderError> {
        if self.redraw_requested.is_some_and(|since| self.pacing().is_stalled(since.elapsed())) {
            return self.draw_frame(after_tick);
        }
        // A hidden window may be given no frames, and a server must still hear from its player.
        if self.game.online_session().is_some() && self.last_frame.elapsed() > self.frame_interval() + MAX_REDRAW_WAIT {
            self.update(after_tick);
        }
        Ok(())
    }

    fn update(&mut self, after_tick: &mut dyn FnMut(&World)) {
        self.poll_pads();
        let now = Instant::now();
        // Counting from when a frame was due keeps the rate true though every wait runs a little long.
        self.last_due = self.next_frame().clamp(now.checked_sub(self.frame_interval()).unwrap_or(now), now);
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        self.game.update(elapsed, &mut *self.renderer, &mut |world, listener| {
            self.speakers.play_tick(world, listener);
            after_tick(world);
        });
        self.update_audio();
        self.pads.rumble(self.game.rumble());
        self.sync_window();
        if let Some(text) = self.game.take_copied_text() {
            self.game.notify(if self.clipboard.copy(&text) { "Copied" } else { "There is no clipboard to copy to" });
        }
    }

    pub(crate) fn draw_frame(&mut self, after_tick: &mut dyn FnMut(&World)) -> Result<(), RenderError> {
        self.redraw_requested = None;
        self.update(after_tick);
        // Asked each frame, because a resize event can lag behind the surface.
        let size = inner_size(&self.window);
        self.renderer.resize(size);
        if size.is_empty() {
            return Ok(());
        }
        let scene = self.game.build_scene(size, &mut *self.renderer);
        if self.game.settings().video.graphics.vsync {
            self.window.pre_present_notify();
        }
        self.renderer.draw(&scene)?;
        self.skipped_frame = self.renderer.skipped_frame();
        Ok(())
    }

    /// When the next frame is due.
    pub(crate) fn next_frame(&self) -> Instant {
        self.last_due + self.frame_interval()
    }

    pub(crate) fn is_closing(&self) -> bool {
        self.closing || self.game.has_quit()
    }

    pub(crate) fn handle_window_event(&mut self, event: WindowEvent) {
        // Before its press, so that the key that opens a line is not also typed into it.
        if let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = &event {
            self.handle_typed_text(event);
        }
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::CloseRequested => self.closing = true,
            WindowEvent::Focused(focused) => self.focused = focused,
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::Ime(Ime::Commit(text)) => self.game.handle_text(&text),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if self.is_fullscreen_shortcut(&event) => {
                self.game.set_fullscreen(!self.game.settings().video.fullscreen);
            }
            WindowEvent::KeyboardInput { event, is_synthetic, .. } if !event.repeat => {
                // A key that is down as focus comes was pressed for another program; one that is up as it goes, is up.
                if let PhysicalKey::Code(key) = event.physical_key
                    && !(is_synthetic && event.state.is_pressed())
                {
                    keyboard::learn_from_press(self.game.labels_mut(), &event);
                    self.handle_button(Control::Key(key), event.state);
                }
            }
            // The click that brings the window forward is not meant for the game.
            WindowEvent::MouseInput { state: ElementState::Pressed, .. } if !self.was_focused => {}
            WindowEvent::MouseInput { button, state, .. } => self.handle_button(Control::Mouse(button), state),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, up), .. } => self.handle_wheel(up.into()),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(by), .. } => {
                self.handle_wheel(by.y / PIXELS_PER_NOTCH)
            }
            WindowEvent::CursorMoved { position, .. } => self.game.handle_pointer(position.into()),
            _ => {}
        }
    }

    /// Judged after each batch of events, because focus flickers as a window opens or changes mode.
    pub(crate) fn update_focus(&mut self) {
        if std::mem::replace(&mut self.was_focused, self.focused) && !self.focused {
            self.game.pause();
            self.sync_window();
        }
    }

    pub(crate) fn handle_mouse_motion(&mut self, device: DeviceId, report: [f64; 2]) {
        if let Some(counts) = self.cursor.motion(device, report).filter(|_| self.focused) {
            self.game.handle_input(InputEvent::MouseMotion(counts));
        }
    }

    /// Ctrl+Cmd+F, which is the usual one on macOS, where the system takes F11.
    fn is_fullscreen_shortcut(&self, event: &KeyEvent) -> bool {
        let is_f = keyboard::character(event).is_some_and(|character| character.eq_ignore_ascii_case(&'f'));
        let is_chord = self.modifiers.control_key() && self.modifiers.super_key();
        is_chord && (is_f || event.physical_key == KeyCode::KeyF) && event.state.is_pressed() && !event.repeat
    }

    fn handle_typed_text(&mut self, event: &KeyEvent) {
        // On Windows, AltGr is control and alt together, and types.
        let is_shortcut = self.modifiers.super_key() || (self.modifiers.control_key() && !self.modifiers.alt_key());
        let text = event.text.as_deref().unwrap_or_default();
        match self.game.text_input().is_some() && event.state.is_pressed() {
            true if is_shortcut && (text.eq_ignore_ascii_case("v") || event.physical_key == KeyCode::KeyV) => {
                self.game.handle_text(self.clipboard.text().trim());
            }
            true if !is_shortcut => self.game.handle_text(text),
            _ => {}
        }
    }

    fn handle_button(&mut self, control: Control, state: ElementState) {
        self.game.handle_input(if state.is_pressed() {
            InputEvent::Press(control)
        } else {
            InputEvent::Release(control)
        });
    }

    fn handle_wheel(&mut self, notches_up: f64) {
        const MAX_NOTCHES: f64 = 8.0;
        self.wheel_remainder += if notches_up.is_finite() { notches_up.clamp(-MAX_NOTCHES, MAX_NOTCHES) } else { 0.0 };
        while self.wheel_remainder.abs() >= 1.0 {
            self.game.tap(if self.wheel_remainder > 0.0 { Control::WheelUp } else { Control::WheelDown });
            self.wheel_remainder -= self.wheel_remainder.signum();
        }
    }

    fn poll_pads(&mut self) {
        while let Some(input) = self.pads.poll() {
            // Pads report to every program at once, focused or not.
            if self.focused {
                if input.active_device().is_some() {
                    self.last_pad_input = Some(Instant::now());
                }
                self.game.handle_input(input);
            }
        }
        self.game.labels_mut().pad = self.pads.brand();
    }

    #[warn(clippy::wildcard_enum_match_arm)]
    fn update_audio(&mut self) {
        let sound = self.game.settings().sound;
        self.speakers.set_volumes(Volumes::new(sound.master, sound.effects, sound.music));
        if self.game.is_frozen() {
            self.speakers.idle();
        }
        for feedback in self.game.take_feedback() {
            self.speakers.play_ui_sound(match feedback {
                UiFeedback::Move => UiSound::Move,
                UiFeedback::Adjust => UiSound::Adjust,
                UiFeedback::Confirm => UiSound::Confirm,
                UiFeedback::Back => UiSound::Back,
                UiFeedback::Refused => UiSound::Refused,
                UiFeedback::Checkpoint => UiSound::Checkpoint,
                UiFeedback::Finish => UiSound::Finish,
                UiFeedback::Medal => UiSound::Medal,
                _ => continue,
            });
        }
    }

    /// Brings the window, and what the game holds of the desktop, into line with the game.
    fn sync_window(&mut self) {
        match self.fullscreen.update(self.game.settings().video.fullscreen, self.window.fullscreen().is_some()) {
            Some(FullscreenChange::Window(on)) => {
                self.window.set_fullscreen(on.then_some(Fullscreen::Borderless(None)))
            }
            Some(FullscreenChange::Setting(on)) => self.game.set_fullscreen(on),
            None => {}
        }
        let is_paused = self.game.menu().is_some() && self.game.local_session().is_some();
        let title = if is_paused { format!("{TITLE} (paused)") } else { TITLE.to_owned() };
        if self.title != title {
            self.window.set_title(&title);
            self.title = title;
        }
        let captured = self.focused && !self.game.wants_pointer();
        // macOS sends no event for a cursor that the game has moved.
        if let Some(pixel) = self.cursor.set_captured(&self.window, captured) {
            self.game.handle_pointer(pixel);
        }
        if self.shortcuts.is_some() != captured {
            self.shortcuts = captured.then(ShortcutGuard::new);
        }
        self.idle.set_inhibited(self.activity().inhibits_idle());
        self.update_ime();
    }

    /// The input method is on only for typing, since it would swallow the keys of play.
    fn update_ime(&mut self) {
        let purpose =
            self.game.text_input().map(|it| if it.is_secret() { ImePurpose::Password } else { ImePurpose::Normal });
        if std::mem::replace(&mut self.ime, purpose) != purpose {
            self.window.set_ime_purpose(purpose.unwrap_or_default());
            self.window.set_ime_allowed(purpose.is_some());
        }
    }

    fn activity(&self) -> Activity {
        Activity {
            focused: self.focused,
            playing: self.game.menu().is_none() && !self.game.is_frozen(),
            since_pad_input: self.last_pad_input.map(|at| at.elapsed()),
        }
    }

    fn pacing(&self) -> FramePacing {
        FramePacing {
            frame_cap: self.game.settings().video.frame_cap,
            in_menu: self.game.menu().is_some(),
            focused: self.focused,
            occluded: self.occluded,
            skipped_frame: self.skipped_frame,
        }
    }

    fn frame_interval(&self) -> Duration {
        self.pacing().interval()
    }
}

fn inner_size(window: &Window) -> Size {
    let size = window.inner_size();
    Size { width: size.width, height: size.height }
}
