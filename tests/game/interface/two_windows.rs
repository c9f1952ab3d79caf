//! Two real windows on a private LAN: one hosts from the menu, and the other finds it in the list.

use std::time::{Duration, Instant};

use serde_json::Value;

use super::desktop::{Desktop, GameWindow, TIMEOUT};
use crate::hosting::namespace::on_a_lan;

fn at_the_list_of_servers(desktop: &Desktop) -> GameWindow {
    std::fs::create_dir(desktop.folder.path("systemflare")).unwrap();
    let settings = "format = 1\nsetup = { bots = 0, mode = \"roam\", arena = \"Crucible\" }";
    std::fs::write(desktop.folder.path("systemflare/settings.toml"), settings).unwrap();
    let game = GameWindow::open(desktop, &[]);
    desktop.xdotool("key Down Down Down Return");
    game
}

/// Does `step` again and again, until a tick that `game` shows is as `wanted`.
fn repeat(desktop: &Desktop, step: &str, game: &GameWindow, wanted: impl Fn(&Value) -> bool) {
    let deadline = Instant::now() + 2 * TIMEOUT;
    let mut players = Value::Null;
    while !game.ticks.try_iter().inspect(|tick| players = tick["players"].clone()).any(|tick| wanted(&tick)) {
        assert!(Instant::now() < deadline, "nothing came of `{step}`: {players}");
        desktop.xdotool(step);
    }
}

/// Either may have the first seat: a host who is slow to draw can be beaten to it.
fn runners(tick: &Value) -> impl Iterator<Item = &Value> {
    let speed = |player: &Value, axis: usize| player["velocity"][axis].as_f64().unwrap();
    tick["players"].as_array().unwrap().iter().filter(move |player| speed(player, 0).hypot(speed(player, 2)) > 5.0)
}

const TO_AND_FRO: &str = "keydown w sleep 0.6 keyup w keydown s sleep 0.6 keyup s";
const SLIDE: &str = "keydown w sleep 0.4 keydown c sleep 0.3 keyup c keyup w keydown s sleep 0.8 keyup s";

fn host() {
    let desktop = Desktop::new();
    let game = at_the_list_of_servers(&desktop);
    // Host a match, and then Start hosting.
    desktop.xdotool("key Down Down Down Down Return Return");
    // A body can be pushed or fall, but only its player can make it slide, and the host never does.
    repeat(&desktop, TO_AND_FRO, &game, |tick| runners(tick).any(|player| player["state"] == "slide"));
}

fn guest() {
    let desktop = Desktop::new();
    let mut game = at_the_list_of_servers(&desktop);
    let first_server = format!("mousemove --window {} 100 176 click 1 sleep 0.5", game.window);
    repeat(&desktop, &first_server, &game, |_| true);
    // The guest presses no key until it has seen the host run, so the host's part ends last.
    repeat(&desktop, "sleep 0.1", &game, |tick| runners(tick).next().is_some());
    let deadline = Instant::now() + 2 * TIMEOUT;
    while game.ticks.try_iter().count() > 0 || game.ticks.recv_timeout(Duration::from_secs(8)).is_ok() {
        assert!(Instant::now() < deadline, "the match outlives its host");
        desktop.xdotool(SLIDE);
    }
    // The host was killed. Back from the message that says so is the main menu, and its last row quits.
    desktop.xdotool("key Escape key Up key Return");
    while game.process.0.try_wait().unwrap().is_none() {
        assert!(Instant::now() < deadline, "the guest is not back at the main menu");
        desktop.xdotool("sleep 0.1");
    }
    assert!(game.process.0.wait().unwrap().success());
}

#[test]
fn two_windows_find_each_other_on_a_lan_and_see_each_other_move() {
    on_a_lan(&[host, guest]);
}
