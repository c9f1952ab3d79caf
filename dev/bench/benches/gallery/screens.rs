//! Screenshots of every menu page and screen, each reached by scripted input.

use driver::{GameDriver, launch};
use gilrs::Button;
use systemflare_arena::Arena;
use systemflare_core::Tuning;
use systemflare_course::RouteBot;
use systemflare_input::{Control, InputEvent};
use systemflare_render::WgpuRenderer;
use systemflare_scene::Size;
use systemflare_sim::Level;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use crate::{BenchResult, Gallery, open_renderer};

type Step = fn(&mut GameDriver<WgpuRenderer>) -> &mut GameDriver<WgpuRenderer>;

const ESCAPE: Control = Control::Key(KeyCode::Escape);
const CHAT: Control = Control::Key(KeyCode::KeyT);
const ENTER: Control = Control::Key(KeyCode::Enter);
const FORWARD: Control = Control::Key(KeyCode::KeyW);
const PANEL: Control = Control::Key(KeyCode::F2);
const RESTART: Control = Control::Key(KeyCode::KeyR);
const RAIL: Control = Control::Mouse(MouseButton::Right);

/// A tour starts from a first launch. Each entry names a picture, and gets to it from the one before.
const MATCH_TOUR: &[(&str, Step)] = &[
    ("welcome", |driver| driver.wait(6.0)),
    ("how-to-play", |driver| driver.click("HOW TO PLAY")),
    ("credits", |driver| driver.tap(ESCAPE).click("CREDITS")),
    ("settings-controls", |driver| driver.tap(ESCAPE).click("SETTINGS")),
    ("settings-keys-waiting", |driver| driver.click("KEYS").click("SPACE")),
    ("settings-keys-conflict", |driver| driver.tap(Control::Key(KeyCode::KeyC))),
    ("settings-pad", |driver| driver.click("Jump").tap(Control::Key(KeyCode::Space)).click("PAD")),
    ("settings-buttons", |driver| driver.tap(Control::Pad(Button::RightTrigger))),
    ("settings-video", |driver| driver.click("VIDEO")),
    ("settings-sound", |driver| driver.click("SOUND")),
    ("settings-comfort", |driver| driver.click("COMFORT")),
    ("setup", |driver| driver.tap(ESCAPE).click("PLAY")),
    ("countdown", |driver| driver.click("START")),
    ("hud", |driver| driver.wait(3.0).send(InputEvent::press(Control::Key(KeyCode::KeyW))).wait(1.0)),
    ("scores", |driver| {
        driver
            .send(InputEvent::release(Control::Key(KeyCode::KeyW)))
            .wait(30.0)
            .send(InputEvent::press(Control::Key(KeyCode::Tab)))
    }),
    ("pause", |driver| driver.tap(ESCAPE)),
    ("results", |driver| driver.tap(ESCAPE).wait(32.0)),
    ("title", |driver| driver.click("MAIN MENU").wait(12.0)),
    ("setup-core-run", |driver| {
        driver
            .click("PLAY")
            .click("Halo")
            .click("Crucible")
            .click("Helix")
            .click("Deathmatch")
            .click("Team deathmatch")
            .wait(5.0)
    }),
    ("core-run", |driver| driver.click("START").wait(9.0)),
    ("core-run-results", |driver| driver.wait(56.0)),
];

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
        wait_real_time(driver.click("START HOSTING"), 6.0);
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

fn type_in<'a>(driver: &'a mut GameDriver<WgpuRenderer>, text: &str) -> &'a mut GameDriver<WgpuRenderer> {
    driver.game.handle_text(text);
    driver
}

/// A server ticks by the wall clock, so this sleeps.
fn wait_real_time(driver: &mut GameDriver<WgpuRenderer>, seconds: f64) -> &mut GameDriver<WgpuRenderer> {
    for _ in 0..(seconds * 60.0) as u32 {
        driver.wait(0.0);
        std::thread::sleep(std::time::Duration::from_millis(16));
    }
    driver
}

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
    [MATCH_TOUR, COURSE_TOUR, TUNING_TOUR, ONLINE_TOUR, REPLAY_TOUR]
        .into_iter()
        .try_for_each(|tour| run_tour(tour, gallery, size))
}

fn run_tour(tour: &[(&str, Step)], gallery: &Gallery, size: Size) -> BenchResult {
    let name = |screen: &str| format!("screen-{}x{}-{screen}", size.width, size.height);
    let Some(last) = tour.iter().rposition(|(screen, _)| gallery.wants(&name(screen))) else { return Ok(()) };
    let home = tempfile::tempdir()?;
    let mut launch = launch(home.path(), Level::new(Arena::default(), Tuning::default()));
    launch.settings.override_for_run(|settings| {
        settings.video.graphics.quality = systemflare_scene::Quality::High;
        settings.setup.minutes = 1;
    });
    let mut driver = GameDriver::new(launch, size, open_renderer(size)?);
    for (screen, step) in &tour[..=last] {
        let scene = step(&mut driver).wait(0.5).scene();
        if gallery.wants(&name(screen)) {
            gallery.add(&name(screen), &scene, &mut driver.renderer)?;
        }
    }
    Ok(())
}
