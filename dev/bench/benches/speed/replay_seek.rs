//! From a click on the viewer's timeline to the scene of where it lands.

use std::path::Path;
use std::time::Duration;

use driver::{GameDriver, launch};
use systemflare_arena::Arena;
use systemflare_core::Tuning;
use systemflare_game::ReplayPlayer;
use systemflare_input::{Control, InputEvent};
use systemflare_render::WgpuRenderer;
use systemflare_scene::{Quality, Renderer, Target};
use systemflare_sim::Level;

use crate::stress_match::SCREEN;
use crate::{BenchResult, Timings, timed};

/// One for each of a hundred places on the timeline of the replay at `path`, in no order.
pub(crate) fn seeks(path: &Path) -> BenchResult<Timings> {
    let home = tempfile::tempdir()?;
    let mut launch = launch(home.path(), Level::new(Arena::default(), Tuning::default()));
    launch.replay = Some(ReplayPlayer::open(path)?);
    let mut driver =
        GameDriver::new(launch, SCREEN, WgpuRenderer::open(Target::Offscreen, SCREEN, Quality::Low.into())?);
    let [_, y] = driver.point_at("1×");
    let now = |driver: &GameDriver<WgpuRenderer>| driver.replay_player().map_or(0, |player| player.timeline().now.0);
    let seek = |index: u16| -> BenchResult<Duration> {
        let before = now(&driver);
        driver.game.handle_pointer([150.0 + 9.0 * f32::from(index * 37 % 101), y]);
        let time = timed(|| driver.send(InputEvent::press(Control::CLICK)).scene());
        let moved = now(driver.send(InputEvent::release(Control::CLICK))).abs_diff(before);
        if moved > 1000 { Ok(time) } else { Err("the viewer did not seek".into()) }
    };
    (1..=100).map(seek).collect()
}
