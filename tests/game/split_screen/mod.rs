//! Several players at one screen, as they meet it: by pressing things and reading the screen.

mod joining;
mod matches;
mod online;
mod profiles;
mod properties;
mod races;
mod unplugging;

use driver::{GameDriver, launch};
use gilrs::{Axis, Button};
use systemflare_game::{Launch, MatchConfig};
use systemflare_input::{Control, InputEvent, InputKind, MenuKey};
use systemflare_scene::Size;
use systemflare_sim::{Level, MatchPhase, Mode, Player};
use systemflare_ui::{Page, SeatsPage};
use winit::keyboard::KeyCode;

use crate::interface::online::OnlineSteps;
use crate::interface::{MenuSteps, NullRenderer, home_with};
use crate::support::TempFolder;

type Driver = GameDriver<NullRenderer>;

const SCREEN: Size = Size { width: 1280, height: 720 };
const LIST: Option<Page> = Some(Page::Seats(SeatsPage::List));
const UNPLUGGED: Option<Page> = Some(Page::Seats(SeatsPage::Unplugged));

/// A small floor with a drop all round, on which any hit kills, and play starts almost at once.
fn yard() -> Level {
    let arena = r#"format = 1
        name = "Yard"
        bounds = { min = [-200, -30, -200], max = [200, 100, 200] }
        block = [{ center = [0, -1, 0], size = [70, 2, 70] }]
        spawn = [{ position = [0, 0, 28], repeat = { count = 16, turn = 22.5 } }]"#;
    Level::from_texts(arena, "format = 1\nbody.health = 1\nmatch.countdown = 0.1").unwrap()
}

/// At the main menu.
fn start(home: &TempFolder) -> Driver {
    GameDriver::new(launch(&home.path(""), yard()), SCREEN, NullRenderer::default())
}

/// As `play --players`, before anybody has pressed anything.
fn launched(home: &TempFolder, players: usize, config: MatchConfig) -> Driver {
    let launch = Launch { players, match_config: Some(config), ..launch(&home.path(""), yard()) };
    GameDriver::new(launch, SCREEN, NullRenderer::default())
}

/// That many players on the pads from 0, with no bots and no clock.
fn roaming(home: &TempFolder, players: usize) -> Driver {
    let mut driver = launched(home, players, MatchConfig::new(Mode::Roam, 0));
    for pad in 0..players {
        driver.menu_key(pad, MenuKey::Clear);
    }
    driver
}

/// Each seat's player, in order.
fn players(driver: &Driver) -> Vec<Player> {
    driver.game.local_players().into_iter().flatten().map(|(world, id)| *world.player(id)).collect()
}

fn seat_count(driver: &Driver) -> usize {
    driver.game.local_players().len()
}

fn view_count(driver: &mut Driver) -> usize {
    driver.scene().views().count()
}

fn push_forward(driver: &mut Driver, pad: usize, tilt: f64) -> &mut Driver {
    driver.send_from(pad, InputKind::Axis(Axis::LeftStickY, tilt))
}

/// Which seats are running, half a second after `pad`'s stick is pushed. They have stopped again when it returns.
fn moved_by(driver: &mut Driver, pad: usize) -> Vec<bool> {
    // Speed alone would count one whom a bot has run into.
    let is_running = |player: &Player| player.speed() > 5.0 && player.command().wish_dir().norm() > 0.0;
    let running = players(push_forward(driver, pad, 1.0).wait(0.5)).iter().map(is_running).collect();
    push_forward(driver, pad, 0.0).wait(1.0);
    running
}

#[track_caller]
fn run_until(driver: &mut Driver, mut wanted: impl FnMut(&mut Driver) -> bool) -> &mut Driver {
    assert!((0..1200).any(|_| wanted(driver.wait(0.1))), "it did not happen in two minutes");
    driver
}
