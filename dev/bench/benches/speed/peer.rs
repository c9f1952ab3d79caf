//! The Low preset beside OpenArena. Each in turn draws in software, as fast as it can, to a window on the same X
//! server.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::desktop::{Desktop, Process};
use crate::{Verdict, window};

/// Low must draw this many times as many frames a second.
const LEAD: f64 = 1.5;
const OPENARENA: &str = "+set net_enabled 0 +set s_initsound 0 +set com_hunkMegs 512 +set cl_renderer opengl1 \
    +set r_mode -1 +set r_customwidth 1280 +set r_customheight 720 +set r_fullscreen 0 \
    +set timedemo 1 +set nextdemo quit +demo demo088-test1";

pub(crate) fn run(verdict: &mut Verdict) {
    let Some(openarena) = installed("openarena") else {
        return println!("beside OpenArena: skipped, because `openarena` is not installed");
    };
    match lead_over(&openarena) {
        Ok(lead) => {
            println!("{:<56} {lead:.2} times the frames a second", "Low beside OpenArena");
            verdict.require(lead >= LEAD, "Low beside OpenArena");
        }
        Err(error) => verdict.require(false, &format!("Low beside OpenArena: {error}")),
    }
}

/// The peak of each over half a minute in a window, its graphics driver included.
pub(crate) fn memory(verdict: &mut Verdict) -> Result<(), Box<dyn Error>> {
    let desktop = Desktop::start()?;
    let measure = |name: &str, process: Process| -> Result<f64, String> {
        let peak = process.peak_memory_over(30).ok_or(format!("{name} ended at once"))?;
        println!("{:<56} peak   {peak:>7.0}MB", format!("memory: {name}"));
        Ok(peak)
    };
    let ours = measure("a match of 16 on Low", desktop.game("play --bots 15 --quality low")?)?;
    if let Some(openarena) = installed("openarena") {
        let mut peer = Command::new(openarena);
        desktop.adopt(&mut peer).args(OPENARENA.split_whitespace()).stdout(Stdio::null()).stderr(Stdio::null());
        verdict.require(ours < measure("OpenArena", Process(peer.spawn()?))?, "memory beside OpenArena");
    }
    Ok(())
}

fn installed(program: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    // Debian keeps games off root's path.
    let folders = std::env::split_paths(&path).chain(["/usr/games".into()]);
    folders.map(|folder| folder.join(program)).find(|file| file.is_file())
}

fn lead_over(openarena: &Path) -> Result<f64, Box<dyn Error>> {
    let desktop = Desktop::start()?;
    // winit finds its display in the environment, so our window belongs to a second copy of this program.
    let ours = frame_rate("SystemFlare", desktop.adopt(Command::new(std::env::current_exe()?).arg(window::ARGUMENT)))?;
    let theirs = frame_rate("OpenArena", desktop.adopt(Command::new(openarena).args(OPENARENA.split_whitespace())))?;
    Ok(ours / theirs)
}

/// Runs a program that prints a line such as `3398 frames 248.0 seconds`.
fn frame_rate(name: &str, program: &mut Command) -> Result<f64, Box<dyn Error>> {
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
