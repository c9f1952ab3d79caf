//! The main menu's goal and the career's pages, for a player who is part of the way up the ladder.

use systemflare_input::MenuKey;
use systemflare_scene::Size;

use crate::tour::{ESCAPE, Step, run_tour_from};
use crate::{BenchResult, Gallery};

const PROFILE: &str = include_str!("../../../../tests/samples/profile-1.toml");

const TOUR: &[(&str, Step)] = &[
    ("career-continue", |driver| driver.wait(6.0)),
    ("career-ladder", |driver| driver.choose(0, "Career")),
    ("career-locked", |driver| driver.menu_key(0, MenuKey::Down).menu_key(0, MenuKey::Down).menu_key(0, MenuKey::Down)),
    ("career-trails", |driver| driver.choose(0, "Cosmetics").select(0, "Helix").wait(2.0)),
    ("career-poses", |driver| driver.menu_key(0, MenuKey::NextTab).wait(1.0)),
    ("career-accents", |driver| driver.menu_key(0, MenuKey::NextTab).choose(0, "Ion")),
    ("career-profile", |driver| driver.tap(ESCAPE).choose(0, "Profile")),
];

pub(crate) fn render(gallery: &Gallery, size: Size) -> BenchResult {
    run_tour_from(TOUR, gallery, size, |home| Ok(std::fs::write(home.join("profile.toml"), PROFILE)?))
}
