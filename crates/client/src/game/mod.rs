//! The whole game, short of its window: input goes to the match or the menu, and each frame to a renderer.

mod arenas;
mod courses;
mod launch;

use std::sync::Arc;
use std::time::Duration;

pub use launch::Launch;
use systemflare_core::{PlayerId, Seed, Ticks};
use systemflare_course::{Kind, Run};
use systemflare_input::{Control, Device, Input, Labels, MenuKey};
use systemflare_scene::{Renderer, Scene, Size};
use systemflare_settings::{Settings, SettingsFile};
use systemflare_sim::{Level, Phase, World};
use systemflare_store::Home;
use systemflare_ui::{Banners, Canvas, Feedback, FrameTimes, Menu, Outcome, Overlay, Page, Request};

use crate::Session;
use crate::exhibition::Exhibition;
use crate::library::Library;
use crate::stage::{Show, Stage};

/// How long the end of a match is left on screen before its results.
const LAST_LOOK: Ticks = Ticks(180);

/// The menus, the settings and the match.
pub struct Game {
    level: Arc<Level>,
    seed: Seed,
    settings: Settings,
    file: SettingsFile,
    home: Option<Home>,
    library: Option<Library>,
    stage: Stage,
    /// What takes the stage on the next frame, which is when there is a renderer to give its meshes to.
    next: Option<Show>,
    /// The same, but behind a menu that stays open.
    backdrop: Option<Show>,
    menu: Option<Menu>,
    size: Size,
    device: Device,
    canvas: Canvas,
    banners: Banners,
    frame_times: FrameTimes,
    feedback: Vec<Feedback>,
    has_quit: bool,
}

impl Game {
    /// Starts on a screen of `size`, and gives `renderer` the meshes that it needs.
    pub fn new(launch: Launch, size: Size, renderer: &mut dyn Renderer) -> Self {
        let Launch { level, seed, settings: file, lineup, home } = launch;
        let settings = file.settings().clone();
        let level =
            Arc::new(if lineup.is_some() { level } else { arenas::last_chosen(level, &settings.arena, home.as_ref()) });
        let menu = lineup.is_none().then(|| Menu::new(if file.is_new() { Page::Welcome } else { Page::Title }, size));
        let show = match lineup {
            Some(lineup) => Show::Match(Session::new(level.clone(), lineup, seed)),
            None => Show::Exhibition(Exhibition::new(level.clone(), seed)),
        };
        let stage = Stage::new(show, &settings, renderer);
        let (next, device, canvas, banners, frame_times, feedback, has_quit) = Default::default();
        let mut game = Self {
            level,
            seed,
            settings,
            file,
            home,
            library: None,
            stage,
            next,
            backdrop: None,
            menu,
            size,
            device,
            canvas,
            banners,
            frame_times,
            feedback,
            has_quit,
        };
        game.set_menu(game.menu.clone());
        game
    }

    /// Takes something that the player did.
    pub fn take(&mut self, input: Input) {
        self.device = input.device().unwrap_or(self.device);
        let key = if let Input::Press(control) = input { MenuKey::of(control) } else { None };
        let is_restart = self.is_restart(input);
        match (&mut self.menu, self.stage.session_mut()) {
            _ if key == Some(MenuKey::Fullscreen) => self.settings.video.fullscreen ^= true,
            // The menu that asked for the next show has had its last press.
            _ if self.next.is_some() => {}
            _ if is_restart => self.restart(),
            (Some(menu), _) => menu.take(input, &mut self.settings),
            (None, _) if key == Some(MenuKey::Menu) || (input == Input::Unplug && self.device == Device::Pad) => {
                self.pause()
            }
            (None, Some(session)) => session.take(input),
            (None, None) => {}
        }
        self.obey_menu();
    }

    /// Takes a press and its release at once, as a notch of the wheel is.
    pub fn tap(&mut self, control: Control) {
        self.take(Input::Press(control));
        self.take(Input::Release(control));
    }

    /// Takes the pointer's place, in pixels.
    pub fn point_at(&mut self, pixel: [f32; 2]) {
        self.menu.iter_mut().for_each(|menu| menu.point_at(pixel, &mut self.settings));
        self.obey_menu();
    }

    /// Stops the match, if one is being played, and lets go of everything.
    pub fn pause(&mut self) {
        match (&mut self.menu, self.stage.session()) {
            (Some(menu), _) => menu.release_all(),
            (None, session) => {
                let is_over =
                    session.is_some_and(|session| matches!(session.world().referee().phase(), Phase::Over(_)));
                let has_time = |run: &Run| run.is_finished() && run.course().kind == Kind::Trial;
                let page = match session.and_then(Session::run) {
                    Some(run) if has_time(run) => Page::Finish,
                    _ if is_over => Page::Results,
                    _ => Page::Pause,
                };
                self.set_menu(Some(Menu::new(page, self.size)));
            }
        }
    }

    /// Lets time pass. `after_tick` sees each tick of the player's match, and who they are in it.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        renderer: &mut dyn Renderer,
        after_tick: &mut dyn FnMut(&World, PlayerId),
    ) {
        self.frame_times.push(elapsed);
        self.banners.advance(elapsed);
        self.menu.iter_mut().for_each(|menu| menu.advance(elapsed, self.size, &mut self.settings));
        self.obey_menu();
        if let Some(show) = self.backdrop.take() {
            self.stage = Stage::new(show, &self.settings, renderer);
        }
        if let Some(show) = self.next.take() {
            let menu = matches!(show, Show::Exhibition(_)).then(|| Menu::new(Page::Title, self.size));
            self.stage = Stage::new(show, &self.settings, renderer);
            self.set_menu(menu);
        } else {
            self.stage.advance(elapsed, after_tick);
        }
        self.follow_run();
        let phase = self.stage.session().map(|session| session.world().referee().phase());
        if self.menu.is_none() && matches!(phase, Some(Phase::Over(since)) if since >= LAST_LOOK) {
            self.pause();
        }
        // A slider is saved where it comes to rest, and never in the middle of play.
        if self.menu.as_ref().is_some_and(|menu| !menu.is_adjusting()) {
            self.save();
        }
        self.file.take_warnings().iter().for_each(|warning| self.banners.post(warning));
    }

    /// The frame to draw on a screen of `size`. `renderer` is given whatever it needs first.
    pub fn scene(&mut self, size: Size, renderer: &mut dyn Renderer) -> Scene {
        self.size = size;
        renderer.configure(self.settings.video.graphics);
        let mut scene = self.stage.scene(&self.settings, renderer);
        let mut overlay = Overlay::new(&self.settings);
        overlay.device = Some(self.device);
        overlay.hud = self.stage.hud(&scene, &self.settings);
        overlay.menu = self.menu.as_ref();
        overlay.arena = &self.level.arena().name;
        overlay.quality = renderer.quality();
        overlay.banners = Some(&self.banners);
        overlay.frame_times = self.settings.video.frame_times.then_some(&self.frame_times);
        scene.interface = self.canvas.draw(&overlay, size, renderer);
        scene
    }

    /// Each piece of text in the last frame, with its left, top, right and bottom in pixels.
    pub fn words(&self) -> impl Iterator<Item = (&str, [f32; 4])> {
        self.canvas.words()
    }

    /// What the player has set.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// For telling it what is printed on the player's keys and pad.
    pub fn labels_mut(&mut self) -> &mut Labels {
        &mut self.settings.labels
    }

    /// The menu, if it is open.
    pub fn menu(&self) -> Option<&Menu> {
        self.menu.as_ref()
    }

    /// The player's match, if they are in one.
    pub fn session(&self) -> Option<&Session> {
        self.stage.session()
    }

    /// How hard the pad's heavy and light motor should run, each from 0 to 1.
    pub fn rumble(&self) -> [f64; 2] {
        let is_felt = self.menu.is_none() && self.device == Device::Pad;
        self.stage.rumble.levels(if is_felt { self.settings.handling.pad.rumble } else { 0.0 })
    }

    /// How the presses in the menu and the goals of a course went, since this was last asked.
    pub fn take_feedback(&mut self) -> Vec<Feedback> {
        std::mem::take(&mut self.feedback)
    }

    /// Whether the player has asked to close the game.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn obey_menu(&mut self) {
        for outcome in self.menu.as_mut().map(Menu::take_outcomes).unwrap_or_default() {
            match outcome {
                Outcome::Feedback(feedback) => self.feedback.push(feedback),
                Outcome::Request(request) => self.grant(request),
            }
        }
        self.stock_menu();
    }

    fn grant(&mut self, request: Request) {
        let seed = Seed(self.seed.0.wrapping_add(1));
        self.next = match request {
            Request::Start => Some(Show::Match(Session::new(self.level_as_set_up(), self.settings.setup.into(), seed))),
            Request::Rematch if self.outing().is_some() => return self.restart(),
            Request::Rematch => self.stage.session().and_then(|session| session.rematch(seed)).map(Show::Match),
            Request::Course(index) => Some(self.course(index)),
            Request::Leave => Some(Show::Exhibition(Exhibition::new(self.level.clone(), seed))),
            Request::Arena { forward } => return self.change_arena(forward),
            Request::Resume => return self.set_menu(None),
            Request::Quit => return self.has_quit = true,
        };
        self.seed = seed;
        // Whoever has started a match has seen the welcome, whether or not they changed anything.
        self.file.save(&self.settings);
    }

    fn level_as_set_up(&self) -> Level {
        let (mut tuning, setup) = (self.level.tuning().clone(), self.settings.setup);
        tuning.match_.score_limit = setup.score_limit;
        tuning.match_.time_limit = Ticks::from_seconds(60.0 * f64::from(setup.minutes));
        Level::new(self.level.arena().clone(), tuning)
    }

    fn set_menu(&mut self, menu: Option<Menu>) {
        if let Some(session) = self.stage.session_mut() {
            session.set_handling(self.settings.handling.clone());
            session.set_paused(menu.is_some());
        }
        self.menu = menu;
        self.stock_menu();
    }

    fn save(&mut self) {
        if self.file.is_behind(&self.settings) {
            self.file.save(&self.settings);
        }
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        self.save();
    }
}
