//! Drawing several views. Their sound is tested in `sound/split_screen.rs`.

mod command_line;
mod hud;
mod layout;
mod pictures;

use systemflare_core::PlayerId;
use systemflare_game::Viewport;
use systemflare_scene::{Area, Image, Quality, Renderer, Scene, Size, Target};
use testkit::*;

const WINDOW: Size = Size { width: 1280, height: 720 };

fn players(count: u16) -> Vec<PlayerId> {
    (0..count).map(PlayerId).collect()
}

/// The first `views` players' screen at the end of a scenario.
fn shoot(
    setup: &ScenarioBuilder,
    ticks: u32,
    views: u16,
    size: Size,
    renderer: &mut dyn Renderer,
) -> (Scene, Viewport) {
    let mut scenario = setup.load(ticks);
    let mut viewport = Viewport::split(scenario.world(), &players(views), Default::default(), renderer);
    while let Some(world) = scenario.step() {
        viewport.observe(world);
    }
    (viewport.build_scene(scenario.world(), size, renderer), viewport)
}

fn pixels_in(image: &Image, area: Area) -> Vec<[u8; 4]> {
    let rows = image.pixels.chunks(image.size.width as usize).skip(area.top as usize).take(area.size.height as usize);
    rows.flat_map(|row| &row[area.left as usize..][..area.size.width as usize]).copied().collect()
}

fn is_grey(&[red, green, blue, _]: &[u8; 4]) -> bool {
    red == green && green == blue
}

/// Four players far apart, of whom the one at `stunned` is knocked down at once.
fn four_with_one_stunned(stunned: usize) -> ScenarioBuilder {
    let setup = [60.0, 120.0, 180.0].into_iter().fold(scenario(), |setup, x| setup.other_player([x, 0.0, 0.0]));
    setup.prop("crate", [60.0 * stunned as f64, 1.2, -1.0], "velocity = [0, 0, 26]")
}
