//! The whole game, short of its window: input goes to the match or the menu, and each frame to a renderer.

mod courses;
mod launch;
mod online;
mod replays;
mod requests;
mod tuning;

use std::path::PathBuf;
use std::time::Duration;

pub use launch::Launch;
use online::Network;
use systemflare_audio::AudioListener;
use systemflare_core::{Seed, Ticks};
use systemflare_input::{Control, ControlLabels, DeviceKind, InputAction, InputEvent, MenuKey};
use systemflare_scene::{Renderer, Scene, Size};
use systemflare_settings::{Settings, SettingsFile};
use systemflare_sim::{MatchPhase, World};
use systemflare_store::UserDir;
use systemflare_ui::{Canvas, FrameTimes, Menu, Overlay, Page, TextInput, Toasts, UiFeedback};

use crate::attract::AttractMode;
use crate::catalog::CourseCatalog;
use crate::hot_reload::Content;
use crate::recording::Recording;
use crate::stage::{Show, Stage};
use crate::{LocalSession, OnlineSession, ReplayPlayer};

/// How long the end of a match is left on screen before its results.
pub(crate) const RESULTS_DELAY: Ticks = Ticks(180);

/// The menus, the settings and the match.
pub struct Game {
    workshop: Content,
    seed: Seed,
    settings: Settings,
    file: SettingsFile,
    home: Option<UserDir>,
    library: Option<CourseCatalog>,
    stage: Stage,
    recording: Option<Recording>,
    /// The replays that the menu was last given.
    reels: Vec<PathBuf>,
    /// What takes the stage on the next frame, which is when there is a renderer to give its meshes to.
    next: Option<Show>,
    /// Whether the arena or the tuning has changed since the stage was set.
    is_stage_behind: bool,
    menu: Option<Menu>,
    editor: Option<TextInput>,
    network: Network,
    size: Size,
    device: DeviceKind,
    /// Where the mouse last pointed, in pixels.
    pointer: Option<[f32; 2]>,
    canvas: Canvas,
    banners: Toasts,
    frame_times: FrameTimes,
    feedback: Vec<UiFeedback>,
    has_quit: bool,
}

impl Game {
    /// Starts on a screen of `size`, and gives `renderer` the meshes that it needs.
    pub fn new(launch: Launch, size: Size, renderer: &mut dyn Renderer) -> Self {
        let Launch {
            level,
            arena_file,
            tuning_file,
            seed,
            settings: file,
            match_config: lineup,
            replay: screening,
            join,
            loopback_only: is_confined,
            user_dir: home,
        } = launch;
        let (settings, mut workshop) = (file.settings().clone(), Content::new(&level, arena_file, tuning_file));
        let is_at_menu = lineup.is_none() && screening.is_none();
        let page = is_at_menu.then_some(if file.is_new() { Page::Welcome } else { Page::Title });
        let show = match lineup {
            Some(lineup) => Show::Match(LocalSession::new(level, lineup, seed)),
            None => {
                workshop.place.restore(&settings.arena, home.as_ref());
                workshop.tuning.restore(&settings.tuning, home.as_ref());
                screening
                    .map_or_else(|| Show::Exhibition(AttractMode::new(workshop.level().into(), seed)), Show::Replay)
            }
        };
        let mut game = Self {
            stage: Stage::new(show, &settings, renderer),
            workshop,
            seed,
            settings,
            file,
            home,
            size,
            library: None,
            recording: None,
            reels: Vec::new(),
            next: None,
            is_stage_behind: false,
            menu: None,
            editor: None,
            network: Network::new(is_confined),
            device: DeviceKind::default(),
            pointer: None,
            canvas: Canvas::default(),
            banners: Toasts::default(),
            frame_times: FrameTimes::default(),
            feedback: Vec::new(),
            has_quit: false,
        };
        if let Some(log) = game.home.as_ref().and_then(UserDir::take_crash_log) {
            game.banners.warn(&format!("The game crashed last time. The log is at\n{}", log.display()));
        }
        game.close_stale_ports();
        game.change_recording();
        game.set_menu(page.map(|page| Menu::new(page, size)));
        join.into_iter().for_each(|(address, hello)| game.join(address, hello));
        game
    }

    /// Takes something that the player did.
    pub fn handle_input(&mut self, input: InputEvent) {
        self.device = input.active_device().unwrap_or(self.device);
        let pressed = if let InputEvent::Press(control) = input { Some(control) } else { None };
        // What is under the pointer may have opened since it last moved.
        if let (Some(Control::Mouse(_) | Control::WheelUp | Control::WheelDown), Some(pixel)) = (pressed, self.pointer)
        {
            self.handle_pointer(pixel);
        }
        let key = pressed.and_then(MenuKey::from_control);
        let is_spent = match pressed.and_then(|control| self.settings.input.bindings.interrupting_action(control)) {
            _ if key == Some(MenuKey::Fullscreen) => {
                self.settings.video.fullscreen ^= true;
                true
            }
            // The menu that asked for the next show has had its last press.
            _ if self.next.is_some() => true,
            _ if let Some(editor) = &mut self.editor => {
                editor
                    .handle_input(input, self.size, &self.settings)
                    .into_iter()
                    .for_each(|typed| self.finish_typing(typed));
                true
            }
            Some(InputAction::Chat) => self.start_chat(),
            Some(InputAction::Restart) => self.retry(),
            Some(InputAction::Tuning) => self.toggle_panel(key.is_some() || pressed == Some(Control::CLICK)),
            _ => false,
        };
        match (&mut self.menu, self.stage.session_mut()) {
            _ if is_spent => {}
            (Some(menu), _) => menu.handle_input(input, &mut self.settings),
            (None, _)
                if key == Some(MenuKey::Menu)
                    || (input == InputEvent::Disconnect && self.device == DeviceKind::Pad) =>
            {
                self.pause()
            }
            (None, Some(session)) => session.handle_input(input),
            (None, None) => {
                self.stage.visit_mut().into_iter().for_each(|visit| visit.take(input));
                self.stage.screening_mut().into_iter().for_each(|it| it.take(input, self.size, &self.settings));
            }
        }
        self.obey_menu();
    }

    /// Takes a press and its release at once, as a notch of the wheel is.
    pub fn tap(&mut self, control: Control) {
        self.handle_input(InputEvent::Press(control));
        self.handle_input(InputEvent::Release(control));
    }

    /// Takes text that was typed or pasted, if some is being asked for. A backspace character erases.
    pub fn handle_text(&mut self, text: &str) {
        self.editor.iter_mut().for_each(|editor| editor.handle_text(text));
    }

    /// Takes the pointer's place, in pixels.
    pub fn handle_pointer(&mut self, pixel: [f32; 2]) {
        self.pointer = Some(pixel);
        if let Some(editor) = &mut self.editor {
            return editor.handle_pointer(pixel, self.size, &self.settings);
        }
        self.stage.screening_mut().into_iter().for_each(|it| it.point_at(pixel, self.size, &self.settings));
        self.menu.iter_mut().for_each(|menu| menu.handle_pointer(pixel, &mut self.settings));
        self.obey_menu();
    }

    /// Lets time pass. `after_tick` sees each tick that the player plays or watches, and where they hear it from.
    pub fn update(
        &mut self,
        elapsed: Duration,
        renderer: &mut dyn Renderer,
        after_tick: &mut dyn FnMut(&World, AudioListener),
    ) {
        self.frame_times.push(elapsed);
        self.banners.update(elapsed);
        self.menu.iter_mut().for_each(|menu| menu.update(elapsed, self.size, &mut self.settings));
        self.obey_menu();
        self.editor.iter_mut().for_each(|editor| editor.update(elapsed));
        if self.workshop.advance(elapsed, &mut self.banners) {
            self.note_change();
        }
        if let Some(show) = self.next.take() {
            let menu = matches!(show, Show::Exhibition(_)).then(|| Menu::new(Page::Title, self.size));
            self.stage = Stage::new(show, &self.settings, renderer);
            self.change_recording();
            self.set_menu(menu);
            self.mention_network();
        } else {
            self.catch_up(renderer);
            let (owner, mut warnings) = (self.stage.player(), Vec::new());
            let warning = self.stage.advance(elapsed, &mut |world, listener| {
                warnings.extend(self.recording.as_mut().and_then(|recording| recording.observe(world, owner)));
                after_tick(world, listener);
            });
            warnings.iter().chain(&warning).for_each(|warning| self.banners.warn(warning));
        }
        if self.stage.follow_server(&self.settings, renderer) {
            self.change_recording();
            self.set_menu(None);
        }
        self.tend_network(elapsed);
        self.follow_run();
        let phase = self.stage.session().map(|session| session.world().referee().phase());
        if self.menu.is_none() && matches!(phase, Some(MatchPhase::Over(since)) if since >= RESULTS_DELAY) {
            self.pause();
        }
        // A slider is saved where it comes to rest, and never in the middle of play.
        if self.menu.as_ref().is_some_and(|menu| !menu.is_adjusting()) {
            self.save();
        }
        self.file.take_warnings().iter().for_each(|warning| self.banners.warn(warning));
    }

    /// The frame to draw on a screen of `size`. `renderer` is given whatever it needs first.
    pub fn build_scene(&mut self, size: Size, renderer: &mut dyn Renderer) -> Scene {
        self.size = size;
        renderer.configure(self.settings.video.graphics);
        let mut scene = self.stage.scene(&self.settings, renderer);
        let tuned = self.workshop.tuning.hud_label();
        let mut overlay = Overlay::new(&self.settings);
        overlay.device = Some(self.device);
        overlay.hud = self.stage.hud(&scene, &self.settings, tuned.as_deref());
        overlay.menu = self.menu.as_ref();
        overlay.text_input = self.editor.as_ref();
        overlay.net = self.stage.visit().map(OnlineSession::company);
        overlay.quality = renderer.quality();
        overlay.toasts = Some(&self.banners);
        overlay.frame_times = self.settings.video.frame_times.then_some(&self.frame_times);
        scene.interface = self.canvas.draw(&overlay, size, renderer);
        scene
    }

    /// Each piece of text in the last frame, with its left, top, right and bottom in pixels.
    pub fn visible_text(&self) -> impl Iterator<Item = (&str, [f32; 4])> {
        self.canvas.visible_text()
    }

    /// What the player has set.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// For telling it what is printed on the player's keys and pad.
    pub fn labels_mut(&mut self) -> &mut ControlLabels {
        &mut self.settings.labels
    }

    /// The menu, if it is open.
    pub fn menu(&self) -> Option<&Menu> {
        self.menu.as_ref()
    }

    /// The player's match, if they are in one.
    pub fn local_session(&self) -> Option<&LocalSession> {
        self.stage.session()
    }

    /// The replay, if the player is watching one.
    pub fn replay_player(&self) -> Option<&ReplayPlayer> {
        self.stage.screening()
    }

    /// The player's stay on a server, if they are on one.
    pub fn online_session(&self) -> Option<&OnlineSession> {
        self.stage.visit()
    }

    /// The line that is being typed, if text is being asked for.
    pub fn text_input(&self) -> Option<&TextInput> {
        self.editor.as_ref()
    }

    /// Changes the window mode in the settings.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.settings.video.fullscreen = fullscreen;
    }

    /// Tells the player of something that went wrong.
    pub fn warn(&mut self, message: &str) {
        self.banners.warn(message);
    }

    /// What the player has asked to have on the clipboard, since this was last asked.
    pub fn take_copied_text(&mut self) -> Option<String> {
        self.network.copied.take()
    }

    /// Tells the player something briefly.
    pub fn notify(&mut self, message: &str) {
        self.banners.notify(message);
    }

    /// Whether no ticks are to be heard for now.
    pub fn is_frozen(&self) -> bool {
        (self.menu.is_some() && self.online_session().is_none())
            || self.replay_player().is_some_and(ReplayPlayer::is_still)
    }

    /// Whether the mouse points at things, and does not turn the view.
    pub fn wants_pointer(&self) -> bool {
        self.menu.is_some() || self.replay_player().is_some_and(|screening| !screening.spectator().is_free())
    }

    /// How hard the pad's heavy and light motor should run, each from 0 to 1.
    pub fn rumble(&self) -> [f64; 2] {
        let is_felt = self.menu.is_none() && self.device == DeviceKind::Pad;
        self.stage.rumble.levels(if is_felt { self.settings.input.pad.rumble } else { 0.0 })
    }

    /// How the presses in the menu and the goals of a course went, since this was last asked.
    pub fn take_feedback(&mut self) -> Vec<UiFeedback> {
        std::mem::take(&mut self.feedback)
    }

    /// Whether the player has asked to close the game.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn save(&mut self) {
        if self.file.is_dirty(&self.settings) {
            self.file.save(&self.settings);
        }
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        self.save();
    }
}
