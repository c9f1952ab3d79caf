//! Every screen, reached as a player would reach it.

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

use crate::{Album, Outcome, open_renderer};
use driver::{GameDriver, launch};

type Step = fn(&mut GameDriver<WgpuRenderer>) -> &mut GameDriver<WgpuRenderer>;

const ESCAPE: Control = Control::Key(KeyCode::Escape);
const CHAT: Control = Control::Key(KeyCode::KeyT);
const ENTER: Control = Control::Key(KeyCode::Enter);
const FORWARD: Control = Control::Key(KeyCode::KeyW);
const PANEL: Control = Control::Key(KeyCode::F2);
const RESTART: Control = Control::Key(KeyCode::KeyR);
const RAIL: Control = Control::Mouse(MouseButton::Right);

/// Each picture, and how to get to it from the one before.
const TOUR: &[(&str, Step)] = &[
    ("welcome", |rig| rig.wait(6.0)),
    ("how-to-play", |rig| rig.click("HOW TO PLAY")),
    ("credits", |rig| rig.tap(ESCAPE).click("CREDITS")),
    ("settings-controls", |rig| rig.tap(ESCAPE).click("SETTINGS")),
    ("settings-keys-waiting", |rig| rig.click("KEYS").click("SPACE")),
    ("settings-keys-conflict", |rig| rig.tap(Control::Key(KeyCode::KeyC))),
    ("settings-pad", |rig| rig.click("Jump").tap(Control::Key(KeyCode::Space)).click("PAD")),
    ("settings-buttons", |rig| rig.tap(Control::Pad(Button::RightTrigger))),
    ("settings-video", |rig| rig.click("VIDEO")),
    ("settings-sound", |rig| rig.click("SOUND")),
    ("settings-comfort", |rig| rig.click("COMFORT")),
    ("setup", |rig| rig.tap(ESCAPE).click("PLAY")),
    ("countdown", |rig| rig.click("START")),
    ("hud", |rig| rig.wait(3.0).send(InputEvent::Press(Control::Key(KeyCode::KeyW))).wait(1.0)),
    ("scores", |rig| {
        rig.send(InputEvent::Release(Control::Key(KeyCode::KeyW)))
            .wait(30.0)
            .send(InputEvent::Press(Control::Key(KeyCode::Tab)))
    }),
    ("pause", |rig| rig.tap(ESCAPE)),
    ("results", |rig| rig.tap(ESCAPE).wait(32.0)),
    ("title", |rig| rig.click("MAIN MENU").wait(12.0)),
    ("setup-core-run", |rig| {
        rig.click("PLAY")
            .click("Halo")
            .click("Crucible")
            .click("Helix")
            .click("Deathmatch")
            .click("Team deathmatch")
            .wait(5.0)
    }),
    ("core-run", |rig| rig.click("START").wait(9.0)),
    ("core-run-results", |rig| rig.wait(56.0)),
];

/// Likewise, from a first launch.
const COURSE_TOUR: &[(&str, Step)] = &[
    ("course-lessons", |rig| rig.click("TUTORIAL")),
    ("course-lesson", |rig| rig.click("SWING").wait(1.3)),
    ("course-lesson-pause", |rig| rig.tap(ESCAPE)),
    ("course-lesson-catch", |rig| rig.click("MAIN MENU").click("TUTORIAL").click("RE-ROUTE").tap(FORWARD).wait(2.4)),
    ("course-lesson-missed", |rig| {
        rig.tap(ESCAPE).click("MAIN MENU").click("TUTORIAL").click("TRAPS AND FLOW");
        rig.send(InputEvent::Press(FORWARD)).wait(17.0).send(InputEvent::Release(FORWARD))
    }),
    ("course-range", |rig| {
        rig.tap(ESCAPE)
            .click("MAIN MENU")
            .click("TUTORIAL")
            .click("PRACTICE RANGE")
            .send(InputEvent::MouseMotion([-480.0, 20.0]));
        rig.send(InputEvent::Press(RAIL)).wait(0.6).send(InputEvent::Release(RAIL)).wait(0.3)
    }),
    ("course-start", |rig| rig.tap(ESCAPE).click("MAIN MENU").click("TIME TRIAL").click("DAYBREAK")),
    ("course-race", |rig| rig.tap(FORWARD).wait(0.3).follow_route(&mut RouteBot::default(), 2.4)),
    ("course-finish", |rig| {
        rig.tap(RESTART).tap(FORWARD).wait(2.0).follow_route(&mut RouteBot::default(), 60.0).wait(1.5)
    }),
    ("course-split", |rig| rig.tap(RESTART).follow_route(&mut RouteBot::default(), 7.6)),
    ("course-trials", |rig| rig.tap(ESCAPE).click("ALL COURSES")),
];

/// Likewise.
const TUNING_TOUR: &[(&str, Step)] = &[
    ("tuning-panel", |rig| {
        rig.click("TIME TRIAL").click("DAYBREAK").follow_route(&mut RouteBot::default(), 9.0).tap(PANEL);
        (0..12).fold(rig, |rig, _| rig.tap(Control::Key(KeyCode::ArrowRight)))
    }),
    ("tuning-saved", |rig| rig.click("Off").click("SAVE AS A NEW FILE")),
    ("tuning-graph", |rig| rig.tap(PANEL).follow_route(&mut RouteBot::default(), 4.0)),
    ("tuning-trials", |rig| rig.tap(ESCAPE).click("ALL COURSES")),
];

/// Likewise, on loopback.
const ONLINE_TOUR: &[(&str, Step)] = &[
    ("online-name", |rig| type_in(rig.click("ONLINE").click("Your name"), "Vesper")),
    ("online-address", |rig| {
        type_in(rig.tap(ENTER).click("JOIN BY ADDRESS"), "localhost:1x").tap(Control::Pad(Button::DPadDown))
    }),
    ("online-failure", |rig| rig.tap(ENTER)),
    ("online-list", |rig| rig.tap(ESCAPE)),
    ("online-host", |rig| rig.click("HOST A MATCH")),
    ("online-chat", |rig| {
        live(rig.click("START HOSTING"), 6.0);
        live(type_in(rig.tap(CHAT), "Last one to the spire buys the drinks").tap(ENTER), 0.5);
        type_in(rig.tap(CHAT), "No rails, please")
    }),
    ("online-pause", |rig| live(rig.tap(ESCAPE).tap(ESCAPE), 1.0)),
    ("online-server", |rig| live(rig.click("SERVER"), 1.0)),
    ("online-spectator", |rig| {
        rig.tap(ESCAPE).click("SETTINGS").click("VIDEO").click("Network graph").tap(ENTER).tap(ESCAPE);
        live(live(rig, 1.0).click("SPECTATE"), 6.0)
    }),
];

fn type_in<'a>(rig: &'a mut GameDriver<WgpuRenderer>, text: &str) -> &'a mut GameDriver<WgpuRenderer> {
    rig.game.handle_text(text);
    rig
}

/// A server keeps real time.
fn live(rig: &mut GameDriver<WgpuRenderer>, seconds: f64) -> &mut GameDriver<WgpuRenderer> {
    for _ in 0..(seconds * 60.0) as u32 {
        rig.wait(0.0);
        std::thread::sleep(std::time::Duration::from_millis(16));
    }
    rig
}

/// Likewise.
const REPLAY_TOUR: &[(&str, Step)] = &[
    ("replay-none", |rig| rig.click("PLAY").click("START").tap(ESCAPE).click("MAIN MENU").click("REPLAYS")),
    ("replay-results", |rig| {
        rig.tap(ESCAPE).click("PLAY").click("START").wait(7.0).tap(ESCAPE).click("RESTART").wait(66.0)
    }),
    ("replay-player", |rig| {
        let later = Control::Key(KeyCode::ArrowRight);
        (0..5).fold(rig.click("WATCH REPLAY").tap(Control::CLICK), |rig, _| rig.tap(later)).wait(1.0)
    }),
    ("replay-free", |rig| {
        rig.tap(Control::Key(KeyCode::ArrowDown)).tap(Control::Key(KeyCode::Space)).tap(Control::Key(KeyCode::KeyF))
    }),
    ("replay-pad", |rig| rig.tap(Control::Pad(Button::West)).tap(Control::Pad(Button::RightTrigger2))),
    ("replay-menu", |rig| rig.tap(ESCAPE)),
    ("replay-list", |rig| rig.click("KEEP THIS REPLAY").click("ALL REPLAYS")),
];

pub(crate) fn shoot(album: &Album, size: Size) -> Outcome {
    [TOUR, COURSE_TOUR, TUNING_TOUR, ONLINE_TOUR, REPLAY_TOUR]
        .into_iter()
        .try_for_each(|tour| follow(tour, album, size))
}

fn follow(tour: &[(&str, Step)], album: &Album, size: Size) -> Outcome {
    let name = |screen: &str| format!("screen-{}x{}-{screen}", size.width, size.height);
    let Some(last) = tour.iter().rposition(|(screen, _)| album.wants(&name(screen))) else { return Ok(()) };
    let home = tempfile::tempdir()?;
    let mut launch = launch(home.path(), Level::new(Arena::default(), Tuning::default()));
    launch.settings.override_for_run(|settings| {
        settings.video.graphics.quality = systemflare_scene::Quality::High;
        settings.setup.minutes = 1;
    });
    let mut rig = GameDriver::new(launch, size, open_renderer(size)?);
    for (screen, step) in &tour[..=last] {
        let scene = step(&mut rig).wait(0.5).scene();
        if album.wants(&name(screen)) {
            album.add(&name(screen), &scene, &mut rig.renderer)?;
        }
    }
    Ok(())
}
