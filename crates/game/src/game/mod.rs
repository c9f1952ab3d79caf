//! The top of the game: routes input, runs the screen state machine, and composes each frame.
//!
//! Input goes to the first of these that wants it: the text input, a hotkey of the screen, the menu, the screen.

mod menu_events;
mod open_menu;

use std::time::Duration;

use open_menu::OpenMenu;
use systemflare_audio::AudioListener;
use systemflare_core::Seed;
use systemflare_input::{Control, ControlLabels, DeviceKind, InputEvent, InputKind, MenuKey};
use systemflare_scene::{Renderer, Scene, Size};
use systemflare_settings::{Settings, SettingsFile};
use systemflare_sim::World;
use systemflare_store::UserDir;
use systemflare_ui::{
    Canvas, FrameTimes, Menu, Overlay, Page, TextField, TextInput, TextInputResult, Toasts, UiFeedback,
};

use crate::catalog::CourseCatalog;
use crate::context::GameContext;
use crate::hot_reload::Content;
use crate::launch::Launch;
use crate::network::Network;
use crate::screens::{self, ActiveScreen, AttractScreen, Hotkey, LocalScreen, LocalSession, ReplayScreen, Screen};
use crate::transition::{NextScreen, Transition};

/// The whole game, short of its window and its devices.
pub struct Game {
    /// Before `network`, so that a host disconnects before their server stops.
    screen: Box<dyn Screen>,
    /// Loaded on the next update. Until then, input is ignored.
    next_screen: Option<NextScreen>,
    menu: Option<OpenMenu>,
    text_input: Option<TextInput>,
    network: Network,
    context: GameContext,
    settings_file: SettingsFile,
    /// The kind of device that was used last. Prompts name its controls.
    active_device: DeviceKind,
    /// In pixels.
    pointer: Option<[f32; 2]>,
    canvas: Canvas,
    frame_times: FrameTimes,
    has_quit: bool,
}

impl Game {
    /// Starts in a window of `size` pixels, and uploads the first screen's meshes to `renderer`.
    pub fn new(launch: Launch, size: Size, renderer: &mut dyn Renderer) -> Self {
        let mut context = GameContext {
            settings: launch.settings.settings().clone(),
            user_dir: launch.user_dir,
            content: Content::new(&launch.level, launch.arena_file, launch.tuning_file),
            course_catalog: None,
            seed: launch.seed,
            window_size: size,
            toasts: Toasts::default(),
            feedback: Vec::new(),
        };
        if launch.match_config.is_none() {
            context.content.restore_selection(&context.settings, context.user_dir.as_ref());
        }
        let (screen, page): (Box<dyn Screen>, _) = match (launch.match_config, launch.replay) {
            (Some(config), _) => {
                let session = LocalSession::new(launch.level, config, launch.seed);
                (Box::new(LocalScreen::new(session, &context, renderer)), None)
            }
            (None, Some(player)) => (Box::new(ReplayScreen::new(player, &context, renderer)), None),
            (None, None) => {
                let page = if launch.settings.is_new() { Page::Welcome } else { Page::Title };
                (Box::new(AttractScreen::new(&context, renderer)), Some(page))
            }
        };
        if let Some(log) = context.user_dir.as_ref().and_then(UserDir::take_crash_log) {
            context.toasts.warn(&format!("The game crashed last time. The log is at\n{}", log.display()));
        }
        let mut game = Self {
            screen,
            next_screen: None,
            menu: None,
            text_input: None,
            network: Network::new(launch.loopback_only, &context),
            context,
            settings_file: launch.settings,
            active_device: DeviceKind::default(),
            pointer: None,
            canvas: Canvas::default(),
            frame_times: FrameTimes::default(),
            has_quit: false,
        };
        game.set_menu(page);
        if let Some((address, hello)) = launch.join {
            let transition = game.network.join(address, hello, &game.context);
            game.apply(transition);
        }
        game
    }

    pub fn handle_input(&mut self, event: InputEvent) {
        self.active_device = event.active_device().unwrap_or(self.active_device);
        // What is under the pointer may have opened since it last moved.
        if let Some(Control::Mouse(_) | Control::WheelUp | Control::WheelDown) = event.pressed()
            && let Some(pixel) = self.pointer
        {
            self.handle_pointer(pixel);
        }

        let menu_key = event.pressed().and_then(MenuKey::from_control);
        let has_lost_pad = event.kind == InputKind::Disconnect && self.active_device == DeviceKind::Pad;
        if menu_key == Some(MenuKey::Fullscreen) {
            self.context.settings.video.fullscreen ^= true;
        } else if self.next_screen.is_some() {
            // The screen and its menu are about to be replaced.
        } else if let Some(text_input) = &mut self.text_input {
            if let Some(result) = text_input.handle_input(event, self.context.window_size, &self.context.settings) {
                self.close_text_input(result);
            }
        } else if let Some(transition) = self.handle_hotkey(event) {
            self.apply(transition);
        } else if let Some(menu) = &mut self.menu {
            let events = menu.handle_input(event, &self.context);
            self.handle_menu_events(events);
        } else if menu_key == Some(MenuKey::Menu) || has_lost_pad {
            self.pause();
        } else {
            self.screen.handle_input(event, &self.context);
        }
    }

    /// A press and its release at once, as a notch of the wheel is.
    pub fn tap(&mut self, control: Control) {
        self.handle_input(InputEvent::press(control));
        self.handle_input(InputEvent::release(control));
    }

    /// Typed or pasted text, for the text input if it is open. A backspace character erases.
    pub fn handle_text(&mut self, text: &str) {
        if let Some(text_input) = &mut self.text_input {
            text_input.handle_text(text);
        }
    }

    /// The pointer's position, in pixels.
    pub fn handle_pointer(&mut self, pixel: [f32; 2]) {
        self.pointer = Some(pixel);
        if let Some(text_input) = &mut self.text_input {
            return text_input.handle_pointer(pixel, self.context.window_size, &self.context.settings);
        }
        self.screen.handle_pointer(pixel, &self.context);
        if let Some(menu) = &mut self.menu {
            let events = menu.handle_pointer(pixel, &self.context);
            self.handle_menu_events(events);
        }
    }

    /// Opens the screen's pause menu, and releases every held control.
    pub fn pause(&mut self) {
        if let Some(open) = &mut self.menu {
            open.menu.release_all();
        } else {
            let transition = self.screen.pause(&mut self.context);
            self.apply(transition);
        }
    }

    /// Advances one frame. `after_tick` gets each tick that the player plays or watches, and where they hear it from.
    pub fn update(
        &mut self,
        elapsed: Duration,
        renderer: &mut dyn Renderer,
        after_tick: &mut dyn FnMut(&World, AudioListener),
    ) {
        self.update_interface(elapsed);
        self.poll_content(elapsed);
        // A screen's first frame runs no ticks, since `elapsed` passed before it began.
        if !self.load_next_screen(renderer) {
            self.apply_content_changes(renderer);
            let transition = self.screen.update(elapsed, &mut self.context, renderer, after_tick);
            self.apply(transition);
        }
        self.update_network(elapsed);
        self.autosave_settings();
        self.show_file_warnings();
    }

    /// The frame for a window of `size` pixels. It uploads any new mesh or texture to `renderer`.
    pub fn build_scene(&mut self, size: Size, renderer: &mut dyn Renderer) -> Scene {
        self.context.window_size = size;
        let settings = &self.context.settings;
        renderer.configure(settings.video.graphics);
        let mut scene = self.screen.build_scene(&self.context, renderer);
        let overlay = Overlay {
            device: Some(self.active_device),
            menu: self.menu.as_ref().map(|open| (&open.menu, open.context(settings))),
            text_input: self.text_input.as_ref(),
            quality: renderer.quality(),
            toasts: Some(&self.context.toasts),
            frame_times: settings.video.frame_times.then_some(&self.frame_times),
            ..self.screen.overlay(&scene, &self.context)
        };
        scene.interface = self.canvas.draw(&overlay, size, renderer);
        scene
    }

    fn apply(&mut self, transition: Transition) {
        match transition {
            Transition::Stay => {}
            Transition::Switch(next) => {
                self.context.seed = Seed(self.context.seed.0.wrapping_add(1));
                self.next_screen = Some(next);
                // Saved even if unchanged: once the file exists, the welcome page is not shown again.
                self.settings_file.save(&self.context.settings);
            }
            Transition::SwitchKeepingSeed(next) => self.next_screen = Some(next),
            Transition::Disconnected(reason) => {
                self.network.handle_disconnect(&reason);
                self.text_input = None;
                self.apply(Transition::Switch(NextScreen::Attract));
            }
            Transition::OpenMenu(page) => self.set_menu(Some(page)),
            Transition::PushPage(page) => {
                if let Some(open) = &mut self.menu {
                    open.menu.push_page(page);
                }
                self.refresh_menu();
            }
            Transition::CloseMenu => self.set_menu(None),
            Transition::EditText(field) => self.open_text_input(field),
            Transition::Quit => self.has_quit = true,
        }
    }

    /// Returns whether it replaced the screen.
    fn load_next_screen(&mut self, renderer: &mut dyn Renderer) -> bool {
        let Some(next) = self.next_screen.take() else { return false };
        let page = matches!(next, NextScreen::Attract).then_some(Page::Title);
        let Some(screen) = screens::load(next, &mut self.context, renderer) else { return false };
        std::mem::replace(&mut self.screen, screen).stop_recording(&mut self.context.toasts);
        // The new screen was built from the content as it is now.
        self.context.content.take_changed();
        self.set_menu(page);
        let transition = self.network.handle_screen_change(self.is_online(), &mut self.context.toasts);
        self.apply(transition);
        true
    }

    fn handle_hotkey(&mut self, event: InputEvent) -> Option<Transition> {
        let control = event.pressed()?;
        let action = self.context.settings.input.bindings.interrupting_action(control)?;
        self.screen.handle_hotkey(Hotkey { action, control, page: self.page() }, &mut self.context)
    }

    fn update_interface(&mut self, elapsed: Duration) {
        self.frame_times.push(elapsed);
        self.context.toasts.update(elapsed);
        if let Some(menu) = &mut self.menu {
            let events = menu.update(elapsed, &self.context);
            self.handle_menu_events(events);
        }
        if let Some(text_input) = &mut self.text_input {
            text_input.update(elapsed);
        }
    }

    fn poll_content(&mut self, elapsed: Duration) {
        let has_reloaded = self.context.content.update(elapsed, &mut self.context.toasts);
        if has_reloaded && let Some(menu) = &mut self.menu {
            menu.reload_content(&self.context);
        }
    }

    /// Rebuilding a level is slow, so it waits until a slider has come to rest.
    fn apply_content_changes(&mut self, renderer: &mut dyn Renderer) {
        if !self.menu().is_some_and(Menu::is_adjusting) && self.context.content.take_changed() {
            if let Some(menu) = &mut self.menu {
                menu.reload_courses(&mut self.context);
            }
            self.screen.reload_content(&mut self.context, renderer);
        }
    }

    fn update_network(&mut self, elapsed: Duration) {
        let transition = self.network.update(elapsed, self.page(), self.is_online(), &mut self.context);
        self.apply(transition);
        self.refresh_menu();
    }

    /// Saves only under the menu, so that play never waits for the disk, and not while a slider moves.
    fn autosave_settings(&mut self) {
        if self.menu().is_some_and(|menu| !menu.is_adjusting()) {
            self.save_settings_if_dirty();
        }
    }

    fn save_settings_if_dirty(&mut self) {
        if self.settings_file.is_dirty(&self.context.settings) {
            self.settings_file.save(&self.context.settings);
        }
    }

    fn show_file_warnings(&mut self) {
        let from_courses = self.context.course_catalog.as_mut().map(CourseCatalog::take_warnings).unwrap_or_default();
        for warning in from_courses.into_iter().chain(self.settings_file.take_warnings()) {
            self.context.toasts.warn(&warning);
        }
    }

    /// Opens a new menu at `page`, or with none, closes the menu.
    fn set_menu(&mut self, page: Option<Page>) {
        self.menu = page.map(|page| OpenMenu::new(page, &self.context));
        self.release_screen_controls();
        self.refresh_menu();
    }

    fn refresh_menu(&mut self) {
        if let Some(menu) = &mut self.menu {
            menu.refresh(&mut *self.screen, &self.network, &mut self.context);
        }
    }

    fn release_screen_controls(&mut self) {
        self.screen.set_menu_open(self.menu.is_some(), &self.context);
    }

    fn open_text_input(&mut self, field: TextField) {
        let (text, max_chars) = self.network.initial_text(field, &self.context.settings);
        self.text_input = Some(TextInput::new(field, &text, max_chars, self.active_device));
        if let Some(open) = &mut self.menu {
            open.menu.release_all();
        }
        self.release_screen_controls();
    }

    fn close_text_input(&mut self, result: TextInputResult) {
        self.text_input = None;
        let TextInputResult::Submitted(field, text) = result else { return };
        if field != TextField::Chat {
            let transition = self.network.submit_text(field, text, &mut self.context);
            self.apply(transition);
            self.refresh_menu();
        } else if !text.trim().is_empty() {
            self.screen.send_chat(&text);
            // A message that was sent from the pause menu returns to play.
            self.menu.take_if(|open| open.menu.page() == Page::Pause);
            self.release_screen_controls();
        }
    }

    fn page(&self) -> Option<Page> {
        self.menu().map(Menu::page)
    }
}

/// What the window and the tests read, and what the window reports.
impl Game {
    pub fn active_screen(&self) -> ActiveScreen<'_> {
        self.screen.as_active()
    }

    /// The menu, if it is open.
    pub fn menu(&self) -> Option<&Menu> {
        self.menu.as_ref().map(|open| &open.menu)
    }

    /// The label of the selected row, if the menu is open.
    pub fn menu_selection(&self) -> Option<String> {
        self.menu.as_ref().map(|open| open.menu.selection(open.context(&self.context.settings)))
    }

    /// The text input, if it is open.
    pub fn text_input(&self) -> Option<&TextInput> {
        self.text_input.as_ref()
    }

    /// Each piece of text in the last frame, with its left, top, right and bottom in pixels.
    pub fn visible_text(&self) -> impl Iterator<Item = (&str, [f32; 4])> {
        self.canvas.visible_text()
    }

    pub fn settings(&self) -> &Settings {
        &self.context.settings
    }

    /// For the window to report what is printed on the player's keys and pad.
    pub fn labels_mut(&mut self) -> &mut ControlLabels {
        &mut self.context.settings.labels
    }

    /// Changes the setting. The window follows it.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.context.settings.video.fullscreen = fullscreen;
    }

    /// Shows a warning on the screen.
    pub fn warn(&mut self, message: &str) {
        self.context.toasts.warn(message);
    }

    /// Shows a brief notice on the screen.
    pub fn notify(&mut self, message: &str) {
        self.context.toasts.notify(message);
    }

    /// Whether the player is on a server, which must hear from them even while no frame is drawn.
    pub fn is_online(&self) -> bool {
        self.screen.status().is_online
    }

    /// Whether a local match or course is stopped under the menu.
    pub fn is_paused(&self) -> bool {
        self.screen.status().is_paused
    }

    /// Whether `after_tick` gets no ticks for now.
    pub fn is_frozen(&self) -> bool {
        let status = self.screen.status();
        status.is_frozen || (self.menu.is_some() && !status.is_online)
    }

    /// Whether the mouse points at things, and does not turn the view.
    pub fn wants_pointer(&self) -> bool {
        self.menu.is_some() || self.screen.status().wants_pointer
    }

    /// The strength of the pad's heavy and light motor, each from 0 to 1.
    pub fn rumble(&self) -> [f64; 2] {
        let is_felt = self.menu.is_none() && self.active_device == DeviceKind::Pad;
        self.screen.status().rumble.levels(if is_felt { self.context.settings.input.pad.rumble } else { 0.0 })
    }

    /// The interface sounds to play, since the last call.
    pub fn take_feedback(&mut self) -> Vec<UiFeedback> {
        std::mem::take(&mut self.context.feedback)
    }

    /// Text that the player has asked to copy to the clipboard, since the last call.
    pub fn take_copied_text(&mut self) -> Option<String> {
        self.network.take_copied_text()
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        self.save_settings_if_dirty();
    }
}
