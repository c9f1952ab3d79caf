//! Pictures of lessons and time trials.

use std::fs;

use driver::GameDriver;
use systemflare_course::{RouteBot, RouteKind};
use systemflare_input::{Control, InputEvent};
use systemflare_render::WgpuRenderer;
use systemflare_scene::Size;
use winit::keyboard::KeyCode;

use crate::tour::{ENTER, ESCAPE, FORWARD, RAIL, RESTART, Step, run_tour, run_tour_from};
use crate::{BenchResult, Gallery};

const HOOK: Control = Control::Key(KeyCode::KeyQ);

const COURSE_TOUR: &[(&str, Step)] = &[
    ("course-lessons", |driver| driver.click("TUTORIAL")),
    ("course-lesson", |driver| driver.click("SWING").wait(1.3)),
    ("course-lesson-cue", |driver| driver.send(InputEvent::press(FORWARD)).wait(0.9)),
    ("course-lesson-cue-due", |driver| driver.wait(0.2)),
    ("course-lesson-hint", |driver| driver.wait(0.8).send(InputEvent::release(FORWARD)).wait(2.5)),
    ("course-lesson-checkpoint", |driver| driver.follow_route(&mut RouteBot::default(), 3.6)),
    ("course-lesson-pause", |driver| driver.tap(ESCAPE)),
    ("course-lesson-flick", |driver| {
        driver.click("MAIN MENU").click("TUTORIAL").click("FETCH AND THROW");
        driver.send(InputEvent::mouse_motion([-710.0, 160.0])).tap(HOOK).wait(0.7);
        driver.send(InputEvent::mouse_motion([710.0, -120.0])).wait(0.2).tap(Control::CLICK)
    }),
    ("course-lesson-catch", |driver| open_lesson(driver, "RE-ROUTE").tap(FORWARD).wait(2.5)),
    ("course-lesson-stomp", |driver| open_lesson(driver, "STOMP").follow_route(&mut RouteBot::default(), 0.9)),
    ("course-lesson-fight", |driver| open_lesson(driver, "FIRST FIGHT").follow_route(&mut RouteBot::default(), 8.0)),
    ("course-lesson-complete", |driver| {
        // Standing about gets the player into trouble, so that a lesson is offered.
        driver.send(InputEvent::release(FORWARD)).wait(60.0).follow_route(&mut RouteBot::default(), 120.0).wait(2.0)
    }),
    ("course-lesson-dash", |driver| {
        driver.click("MORE LESSONS").click("DASH AND SLIDE").follow_route(&mut RouteBot::default(), 2.7)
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
        driver.tap(RESTART).tap(FORWARD).wait(2.0).follow_route(&mut RouteBot::new(RouteKind::Shortcut), 60.0).wait(1.5)
    }),
    ("course-split", |driver| driver.tap(RESTART).follow_route(&mut RouteBot::default(), 7.6)),
    ("course-options", |driver| {
        driver.tap(ESCAPE).click("PRACTICE AND GHOSTS").wait(0.5).select(0, "PRACTICE FROM CHECKPOINT 3")
    }),
    ("course-practice", |driver| driver.click("PRACTICE FROM CHECKPOINT 3").wait(0.5)),
    ("course-trials", |driver| driver.tap(ESCAPE).click("ALL COURSES")),
];

/// On a course of the player's own, which is short enough to finish three times.
const GHOST_TOUR: &[(&str, Step)] = &[
    ("course-ghosts", |driver| {
        driver.click("TIME TRIAL").click("SPRINT").follow_route(&mut RouteBot::default(), 60.0).wait(2.0);
        driver.click("PRACTICE AND GHOSTS").click("SEND MY BEST RUN").click("RACE A GHOST").wait(0.5)
    }),
    ("course-ghost-race", |driver| driver.tap(ENTER).wait(13.0).tap(FORWARD).wait(0.4)),
    ("course-ghost-finish", |driver| driver.follow_route(&mut RouteBot::default(), 60.0).wait(1.5)),
    ("course-practice-finish", |driver| {
        driver.click("PRACTICE AND GHOSTS").click("PRACTICE FROM CHECKPOINT 1");
        driver.follow_route(&mut RouteBot::default(), 60.0).wait(1.5)
    }),
];

fn open_lesson<'a>(driver: &'a mut GameDriver<WgpuRenderer>, name: &str) -> &'a mut GameDriver<WgpuRenderer> {
    driver.tap(ESCAPE).click("MAIN MENU").click("TUTORIAL").click(name)
}

pub(crate) fn render(gallery: &Gallery, size: Size) -> BenchResult {
    run_tour(COURSE_TOUR, gallery, size)?;
    run_tour_from(GHOST_TOUR, gallery, size, |home| {
        fs::create_dir(home.join("courses"))?;
        Ok(fs::write(home.join("courses/sprint.toml"), include_str!("../../../../tests/samples/course-1.toml"))?)
    })
}
