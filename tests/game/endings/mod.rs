//! The killcam and the end of a match, offline and online.

mod awards;
mod killcam;
mod online;
mod sequence;
mod survival;

use std::time::Duration;

use driver::{GameDriver, launch};
use systemflare_audio::AudioListener;
use systemflare_core::Skill;
use systemflare_game::{Launch, MatchConfig};
use systemflare_input::{Control, InputEvent};
use systemflare_scene::Size;
use systemflare_settings::Comfort;
use systemflare_sim::{Level, MatchPhase, Mode, World};
use systemflare_ui::{Page, UiFeedback};
use winit::keyboard::KeyCode;

use crate::interface::online::OnlineSteps;
use crate::interface::{MenuSteps, NullRenderer};
use crate::support::TempFolder;

type Driver = GameDriver<NullRenderer>;

const SCREEN: Size = Size { width: 1280, height: 720 };
const JUMP: Control = Control::Key(KeyCode::Space);
const FORWARD: Control = Control::Key(KeyCode::KeyW);
const ESCAPE: Control = Control::Key(KeyCode::Escape);
/// Rounded up, so that it is two ticks.
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60 + 1);

/// A small floor with a drop all round, on which any hit kills. `rules` are lines of the tuning's `[match]`.
fn yard(rules: &str) -> Level {
    let arena = r#"format = 1
        name = "Yard"
        bounds = { min = [-200, -30, -200], max = [200, 100, 200] }
        block = [{ center = [0, -1, 0], size = [70, 2, 70] }]
        spawn = [{ position = [0, 0, 20], repeat = { count = 8, turn = 45 } }]"#;
    Level::from_texts(arena, &format!("format = 1\nbody.health = 1\n[match]\ncountdown = 0.1\n{rules}")).unwrap()
}

/// A match in `level` against hard bots, in which the player stands still.
fn start(home: &TempFolder, level: Level, mode: Mode, bots: usize, comfort: Comfort) -> Driver {
    let match_config = Some(MatchConfig { skills: vec![Skill::Hard], ..MatchConfig::new(mode, bots) });
    let mut launch = Launch { match_config, ..launch(&home.path(""), level) };
    launch.settings.override_for_run(|settings| settings.comfort = comfort);
    GameDriver::new(launch, SCREEN, NullRenderer::default())
}

/// Runs one frame, and gives each tick that is heard in it to `after_tick`.
fn frame(driver: &mut Driver, mut after_tick: impl FnMut(&World, AudioListener)) {
    driver.game.update(FRAME, &mut driver.renderer, &mut after_tick);
}

#[track_caller]
fn run_until(driver: &mut Driver, mut wanted: impl FnMut(&mut Driver) -> bool) -> &mut Driver {
    assert!((0..120 * 60).any(|_| wanted(driver.wait(0.0))), "it did not happen in two minutes");
    driver
}

fn is_over(world: &World) -> bool {
    matches!(world.referee().phase(), MatchPhase::Over(_))
}
