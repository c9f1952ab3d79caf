//! The whole game with no window, worked as a player would work it: by pressing things and reading the screen.

use std::path::Path;
use std::time::Duration;

use systemflare_game::{Game, Launch};
use systemflare_core::Seed;
use systemflare_course::Pacemaker;
use systemflare_input::{Control, Device, Function, Input};
use systemflare_scene::{Renderer, Scene, Size};
use systemflare_settings::SettingsFile;
use systemflare_sim::{Action, Command, Level};
use systemflare_store::Home;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60 + 1);

pub struct Rig<R> {
    pub game: Game,
    pub renderer: R,
    pub size: Size,
}

pub fn launch(home: &Path, level: Level) -> Launch {
    let mut launch = Launch::new(level, Seed(1), SettingsFile::open(Some(&Home::at(home))));
    (launch.home, launch.is_confined) = (Some(Home::at(home)), true);
    launch
}

impl<R: Renderer> Rig<R> {
    pub fn new(launch: Launch, size: Size, mut renderer: R) -> Self {
        let mut rig = Self { game: Game::new(launch, size, &mut renderer), renderer, size };
        rig.wait(0.0);
        rig
    }

    /// Lets at least one frame pass.
    pub fn wait(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..((seconds * 60.0).round() as u32).max(1) {
            self.game.advance(FRAME, &mut self.renderer, &mut |_, _| ());
        }
        self
    }

    /// Plays the course that is on as the pacemaker would, with keys and mouse, until it ends or `seconds` are up.
    pub fn follow_route(&mut self, pacemaker: &mut Pacemaker, seconds: f64) -> &mut Self {
        for _ in 0..(seconds * 120.0) as u32 {
            let run = self.game.session().and_then(|session| session.run()).expect("a course is on");
            if run.is_finished() {
                self.act_out(Command::default(), false);
                break;
            }
            let command = pacemaker.command(run);
            self.act_out(command, true);
            self.game.advance(FRAME / 2 + Duration::from_nanos(1), &mut self.renderer, &mut |_, _| ());
        }
        self
    }

    fn act_out(&mut self, command: Command, turns: bool) {
        let (handling, aim) = (self.game.settings().handling.clone(), command.aim());
        if let Some(session) = self.game.session().filter(|_| turns) {
            let turn = session.controls().aim().turn_to(aim);
            self.game.take(Input::Motion(turn.map(|degrees| -degrees / handling.mouse.sensitivity)));
        }
        let ([ahead, right], held) = ([aim.forward(), aim.right()].map(|way| command.wish().dot(&way)), command.held());
        let wanted = [
            (Function::Forward, ahead > 0.38),
            (Function::Back, ahead < -0.38),
            (Function::Right, right > 0.38),
            (Function::Left, right < -0.38),
            (Function::Jump, held.contains(Action::Jump)),
            (Function::Slide, held.contains(Action::Slide)),
            (Function::Dash, held.contains(Action::Dash)),
            (Function::Hook, held.contains(Action::Hook)),
            (Function::Throw, held.contains(Action::Primary)),
            (Function::Rail, held.contains(Action::Secondary)),
            (Function::Catch, held.contains(Action::Catch)),
            (Function::Turbo, held.contains(Action::Turbo)),
        ];
        for (function, is_down) in wanted {
            let control = handling.bindings.first(function, Device::Keyboard).expect("every move has a key");
            self.game.take(if is_down { Input::Press(control) } else { Input::Release(control) });
        }
    }

    pub fn scene(&mut self) -> Scene {
        self.game.scene(self.size, &mut self.renderer)
    }

    pub fn take(&mut self, input: Input) -> &mut Self {
        self.game.take(input);
        self.wait(0.0)
    }

    pub fn tap(&mut self, control: Control) -> &mut Self {
        self.take(Input::Press(control)).take(Input::Release(control))
    }

    /// The middle of the last text on the screen that says this.
    pub fn find(&mut self, words: &str) -> Option<[f32; 2]> {
        self.scene();
        let (_, [left, top, right, bottom]) = self.game.words().filter(|(text, _)| *text == words).last()?;
        Some([(left + right) / 2.0, (top + bottom) / 2.0])
    }

    #[track_caller]
    pub fn point_at(&mut self, words: &str) -> [f32; 2] {
        let Some(pixel) = self.wait(0.5).find(words) else {
            panic!("{words:?} is not among {:?}", self.game.words().map(|(text, _)| text).collect::<Vec<_>>())
        };
        self.game.point_at([pixel[0] - 1.0, pixel[1]]);
        self.game.point_at(pixel);
        pixel
    }

    #[track_caller]
    pub fn click(&mut self, words: &str) -> &mut Self {
        self.point_at(words);
        self.tap(Control::CLICK)
    }
}
