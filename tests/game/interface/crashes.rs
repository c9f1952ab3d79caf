//! A crash, and a home folder that cannot be written to.

use std::process::Command;

use systemflare_store::{UserDir, log_panics};

use super::*;

/// Tells a copy of the test binary to crash, and with which home.
const CRASH_IN: &str = "SYSTEMFLARE_TEST_CRASH_IN";

/// Runs the calling test again as a process that panics, and returns what it tells the player.
fn crash(home: &TempFolder, folder: &str) -> String {
    if let Some(home) = std::env::var_os(CRASH_IN) {
        log_panics(Some(UserDir::at(home)), |message| eprintln!("{message}"));
        assert!(std::thread::spawn(|| panic!("the first fault")).join().is_ok(), "its echo");
    }
    let mut copy = Command::new(std::env::current_exe().unwrap());
    copy.args(["--nocapture", "--exact", std::thread::current().name().unwrap()]).env(CRASH_IN, home.path(folder));
    let output = copy.envs(["TMPDIR", "TMP"].map(|name| (name, home.path("")))).output().unwrap();
    String::from_utf8(output.stderr).unwrap()
}

fn log_named_in(message: &str) -> String {
    let path = message.strip_prefix("SystemFlare has crashed. The log is at ").unwrap();
    std::fs::read_to_string(path.trim_end()).unwrap()
}

#[test]
fn a_panic_leaves_a_log_and_says_where_then_and_once_more_at_the_next_launch() {
    let home = TempFolder::new();
    let log = log_named_in(&crash(&home, ""));
    assert!(["the first fault", "its echo", "crashes.rs"].iter().all(|words| log.contains(words)), "{log}");
    assert!(start(&home).shows("crash.log") && !start(&home).shows("crash.log"));
}

#[test]
fn with_no_home_to_write_in_the_log_goes_to_the_temporary_folder() {
    let home = TempFolder::new().with("a file", "");
    assert!(log_named_in(&crash(&home, "a file/home")).contains("the first fault"));
}

#[test]
fn where_nothing_can_be_saved_the_player_is_told_and_plays_on() {
    let home = TempFolder::new().with("a file", "");
    let launch = launch(&home.path("a file/home"), small_launch(&home).level);
    let mut driver = GameDriver::new(launch, SCREEN, NullRenderer::default());
    assert!(driver.click("PLAY").click("START").shows("settings.toml"));
    // Warnings take turns on the screen.
    assert!((0..150).any(|_| driver.shows("not being recorded")));
    assert!(driver.world().next_tick().seconds() > 3.0);
}
