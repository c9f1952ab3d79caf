//! Every screen, reached as a player would reach it.

use gilrs::Button;
use systemflare_arena::Arena;
use systemflare_core::Tuning;
use systemflare_input::{Control, Input};
use systemflare_render::WgpuRenderer;
use systemflare_scene::Size;
use systemflare_sim::Level;
use winit::keyboard::KeyCode;

use crate::rig::{Rig, launch};
use crate::{Album, Outcome, open_renderer};

type Step = fn(&mut Rig<WgpuRenderer>) -> &mut Rig<WgpuRenderer>;

const ESCAPE: Control = Control::Key(KeyCode::Escape);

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
    ("hud", |rig| rig.wait(3.0).take(Input::Press(Control::Key(KeyCode::KeyW))).wait(1.0)),
    ("scores", |rig| {
        rig.take(Input::Release(Control::Key(KeyCode::KeyW))).wait(30.0).take(Input::Press(Control::Key(KeyCode::Tab)))
    }),
    ("pause", |rig| rig.tap(ESCAPE)),
    ("results", |rig| rig.tap(ESCAPE).wait(32.0)),
    ("title", |rig| rig.click("MAIN MENU").wait(12.0)),
];

pub(crate) fn shoot(album: &Album, size: Size) -> Outcome {
    let name = |screen: &str| format!("screen-{}x{}-{screen}", size.width, size.height);
    let Some(last) = TOUR.iter().rposition(|(screen, _)| album.wants(&name(screen))) else { return Ok(()) };
    let home = tempfile::tempdir()?;
    let mut launch = launch(home.path(), Level::new(Arena::default(), Tuning::default()));
    launch.settings.change_for_this_run(|settings| {
        settings.video.graphics.quality = systemflare_scene::Quality::High;
        settings.setup.minutes = 1;
    });
    let mut rig = Rig::new(launch, size, open_renderer(size)?);
    for (screen, step) in &TOUR[..=last] {
        let scene = step(&mut rig).wait(0.5).scene();
        if album.wants(&name(screen)) {
            album.add(&name(screen), &scene, &mut rig.renderer)?;
        }
    }
    Ok(())
}
