//! The Low preset beside OpenArena. Each in turn draws in software, as fast as it can, to a window on the same X server.

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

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

fn installed(program: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    // Debian keeps games off root's path.
    let folders = std::env::split_paths(&path).chain(["/usr/games".into()]);
    folders.map(|folder| folder.join(program)).find(|file| file.is_file())
}

fn lead_over(openarena: &Path) -> Result<f64, Box<dyn Error>> {
    let desktop = Desktop::start()?;
    // winit finds its display in the environment, so our window belongs to a second copy of this program.
    let ours = desktop.frame_rate("SystemFlare", Command::new(std::env::current_exe()?).arg(window::ARGUMENT))?;
    let theirs = desktop.frame_rate("OpenArena", Command::new(openarena).args(OPENARENA.split_whitespace()))?;
    Ok(ours / theirs)
}

/// An X server, and a home folder that holds nobody's settings.
struct Desktop {
    server: Child,
    display: String,
    home: tempfile::TempDir,
}

impl Desktop {
    fn start() -> Result<Self, Box<dyn Error>> {
        let home = tempfile::tempdir()?;
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]);
        let server = xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut desktop = Self { server, display: ":".into(), home };
        BufReader::new(desktop.server.stdout.take().ok_or("Xvfb has no output")?).read_line(&mut desktop.display)?;
        Ok(desktop)
    }

    /// Runs a program that prints a line such as `3398 frames 248.0 seconds`.
    fn frame_rate(&self, name: &str, program: &mut Command) -> Result<f64, Box<dyn Error>> {
        program.env("DISPLAY", self.display.trim()).env_remove("WAYLAND_DISPLAY");
        program.envs(["HOME", "XDG_RUNTIME_DIR"].map(|folder| (folder, self.home.path())));
        // On a machine with a GPU, these leave both programs only Mesa's software drivers.
        program.env("LIBGL_ALWAYS_SOFTWARE", "1").env("VK_LOADER_DRIVERS_SELECT", "*lvp*");
        let output = program.stdin(Stdio::null()).output()?;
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
}

impl Drop for Desktop {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
    }
}
