//! The tutorial, as a new player meets it.

mod attempts;
mod by_pad;
mod checkpoints;
mod first_launch;
mod hints;
mod offers;
mod player;
mod troubles;

use driver::{GameDriver, launch};
use systemflare_arena::Arena;
use systemflare_core::Tuning;
use systemflare_course::CourseRun;
use systemflare_datafile::SourceFile;
use systemflare_game::Launch;
use systemflare_input::Control;
use systemflare_scene::Size;
use systemflare_sim::{Command, Level};
use winit::keyboard::KeyCode;

use crate::interface::{MenuSteps, NullRenderer};
use crate::support::TempFolder;

type Driver = GameDriver<NullRenderer>;

const SCREEN: Size = Size { width: 1280, height: 720 };
const ESCAPE: Control = Control::Key(KeyCode::Escape);
const FORWARD: Control = Control::Key(KeyCode::KeyW);

/// In a yard with a trap just ahead of the spawn, where a match lasts 3 s.
fn yard_launch(home: &TempFolder) -> Launch {
    let yard = "format = 1\nblock = [{ center = [0, -1, 0], size = [60, 2, 60] }]\nspawn = [{ position = [0, 0, 0] }]\n\
        trap = [{ center = [0, 1, -4], size = [8, 2, 1] }]";
    let arena = Arena::from_file(SourceFile::new("yard", yard).parse().unwrap()).unwrap();
    let tuning = Tuning::with_overrides(&SourceFile::new("tuning", "match.time_limit = 3").parse().unwrap()).unwrap();
    launch(&home.path(""), Level::new(arena, tuning))
}

/// At the main menu.
fn start(home: &TempFolder) -> Driver {
    GameDriver::new(yard_launch(home), SCREEN, NullRenderer::default())
}

impl player::Seat for Driver {
    fn run(&self) -> &CourseRun {
        self.course_run()
    }

    fn play_tick(&mut self, command: Command) {
        GameDriver::play_tick(self, command);
    }
}
