//! Screenshots of every menu page and screen, each reached by scripted input.

use driver::GameDriver;
use gilrs::Button;
use systemflare_course::RouteBot;
use systemflare_input::{Control, InputEvent};
use systemflare_render::WgpuRenderer;
use systemflare_scene::Size;
use winit::keyboard::KeyCode;

use crate::tour::{CHAT, ENTER, ESCAPE, PANEL, Step, run_tour};
use crate::{BenchResult, Gallery};

const MATCH_TOUR: &[(&str, Step)] = &[
    ("welcome", |driver| driver.wait(6.0)),
    ("extras", |driver| driver.click("EXTRAS")),
    ("how-to-play", |driver| driver.click("HOW TO PLAY")),
    ("credits", |driver| driver.tap(ESCAPE).click("CREDITS")),
    ("settings-controls", |driver| driver.tap(ESCAPE).tap(ESCAPE).click("SETTINGS").click("CONTROLS")),
    ("settings-keys-waiting", |driver| driver.click("KEYS").click("SPACE")),
    ("settings-keys-conflict", |driver| driver.tap(Control::Key(KeyCode::KeyC))),
    ("settings-pad", |driver| driver.click("Jump").tap(Control::Key(KeyCode::Space)).click("PAD")),
    ("settings-buttons", |driver| driver.tap(Control::Pad(Button::RightTrigger))),
    ("settings-video", |driver| driver.click("VIDEO")),
    ("settings-hud", |driver| driver.click("HUD")),
    ("settings-sound", |driver| driver.click("SOUND")),
    ("settings-comfort", |driver| driver.click("COMFORT")),
    ("setup", |driver| driver.tap(ESCAPE).click("PLAY")),
    ("setup-arena", |driver| {
        driver.point_at("Arena");
        driver
    }),
    ("countdown", |driver| driver.click("START")),
    ("hud", |driver| driver.wait(3.0).send(InputEvent::press(Control::Key(KeyCode::KeyW))).wait(1.0)),
    ("scores", |driver| {
        driver
            .send(InputEvent::release(Control::Key(KeyCode::KeyW)))
            .wait(30.0)
            .send(InputEvent::press(Control::Key(KeyCode::Tab)))
    }),
    ("pause", |driver| driver.tap(ESCAPE)),
    ("results", |driver| wait_for_results(driver.tap(ESCAPE))),
    ("title", |driver| driver.click("MAIN MENU").wait(12.0)),
    ("setup-core-run", |driver| {
        driver.click("PLAY").click("Halo").click("MERIDIAN").click("Deathmatch").click("Team deathmatch").wait(5.0)
    }),
    ("core-run", |driver| driver.click("START").wait(9.0)),
    ("core-run-results", wait_for_results),
];

const MUTATORS_TOUR: &[(&str, Step)] = &[
    ("mutators-page", |driver| {
        driver.click("PLAY").click("Mutators").click("Low gravity").click("One hit kills").click("Debris only")
    }),
    ("mutators-setup", |driver| driver.tap(ESCAPE)),
    ("mutators-hud", |driver| driver.click("START").wait(4.5)),
];

const TUNING_TOUR: &[(&str, Step)] = &[
    ("tuning-panel", |driver| {
        driver.click("TIME TRIAL").click("DAYBREAK").follow_route(&mut RouteBot::default(), 9.0).tap(PANEL);
        (0..12).fold(driver, |driver, _| driver.tap(Control::Key(KeyCode::ArrowRight)))
    }),
    ("tuning-saved", |driver| driver.click("Off").click("SAVE AS A NEW FILE")),
    ("tuning-graph", |driver| driver.tap(PANEL).follow_route(&mut RouteBot::default(), 4.0)),
    ("tuning-trials", |driver| driver.tap(ESCAPE).click("ALL COURSES")),
];

/// Hosts on loopback.
const ONLINE_TOUR: &[(&str, Step)] = &[
    ("online-name", |driver| type_in(driver.click("ONLINE").click("Your name"), "Vesper")),
    ("online-address", |driver| {
        type_in(driver.tap(ENTER).click("JOIN BY ADDRESS"), "localhost:1x").tap(Control::Pad(Button::DPadDown))
    }),
    ("online-failure", |driver| driver.tap(ENTER)),
    ("online-list", |driver| driver.tap(ESCAPE)),
    ("online-host", |driver| driver.click("HOST A MATCH")),
    ("online-chat", |driver| {
        wait_real_time(wait_real_time(driver.click("START HOSTING"), 3.0).tap(ESCAPE).click("START MATCH"), 5.0);
        wait_real_time(type_in(driver.tap(CHAT), "Last one to the spire buys the drinks").tap(ENTER), 0.5);
        type_in(driver.tap(CHAT), "No rails, please")
    }),
    ("online-pause", |driver| wait_real_time(driver.tap(ESCAPE).tap(ESCAPE), 1.0)),
    ("online-server", |driver| wait_real_time(driver.click("SERVER"), 1.0)),
    ("online-spectator", |driver| {
        driver.tap(ESCAPE).click("SETTINGS").click("VIDEO").click("Network graph").tap(ENTER).tap(ESCAPE);
        wait_real_time(wait_real_time(driver, 1.0).click("SPECTATE"), 6.0)
    }),
];

fn wait_for_results(driver: &mut GameDriver<WgpuRenderer>) -> &mut GameDriver<WgpuRenderer> {
    while driver.game.menu().is_none() {
        driver.wait(1.0);
    }
    driver.wait(1.0)
}

fn type_in<'a>(driver: &'a mut GameDriver<WgpuRenderer>, text: &str) -> &'a mut GameDriver<WgpuRenderer> {
    driver.game.handle_text(text);
    driver
}

/// A server ticks by the wall clock, so this sleeps.
pub(crate) fn wait_real_time(driver: &mut GameDriver<WgpuRenderer>, seconds: f64) -> &mut GameDriver<WgpuRenderer> {
    for _ in 0..(seconds * 60.0) as u32 {
        driver.wait(0.0);
        std::thread::sleep(std::time::Duration::from_millis(16));
    }
    driver
}

pub(crate) fn render(gallery: &Gallery, size: Size) -> BenchResult {
    [MATCH_TOUR, MUTATORS_TOUR, TUNING_TOUR, ONLINE_TOUR].into_iter().try_for_each(|tour| run_tour(tour, gallery, size))
}
