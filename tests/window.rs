//! The real window, on an X server of the test's own, driven by real keys and a real pointer.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::binary::systemflare;
use crate::support::*;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// A paused game is watched for this long, to see that no tick comes.
const SILENCE: Duration = Duration::from_millis(500);

/// The number of desktops that a window manager sets up, as its sign that it is running.
const MANAGED: &str = "7";

/// A child process that ends with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Desktop {
    display: String,
    folder: Folder,
    _server: Process,
}

impl Desktop {
    fn new() -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"]);
        let mut server = Process(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { display: format!(":{}", number.trim()), folder: Folder::new(), _server: server }
    }

    fn start(&self, command: &mut Command) -> Process {
        let here = self.folder.path("");
        command
            .env("DISPLAY", &self.display)
            .env("XDG_RUNTIME_DIR", &here)
            .env("XDG_CACHE_HOME", &here)
            .current_dir(here);
        Process(command.spawn().unwrap())
    }

    fn xdotool(&self, words: &str) -> String {
        let output = Command::new("xdotool")
            .args(words.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .expect("xdotool is installed");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// Through the window manager if there is one, which would otherwise take the focus back.
    fn focus(&self, window: &str) {
        let verb = if self.xdotool("get_num_desktops") == MANAGED { "windowactivate" } else { "windowfocus" };
        self.xdotool(&format!("{verb} --sync {window}"));
        self.await_answer("getwindowfocus -f", |focused| focused == window);
    }

    /// Repeats a query until its answer is `wanted`.
    fn await_answer(&self, query: &str, wanted: impl Fn(&str) -> bool) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let answer = self.xdotool(query);
            if wanted(&answer) {
                return answer;
            }
            assert!(Instant::now() < deadline, "`{query}` still answers {answer:?}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

struct Game {
    process: Process,
    window: String,
    ticks: Receiver<Value>,
}

impl Game {
    fn start(desktop: &Desktop) -> Self {
        Self::start_with(desktop, &["--arena", "flat", "--bots", "0"])
    }

    fn start_with(desktop: &Desktop, game: &[&str]) -> Self {
        let args = ["play", "--size", "320x240", "--sensitivity", "0.1", "--trace"];
        let mut process =
            desktop.start(systemflare().args(args).args(game).stdout(Stdio::piped()).stderr(Stdio::null()));
        let (sender, ticks) = channel();
        let lines = BufReader::new(process.0.stdout.take().unwrap()).lines().map_while(Result::ok);
        std::thread::spawn(move || {
            lines.map_while(|line| serde_json::from_str(&line).ok()).try_for_each(|tick| sender.send(tick))
        });
        let window = desktop.await_answer("search --onlyvisible --name ^SystemFlare$", |found| !found.is_empty());
        desktop.focus(&window);
        let game = Self { process, window, ticks };
        game.after_ticks(60);
        game
    }

    /// The first tick from now on in which player 0 is as `wanted`.
    fn until(&self, what: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + PATIENCE;
        std::iter::from_fn(|| self.ticks.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok())
            .map(|tick| tick["players"][0].clone())
            .find(wanted)
            .unwrap_or_else(|| panic!("the player never {what}"))
    }

    fn after_ticks(&self, count: usize) -> Value {
        self.ticks.try_iter().for_each(drop);
        (0..count).fold(Value::Null, |_, _| self.until("ticked", |_| true))
    }

    /// Waits for the pause, and for the ticks that were on their way. Returns the player on the last of those.
    fn until_paused(&self, desktop: &Desktop) -> Option<Value> {
        desktop.await_answer(&format!("getwindowname {}", self.window), |title| title.ends_with("(paused)"));
        let deadline = Instant::now() + PATIENCE;
        let ticks = std::iter::from_fn(|| self.ticks.recv_timeout(SILENCE).ok());
        let last = ticks.inspect(|_| assert!(Instant::now() < deadline, "the clock runs on")).last();
        last.map(|tick| tick["players"][0].clone())
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn speed(player: &Value) -> f64 {
    number(&player["velocity"][0]).hypot(number(&player["velocity"][2]))
}

#[test]
fn keys_move_the_mouse_turns_and_losing_focus_stops_everything() {
    let desktop = Desktop::new();
    let mut game = Game::start(&desktop);

    desktop.xdotool("keydown w");
    let running = game.until("ran forward", |player| number(&player["position"][2]) < -2.0);
    assert_near(speed(&running), BASE, 1e-6);

    // Two equal moves in a row must both count, though X11 echoes each of them.
    desktop.xdotool("mousemove_relative -- 150 -30 mousemove_relative -- 150 -30 mousemove_relative -- 37 0");
    game.until("turned", |player| number(&player["yaw"]) < -33.0);
    let turned = game.after_ticks(60);
    assert_eq!((number(&turned["yaw"]), number(&turned["pitch"])), (-33.7, 6.0));

    desktop.xdotool("key space");
    game.until("jumped", |player| player["state"] == "air");
    let landed = game.until("landed", |player| player["state"] == "ground");

    // W is still down when focus goes, and comes up where the game cannot see it.
    let root = desktop.xdotool("search --maxdepth 0 --name ");
    desktop.xdotool(&format!("windowfocus --sync {root}"));
    let paused = game.until_paused(&desktop).unwrap_or(landed);
    desktop.xdotool("keyup w mousemove_relative -- 90 0 mousemove 700 500");
    assert!(desktop.xdotool("getmouselocation").starts_with("x:700 y:500"), "the cursor is free");

    desktop.focus(&game.window);
    assert_eq!(game.until_paused(&desktop), None, "focus alone does not resume");
    desktop.xdotool("key Escape");
    let stopped = game.until("stopped", |player| speed(player) == 0.0);
    assert_near(number(&stopped["position"][2]), number(&paused["position"][2]), 1.0);
    let later = game.after_ticks(60);
    assert_eq!((&later["position"], &later["yaw"]), (&stopped["position"], &turned["yaw"]));

    desktop.xdotool("mousemove 700 500");
    assert!(!desktop.xdotool("getmouselocation").starts_with("x:700"), "the cursor is captured again");

    desktop.xdotool("key Escape");
    game.until_paused(&desktop);
    desktop.xdotool("key Up key Return");
    assert!(game.process.0.wait().unwrap().success(), "the menu's last item quits");
}

#[test]
fn the_game_plays_on_through_resize_fullscreen_and_minimise() {
    let desktop = Desktop::new();
    // Openbox can overlook a window that opens while it is starting, so it says when it is ready.
    let mut openbox = Command::new("openbox");
    openbox
        .args(["--sm-disable", "--startup", &format!("xdotool set_num_desktops {MANAGED}")])
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let _manager = desktop.start(&mut openbox);
    desktop.await_answer("get_num_desktops", |count| count == MANAGED);
    let game = Game::start(&desktop);
    let await_size = |size: &str| {
        desktop.await_answer(&format!("getwindowgeometry {}", game.window), |geometry| geometry.ends_with(size));
        game.after_ticks(30);
    };

    desktop.xdotool(&format!("windowsize {} 500 130", game.window));
    await_size("500x130");
    desktop.xdotool("key F11");
    await_size("800x600");
    desktop.xdotool("key F11");
    await_size("500x130");

    desktop.xdotool(&format!("windowminimize --sync {}", game.window));
    game.until_paused(&desktop);
    desktop.focus(&game.window);
    desktop.xdotool("key Escape");
    game.after_ticks(5);
    desktop.xdotool("keydown d");
    game.until("ran right", |player| number(&player["position"][0]) > 1.0);
}

#[test]
fn a_match_against_bots_runs_to_its_results_and_a_rematch_starts_afresh() {
    let desktop = Desktop::new();
    std::fs::write(desktop.folder.path("short.toml"), "format = 1\n[match]\ncountdown = 1\ntime_limit = 3").unwrap();
    let game = Game::start_with(&desktop, &["--bots", "3", "--tuning", "short.toml"]);
    let bots_are_moving = |tick: &Value| (1..4).all(|bot| speed(&tick["players"][bot]) > 0.0);
    assert!(game.ticks.iter().take(480).any(|tick| bots_are_moving(&tick)));

    game.until_paused(&desktop);
    desktop.xdotool("key Escape key Return");
    let first = game.ticks.recv_timeout(PATIENCE).unwrap();
    assert!(first["tick"] == 0 && first["players"].as_array().unwrap().len() == 4 && !bots_are_moving(&first));
}

#[test]
fn with_no_display_or_no_adapter_the_game_says_so_in_one_sentence() {
    assert!(Folder::new().run(&[]).refusal().starts_with("error: no display was found"));
    let desktop = Desktop::new();
    let no_adapter = desktop.folder.run_with(&["play"], &[("DISPLAY", &desktop.display), ("WGPU_BACKEND", "metal")]);
    assert!(no_adapter.refusal().starts_with("error: no usable graphics adapter was found"));
}
