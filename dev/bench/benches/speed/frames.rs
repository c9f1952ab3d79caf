//! What a frame of the [`StressMatch`] costs at each preset.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use systemflare_raster::SoftwareRenderer;
use systemflare_render::WgpuRenderer;
use systemflare_scene::{Quality, RenderError, Renderer, Target};

use crate::reference::ReferenceStep;
use crate::stress_match::{SCREEN, StressMatch};
use crate::{BenchResult, Budgets, Timings};

const DRAW_CALL_BUDGET: u32 = 60;
/// Building and encoding a frame, in reference steps.
const CPU_BUDGET: f64 = 3.5;
const FRAMES: usize = 60;

pub(crate) fn wgpu(budgets: &mut Budgets) -> BenchResult {
    for quality in [Quality::Low, Quality::Medium, Quality::High] {
        let (cpu_time, step) = ReferenceStep::around(|| measure(quality, budgets));
        budgets.require_steps(&format!("CPU of a frame, {quality:?}"), cpu_time?, step.cpu, CPU_BUDGET);
    }
    Ok(())
}

/// The software renderer. Wall-clock time, since it draws on every core.
pub(crate) fn software(_: &mut Budgets) -> BenchResult {
    for quality in [Quality::Low, Quality::Medium, Quality::High] {
        let mut renderer = SoftwareRenderer::open(Target::Offscreen, SCREEN, quality.into())?;
        let mut stress = StressMatch::new(&mut renderer)?;
        let frames = (0..FRAMES).map(|_| {
            stress.advance();
            let clock = Instant::now();
            let scene = stress.scene(&mut renderer);
            renderer.draw(&scene).map(|()| clock.elapsed())
        });
        frames.collect::<Result<Timings, _>>()?.print(&format!("software frame, {quality:?}: building and drawing"));
    }
    Ok(())
}

/// Returns the median CPU time of building and encoding a frame.
fn measure(quality: Quality, budgets: &mut Budgets) -> Result<Duration, RenderError> {
    let mut renderer = WgpuRenderer::open(Target::Offscreen, SCREEN, quality.into())?;
    let mut stress = StressMatch::new(&mut renderer)?;
    let (mut draw_calls, mut samples) = (0, Vec::new());
    for _ in 0..FRAMES {
        stress.advance();
        let (clock, start) = (Instant::now(), ThreadTime::now());
        let scene = stress.scene(&mut renderer);
        let built = start.elapsed();
        renderer.draw(&scene)?;
        let submitted = start.elapsed();
        // This also leaves the adapter idle, so that a software one does not compete with the next frame's encoding.
        renderer.read_back()?;
        samples.push([built, submitted - built, submitted, clock.elapsed()]);
        draw_calls = draw_calls.max(renderer.draw_calls());
    }
    // The first frame compiles shaders and caches the sky and the static shadows, so its draw calls count but its time does not.
    let [building, encoding, both, whole] =
        [0, 1, 2, 3].map(|phase| samples[1..].iter().map(|times| times[phase]).collect());
    let name = format!("frame, {quality:?}");
    println!("{name}: at most {draw_calls} draw calls, on {}", renderer.adapter_name());
    Timings::print(&building, "    CPU: building the view and the HUD");
    Timings::print(&encoding, "    CPU: culling, uploading, encoding and submitting");
    Timings::print(&both, "    CPU: both");
    Timings::print(&whole, "    clock: both, then drawing and reading back");
    budgets.require(draw_calls <= DRAW_CALL_BUDGET, &format!("{name}: draw calls"));
    Ok(both.percentile(50))
}
