//! Pictures of the game's screens, each reached from the one before by scripted input.

use std::path::Path;

use driver::{GameDriver, launch};
use systemflare_arena::Arena;
use systemflare_core::Tuning;
use systemflare_game::OffscreenRenderer;
use systemflare_input::Control;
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
    run_tour_from(tour, gallery, size, |_| Ok(()))
}

/// As [`run_tour`], once `prepare` has put files in the player's folder.
pub(crate) fn run_tour_from(
    tour: &[(&str, Step)],
    gallery: &Gallery,
    size: Size,
    prepare: impl FnOnce(&Path) -> BenchResult,
) -> BenchResult {
    let name = |screen: &str| format!("screen-{}x{}-{screen}", size.width, size.height);
    let Some(last) = tour.iter().rposition(|(screen, _)| gallery.wants(&name(screen))) else { return Ok(()) };
    let home = tempfile::tempdir()?;
    prepare(home.path())?;
    let mut launch = launch(home.path(), Level::new(Arena::default(), Tuning::default()));
    launch.offscreen = Some(OffscreenRenderer::of::<WgpuRenderer>());
    launch.settings.override_for_run(|settings| {
        settings.video.graphics.quality = gallery.quality;
        settings.setup.minutes = 1;
    });
    let mut driver = GameDriver::new(launch, size, gallery.open_renderer(size)?);
    for (screen, step) in &tour[..=last] {
        step(&mut driver).wait(0.5).scene();
        if gallery.wants(&name(screen)) {
            if driver.game.is_filling_in_levels() {
                driver.wait_for_cards();
            }
            let scene = driver.scene();
            gallery.add(&name(screen), &scene, &mut driver.renderer)?;
        }
    }
    Ok(())
}
