//! Pictures of the replay viewer, its clips, and trial runs.

use std::time::Duration;

use driver::GameDriver;
use gilrs::Button;
use systemflare_course::{RouteBot, RouteKind};
use systemflare_input::Control;
use systemflare_render::WgpuRenderer;
use systemflare_scene::Size;
use winit::keyboard::KeyCode;

use crate::tour::{ENTER, ESCAPE, FORWARD, RESTART, Step, run_tour};
use crate::{BenchResult, Gallery};

const REPLAY_TOUR: &[(&str, Step)] = &[
    ("replay-none", |driver| {
        driver.click("PLAY").click("START").tap(ESCAPE).click("MAIN MENU").click("EXTRAS").click("REPLAYS")
    }),
    ("replay-results", |driver| {
        driver.tap(ESCAPE).tap(ESCAPE).click("PLAY").click("START").wait(7.0).tap(ESCAPE).click("RESTART").wait(85.0)
    }),
    ("replay-player", |driver| {
        let later = Control::Key(KeyCode::ArrowRight);
        (0..5).fold(driver.click("WATCH REPLAY").tap(Control::CLICK), |driver, _| driver.tap(later)).wait(1.0)
    }),
    ("replay-free", |driver| {
        driver.tap(Control::Key(KeyCode::ArrowDown)).tap(Control::Key(KeyCode::Space)).tap(Control::Key(KeyCode::KeyF))
    }),
    ("replay-pad", |driver| driver.tap(Control::Pad(Button::West)).tap(Control::Pad(Button::RightTrigger2))),
    ("replay-marks", |driver| {
        let later = Control::Key(KeyCode::ArrowRight);
        driver.tap(Control::Key(KeyCode::KeyI)).tap(later).tap(later).tap(Control::Key(KeyCode::KeyO)).tap(later)
    }),
    ("replay-clip", |driver| driver.tap(ENTER)),
    ("replay-exporting", |driver| {
        driver.click("GIF").wait(0.0);
        while driver.game.is_exporting() && !is_half_done(driver) {
            std::thread::sleep(Duration::from_millis(20));
        }
        driver
    }),
    ("replay-exported", |driver| {
        while driver.wait(0.0).game.is_exporting() {
            std::thread::sleep(Duration::from_millis(20));
        }
        driver.tap(ESCAPE)
    }),
    ("replay-menu", |driver| driver.tap(ESCAPE)),
    ("replay-list", |driver| driver.click("KEEP THIS REPLAY").click("ALL REPLAYS")),
];

const TRIAL_TOUR: &[(&str, Step)] = &[
    ("run-results", |driver| {
        driver
            .click("TIME TRIAL")
            .click("DAYBREAK")
            .follow_route(&mut RouteBot::new(RouteKind::Shortcut), 90.0)
            .wait(2.0);
        driver.tap(RESTART).tap(FORWARD).wait(2.0).follow_route(&mut RouteBot::default(), 90.0).wait(2.0)
    }),
    ("run-replay", |driver| driver.click("WATCH BEST RUN").wait(5.0)),
    ("run-list", |driver| driver.tap(ESCAPE).click("ALL REPLAYS")),
];

fn is_half_done(driver: &mut GameDriver<WgpuRenderer>) -> bool {
    driver.wait(0.0).scene();
    let mut percentages =
        driver.game.visible_text().filter_map(|(text, _)| text.strip_suffix('%')?.parse::<u32>().ok());
    percentages.any(|percent| percent >= 50)
}

pub(crate) fn render(gallery: &Gallery, size: Size) -> BenchResult {
    run_tour(REPLAY_TOUR, gallery, size)?;
    run_tour(TRIAL_TOUR, gallery, size)
}
