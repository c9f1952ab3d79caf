//! Arenas and trials in the menus: their cards and pictures, and the player's own files.

mod cards;
mod folders;
mod mapping;
mod pictures;

use std::fs;

use super::courses::{CourseSteps, with_sprint};
use super::reloading::ReloadSteps;
use super::*;
use crate::courses::SPRINT;

/// A slab to stand on. `extra` goes among the keys at the top.
fn slab(name: &str, extra: &str) -> String {
    format!(
        "# {name}: one small slab.\nformat = 2\nname = '{name}'\n{extra}\n\
         [[block]]\ncenter = [0, -1, 0]\nsize = [40, 2, 40]\n[[spawn]]\nposition = [1, 0, 2]\n"
    )
}

/// With arenas `Slab 000` and so on, in files of the same order.
fn with_slabs(home: TempFolder, count: usize) -> TempFolder {
    (0..count).fold(home, |home, it| home.with(&format!("arenas/{it:03}.toml"), slab(&format!("Slab {it:03}"), "")))
}

/// With no bots, so that a match starts at once.
fn quiet_home() -> TempFolder {
    home_with("[setup]\nbots = 0")
}

/// As the game is launched with no arguments.
fn usual_launch(home: &TempFolder) -> Launch {
    launch(&home.path(""), Level::new(Arena::default(), Tuning::default()))
}

trait LevelSteps {
    /// From the main menu, by keys.
    fn open_arenas(&mut self) -> &mut Self;
    fn arena_name(&self) -> &str;
}

impl LevelSteps for GameDriver<NullRenderer> {
    fn open_arenas(&mut self) -> &mut Self {
        self.down_to("Play").tap(ENTER).down_to("Arena").tap(ENTER)
    }

    fn arena_name(&self) -> &str {
        &self.world().level().arena().name
    }
}
