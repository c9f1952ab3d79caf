//! The main menu's goal and the career's pages, for a player who is part of the way up the ladder.

use std::path::Path;
use std::sync::Arc;

use systemflare_core::{Skill, Tuning};
use systemflare_course::{BuiltInCourse, Course, CourseKind, RouteBot};
use systemflare_datafile::SourceFile;
use systemflare_input::MenuKey;
use systemflare_scene::Size;
use systemflare_store::UserDir;

use crate::tour::{ESCAPE, Step, run_tour, run_tour_from};
use crate::{BenchResult, Gallery, STANDARD};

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

/// From a first launch.
const REWARD_TOUR: &[(&str, Step)] = &[
    ("career-reward", |driver| {
        driver.choose(0, "Career").menu_key(0, MenuKey::Confirm).play_as_bot(Skill::Hard, 400.0);
        driver.wait(2.0).tap(ESCAPE).wait(2.0)
    }),
    ("career-new", |driver| driver.choose(0, "Try it on").menu_key(0, MenuKey::PreviousTab).wait(5.0)),
];

pub(crate) fn render(gallery: &Gallery, size: Size) -> BenchResult {
    run_tour_from(TOUR, gallery, size, |home| prepare(home, 1.0))?;
    if size == STANDARD {
        // The least room that a menu ever has.
        run_tour_from(TOUR, gallery, Size { width: 920, height: 550 }, |home| prepare(home, 1.3))?;
    }
    run_tour(REWARD_TOUR, gallery, size)
}

/// The sample profile, and the route bot's records on the first lessons and trials.
fn prepare(home: &Path, interface_scale: f64) -> BenchResult {
    std::fs::write(home.join("settings.toml"), format!("format = 1\nvideo.interface_scale = {interface_scale}"))?;
    std::fs::write(home.join("profile.toml"), PROFILE)?;
    std::fs::create_dir(home.join("records"))?;
    for (kind, count) in [(CourseKind::Lesson, 5), (CourseKind::Trial, 3)] {
        for built_in in BuiltInCourse::all().filter(|course| course.kind == kind).take(count) {
            let course = Arc::new(Course::read(&SourceFile::new(built_in.name, built_in.text), &Tuning::default())?);
            let record = RouteBot::run(&course).map_err(|_| "the route bot did not finish")?;
            std::fs::write(UserDir::at(home).record_path(&course.record_name()), record.to_text())?;
        }
    }
    Ok(())
}
