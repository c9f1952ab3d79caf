//! The real window, driven by real keys and a real pointer.

use std::process::{Command, Stdio};

use serde_json::Value;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, EventMask, GrabMode, GrabStatus};

use super::desktop::{Desktop, GameWindow, READY_DESKTOP_COUNT, TIMEOUT};
use crate::hosting::rig::{GameProcess, home};
use crate::support::*;
use crate::transport::rig::eventually;
use testkit::*;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn speed(player: &Value) -> f64 {
    number(&player["velocity"][0]).hypot(number(&player["velocity"][2]))
}

#[test]
fn keys_move_the_mouse_turns_and_losing_focus_stops_everything() {
    let desktop = Desktop::new();
    let mut game = GameWindow::start(&desktop);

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
    let place = desktop.xdotool("getmouselocation");
    assert!(place.starts_with("x:319 y:239"), "the cursor is captured again: {place}");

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
        .args(["--sm-disable", "--startup", &format!("xdotool set_num_desktops {READY_DESKTOP_COUNT}")])
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let _manager = desktop.start(&mut openbox);
    desktop.await_answer("get_num_desktops", |count| count == READY_DESKTOP_COUNT);
    let game = GameWindow::start(&desktop);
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
    desktop.xdotool("key ctrl+super+f");
    await_size("800x600");
    desktop.xdotool("key ctrl+super+f");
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
    let game = GameWindow::start_with(&desktop, &["--bots", "3", "--tuning", "short.toml"]);
    let bots_are_moving = |tick: &Value| (1..4).all(|bot| speed(&tick["players"][bot]) > 0.0);
    assert!(game.ticks.iter().take(480).any(|tick| bots_are_moving(&tick)));

    game.until_paused(&desktop);
    // The results take no press for a moment.
    let press = || {
        desktop.xdotool("key Escape key Return");
        game.ticks.recv_timeout(TIMEOUT / 12).ok()
    };
    std::thread::sleep(TIMEOUT / 60);
    let first = std::iter::repeat_with(press).take(12).flatten().next().unwrap();
    assert!(first["tick"] == 0 && first["players"].as_array().unwrap().len() == 4 && !bots_are_moving(&first));
}

#[test]
fn from_the_main_menu_a_key_is_rebound_by_mouse_and_keyboard_and_kept_after_a_restart() {
    let desktop = Desktop::new();
    let mut game = GameWindow::open(&desktop, &[]);
    // At this size the menus are drawn at a third of their own measures.
    let click = |x: u32, y: u32| {
        desktop.xdotool(&format!("mousemove --window {} {} {} click 1", game.window, x / 3, y / 3));
    };
    desktop.xdotool("key Down key Return key Down key Down key Down key Down");
    desktop.xdotool("key --repeat 7 Left");
    desktop.await_setting("bots = 0");
    click(200, 144);
    game.after_ticks(30);
    desktop.xdotool("key Escape");
    game.until_paused(&desktop);
    click(200, 340);
    click(243, 126);
    click(520, 318);
    desktop.xdotool("key j");
    desktop.await_setting("jump = [\"J\"]");
    desktop.xdotool("key Escape key Up key Up key Return");
    assert!(game.process.0.wait().unwrap().success());

    let game = GameWindow::open(&desktop, &[]);
    desktop.xdotool("key Down key Return key Return");
    game.after_ticks(30);
    desktop.xdotool("key j");
    game.until("jumped", |player| player["state"] == "air");
}

#[test]
fn on_a_french_keyboard_z_runs_forward_and_the_prompts_know_it_before_any_press() {
    let desktop = Desktop::new();
    assert!(desktop.start(Command::new("setxkbmap").arg("fr")).0.wait().unwrap().success());
    let game = GameWindow::start(&desktop);
    desktop.xdotool("keydown 25");
    game.until("ran forward", |player| number(&player["position"][2]) < -1.0);
    desktop.xdotool("key Escape");
    for label in ["W = \"Z\"", "A = \"Q\"", "Q = \"A\""] {
        desktop.await_setting(label);
    }
}

#[test]
fn the_game_is_playable_while_another_program_holds_the_pointer() {
    let desktop = Desktop::new();
    let (other, screen) = x11rb::connect(Some(&desktop.display)).unwrap();
    let (root, freely) = (other.setup().roots[screen].root, GrabMode::ASYNC);
    let grab = other.grab_pointer(false, root, EventMask::NO_EVENT, freely, freely, 0_u32, 0_u32, 0_u32).unwrap();
    assert_eq!(grab.reply().unwrap().status, GrabStatus::SUCCESS);
    let game = GameWindow::start(&desktop);
    desktop.xdotool("keydown w mousemove_relative -- 100 0");
    game.until("ran and turned", |player| speed(player) > 9.0 && number(&player["yaw"]) == -10.0);
}

#[test]
fn with_no_display_or_no_adapter_for_the_renderer_that_was_named_the_game_says_so_in_one_sentence() {
    assert!(TempFolder::new().run(&[]).expect_error().starts_with("error: no display was found"));
    let desktop = Desktop::new();
    let no_adapter = desktop
        .folder
        .run_with(&["play", "--renderer", "wgpu"], &[("DISPLAY", &desktop.display), ("WGPU_BACKEND", "metal")]);
    let message = no_adapter.expect_error();
    assert!(
        message.starts_with("error: no usable graphics adapter was found")
            && message.ends_with("`--renderer software`")
    );
}

#[test]
fn the_cursor_is_moved_to_the_middle_of_the_window_before_it_is_captured() {
    let desktop = Desktop::new();
    let game = GameWindow::start(&desktop);
    desktop.xdotool("key Escape");
    game.until_paused(&desktop);
    desktop.xdotool("mousemove 700 500 key Escape");
    let player = game.after_ticks(30);
    desktop.await_answer("getmouselocation", |place| place.starts_with("x:160 y:120"));
    assert_eq!((number(&player["yaw"]), number(&player["pitch"])), (0.0, 0.0), "that does not turn the view");
}

#[test]
fn on_x11_the_desktop_goes_idle_under_a_menu_and_not_in_a_match() {
    let desktop = Desktop::new();
    let game = GameWindow::start(&desktop);
    let idle_millis = || {
        let output = Command::new("xprintidle").env("DISPLAY", &desktop.display).output();
        String::from_utf8(output.expect("xprintidle is installed").stdout).unwrap().trim().parse::<u64>().unwrap()
    };
    // With no input, only the game can make it fall.
    for _ in 0..2 {
        let mut last = idle_millis();
        eventually(|| {
            game.after_ticks(10);
            let now = idle_millis();
            (now < std::mem::replace(&mut last, now)).then_some(())
        });
    }
    desktop.xdotool("key Escape");
    game.until_paused(&desktop);
    eventually(|| (idle_millis() > 3000).then_some(()));
}

#[test]
fn a_dead_key_types_one_accented_letter_through_the_input_method() {
    let desktop = Desktop::new();
    assert!(desktop.start(Command::new("setxkbmap").arg("fr")).0.wait().unwrap().success());
    let home = home();
    let (mut host, address) = GameProcess::host(&home, &["--arena", "flat", "--mode", "roam", "--bots", "0"]);
    let game = GameWindow::open(&desktop, &["join", &address.to_string()]);
    game.until("landed", |player| player["state"] == "ground");
    desktop.xdotool("key t");
    game.after_ticks(60);
    desktop.xdotool("key f dead_circumflex e t e Return");
    assert!(host.logs("chat").contains("fête"));
    game.after_ticks(60);
    desktop.xdotool("key space");
    game.until("jumped", |player| player["state"] == "air");
}

#[test]
fn a_recorded_match_is_watched_in_the_window_and_sought_with_the_keys() {
    let desktop = Desktop::new();
    let record = ["match", "--arena", "flat", "--bots", "1", "--seconds", "120", "--record", "a.replay"];
    assert!(desktop.start(binary::systemflare().args(record).stdout(Stdio::null())).0.wait().unwrap().success());
    let game = GameWindow::open(&desktop, &["replay", "a.replay"]);
    let mut ticks = std::iter::from_fn(|| game.ticks.recv_timeout(TIMEOUT).ok()).map(|line| number(&line["tick"]));
    let mut last = ticks.next().unwrap();
    desktop.xdotool("key Right");
    let leap = ticks.map(|tick| tick - std::mem::replace(&mut last, tick)).find(|step| *step != 1.0);
    assert_eq!(leap, Some(5.0 / TICK + 1.0));
}

#[test]
fn the_window_has_the_icon_and_the_class_that_the_desktop_file_names() {
    let desktop = Desktop::new();
    let game = GameWindow::start(&desktop);
    let mut entry = include_str!("../../../assets/packages/systemflare.desktop").lines();
    let class = entry.find_map(|line| line.strip_prefix("StartupWMClass=")).unwrap();
    assert_eq!(desktop.xdotool(&format!("search --onlyvisible --class ^{class}$")), game.window);

    let (server, _) = x11rb::connect(Some(&desktop.display)).unwrap();
    let name = server.intern_atom(false, b"_NET_WM_ICON").unwrap().reply().unwrap().atom;
    let size = server.get_property(false, game.window.parse().unwrap(), name, 0_u32, 0, 2).unwrap().reply().unwrap();
    assert_eq!(size.value32().unwrap().collect::<Vec<_>>(), [128, 128]);
}

#[test]
fn with_no_size_given_the_window_fits_a_small_screen() {
    let desktop = Desktop::new();
    let _game = desktop.start(binary::systemflare().args(["--renderer", "software"]).stderr(Stdio::null()));
    let window = desktop.await_answer("search --onlyvisible --name ^SystemFlare$", |found| !found.is_empty());
    // The screen is 800×600.
    let geometry = desktop.xdotool(&format!("getwindowgeometry {window}"));
    assert!(geometry.ends_with("680x383"), "{geometry}");
}
