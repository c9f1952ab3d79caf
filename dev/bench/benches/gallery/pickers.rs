//! Pictures of the pages that show arenas and trials as cards, with files of the player's own, and with large text.

use std::fs;
use std::path::Path;

use systemflare_core::Tuning;
use systemflare_course::{BuiltInCourse, Course, CourseKind, RouteBot};
use systemflare_input::Control;
use systemflare_scene::Size;
use systemflare_store::{UserDir, save_atomically};
use winit::keyboard::KeyCode;

use crate::tour::{ENTER, ESCAPE, Step, run_tour_from};
use crate::{BenchResult, Gallery};

const UP: Control = Control::Key(KeyCode::ArrowUp);
const RIGHT: Control = Control::Key(KeyCode::ArrowRight);
const OPTIONS: Control = Control::Key(KeyCode::KeyF);

const TOUR: &[(&str, Step)] = &[
    ("picker-setup", |driver| driver.click("PLAY")),
    ("picker-arenas", |driver| driver.click("Halo")),
    ("picker-arenas-broken", |driver| driver.tap(UP).tap(RIGHT)),
    ("picker-trials", |driver| driver.tap(ESCAPE).tap(ESCAPE).click("TIME TRIAL")),
    ("picker-trials-own", |driver| driver.tap(UP).tap(UP)),
    ("picker-trial", |driver| driver.tap(OPTIONS)),
];

const LARGE_TEXT_TOUR: &[(&str, Step)] = &[
    ("large-text-picker-setup", |driver| driver.click("PLAY")),
    ("large-text-picker-arenas", |driver| {
        driver.point_at("Arena");
        driver.tap(ENTER)
    }),
    ("large-text-picker-trials", |driver| driver.tap(ESCAPE).tap(ESCAPE).click("TIME TRIAL")),
];

pub(crate) fn render(gallery: &Gallery, size: Size) -> BenchResult {
    run_tour_from(TOUR, gallery, size, |home| fill_home(home, 1.0))?;
    run_tour_from(LARGE_TEXT_TOUR, gallery, size, |home| fill_home(home, 1.3))
}

/// An arena, a broken one, a course, and a time of each medal.
fn fill_home(home: &Path, interface_scale: f64) -> BenchResult {
    fs::write(home.join("settings.toml"), format!("format = 2\nvideo.interface_scale = {interface_scale}"))?;
    let arena = include_str!("../../../../examples/arena.toml");
    save_atomically(&home.join("arenas/example.toml"), arena.as_bytes())?;
    save_atomically(&home.join("arenas/unfinished.toml"), arena.replacen("size =", "sise =", 1).as_bytes())?;
    save_atomically(&home.join("courses/sprint.toml"), include_bytes!("../../../../tests/samples/course-1.toml"))?;
    let trials = BuiltInCourse::all().filter(|course| course.kind == CourseKind::Trial);
    for (trial, percent) in trials.zip([50, 100, 160, 118, 100, 300]) {
        let course = Course::read(&trial.source(), &Tuning::default())?.into();
        let Ok(mut record) = RouteBot::run(&course) else { continue };
        for split in &mut record.splits {
            split.0 = split.0 * percent / 100;
        }
        save_atomically(&UserDir::at(home).record_path(&course.record_name()), record.to_text().as_bytes())?;
    }
    Ok(())
}
