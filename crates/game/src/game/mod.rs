//! The top of the game: its start-up, and the update and the scene of each frame.

mod accessors;
mod captures;
mod career;
mod graphics;
mod input;
mod levels;
mod lobby;
mod menu_events;
mod open_menu;
mod seating;
mod state_machine;
mod trials;
mod views;

use std::time::Duration;

use captures::Captures;
use open_menu::OpenMenu;
use systemflare_audio::AudioListener;
use systemflare_scene::{Renderer, Size};
use systemflare_settings::SettingsFile;
use systemflare_sim::World;
use systemflare_store::UserDir;
use systemflare_ui::{Canvas, FrameTimes, Menu, Page, TextInput, Toasts};

use crate::capture::UploadCache;
use crate::catalog::{Careers, GhostFolder, ProgressTable, RecordBook};
use crate::context::GameContext;
use crate::hot_reload::Content;
use crate::launch::{Launch, LaunchCourse};
use crate::library::{Library, notes_of};
use crate::match_config::MatchLimits;
use crate::network::Network;
use crate::pictures::Pictures;
use crate::screens::{self, AttractScreen, LineUp, LocalScreen, ReplayScreen, Screen};
use crate::seats::Seats;
use crate::transition::NextScreen;

/// The whole game, short of its window and its devices.
pub struct Game {
    /// Declared before `network`, so that it drops first: a host disconnects before their server stops.
    screen: Box<dyn Screen>,
    /// Loaded on the next update. Until then, input is ignored.
    next_screen: Option<NextScreen>,
    menu: Option<OpenMenu>,
    text_input: Option<TextInput>,
    network: Network,
    context: GameContext,
    settings_file: SettingsFile,
    /// In pixels.
    pointer: Option<[f32; 2]>,
    canvas: Canvas,
    frame_times: FrameTimes,
    /// `None` unless the quality is Auto.
    auto_graphics: Option<graphics::AutoGraphics>,
    captures: Captures,
    /// It is lent out while a frame is updated or built.
    uploads: UploadCache,
    has_quit: bool,
}

impl Game {
    /// Starts in a window of `size` pixels, and uploads the first screen's meshes to `renderer`.
    pub fn new(launch: Launch, size: Size, renderer: &mut dyn Renderer) -> Self {
        let mut library = Library::new(launch.user_dir.as_ref());
        let mut context = GameContext {
            settings: launch.settings.settings().clone(),
            seats: Seats::new(launch.players),
            content: Content::new(&launch.level, launch.arena_file, launch.tuning_file, &mut library),
            library,
            pictures: Pictures::new(launch.offscreen.clone(), launch.user_dir.as_ref()),
            progress: ProgressTable::new(launch.level.tuning()),
            records: RecordBook::default(),
            ghosts: GhostFolder::new(),
            careers: Careers::open(launch.user_dir.as_ref()),
            challenges: Default::default(),
            trial_plan: None,
            user_dir: launch.user_dir,
            troubles: Default::default(),
            seed: launch.seed,
            window_size: size,
            toasts: Toasts::default(),
            feedback: Vec::new(),
        };
        if launch.match_config.is_none() && launch.course.is_none() {
            context.restore_arena();
            context.content.restore_tuning(&context.settings, context.user_dir.as_ref());
        } else if let Some(notes) = notes_of(launch.level.arena()) {
            context.toasts.notify_long(&notes);
        }
        if launch.course.is_some() {
            context.content.set_course_mutators(launch.mutators);
            context.progress.set_tuning(context.content.course_tuning());
        }
        context.refresh_seat_settings();
        let mut uploads = UploadCache::default();
        let renderer = &mut uploads.wrap(renderer);
        let (screen, page): (Box<dyn Screen>, _) = match (launch.match_config, launch.replay) {
            (Some(config), _) => {
                let limits = MatchLimits { mutators: launch.mutators, ..launch.level.tuning().into() };
                let is_as_launched = limits.mutators.is_empty() && !config.mode.info().has_rounds;
                let levels = if is_as_launched {
                    launch.level.into()
                } else {
                    context.content.levels_for(&config, limits, context.seed)
                };
                (Box::new(LocalScreen::in_match(levels, config, &LineUp::default(), &context, renderer)), None)
            }
            (None, Some(player)) => (Box::new(ReplayScreen::new(player, &context, renderer)), None),
            (None, None) => match (launch.course.and_then(|course| load_course(&course, &mut context, renderer)))
                .or_else(|| screens::load(NextScreen::Challenge(launch.challenge?), &mut context, renderer))
            {
                Some(screen) => (screen, None),
                None => {
                    let page = if launch.settings.is_new() { Page::Welcome } else { Page::Title };
                    (Box::new(AttractScreen::new(&context, renderer)), Some(page))
                }
            },
        };
        if let Some(log) = context.user_dir.as_ref().and_then(UserDir::take_crash_log) {
            context.toasts.warn(&format!("The game crashed last time. The log is at\n{}", log.display()));
        }
        let mut game = Self {
            screen,
            next_screen: None,
            menu: None,
            text_input: None,
            network: Network::new(launch.loopback_only, launch.services, &mut context),
            context,
            settings_file: launch.settings,
            pointer: None,
            canvas: Canvas::default(),
            frame_times: FrameTimes::default(),
            auto_graphics: None,
            captures: Captures::new(launch.offscreen),
            uploads,
            has_quit: false,
        };
        game.set_menu(page);
        if let Some((target, hello)) = launch.join {
            let transition = game.network.join(target, hello, &game.context);
            game.apply(transition);
        }
        game
    }

    /// Advances one frame. `after_tick` gets each tick that the player plays or watches, with the audio listener.
    pub fn update(
        &mut self,
        elapsed: Duration,
        renderer: &mut dyn Renderer,
        after_tick: &mut dyn FnMut(&World, AudioListener),
    ) {
        let mut uploads = std::mem::take(&mut self.uploads);
        let renderer = &mut uploads.wrap(renderer);
        self.update_interface(elapsed);
        self.poll_content(elapsed);
        // A screen's first frame runs no ticks, since `elapsed` passed before it began.
        if !self.load_next_screen(renderer) {
            self.apply_content_changes(renderer);
            self.wait_for_pads();
            let transition = self.screen.update(elapsed, &mut self.context, renderer, after_tick);
            self.apply(transition);
        }
        self.update_levels(elapsed, renderer);
        self.uploads = uploads;
        self.poll_captures();
        self.update_network(elapsed);
        self.autosave_settings();
        self.show_file_warnings();
    }

    fn update_interface(&mut self, elapsed: Duration) {
        self.frame_times.push(elapsed);
        self.context.toasts.update(elapsed);
        let size = self.interface_area().size;
        if let Some(menu) = &mut self.menu {
            let events = menu.update(elapsed, size, &self.context);
            self.handle_menu_events(events);
            self.context.announce_rewards(elapsed);
        }
        if let Some(text_input) = &mut self.text_input {
            text_input.update(elapsed);
        }
    }

    fn poll_content(&mut self, elapsed: Duration) {
        let has_reloaded = self.context.content.update(elapsed, &mut self.context.library, &mut self.context.toasts);
        if has_reloaded && let Some(menu) = &mut self.menu {
            menu.reload_content(&self.context);
        }
    }

    /// Rebuilding a level is slow, so it waits until a slider has come to rest.
    fn apply_content_changes(&mut self, renderer: &mut dyn Renderer) {
        if self.menu().is_some_and(Menu::is_adjusting) {
            return;
        }
        self.context.progress.set_tuning(self.context.content.course_tuning());
        if self.context.content.take_changed() {
            self.screen.reload_content(&mut self.context, renderer);
        }
    }

    fn update_network(&mut self, elapsed: Duration) {
        let transition = self.network.update(elapsed, self.page(), self.is_online(), &mut self.context);
        self.apply(transition);
        self.refresh_lobby();
        self.close_outdated_results();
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
        for warning in self.settings_file.take_warnings().into_iter().chain(self.context.careers.take_warnings()) {
            self.context.toasts.warn(&warning);
        }
    }
}

/// If the course cannot be played, it warns the player and returns `None`.
fn load_course(
    course: &LaunchCourse,
    context: &mut GameContext,
    renderer: &mut dyn Renderer,
) -> Option<Box<dyn Screen>> {
    let shelf = &mut context.library.courses;
    let id = match course {
        LaunchCourse::BuiltIn(course) => shelf.named(&course.name.replace('-', " "))?,
        LaunchCourse::File(path) => shelf.add_file(path),
        LaunchCourse::Ghost(path) => context.plan_race(path)?,
    };
    screens::load(NextScreen::Course(id), context, renderer)
}

impl Drop for Game {
    fn drop(&mut self) {
        self.context.careers.sync();
        self.save_settings_if_dirty();
    }
}
