//! Pictures of the replay viewer.

use gilrs::Button;
use systemflare_input::Control;
use systemflare_scene::Size;
use winit::keyboard::KeyCode;

use crate::tour::{ESCAPE, Step, run_tour};
use crate::{BenchResult, Gallery};

const REPLAY_TOUR: &[(&str, Step)] = &[
    ("replay-none", |driver| driver.click("PLAY").click("START").tap(ESCAPE).click("MAIN MENU").click("REPLAYS")),
    ("replay-results", |driver| {
        driver.tap(ESCAPE).click("PLAY").click("START").wait(7.0).tap(ESCAPE).click("RESTART").wait(66.0)
    }),
    ("replay-player", |driver| {
        let later = Control::Key(KeyCode::ArrowRight);
        (0..5).fold(driver.click("WATCH REPLAY").tap(Control::CLICK), |driver, _| driver.tap(later)).wait(1.0)
    }),
    ("replay-free", |driver| {
        driver.tap(Control::Key(KeyCode::ArrowDown)).tap(Control::Key(KeyCode::Space)).tap(Control::Key(KeyCode::KeyF))
    }),
    ("replay-pad", |driver| driver.tap(Control::Pad(Button::West)).tap(Control::Pad(Button::RightTrigger2))),
    ("replay-menu", |driver| driver.tap(ESCAPE)),
    ("replay-list", |driver| driver.click("KEEP THIS REPLAY").click("ALL REPLAYS")),
];

pub(crate) fn render(gallery: &Gallery, size: Size) -> BenchResult {
    run_tour(REPLAY_TOUR, gallery, size)
}
