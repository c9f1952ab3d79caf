//! Pictures of local players joining, playing a match, losing a pad and racing.

use driver::GameDriver;
use gilrs::{Axis, Button};
use systemflare_input::{Control, InputKind, MenuKey};
use systemflare_render::WgpuRenderer;

use crate::tour::{ENTER, Step, run_tour};
use crate::{BenchResult, Gallery, STANDARD};

type Driver = GameDriver<WgpuRenderer>;

const MATCH_TOUR: &[(&str, Step)] = &[
    ("seats-join", |driver| {
        driver.seat_pads(3).choose(1, "Your name").game.handle_text("Vesper");
        driver.tap(ENTER).choose(1, "Your frame").select(1, "Colour")
    }),
    ("seats-settings", |driver| driver.choose(1, "Your settings")),
    ("seats-title", |driver| driver.menu_key(1, MenuKey::Back).choose(0, "Done")),
    ("seats-teams", |driver| {
        driver.menu_key(3, MenuKey::Confirm).choose(0, "Play").choose(0, "Mode").select(0, "Your team");
        let sides = [MenuKey::Right, MenuKey::Right, MenuKey::Left, MenuKey::Left];
        sides.into_iter().enumerate().fold(driver, |driver, (pad, side)| driver.menu_key(pad, side)).wait(3.0)
    }),
    ("seats-match", |driver| run(driver.choose(0, "Start").wait(3.0), [1.0, 0.7, 0.9, 0.5]).wait(1.5)),
    ("seats-pause", |driver| driver.menu_key(1, MenuKey::Menu)),
    ("seats-unplugged", |driver| driver.menu_key(1, MenuKey::Menu).send_from(2, InputKind::Disconnect)),
    ("seats-podium", |driver| {
        driver.menu_key(2, MenuKey::Confirm).menu_key(2, MenuKey::Menu);
        while driver.scene().views().count() > 1 {
            driver.wait(2.0);
        }
        driver.wait(6.0)
    }),
    ("seats-results", |driver| driver.menu_key(0, MenuKey::Menu).wait(1.0)),
];

const RACE_TOUR: &[(&str, Step)] = &[
    ("seats-trials", |driver| driver.seat_pads(3).choose(0, "Done").choose(0, "Time trial")),
    ("seats-countdown", |driver| driver.menu_key(0, MenuKey::Confirm)),
    ("seats-race", |driver| {
        run(driver, [0.6, 1.0, 0.8, 0.0]).wait(3.0).tap_on(1, Control::Pad(Button::LeftThumb)).wait(0.5)
    }),
    ("seats-race-results", |driver| {
        run(driver, [0.0; 4]).menu_key(0, MenuKey::Menu).choose(0, "Retry").wait(3.1);
        driver.follow_route(&mut Default::default(), 90.0).wait(2.0).menu_key(0, MenuKey::Menu)
    }),
];

const MUTATORS_TOUR: &[(&str, Step)] = &[("seats-mutators", |driver| {
    driver.seat_pads(4).choose(0, "Done").choose(0, "Play").choose(0, "Mutators");
    for mutator in ["Low gravity", "Endless dashes", "One hit kills", "Rail only"] {
        driver.choose(0, mutator);
    }
    driver.menu_key(0, MenuKey::Back).choose(0, "Start").wait(1.5)
})];

/// Pushes each pad's left stick forward by this much.
fn run(driver: &mut Driver, tilts: [f64; 4]) -> &mut Driver {
    let push = |driver, (pad, tilt)| Driver::send_from(driver, pad, InputKind::Axis(Axis::LeftStickY, tilt));
    tilts.into_iter().enumerate().fold(driver, push)
}

pub(crate) fn render(gallery: &Gallery) -> BenchResult {
    [MATCH_TOUR, RACE_TOUR, MUTATORS_TOUR].into_iter().try_for_each(|tour| run_tour(tour, gallery, STANDARD))
}
