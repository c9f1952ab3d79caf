//! What four views of the [`StressMatch`] cost beside one, in a window of the same size, on Low.

use std::time::{Duration, Instant};

use systemflare_core::PlayerId;
use systemflare_raster::SoftwareRenderer;
use systemflare_render::WgpuRenderer;
use systemflare_scene::{Quality, RenderError, Renderer, Target};

use crate::stress_match::{SCREEN, StressMatch};
use crate::{BenchResult, Budgets, Timings};

/// A frame of four views, as a multiple of a frame of one.
const BUDGET: f64 = 2.0;
const FRAMES: usize = 60;
const VIEWERS: [PlayerId; 4] = [PlayerId(0), PlayerId(1), PlayerId(2), PlayerId(3)];

pub(crate) fn run(budgets: &mut Budgets) -> BenchResult {
    compare::<WgpuRenderer>("wgpu", budgets)?;
    compare::<SoftwareRenderer>("software", budgets)
}

/// One view is the mean of the same four players' own screens, since what each looks at decides its cost.
fn compare<R: Renderer>(name: &str, budgets: &mut Budgets) -> BenchResult {
    let mut split = Screen::<R>::new(&VIEWERS)?;
    let mut singles = VIEWERS.iter().map(|&viewer| Screen::<R>::new(&[viewer])).collect::<Result<Vec<_>, _>>()?;
    let mut samples = Vec::new();
    // The two take turns, so that a busy machine slows both alike.
    for _ in 0..=FRAMES {
        let one = singles.iter_mut().map(Screen::frame).sum::<Result<Duration, _>>()? / VIEWERS.len() as u32;
        samples.push([one, split.frame()?]);
    }
    // The first frame compiles shaders and caches the sky and the static shadows.
    let [one, four]: [Timings; 2] = [0, 1].map(|index| samples[1..].iter().map(|times| times[index]).collect());
    one.print(&format!("one view, {name}, Low: building, drawing, reading back"));
    four.print(&format!("four views, {name}, Low"));
    let ratio = four.percentile(50).div_duration_f64(one.percentile(50));
    println!("{:<56} {ratio:.2} times one; the budget is {BUDGET}", "    four views");
    budgets.require(ratio <= BUDGET, &format!("four views, {name}"));
    Ok(())
}

struct Screen<R> {
    renderer: R,
    stress: StressMatch,
}

impl<R: Renderer> Screen<R> {
    fn new(viewers: &[PlayerId]) -> Result<Self, RenderError> {
        let mut renderer = R::open(Target::Offscreen, SCREEN, Quality::Low.into())?;
        Ok(Self { stress: StressMatch::with_views(viewers, &mut renderer)?, renderer })
    }

    /// Wall-clock time, since both renderers may draw on every core.
    fn frame(&mut self) -> Result<Duration, RenderError> {
        self.stress.advance();
        let clock = Instant::now();
        let scene = self.stress.scene(&mut self.renderer);
        self.renderer.draw(&scene)?;
        self.renderer.read_back()?;
        Ok(clock.elapsed())
    }
}
