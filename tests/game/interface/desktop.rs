//! A private X server for each test, and the real binary in a window on it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::TempFolder;
use crate::support::binary::systemflare;

/// Only a hang takes this long.
pub(super) const TIMEOUT: Duration = Duration::from_secs(60);
/// A paused game is watched for this long, to see that no tick comes.
const QUIET_PERIOD: Duration = Duration::from_millis(500);

/// The number of desktops that a window manager sets up, as its sign that it is running.
pub(super) const READY_DESKTOP_COUNT: &str = "7";

/// A child process that ends with the test.
pub(super) struct KillOnDrop(pub(super) Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub(super) struct Desktop {
    pub(super) display: String,
    pub(super) folder: TempFolder,
    _server: KillOnDrop,
}

impl Desktop {
    pub(super) fn new() -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"]);
        let mut server =
            KillOnDrop(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.trim().is_empty(), "Xvfb did not start");
        Self { display: format!(":{}", number.trim()), folder: TempFolder::new(), _server: server }
    }

    pub(super) fn start(&self, command: &mut Command) -> KillOnDrop {
        let here = self.folder.path("");
        command
            .env("DISPLAY", &self.display)
            .env("XDG_RUNTIME_DIR", &here)
            .env("XDG_CACHE_HOME", &here)
            .env("XDG_CONFIG_HOME", &here)
            .env_remove("SYSTEMFLARE_HOME")
            .current_dir(here);
        KillOnDrop(command.spawn().unwrap())
    }

    pub(super) fn xdotool(&self, words: &str) -> String {
        let output = Command::new("xdotool")
            .args(words.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .expect("xdotool is installed");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// Waits until the settings, in the usual folder, have this in them.
    pub(super) fn await_setting(&self, line: &str) {
        let read = || std::fs::read_to_string(self.folder.path("systemflare/settings.toml")).unwrap_or_default();
        poll_until(read, |text| text.contains(line));
    }

    /// Through the window manager if there is one, which would otherwise take the focus back.
    pub(super) fn focus(&self, window: &str) {
        let verb =
            if self.xdotool("get_num_desktops") == READY_DESKTOP_COUNT { "windowactivate" } else { "windowfocus" };
        self.xdotool(&format!("{verb} --sync {window}"));
        self.await_answer("getwindowfocus -f", |focused| focused == window);
    }

    /// Repeats a query until its answer is `wanted`.
    pub(super) fn await_answer(&self, query: &str, wanted: impl Fn(&str) -> bool) -> String {
        poll_until(|| self.xdotool(query), wanted)
    }
}

fn poll_until(ask: impl Fn() -> String, wanted: impl Fn(&str) -> bool) -> String {
    let deadline = Instant::now() + TIMEOUT;
    loop {
        let answer = ask();
        if wanted(&answer) {
            return answer;
        }
        assert!(Instant::now() < deadline, "the answer is still {answer:?}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

pub(super) struct GameWindow {
    pub(super) process: KillOnDrop,
    pub(super) window: String,
    pub(super) ticks: Receiver<Value>,
}

impl GameWindow {
    pub(super) fn start(desktop: &Desktop) -> Self {
        Self::start_with(desktop, &["--arena", "flat", "--bots", "0"])
    }

    pub(super) fn start_with(desktop: &Desktop, game: &[&str]) -> Self {
        let game = Self::open(desktop, &[&["play"], game].concat());
        game.after_ticks(60);
        game
    }

    pub(super) fn open(desktop: &Desktop, command: &[&str]) -> Self {
        let args = ["--size", "320x240", "--sensitivity", "0.1", "--trace"];
        // Named, so that a test of wgpu cannot pass on the fallback.
        let renderer: &[_] = if command.contains(&"--renderer") { &[] } else { &["--renderer", "wgpu"] };
        let mut process = desktop
            .start(systemflare().args(command).args(args).args(renderer).stdout(Stdio::piped()).stderr(Stdio::null()));
        let (sender, ticks) = channel();
        let lines = BufReader::new(process.0.stdout.take().unwrap()).lines().map_while(Result::ok);
        std::thread::spawn(move || {
            lines.map_while(|line| serde_json::from_str(&line).ok()).try_for_each(|tick| sender.send(tick))
        });
        let window = desktop.await_answer("search --onlyvisible --name ^SystemFlare$", |found| !found.is_empty());
        desktop.focus(&window);
        Self { process, window, ticks }
    }

    /// The first tick from now on in which player 0 is as `wanted`.
    pub(super) fn until(&self, what: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + TIMEOUT;
        std::iter::from_fn(|| self.ticks.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok())
            .map(|tick| tick["players"][0].clone())
            .find(wanted)
            .unwrap_or_else(|| panic!("the player never {what}"))
    }

    pub(super) fn after_ticks(&self, count: usize) -> Value {
        self.ticks.try_iter().for_each(drop);
        (0..count).fold(Value::Null, |_, _| self.until("ticked", |_| true))
    }

    /// Waits for the pause, and for the ticks that were on their way. Returns the player on the last of those.
    pub(super) fn until_paused(&self, desktop: &Desktop) -> Option<Value> {
        desktop.await_answer(&format!("getwindowname {}", self.window), |title| title.ends_with("(paused)"));
        let deadline = Instant::now() + TIMEOUT;
        let ticks = std::iter::from_fn(|| self.ticks.recv_timeout(QUIET_PERIOD).ok());
        let last = ticks.inspect(|_| assert!(Instant::now() < deadline, "the clock runs on")).last();
        last.map(|tick| tick["players"][0].clone())
    }
}
