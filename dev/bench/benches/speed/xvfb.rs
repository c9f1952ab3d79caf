//! A private Xvfb display with software rendering, and the processes that the benchmarks start on it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::BenchResult;

/// A child process that is killed on drop.
pub(crate) struct ChildProcess(pub(crate) Child);

impl ChildProcess {
    /// The most memory that it has had resident so far, in MB. `None` once it has ended.
    pub(crate) fn peak_memory(&self) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).ok()?;
        let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
        Some(kibibytes.parse::<f64>().ok()? * 1024.0 / 1e6)
    }

    /// Polls the peak once a second, for `seconds` or until the process exits, and returns the last reading.
    pub(crate) fn peak_memory_over(&self, seconds: u32) -> Option<f64> {
        let sample = |_| {
            std::thread::sleep(Duration::from_secs(1));
            self.peak_memory()
        };
        (0..seconds).map_while(sample).last()
    }
}

impl Drop for ChildProcess {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// The server, and an empty home folder for the programs on it.
pub(crate) struct Xvfb {
    pub(crate) display: String,
    home: tempfile::TempDir,
    _server: ChildProcess,
}

impl Xvfb {
    pub(crate) fn start() -> BenchResult<Self> {
        let (home, mut xvfb, mut display_number) = (tempfile::tempdir()?, Command::new("Xvfb"), String::new());
        xvfb.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]);
        let mut server = ChildProcess(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
        BufReader::new(server.0.stdout.take().ok_or("Xvfb has no output")?).read_line(&mut display_number)?;
        Ok(Self { display: format!(":{}", display_number.trim()), home, _server: server })
    }

    /// Sets the environment of `program` to use this display.
    pub(crate) fn configure<'a>(&self, program: &'a mut Command) -> &'a mut Command {
        program.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").stdin(Stdio::null());
        program.envs(["HOME", "XDG_RUNTIME_DIR", "SYSTEMFLARE_HOME"].map(|folder| (folder, self.home.path())));
        // Forces Mesa's software drivers (lvp is lavapipe), even on a machine with a GPU.
        program.env("LIBGL_ALWAYS_SOFTWARE", "1").env("VK_LOADER_DRIVERS_SELECT", "*lvp*")
    }

    /// Starts the game in a full-screen window, to match the OpenArena baseline, and discards its log.
    pub(crate) fn spawn_game(&self, arguments: &str) -> std::io::Result<ChildProcess> {
        let mut game = Command::new(bench::game_binary()?);
        game.args(arguments.split_whitespace()).args(["--size", "1280x720"]);
        self.configure(&mut game).stderr(Stdio::null()).spawn().map(ChildProcess)
    }
}
