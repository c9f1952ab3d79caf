//! The menus with a hundred arenas and a hundred courses of the player's own, some of them huge and some broken.

use std::path::Path;
use std::time::{Duration, Instant};

use driver::{GameDriver, launch};
use systemflare_arena::{Arena, match_arenas};
use systemflare_core::Tuning;
use systemflare_course::{BuiltInCourse, CourseKind};
use systemflare_game::{Game, Launch, OffscreenRenderer};
use systemflare_input::Control;
use systemflare_raster::SoftwareRenderer;
use systemflare_scene::{Quality, Renderer, Target};
use systemflare_sim::Level;
use systemflare_store::save_atomically;
use winit::keyboard::KeyCode;

use crate::reference::ReferenceStep;
use crate::stress_match::SCREEN;
use crate::{BenchResult, Budgets, Timings, cpu_timed};

const FILES: usize = 100;
const HUGE_BLOCKS: usize = 10_000;
/// For the game's thread in the worst frame, in reference steps.
const FRAME_BUDGET: f64 = 60.0;
/// The most that start-up may take with the files, as a multiple of what it takes with none.
const START_BUDGET: f64 = 1.25;
const FRAME_TIME: Duration = Duration::from_micros(16_667);

type Driver = GameDriver<SoftwareRenderer>;

pub(crate) fn run(budgets: &mut Budgets) -> BenchResult {
    let (empty, full) = (tempfile::tempdir()?, tempfile::tempdir()?);
    fill(full.path())?;
    let mut starts = [Vec::new(), Vec::new()];
    for _ in 0..5 {
        for (home, times) in [&empty, &full].into_iter().zip(&mut starts) {
            times.push(start(home.path())?.1);
        }
    }
    let [without, with] = starts.map(Timings::from_iter);
    without.print_worst("menus: start-up, with no files");
    with.print_worst("menus: start-up, with 200 files");
    budgets.require(with.percentile(50) <= without.percentile(50).mul_f64(START_BUDGET), "start-up with 200 files");

    let (frames, step) = ReferenceStep::around(|| -> BenchResult<Vec<Duration>> {
        Ok([browse(full.path(), "nothing cached")?, browse(full.path(), "cached")?].concat())
    });
    let frames = Timings::from_iter(frames?);
    frames.print("menus: a frame's update and scene");
    frames.print_worst("menus: a frame's update and scene");
    budgets.require_steps("worst frame", frames.worst(), step.clock, FRAME_BUDGET);
    Ok(())
}

/// Copies of the built-in levels. One in twenty is huge, and one in twenty is cut short.
fn fill(home: &Path) -> BenchResult {
    let arenas = match_arenas().map(|name| Ok(Arena::find(name, Path::new(""))??.text().to_owned()));
    let arenas: Vec<String> = arenas.collect::<BenchResult<_>>()?;
    let trials = BuiltInCourse::all().filter(|course| course.kind == CourseKind::Trial);
    let trials: Vec<String> = trials.map(|course| course.text.to_owned()).collect();
    let huge_arena = testkit::limits::spread_boxes(HUGE_BLOCKS);
    let huge_course = format!("{huge_arena}\n[course]\ngoal = [{{ gate = [0, 3, -20] }}]");
    for (folder, texts, huge) in [("arenas", arenas, huge_arena), ("courses", trials, huge_course)] {
        for index in 0..FILES {
            let text = &texts[index % texts.len()];
            let bytes = match index % 20 {
                7 => huge.as_bytes(),
                13 => &text.as_bytes()[..text.len() / 7],
                _ => text.as_bytes(),
            };
            save_atomically(&home.join(format!("{folder}/{index:03}.toml")), bytes)?;
        }
    }
    Ok(())
}

/// The game at its main menu, and the CPU time that it took to get there.
fn start(home: &Path) -> BenchResult<(Driver, Duration)> {
    let mut renderer = SoftwareRenderer::open(Target::Offscreen, SCREEN, Quality::Low.into())?;
    let launch = launch(home, Level::new(Arena::default(), Tuning::default()));
    let launch = Launch { offscreen: Some(OffscreenRenderer::of::<SoftwareRenderer>()), ..launch };
    let (game, time) = cpu_timed(|| {
        let mut game = Game::new(launch, SCREEN, &mut renderer);
        game.update(FRAME_TIME, &mut renderer, &mut |_, _| ());
        game.build_scene(SCREEN, &mut renderer);
        game
    });
    Ok((GameDriver { game, renderer, size: SCREEN, playing_pad: None }, time))
}

/// Opens each grid, and then goes to its last cards. Returns the CPU time of the game's thread in each frame.
fn browse(home: &Path, cache: &str) -> BenchResult<Vec<Duration>> {
    let (mut driver, _) = start(home)?;
    let mut frames = Vec::new();
    for (what, way) in [("arenas", &["PLAY", "Arena"][..]), ("trials", &["TIME TRIAL"])] {
        for words in &way[..way.len() - 1] {
            driver.click(words);
        }
        driver.point_at(way[way.len() - 1]);
        let [first, last] =
            [&[KeyCode::Enter][..], &[KeyCode::ArrowUp; 2]].map(|keys| press(&mut driver, keys, &mut frames));
        let name = format!("menus: {what}, {cache}");
        println!("{name:<56} opened and all read {first:>7.1?}   last cards {last:>7.1?}");
        for _ in way {
            driver.tap(Control::Key(KeyCode::Escape));
        }
    }
    Ok(frames)
}

/// Runs frames in real time until the page is complete, and returns how long that took.
fn press(driver: &mut Driver, mut keys: &[KeyCode], frames: &mut Vec<Duration>) -> Duration {
    let (start, mut idle_frames) = (Instant::now(), 0);
    while idle_frames < 2 {
        let (_, time) = cpu_timed(|| {
            for &key in std::mem::take(&mut keys) {
                driver.game.tap(Control::Key(key));
            }
            driver.game.update(FRAME_TIME, &mut driver.renderer, &mut |_, _| ());
            driver.scene()
        });
        frames.push(time);
        std::thread::sleep(FRAME_TIME.saturating_sub(time));
        idle_frames = if driver.game.is_filling_in_levels() { 0 } else { idle_frames + 1 };
    }
    start.elapsed()
}
