//! From the press of restart in a time trial to its first frame, drawn.

use std::time::{Duration, Instant};

use driver::{GameDriver, launch};
use systemflare_arena::Arena;
use systemflare_core::{Ticks, Tuning};
use systemflare_course::{Course, CourseKind, RouteBot, built_in_courses};
use systemflare_input::Control;
use systemflare_render::WgpuRenderer;
use systemflare_scene::{Quality, Renderer, Target};
use systemflare_sim::Level;
use winit::keyboard::KeyCode;

use crate::reference::ReferenceStep;
use crate::stress_match::SCREEN;
use crate::{BenchResult, Budgets, Timings};

/// In reference steps.
const BUDGET: f64 = 700.0;
const ROUNDS: usize = 5;

pub(crate) fn run(budgets: &mut Budgets) -> BenchResult {
    let (samples, step) = ReferenceStep::around(restart_each_trial);
    let samples = samples?;
    let [ready, drawn]: [Timings; 2] = [0, 1].map(|phase| samples.iter().map(|times| times[phase]).collect());
    ready.print_worst("time trial: restart, until its scene is built");
    drawn.print_worst("time trial: restart, until its frame is drawn");
    budgets.require_steps("worst restart", drawn.worst(), step.clock, BUDGET);
    Ok(())
}

fn restart_each_trial() -> BenchResult<Vec<[Duration; 2]>> {
    let mut samples = Vec::new();
    for source in built_in_courses() {
        let course = Course::read(&source, &Tuning::default())?;
        if course.kind == CourseKind::Trial {
            samples.extend(restarts(course.name())?);
        }
    }
    Ok(samples)
}

fn restarts(course: &str) -> BenchResult<Vec<[Duration; 2]>> {
    let home = tempfile::tempdir()?;
    std::fs::write(home.path().join("settings.toml"), "format = 1\n[video]\nquality = \"low\"")?;
    let renderer = WgpuRenderer::open(Target::Offscreen, SCREEN, Quality::Low.into())?;
    let mut driver =
        GameDriver::new(launch(home.path(), Level::new(Arena::default(), Tuning::default())), SCREEN, renderer);
    driver.click("TIME TRIAL").click(&course.to_uppercase());
    let draw = |driver: &mut GameDriver<WgpuRenderer>| {
        let (scene, built) = (driver.scene(), Instant::now());
        driver.renderer.draw(&scene).and_then(|()| driver.renderer.read_back()).map(|_| built)
    };
    let round = |_| {
        draw(driver.follow_route(&mut RouteBot::default(), 5.0))?;
        let start = Instant::now();
        let built = draw(driver.tap(Control::Key(KeyCode::KeyR)))?;
        let phase = [built - start, start.elapsed()];
        // A direction that is held starts the clock again at once.
        let is_fresh =
            driver.local_session().and_then(|it| it.course_run()).is_some_and(|run| run.clock() < Some(Ticks(10)));
        if is_fresh { Ok(phase) } else { Err("the trial did not restart".into()) }
    };
    (0..ROUNDS).map(round).collect()
}
