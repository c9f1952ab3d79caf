//! From a click on the viewer's timeline to the scene of where it lands.

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use systemflare_arena::Arena;
use systemflare_game::{Screening};
use systemflare_core::Tuning;
use systemflare_input::{Control, Input};
use systemflare_render::WgpuRenderer;
use systemflare_scene::{Quality, Renderer, Target};
use systemflare_sim::Level;

use crate::battle::SCREEN;
use driver::{Rig, launch};
use crate::{Times, timed};

/// One for each of a hundred places on the timeline of the replay at `path`, in no order.
pub(crate) fn seeks(path: &Path) -> Result<Times, Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let mut launch = launch(home.path(), Level::new(Arena::default(), Tuning::default()));
    launch.screening = Some(Screening::open(path)?);
    let mut rig = Rig::new(launch, SCREEN, WgpuRenderer::open(Target::Offscreen, SCREEN, Quality::Low.into())?);
    let [_, y] = rig.point_at("1×");
    let now = |rig: &Rig<WgpuRenderer>| rig.game.screening().map_or(0, |screening| screening.timeline().now.0);
    let seek = |index: u16| -> Result<Duration, Box<dyn Error>> {
        let before = now(&rig);
        rig.game.point_at([150.0 + 9.0 * f32::from(index * 37 % 101), y]);
        let time = timed(|| rig.take(Input::Press(Control::CLICK)).scene());
        let moved = now(rig.take(Input::Release(Control::CLICK))).abs_diff(before);
        if moved > 1000 { Ok(time) } else { Err("the viewer did not seek".into()) }
    };
    (1..=100).map(seek).collect()
}
