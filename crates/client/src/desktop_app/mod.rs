//! The game in its window: runs each frame, and keeps the window, the audio and the rumble in step with the game.

mod input;
mod ui_sounds;

use std::sync::Arc;
use std::time::{Duration, Instant};

use systemflare_audio::{AudioOutput, Volumes};
use systemflare_game::{Game, Launch};
use systemflare_input::Gamepads;
use systemflare_scene::{RenderError, Renderer, Size, Target};
use systemflare_sim::World;
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::ModifiersState;
use winit::window::{Fullscreen, ImePurpose, Window};

use crate::accessibility::ShortcutGuard;
use crate::clipboard::Clipboard;
use crate::cursor::Cursor;
use crate::error::PlayError;
use crate::frame_meter::FrameMeter;
use crate::frame_pacing::FramePacing;
use crate::fullscreen::{FullscreenChange, FullscreenSync};
use crate::idle::{Activity, IdleInhibitor};
use crate::renderer::{OpenRenderer, OpenedRenderer};
use crate::{app_id, file_manager, keyboard_layout};

const TITLE: &str = "SystemFlare";
/// Online, the game is updated without a frame that is this late.
const MAX_REDRAW_WAIT: Duration = Duration::from_millis(100);

pub(crate) struct DesktopApp<'a> {
    renderer: Box<dyn Renderer + 'a>,
    window: Arc<Window>,
    game: Game,
    audio: AudioOutput,
    gamepads: Gamepads,
    last_pad_input: Option<Instant>,
    cursor: Cursor,
    /// Held while the cursor is captured.
    shortcut_guard: Option<ShortcutGuard>,
    idle_inhibitor: IdleInhibitor,
    clipboard: Clipboard,
    modifiers: ModifiersState,
    /// The fraction of a notch that the wheel has turned since the last whole one.
    wheel_remainder: f64,
    focused: bool,
    /// As of the last batch of events.
    was_focused: bool,
    occluded: bool,
    fullscreen: FullscreenSync,
    /// What the input method (IME) was last told to expect, if it is on.
    ime: Option<ImePurpose>,
    title: String,
    closing: bool,
    last_frame: Instant,
    /// When the last frame was due, which may be a little before it began.
    last_due: Instant,
    /// When the pending redraw was first requested.
    redraw_requested: Option<Instant>,
    /// Whether the renderer presented nothing for the last frame.
    skipped_frame: bool,
    frame_meter: FrameMeter,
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
        keyboard_layout::learn_layout(game.labels_mut());
        Ok(Self {
            audio: AudioOutput::open(seed),
            gamepads: Gamepads::open(),
            last_pad_input: None,
            cursor: Cursor::default(),
            shortcut_guard: None,
            idle_inhibitor: IdleInhibitor::new(&window),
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
            frame_meter: FrameMeter::default(),
            renderer,
            window,
            game,
        })
    }

    pub(crate) fn request_redraw(&mut self) {
        self.redraw_requested.get_or_insert_with(Instant::now);
        self.window.request_redraw();
    }

    /// Draws or updates without a redraw event that has not come.
    pub(crate) fn recover_from_stall(&mut self, after_tick: &mut dyn FnMut(&World)) -> Result<(), RenderError> {
        if self.redraw_requested.is_some_and(|since| self.pacing().is_stalled(since.elapsed())) {
            return self.draw_frame(after_tick);
        }
        // A hidden window may be given no frames, and a server must still hear from its player.
        if self.game.is_online() && self.last_frame.elapsed() > self.frame_interval() + MAX_REDRAW_WAIT {
            self.update(after_tick);
        }
        Ok(())
    }

    fn update(&mut self, after_tick: &mut dyn FnMut(&World)) {
        self.poll_gamepads();
        let now = Instant::now();
        // Counting from when a frame was due keeps the rate true though every wait runs a little long.
        self.last_due = self.next_frame().clamp(now.checked_sub(self.frame_interval()).unwrap_or(now), now);
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        self.game.update(elapsed, &mut *self.renderer, &mut |world, listener| {
            self.audio.play_tick(world, listener);
            // Each view hears a tick, and a killcam's ticks have been played once already.
            if listener.is_live_tick() {
                after_tick(world);
            }
        });
        self.update_audio();
        self.gamepads.rumble(|pad| self.game.rumble(pad));
        self.sync_window();
        if let Some(text) = self.game.take_copied_text() {
            self.game.notify(if self.clipboard.copy(&text) { "Copied" } else { "There is no clipboard to copy to" });
        }
        if self.game.take_paste_request() {
            self.game.handle_text(self.clipboard.text().trim());
        }
        if let Some(folder) = self.game.take_folder_to_open()
            && file_manager::open(&folder).is_err()
        {
            self.game.notify_long(&format!("No file manager was found. The folder is\n{}", folder.display()));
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
        let pacing = self.pacing();
        if let Some(frame) = self.frame_meter.measure(&self.window, pacing) {
            self.game.report_frame(frame);
        }
        Ok(())
    }

    /// When the next frame is due.
    pub(crate) fn next_frame(&self) -> Instant {
        self.last_due + self.frame_interval()
    }

    pub(crate) fn is_closing(&self) -> bool {
        self.closing || self.game.has_quit()
    }

    fn update_audio(&mut self) {
        let sound = self.game.settings().sound;
        self.audio.set_volumes(Volumes { master: sound.master, effects: sound.effects, music: sound.music });
        if self.game.is_frozen() {
            self.audio.idle();
        }
        for feedback in self.game.take_feedback() {
            self.audio.play_ui_sound(ui_sounds::sound_of(feedback));
        }
    }

    /// Applies the game's state to the window mode, the title, the cursor, the idle inhibitor and the input method.
    fn sync_window(&mut self) {
        match self.fullscreen.update(self.game.settings().video.fullscreen, self.window.fullscreen().is_some()) {
            Some(FullscreenChange::Window(on)) => {
                self.window.set_fullscreen(on.then_some(Fullscreen::Borderless(None)))
            }
            Some(FullscreenChange::Setting(on)) => self.game.set_fullscreen(on),
            None => {}
        }
        let title = if self.game.is_paused() { format!("{TITLE} (paused)") } else { TITLE.to_owned() };
        if self.title != title {
            self.window.set_title(&title);
            self.title = title;
        }
        let captured = self.focused && !self.game.wants_pointer();
        // macOS sends no event for a cursor that the game has moved.
        if let Some(pixel) = self.cursor.set_captured(&self.window, captured) {
            self.game.handle_pointer(pixel);
        }
        if self.shortcut_guard.is_some() != captured {
            self.shortcut_guard = captured.then(ShortcutGuard::new);
        }
        self.idle_inhibitor.set_inhibited(self.activity().inhibits_idle());
        self.update_ime();
    }

    /// The input method is on only for typing, since it would swallow the keys that play the game.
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
