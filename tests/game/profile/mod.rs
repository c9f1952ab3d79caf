//! The profile: its file, what play adds to it, its pages, and the main menu that leads with its next goal.

mod file;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod killed;
mod online;
mod pages;
mod tally;

use std::collections::BTreeMap;

use driver::{GameDriver, launch};
use systemflare_career::{Career, CareerFile, Rung, StarTable, Stars};
use systemflare_game::Launch;
use systemflare_scene::Size;
use systemflare_sim::{Attack, Level};
use systemflare_store::UserDir;

use crate::interface::{MenuSteps, NullRenderer, home_with};
use crate::support::TempFolder;

type Driver = GameDriver<NullRenderer>;

const SAMPLE: &str = include_str!("../../samples/profile-1.toml");
const FILE: &str = "profile.toml";
const YARD: &str = "format = 1\nname = 'Yard'\nblock = [{ center = [0, -1, 0], size = [120, 2, 120] }]\n\
    spawn = [{ position = [0, 0, 15], repeat = { count = 4, turn = 90 } }]";
/// In `YARD`. One dash wins its second star.
const CHALLENGE: &str = "format = 1\nname = 'Mine'\nmode = 'deathmatch'\narena = 'yard.toml'\n\
    rival = [{ name = 'Bastion' }]\nfeat = [{ do = 'dash' }, { max_deaths = 0 }]";

fn yard(tuning: &str) -> Level {
    Level::from_texts(YARD, &format!("format = 1\n{tuning}")).unwrap()
}

fn start_with(launch: Launch) -> Driver {
    GameDriver::new(launch, Size { width: 1280, height: 720 }, NullRenderer::default())
}

/// At the main menu.
fn start(home: &TempFolder) -> Driver {
    start_with(launch(&home.path(""), yard("")))
}

fn rail_kills(count: u32) -> Career {
    Career { kills: BTreeMap::from([(Attack::Rail, count)]), ..Career::default() }
}

fn save(file: &mut CareerFile, more: &Career) {
    file.add(more);
    file.sync();
}

fn open(home: &TempFolder) -> CareerFile {
    CareerFile::open(Some(&UserDir::at(home.path(""))))
}

fn with_stars(key: &str, stars: [bool; 3]) -> Career {
    Career { stars: StarTable::from_iter([(key.to_owned(), Stars(stars))]), ..Career::default() }
}

/// A profile that has these stars on every rung.
fn on_every_rung(stars: [bool; 3]) -> String {
    Rung::all().fold("format = 1\n[stars]\n".to_owned(), |text, rung| format!("{text}{} = {stars:?}\n", rung.name()))
}
