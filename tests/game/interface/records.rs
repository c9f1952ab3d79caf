//! Best runs on disk.

use std::fs;
use std::path::PathBuf;

use systemflare_core::Ticks;
use systemflare_course::{CourseRecord, RouteBot};
use systemflare_datafile::SourceFile;

use super::courses::CourseSteps;
use super::courses::with_sprint;
use super::*;
use crate::courses::{SPRINT, course};

fn path_of(home: &TempFolder, text: &str) -> PathBuf {
    home.path(&format!("records/{}.toml", course(text).record_name()))
}

fn kept_time(home: &TempFolder) -> Ticks {
    CourseRecord::read(&SourceFile::read(&path_of(home, SPRINT)).unwrap()).unwrap().time()
}

#[test]
fn only_a_better_time_is_saved_and_it_is_there_after_a_restart() {
    let home = with_sprint(home_with(""));
    let mut driver = start(&home);
    let first = driver.start_sprint().finish_after(2.0);
    driver.key(KeyCode::KeyR).finish_after(3.0);
    assert_eq!(kept_time(&home), first);

    // The first game is still open, so this is what a crash would have left.
    let mut second_game = start(&home);
    assert!(second_game.start_sprint().shows("BEST"));
    let best = second_game.finish_after(0.0);
    assert!(driver.key(KeyCode::KeyR).finish_after(1.0) < first);
    assert_eq!(kept_time(&home), best, "the other game's better time stays");
}

#[test]
fn a_save_never_writes_into_the_earlier_file_so_a_kill_at_any_moment_leaves_it_whole() {
    let home = with_sprint(home_with(""));
    let mut driver = start(&home);
    let first = driver.start_sprint().finish_after(2.0);
    let (path, earlier) = (path_of(&home, SPRINT), home.path("earlier"));
    let before = fs::read(&path).unwrap();
    fs::hard_link(&path, &earlier).unwrap();
    driver.key(KeyCode::KeyR).finish_after(0.0);
    assert!(kept_time(&home) < first);
    assert_eq!(fs::read(&earlier).unwrap(), before);
}

#[test]
fn damage_costs_one_record_and_the_file_is_kept() {
    let other = SPRINT.replace("Sprint", "Amble");
    let home = with_sprint(home_with("")).with("courses/amble.toml", &other).with("records/.half-written", "spl");
    let good = RouteBot::run(&course(&other)).unwrap().to_text();
    fs::write(path_of(&home, &other), &good).unwrap();
    fs::write(path_of(&home, SPRINT), &good[..good.len() / 2]).unwrap();

    let mut driver = start(&home);
    assert!(driver.start_sprint().shows("Your record on Sprint was damaged") && driver.find("BEST").is_none());
    assert_eq!(driver.finish_after(0.0), kept_time(&home));
    let copy = path_of(&home, SPRINT).with_extension("damaged-1.toml");
    assert_eq!(fs::read_to_string(copy).unwrap(), good[..good.len() / 2]);
    assert!(driver.click("ALL COURSES").click("AMBLE").find("BEST").is_some());
}

#[test]
fn a_record_from_a_newer_game_is_left_alone() {
    let home = with_sprint(home_with("")).with("records/.keep", "");
    fs::write(path_of(&home, SPRINT), "format = 4\nlaps = 3").unwrap();
    let mut driver = start(&home);
    assert!(driver.start_sprint().shows("needs a newer SystemFlare"));
    driver.finish_after(0.0);
    assert_eq!(fs::read_to_string(path_of(&home, SPRINT)).unwrap(), "format = 4\nlaps = 3");
}

#[test]
fn a_faulty_course_of_the_players_own_is_named_and_costs_no_other() {
    let home = with_sprint(home_with("")).with("courses/bad.toml", SPRINT.replace("smash =", "smosh ="));
    let mut driver = start(&home);
    assert!(driver.click("TIME TRIAL").key(KeyCode::ArrowUp).key(KeyCode::ArrowUp).shows("bad.toml:14"));
    assert_eq!(driver.click("SPRINT").course_name(), "Sprint");
}

#[test]
fn a_record_from_earlier_rules_stays_and_is_shown_apart_from_new_times() {
    const OLD: &str = include_str!("../../samples/record-1.toml");
    let home = with_sprint(home_with("")).with("records/sprint-0819d8ae.toml", OLD);
    let mut driver = start(&home);
    assert!(driver.start_sprint().shows("EARLIER RULES") && driver.shows("0:12.50") && driver.find("BEST").is_none());
    let slower = driver.finish_after(12.0);
    assert!(slower == kept_time(&home) && slower > Ticks(1500));
    assert_eq!(fs::read_to_string(home.path("records/sprint-0819d8ae.toml")).unwrap(), OLD);
    assert!(start(&home).start_sprint().shows("BEST"));
    driver.click("ALL COURSES").point_at("SPRINT");
    assert!(driver.wait_for_cards().shows("Your best under earlier rules"));
}
