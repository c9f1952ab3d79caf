//! Pictures of lessons and time trials.

use systemflare_course::RouteBot;
use systemflare_input::InputEvent;
use systemflare_scene::Size;

use crate::tour::{ESCAPE, FORWARD, RAIL, RESTART, Step, run_tour};
use crate::{BenchResult, Gallery};

const COURSE_TOUR: &[(&str, Step)] = &[
    ("course-lessons", |driver| driver.click("TUTORIAL")),
    ("course-lesson", |driver| driver.click("SWING").wait(1.3)),
    ("course-lesson-pause", |driver| driver.tap(ESCAPE)),
    ("course-lesson-catch", |driver| {
        driver.click("MAIN MENU").click("TUTORIAL").click("RE-ROUTE").tap(FORWARD).wait(2.4)
    }),
    ("course-lesson-missed", |driver| {
        driver.tap(ESCAPE).click("MAIN MENU").click("TUTORIAL").click("TRAPS AND FLOW");
        driver.send(InputEvent::press(FORWARD)).wait(17.0).send(InputEvent::release(FORWARD))
    }),
    ("course-range", |driver| {
        driver
            .tap(ESCAPE)
            .click("MAIN MENU")
            .click("TUTORIAL")
            .click("PRACTICE RANGE")
            .send(InputEvent::mouse_motion([-480.0, 20.0]));
        driver.send(InputEvent::press(RAIL)).wait(0.6).send(InputEvent::release(RAIL)).wait(0.3)
    }),
    ("course-start", |driver| driver.tap(ESCAPE).click("MAIN MENU").click("TIME TRIAL").click("DAYBREAK")),
    ("course-race", |driver| driver.tap(FORWARD).wait(0.3).follow_route(&mut RouteBot::default(), 2.4)),
    ("course-finish", |driver| {
        driver.tap(RESTART).tap(FORWARD).wait(2.0).follow_route(&mut RouteBot::default(), 60.0).wait(1.5)
    }),
    ("course-split", |driver| driver.tap(RESTART).follow_route(&mut RouteBot::default(), 7.6)),
    ("course-trials", |driver| driver.tap(ESCAPE).click("ALL COURSES")),
];

pub(crate) fn render(gallery: &Gallery, size: Size) -> BenchResult {
    run_tour(COURSE_TOUR, gallery, size)
}
