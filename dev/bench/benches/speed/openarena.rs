//! The Low preset beside OpenArena. Each in turn draws in software, as fast as it can, to a window on the same X
//! server.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::xvfb::{ChildProcess, Xvfb};
use crate::{BenchResult, Budgets};

/// Low must draw this many times as many frames a second.
const MIN_FRAME_RATE_RATIO: f64 = 1.5;
const OPENARENA: &str = "+set net_enabled 0 +set s_initsound 0 +set com_hunkMegs 512 +set cl_renderer opengl1 \
    +set r_mode -1 +set r_customwidth 1280 +set r_customheight 720 +set r_fullscreen 0 \
    +set timedemo 1 +set nextdemo quit +demo demo088-test1";

pub(crate) fn frame_rates(budgets: &mut Budgets) -> BenchResult {
    let Some(openarena) = installed("openarena") else {
        println!("beside OpenArena: skipped, because `openarena` is not installed");
        return Ok(());
    };
    let ratio = frame_rate_ratio(&openarena)?;
    println!("{:<56} {ratio:.2} times the frames a second", "Low beside OpenArena");
    budgets.require(ratio >= MIN_FRAME_RATE_RATIO, "Low beside OpenArena");
    Ok(())
}

/// The peak of each over half a minute in a window, its graphics driver included.
pub(crate) fn memory(budgets: &mut Budgets) -> BenchResult {
    let xvfb = Xvfb::start()?;
    let measure = |name: &str, process: ChildProcess| -> Result<f64, String> {
        let peak = process.peak_memory_over(30).ok_or(format!("{name} ended at once"))?;
        println!("{:<56} peak   {peak:>7.0}MB", format!("memory: {name}"));
        Ok(peak)
    };
    let ours = measure("a match of 16 on Low", xvfb.spawn_game("play --bots 15 --quality low")?)?;
    if let Some(openarena) = installed("openarena") {
        let mut peer = Command::new(openarena);
        xvfb.configure(&mut peer).args(OPENARENA.split_whitespace()).stdout(Stdio::null()).stderr(Stdio::null());
        budgets.require(ours < measure("OpenArena", ChildProcess(peer.spawn()?))?, "memory beside OpenArena");
    }
    Ok(())
}

fn installed(program: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    // Debian keeps games off root's path.
    let folders = std::env::split_paths(&path).chain(["/usr/games".into()]);
    folders.map(|folder| folder.join(program)).find(|file| file.is_file())
}

fn frame_rate_ratio(openarena: &Path) -> BenchResult<f64> {
    let xvfb = Xvfb::start()?;
    // winit finds its display in the environment, so our window belongs to a second copy of this program.
    let ours = frame_rate("SystemFlare", xvfb.configure(Command::new(std::env::current_exe()?).arg("window")))?;
    let theirs = frame_rate("OpenArena", xvfb.configure(Command::new(openarena).args(OPENARENA.split_whitespace())))?;
    Ok(ours / theirs)
}

/// Runs a program that prints a line such as `3398 frames 248.0 seconds`.
fn frame_rate(name: &str, program: &mut Command) -> BenchResult<f64> {
    let output = program.output()?;
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if !text.contains("llvmpipe") {
        return Err(format!("{name} did not draw with llvmpipe:\n{text}").into());
    }
    let totals = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [frames, "frames", seconds, "seconds", ..] => frames.parse::<f64>().ok().zip(seconds.parse::<f64>().ok()),
        _ => None,
    };
    let (frames, seconds) = text.lines().find_map(totals).ok_or_else(|| format!("{name} gave no time:\n{text}"))?;
    let name = format!("{name} in a window, {frames} frames");
    println!("{name:<56} mean   {:>7.1}ms", seconds / frames * 1000.0);
    Ok(frames / seconds)
}
