//! Crash safety: real processes are killed while they write.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use systemflare_core::Ticks;
use systemflare_course::{CourseRecord, RouteBot};
use systemflare_datafile::SourceFile;
use systemflare_settings::SettingsFile;
use systemflare_store::{UserDir, save_atomically};

use super::*;
use crate::courses::{SPRINT, course};
use crate::support::binary::systemflare;

/// If set, the test is the process to be killed, and this is its home.
const VICTIM: &str = "SYSTEMFLARE_TEST_VICTIM";
const SLOWEST: u32 = 1_000_000;

fn kill(mut child: Child) {
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(9), "it had ended by itself");
}

fn read(home: &UserDir, name: &str) -> CourseRecord {
    CourseRecord::read(&SourceFile::read(&home.record_path(name)).unwrap()).unwrap()
}

/// Saves better and better times, and a setting, as the game does. It prints each time once it is saved.
fn save_until_killed(home: &UserDir) {
    let (mut record, mut file) = (read(home, "contested"), SettingsFile::open(Some(home)));
    for time in (1..record.time().0).rev().take(5000) {
        record.splits = vec![Ticks(time)];
        save_atomically(&home.record_path("contested"), record.to_text().as_bytes()).unwrap();
        println!("\nsaved {time}");
        let mut settings = file.settings().clone();
        settings.setup.score_limit = 10 + time % 2 * 5;
        file.save(&settings);
    }
}

#[test]
fn a_kill_during_a_save_loses_no_earlier_record_or_setting() {
    if let Some(home) = env::var_os(VICTIM) {
        return save_until_killed(&UserDir::at(home));
    }
    let mut record = RouteBot::run(&course(SPRINT)).unwrap();
    record.splits = vec![Ticks(SLOWEST)];
    let folder =
        TempFolder::new().with("records/contested.toml", record.to_text()).with("records/other.toml", record.to_text());
    let folder = folder.with("settings.toml", "format = 1\n[mouse]\nsensitivity = 0.123");
    let (home, test) = (UserDir::at(folder.path("")), thread::current().name().unwrap().to_owned());
    let earlier = read(&home, "other");

    // A save that is cut off leaves its unfinished file beside the two records.
    let cut_off = || fs::read_dir(folder.path("records")).unwrap().count() - 2;
    for round in 0.. {
        let mut victim = Command::new(env::current_exe().unwrap());
        victim.args([&test, "--exact", "--nocapture"]).env(VICTIM, folder.path("")).stdout(Stdio::piped());
        let mut victim = victim.spawn().unwrap();
        let lines = BufReader::new(victim.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut saved = lines.filter_map(|line| line.strip_prefix("saved ")?.parse().ok().map(Ticks));
        let (first, before) = (saved.next().unwrap(), cut_off());
        // It stops looking as soon as it sees a save under way.
        (0..20_000).any(|_| cut_off() > before);
        kill(victim);

        let (best, kept) = (saved.last().unwrap_or(first), read(&home, "contested"));
        assert!(kept.time() <= best && kept.ghost == earlier.ghost && read(&home, "other") == earlier);
        let mut file = SettingsFile::open(Some(&home));
        assert_eq!((file.settings().input.mouse.sensitivity, file.take_warnings()), (0.123, Vec::new()));
        if round >= 8 && cut_off() >= 3 {
            break;
        }
        assert!(round < 300, "only {} kills fell during a save", cut_off());
    }
}

#[test]
fn a_match_that_is_killed_leaves_a_replay_of_it_up_to_then() {
    let (folder, options) = (TempFolder::new(), "--arena crucible --bots 4 --seconds");
    let mut command = systemflare();
    command.arg("match").args(options.split(' ')).args(["14400", "--record"]).arg(folder.path("r"));
    let mut game = command.stdout(Stdio::null()).spawn().unwrap();
    while Replay::open(&folder.path("r")).is_err() && game.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(10));
    }
    kill(game);
    let left = summary(&folder, "r");
    assert_eq!(left, play(&folder, &format!("{options} {}", left["ticks"].as_u64().unwrap() / 120)));
}
