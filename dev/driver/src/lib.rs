//! The whole game with no window, worked as a player would work it: by pressing things and reading the screen.

use std::path::Path;
use std::time::Duration;

use systemflare_core::Seed;
use systemflare_course::RouteBot;
use systemflare_game::{Game, Launch};
use systemflare_input::{Control, DeviceKind, InputAction, InputEvent};
use systemflare_scene::{Renderer, Scene, Size};
use systemflare_settings::SettingsFile;
use systemflare_sim::{Action, Command, Level};
use systemflare_store::UserDir;

const FRAME_TIME: Duration = Duration::from_nanos(1_000_000_000 / 60 + 1);

pub struct GameDriver<R> {
    pub game: Game,
    pub renderer: R,
    pub size: Size,
}

pub fn launch(home: &Path, level: Level) -> Launch {
    let mut launch = Launch::new(level, Seed(1), SettingsFile::open(Some(&UserDir::at(home))));
    (launch.user_dir, launch.loopback_only) = (Some(UserDir::at(home)), true);
    launch
}

impl<R: Renderer> GameDriver<R> {
    pub fn new(launch: Launch, size: Size, mut renderer: R) -> Self {
        let mut rig = Self { game: Game::new(launch, size, &mut renderer), renderer, size };
        rig.wait(0.0);
        rig
    }

    /// Lets at least one frame pass.
    pub fn wait(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..((seconds * 60.0).round() as u32).max(1) {
            self.game.update(FRAME_TIME, &mut self.renderer, &mut |_, _| ());
        }
        self
    }

    /// Plays the course that is on as the pacemaker would, with keys and mouse, until it ends or `seconds` are up.
    pub fn follow_route(&mut self, pacemaker: &mut RouteBot, seconds: f64) -> &mut Self {
        for _ in 0..(seconds * 120.0) as u32 {
            let run = self.game.local_session().and_then(|session| session.course_run()).expect("a course is on");
            if run.is_finished() {
                self.send_command(Command::default(), false);
                break;
            }
            let command = pacemaker.command(run);
            self.send_command(command, true);
            self.game.update(FRAME_TIME / 2 + Duration::from_nanos(1), &mut self.renderer, &mut |_, _| ());
        }
        self
    }

    fn send_command(&mut self, command: Command, turns: bool) {
        let (handling, aim) = (self.game.settings().input.clone(), command.aim());
        if let Some(session) = self.game.local_session().filter(|_| turns) {
            let turn = session.controls().aim().delta_to(aim);
            self.game.handle_input(InputEvent::MouseMotion(turn.map(|degrees| -degrees / handling.mouse.sensitivity)));
        }
        let ([ahead, right], held) =
            ([aim.forward(), aim.right()].map(|way| command.wish_dir().dot(&way)), command.held());
        let wanted = [
            (InputAction::Forward, ahead > 0.38),
            (InputAction::Back, ahead < -0.38),
            (InputAction::Right, right > 0.38),
            (InputAction::Left, right < -0.38),
            (InputAction::Jump, held.contains(Action::Jump)),
            (InputAction::Slide, held.contains(Action::Slide)),
            (InputAction::Dash, held.contains(Action::Dash)),
            (InputAction::Hook, held.contains(Action::Hook)),
            (InputAction::Throw, held.contains(Action::Primary)),
            (InputAction::Rail, held.contains(Action::Secondary)),
            (InputAction::Catch, held.contains(Action::Catch)),
            (InputAction::Turbo, held.contains(Action::Turbo)),
        ];
        for (function, is_down) in wanted {
            let control = handling.bindings.first(function, DeviceKind::Keyboard).expect("every move has a key");
            self.game.handle_input(if is_down { InputEvent::Press(control) } else { InputEvent::Release(control) });
        }
    }

    pub fn scene(&mut self) -> Scene {
        self.game.build_scene(self.size, &mut self.renderer)
    }

    pub fn send(&mut self, input: InputEvent) -> &mut Self {
        self.game.handle_input(input);
        self.wait(0.0)
    }

    pub fn tap(&mut self, control: Control) -> &mut Self {
        self.send(InputEvent::Press(control)).send(InputEvent::Release(control))
    }

    /// The middle of the last text on the screen that says this.
    pub fn find(&mut self, words: &str) -> Option<[f32; 2]> {
        self.scene();
        let (_, [left, top, right, bottom]) = self.game.visible_text().filter(|(text, _)| *text == words).last()?;
        Some([(left + right) / 2.0, (top + bottom) / 2.0])
    }

    #[track_caller]
    pub fn point_at(&mut self, words: &str) -> [f32; 2] {
        let Some(pixel) = self.wait(0.5).find(words) else {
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
