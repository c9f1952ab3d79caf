//! The profile: its file, what play adds to it, its pages, and the main menu that leads with its next goal.

mod file;
mod pages;
mod tally;

use systemflare_career::{Career, CareerFile, Rung, StarTable, Stars};
use systemflare_store::UserDir;

use crate::support::TempFolder;

const SAMPLE: &str = include_str!("../../samples/profile-1.toml");
const FILE: &str = "profile.toml";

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
