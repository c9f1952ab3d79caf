//! Pictures of the game's screens, each reached from the one before by scripted input.

use driver::{GameDriver, launch};
use systemflare_arena::Arena;
use systemflare_core::Tuning;
use systemflare_game::OffscreenRenderer;
use systemflare_input::Control;
use systemflare_raster::SoftwareRenderer;
use systemflare_render::WgpuRenderer;
use systemflare_scene::Size;
use systemflare_sim::Level;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use crate::{BenchResult, Gallery};

pub(crate) type Step = fn(&mut GameDriver<WgpuRenderer>) -> &mut GameDriver<WgpuRenderer>;

pub(crate) const ESCAPE: Control = Control::Key(KeyCode::Escape);
pub(crate) const CHAT: Control = Control::Key(KeyCode::KeyT);
pub(crate) const ENTER: Control = Control::Key(KeyCode::Enter);
pub(crate) const FORWARD: Control = Control::Key(KeyCode::KeyW);
pub(crate) const PANEL: Control = Control::Key(KeyCode::F2);
pub(crate) const RESTART: Control = Control::Key(KeyCode::KeyR);
pub(crate) const RAIL: Control = Control::Mouse(MouseButton::Right);

/// A tour starts from a first launch. Each entry names a picture, and gets to it from the one before.
pub(crate) fn run_tour(tour: &[(&str, Step)], gallery: &Gallery, size: Size) -> BenchResult {
    let name = |screen: &str| format!("screen-{}x{}-{screen}", size.width, size.height);
    let Some(last) = tour.iter().rposition(|(screen, _)| gallery.wants(&name(screen))) else { return Ok(()) };
    let home = tempfile::tempdir()?;
    let mut launch = launch(home.path(), Level::new(Arena::default(), Tuning::default()));
    launch.offscreen = Some(OffscreenRenderer::of::<SoftwareRenderer>());
    launch.settings.override_for_run(|settings| {
        settings.video.graphics.quality = gallery.quality;
        settings.setup.minutes = 1;
    });
    let mut driver = GameDriver::new(launch, size, gallery.open_renderer(size)?);
    for (screen, step) in &tour[..=last] {
        let scene = step(&mut driver).wait(0.5).scene();
        if gallery.wants(&name(screen)) {
            gallery.add(&name(screen), &scene, &mut driver.renderer)?;
        }
    }
    Ok(())
}
