//! A large `.map`: from its file to its first scene, the same again after a save, and the game's peak memory.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use driver::{GameDriver, launch};
use systemflare_arena::{Arena, read_level_file};
use systemflare_core::Tuning;
use systemflare_game::{Launch, MatchConfig};
use systemflare_raster::SoftwareRenderer;
use systemflare_scene::{Quality, Renderer, Target};
use systemflare_sim::{Level, Mode};
use testkit::maps::{as_valve, town};
use wait4::Wait4;

use crate::stress_match::SCREEN;
use crate::{BenchResult, Budgets};

const BRUSHES: usize = 10_000;
const MAX_TIME: Duration = Duration::from_secs(1);
const MAX_BYTES: u64 = 500_000_000;
/// Eight times the brushes may cost this many times as much to read. A quadratic cost would be 64.
const MAX_GROWTH: f64 = 14.0;
const RELOAD_TIMEOUT: Duration = Duration::from_secs(30);

pub(crate) fn run(budgets: &mut Budgets) -> BenchResult {
    let home = tempfile::tempdir()?;
    let path = home.path().join("town.map");
    // First, since a child's peak starts at its parent's.
    std::fs::write(&path, as_valve(&town(BRUSHES)))?;
    let bytes = peak_memory(home.path())?;

    let mut totals = Vec::new();
    for brushes in [BRUSHES / 4, 2 * BRUSHES, BRUSHES] {
        std::fs::write(&path, as_valve(&town(brushes)))?;
        totals.push(read_in_steps(&path, brushes)?);
    }
    budgets.require(totals[1].div_duration_f64(totals[0]) <= MAX_GROWTH, "the growth of a map's cost");

    for bots in [0, 7] {
        std::fs::write(&path, as_valve(&town(BRUSHES)))?;
        let (load, reload) = load_and_reload(home.path(), &path, bots)?;
        let name = format!("map of {BRUSHES} brushes, {bots} bots: until its scene");
        println!("{name:<56} load {load:.2?}   reload {reload:.2?}   peak {} MB", bytes / 1_000_000);
        budgets.require(load.max(reload) <= MAX_TIME, "loading a large map");
    }
    budgets.require(bytes <= MAX_BYTES, "the memory of a large map");
    Ok(())
}

/// Prints the CPU time of each step, and returns their sum.
fn read_in_steps(path: &Path, brushes: usize) -> BenchResult<Duration> {
    let (source, translate) = cpu_timed(|| read_level_file(path));
    let source = source?;
    let (arena, expand) = cpu_timed(|| source.parse().and_then(Arena::from_file));
    let arena = arena?;
    let (_, terrain) = cpu_timed(|| Level::new(arena, Tuning::default()));
    let name = format!("map of {brushes} brushes");
    println!("{name:<56} to TOML {translate:.0?}   to hulls {expand:.0?}   terrain {terrain:.0?}");
    Ok(translate + expand + terrain)
}

/// On all threads, since a large map is read on several.
fn cpu_timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = ProcessTime::now();
    (work(), start.elapsed())
}

/// By the clock, since the game may read on another thread. A reload counts from the end of the save.
fn load_and_reload(home: &Path, path: &Path, bots: usize) -> BenchResult<(Duration, Duration)> {
    let renderer = SoftwareRenderer::open(Target::Offscreen, SCREEN, Quality::Low.into())?;
    let start = Instant::now();
    let launch = Launch {
        arena_file: Some(path.to_owned()),
        match_config: Some(MatchConfig::new(Mode::Roam, bots)),
        ..launch(home, Level::new(Arena::read(path)?, Tuning::default()))
    };
    let mut driver = GameDriver::new(launch, SCREEN, renderer);
    driver.scene();
    let load = start.elapsed();

    driver.wait(1.0);
    std::fs::write(path, std::fs::read_to_string(path)?.replace("Town", "Saved"))?;
    let start = Instant::now();
    while driver.wait(0.0).local_session().is_none_or(|session| session.world().level().arena().name != "Saved") {
        if start.elapsed() > RELOAD_TIMEOUT {
            return Err("the map was not reloaded".into());
        }
        std::thread::sleep(Duration::from_secs(1) / 60);
    }
    driver.scene();
    Ok((load, start.elapsed()))
}

/// Of the real program, which reads the map and draws it.
fn peak_memory(home: &Path) -> BenchResult<u64> {
    let scenario = "format = 1\nticks = 1\narena = 'town.map'\nplayer = [{ position = [2.5, 0, -2.5] }]";
    std::fs::write(home.join("view.toml"), scenario)?;
    let usage = Command::new(bench::game_binary()?)
        .args(["sim", "view.toml", "--screenshot", "out.png", "--renderer", "software"])
        .current_dir(home)
        .env("SYSTEMFLARE_HOME", home)
        .stdout(Stdio::null())
        .spawn()?
        .wait4()?;
    if usage.status.success() { Ok(usage.rusage.maxrss) } else { Err("the map was not drawn".into()) }
}
