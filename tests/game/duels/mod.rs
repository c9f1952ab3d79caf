//! Duels as a player meets them: from the menu and the command line, in split-screen, heard, and in replays.

mod command_line;
mod offline;
mod sound;
mod split_screen;

use driver::{GameDriver, launch};
use systemflare_game::{Launch, MatchConfig};
use systemflare_scene::Size;
use systemflare_sim::{Duel, Level, MatchPhase, Mode};

use crate::interface::online::OnlineSteps;
use crate::interface::{MenuSteps, NullRenderer, home_with};
use crate::support::TempFolder;

type Driver = GameDriver<NullRenderer>;

const SCREEN: Size = Size { width: 1280, height: 720 };

/// A small floor with a drop all round. `tuning` is lines of a tuning file.
fn yard(tuning: &str) -> Level {
    let arena = "format = 2
        name = 'Yard'
        bounds = { min = [-200, -10, -200], max = [200, 100, 200] }
        block = [{ center = [0, -1, 0], size = [50, 2, 50] }]
        spawn = [{ position = [0, 0, 20], mirror = ['z'] }]";
    Level::from_texts(arena, &format!("format = 1\nmatch.countdown = 0.1\n{tuning}")).unwrap()
}

fn at_menu(home: &TempFolder, tuning: &str) -> Driver {
    GameDriver::new(launch(&home.path(""), yard(tuning)), SCREEN, NullRenderer::default())
}

fn launched(home: &TempFolder, players: usize, config: MatchConfig, tuning: &str) -> Driver {
    let launch = Launch { players, match_config: Some(config), ..launch(&home.path(""), yard(tuning)) };
    GameDriver::new(launch, SCREEN, NullRenderer::default())
}

fn duel(driver: &Driver) -> Duel {
    driver.world().referee().duel().unwrap()
}

fn is_over(driver: &Driver) -> bool {
    matches!(driver.world().referee().phase(), MatchPhase::Over(_))
}

#[track_caller]
fn run_until(driver: &mut Driver, mut wanted: impl FnMut(&mut Driver) -> bool) -> &mut Driver {
    assert!((0..2400).any(|_| wanted(driver.wait(0.05))), "it did not happen in two minutes");
    driver
}

#[track_caller]
fn until_shown<'a>(driver: &'a mut Driver, words: &str) -> &'a mut Driver {
    run_until(driver, |driver| driver.shows_now(words))
}
