//! Drives the whole game with no window, as a player would: by pressing things and reading the text on the screen.

mod pads;

use std::path::Path;
use std::time::Duration;

use systemflare_bots::{BotManager, Tactic};
use systemflare_core::{Seed, Skill};
use systemflare_course::RouteBot;
use systemflare_game::{ActiveScreen, Game, Launch, LocalSession, OnlineSession, ReplayPlayer};
use systemflare_input::{Control, DeviceKind, InputAction, InputEvent};
use systemflare_scene::{Renderer, Scene, Size};
use systemflare_settings::SettingsFile;
use systemflare_sim::{Action, Command, Level, MatchPhase};
use systemflare_store::UserDir;

/// Rounded up, so that every frame runs two ticks.
const FRAME_TIME: Duration = Duration::from_nanos(1_000_000_000 / 60 + 1);

/// Enough for a hundred cards.
const MAX_WHEEL_TURNS: usize = 26;

pub struct GameDriver<R> {
    pub game: Game,
    pub renderer: R,
    pub size: Size,
    /// The pad that plays the commands of [`Self::play_tick`]. With none, the keys and the mouse do.
    pub playing_pad: Option<usize>,
}

/// A launch with a fixed seed, which keeps its files in `folder` and stays off the LAN.
pub fn launch(folder: &Path, level: Level) -> Launch {
    let user_dir = UserDir::at(folder);
    let settings = SettingsFile::open(Some(&user_dir));
    Launch { user_dir: Some(user_dir), loopback_only: true, ..Launch::new(level, Seed(1), settings) }
}

impl<R: Renderer> GameDriver<R> {
    pub fn new(launch: Launch, size: Size, mut renderer: R) -> Self {
        let mut driver = Self { game: Game::new(launch, size, &mut renderer), renderer, size, playing_pad: None };
        driver.wait(0.0);
        driver
    }

    /// In a race, the first racer's.
    pub fn local_session(&self) -> Option<&LocalSession> {
        match self.game.active_screen() {
            ActiveScreen::Local(session) => Some(session),
            ActiveScreen::Race(race) => race.sessions().next(),
            ActiveScreen::Attract | ActiveScreen::Online(_) | ActiveScreen::Replay(_) => None,
        }
    }

    pub fn online_session(&self) -> Option<&OnlineSession> {
        if let ActiveScreen::Online(session) = self.game.active_screen() { Some(session) } else { None }
    }

    pub fn replay_player(&self) -> Option<&ReplayPlayer> {
        if let ActiveScreen::Replay(player) = self.game.active_screen() { Some(player) } else { None }
    }

    /// Runs `seconds` of frames at 60 a second, and at least one. The menu's lists are then complete, however slow the
    /// thread that reads them.
    pub fn wait(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..((seconds * 60.0).round() as u32).max(1) {
            self.game.update(FRAME_TIME, &mut self.renderer, &mut |_, _| ());
        }
        while self.game.is_reading_levels() {
            self.let_threads_work();
        }
        self
    }

    /// Waits for the times, medals and pictures of the levels on the screen too.
    pub fn wait_for_cards(&mut self) -> &mut Self {
        while self.wait(0.5).game.is_filling_in_levels() {
            while self.game.is_filling_in_levels() {
                self.let_threads_work();
            }
        }
        self
    }

    /// Runs a frame in which next to no time passes in the game.
    fn let_threads_work(&mut self) {
        std::thread::sleep(Duration::from_millis(2));
        self.game.update(Duration::ZERO, &mut self.renderer, &mut |_, _| ());
    }

    /// Plays the current course with keys and mouse, as `route_bot` says, until it ends or `seconds` are up.
    pub fn follow_route(&mut self, route_bot: &mut RouteBot, seconds: f64) -> &mut Self {
        for _ in 0..(seconds * 120.0) as u32 {
            let run = self.local_session().and_then(LocalSession::course_run).expect("a course is on");
            if run.is_finished() {
                self.release_controls();
                break;
            }
            let command = route_bot.command(run);
            self.play_tick(command);
        }
        self
    }

    /// Plays the current match with keys and mouse, as a bot would, until it ends or `seconds` are up.
    pub fn play_as_bot(&mut self, skill: Skill, seconds: f64) -> &mut Self {
        let session = self.local_session().expect("a match is on");
        let (mut bots, player) = (BotManager::new(session.world()), session.player());
        bots.add(player, skill, Tactic::AllRound);
        let mut commands = vec![Command::default(); session.world().players().len()];
        for _ in 0..(seconds * 120.0) as u32 {
            let world = self.local_session().expect("a match is on").world();
            if matches!(world.referee().phase(), MatchPhase::Over(_)) {
                break;
            }
            bots.write_commands(world, &mut commands);
            self.play_tick(commands[player.index()]);
        }
        self.release_controls();
        self
    }

    /// Gives `command` with keys and mouse or with a pad, and runs one tick.
    pub fn play_tick(&mut self, command: Command) {
        let session = self.local_session().expect("a match or a course is on");
        // A command leaves out what portals have added to the view.
        let aim = session.controls().aim().turned(-session.world().player(session.player()).portal_turn(), 0.0);
        let turn = aim.delta_to(command.aim());
        match self.playing_pad {
            Some(pad) => self.tilt_look_stick(pad, turn),
            None => self.turn_by(turn),
        }
        self.hold_controls(command);
        self.game.update(FRAME_TIME / 2 + Duration::from_nanos(1), &mut self.renderer, &mut |_, _| ());
    }

    fn release_controls(&mut self) {
        self.hold_controls(Command::default());
        if let Some(pad) = self.playing_pad {
            self.tilt_look_stick(pad, [0.0; 2]);
        }
    }

    /// Moves the mouse so that the view turns left and up by these degrees.
    fn turn_by(&mut self, degrees: [f64; 2]) {
        let sensitivity = self.game.settings().input.mouse.sensitivity;
        self.game.handle_input(InputEvent::mouse_motion(degrees.map(|degrees| -degrees / sensitivity)));
    }

    /// Presses the controls that give `command`, and releases the rest.
    fn hold_controls(&mut self, command: Command) {
        /// About sin 22.5°, which rounds a direction to the nearest of eight.
        const THRESHOLD: f64 = 0.38;
        let (aim, held) = (command.aim(), command.held());
        let [ahead, right] = [aim.forward(), aim.right()].map(|axis| command.wish_dir().dot(&axis));
        let wanted = [
            (InputAction::Forward, ahead > THRESHOLD),
            (InputAction::Back, ahead < -THRESHOLD),
            (InputAction::Right, right > THRESHOLD),
            (InputAction::Left, right < -THRESHOLD),
            (InputAction::Jump, held.contains(Action::Jump)),
            (InputAction::Slide, held.contains(Action::Slide)),
            (InputAction::Dash, held.contains(Action::Dash)),
            (InputAction::Hook, held.contains(Action::Hook)),
            (InputAction::Throw, held.contains(Action::Primary)),
            (InputAction::Rail, held.contains(Action::Secondary)),
            (InputAction::Catch, held.contains(Action::Catch)),
            (InputAction::Turbo, held.contains(Action::Turbo)),
        ];
        if let Some(pad) = self.playing_pad {
            return self.hold_on_pad(pad, [right, ahead], &wanted);
        }
        for (action, is_down) in wanted {
            let control =
                self.game.settings().input.bindings.first(action, DeviceKind::Keyboard).expect("every move has a key");
            self.game.handle_input(if is_down { InputEvent::press(control) } else { InputEvent::release(control) });
        }
    }

    pub fn scene(&mut self) -> Scene {
        self.game.build_scene(self.size, &mut self.renderer)
    }

    /// Sends one event, and runs a frame.
    pub fn send(&mut self, event: InputEvent) -> &mut Self {
        self.game.handle_input(event);
        self.wait(0.0)
    }

    pub fn tap(&mut self, control: Control) -> &mut Self {
        self.send(InputEvent::press(control)).send(InputEvent::release(control))
    }

    /// The centre, in pixels, of the last text on the screen that equals `words`.
    pub fn find(&mut self, words: &str) -> Option<[f32; 2]> {
        self.scene();
        let (_, [left, top, right, bottom]) = self.game.visible_text().filter(|(text, _)| *text == words).last()?;
        Some([(left + right) / 2.0, (top + bottom) / 2.0])
    }

    /// On a page of cards, turns the wheel until that text is on the screen.
    fn scroll_to(&mut self, words: &str) -> Option<[f32; 2]> {
        self.game.menu().filter(|menu| menu.page().listed_folder().is_some())?;
        let mut turns = [Control::WheelDown, Control::WheelUp].into_iter().flat_map(|turn| [turn; MAX_WHEEL_TURNS]);
        turns.find_map(|turn| self.tap(turn).find(words))
    }

    /// Moves the pointer onto that text. It moves twice, since a menu ignores a pointer at rest.
    #[track_caller]
    pub fn point_at(&mut self, words: &str) -> [f32; 2] {
        let Some(pixel) = self.wait(0.5).find(words).or_else(|| self.scroll_to(words)) else {
            panic!("{words:?} is not among {:?}", self.game.visible_text().map(|(text, _)| text).collect::<Vec<_>>())
        };
        self.game.handle_pointer([pixel[0] - 1.0, pixel[1]]);
        self.game.handle_pointer(pixel);
        pixel
    }

    #[track_caller]
    pub fn click(&mut self, words: &str) -> &mut Self {
        self.point_at(words);
        self.tap(Control::CLICK)
    }
}
