//! The profile's file: its format, damage, newer versions and two copies of the game.

use std::fs;

use proptest::prelude::*;
use systemflare_career::{PersonalBests, SurvivalBest, SurvivalBoard};
use systemflare_core::{PodiumPose, TrailStyle};
use systemflare_store::FileLock;

use super::*;

#[test]
fn the_sample_is_read_whole_and_written_as_it_is() {
    let home = TempFolder::new().with(FILE, SAMPLE);
    let career = open(&home).career().clone();
    assert_eq!((career.stars.total(), career.total_kills(), career.matches, career.wins), (9, 474, 31, 12));
    assert_eq!(career.stars.get("own/my trial"), Stars([true, true, false]));
    assert_eq!((career.trail, career.pose), (Some(TrailStyle::Beads), Some(PodiumPose::Salute)));
    assert_eq!(career.bests, PersonalBests { fastest_hit: 88, streak: 6, match_kills: 17 });
    assert_eq!(career.survival[&SurvivalBoard::new("Halo", true)], SurvivalBest { wave: 14, score: 120_300 });

    let copy = TempFolder::new();
    save(&mut open(&copy), &career);
    assert_eq!(fs::read_to_string(copy.path(FILE)).unwrap(), SAMPLE);
    let as_notepad_saves_it = TempFolder::new().with(FILE, format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")));
    assert_eq!(open(&as_notepad_saves_it).career(), &career);
}

#[test]
fn check_says_what_a_profile_holds_or_where_it_is_wrong() {
    let home = TempFolder::new().with("old.toml", SAMPLE).with(FILE, SAMPLE.replace("beads", "bead"));
    let report = home.run(&["check", "old.toml"]).expect_success();
    assert_eq!(report.trim(), "old.toml: a valid profile, with 9 of 72 stars and 474 kills");
    let error = home.run(&["check", FILE]).expect_error();
    assert!(error.contains("profile.toml:4: unknown trail `bead`") && error.contains("`beads`"), "{error}");
    assert!(!home.path("profile.damaged-1.toml").exists());
}

#[test]
fn nothing_is_written_until_something_is_earned() {
    let home = TempFolder::new();
    open(&home).sync();
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 0);
}

#[test]
fn with_nowhere_to_save_the_player_is_told_only_once_there_is_something_to_lose() {
    let home = TempFolder::new().with("a file", "");
    let mut file = CareerFile::open(Some(&UserDir::at(home.path("a file/home"))));
    assert_eq!(file.take_warnings(), [""; 0]);
    save(&mut file, &rail_kills(1));
    assert!(file.take_warnings().concat().contains("not being saved") && file.career().total_kills() == 1);
}

#[test]
fn a_damaged_file_is_kept_and_costs_only_the_lines_that_are_damaged() {
    let damaged = SAMPLE.replace("whip = 35", "whip = 3\0\0").replace("[stars]", "\0\0\0\0\0]");
    let home = TempFolder::new().with(FILE, &damaged);
    let mut file = open(&home);
    assert!(file.take_warnings().concat().contains("kept as profile.damaged-1.toml"));
    assert_eq!(fs::read_to_string(home.path("profile.damaged-1.toml")).unwrap(), damaged);
    assert_eq!(fs::read_to_string(home.path(FILE)).unwrap(), SAMPLE.replace("whip = 35\n", ""));
    assert!(open(&home).take_warnings().is_empty());
}

#[test]
fn a_damaged_file_that_cannot_be_replaced_is_still_salvaged() {
    let damaged = format!("{SAMPLE}oops");
    let home = TempFolder::new().with(FILE, &damaged);
    let _lock = FileLock::acquire(&home.path(FILE)).unwrap();
    assert_eq!(open(&home).career().stars.total(), 9);
    assert_eq!(fs::read_to_string(home.path(FILE)).unwrap(), damaged);
}

#[test]
fn damage_while_the_game_runs_loses_nothing() {
    let home = TempFolder::new().with(FILE, SAMPLE);
    let mut file = open(&home);
    fs::write(home.path(FILE), [0xFF; 100]).unwrap();
    save(&mut file, &rail_kills(1));
    assert_eq!(fs::read_to_string(home.path(FILE)).unwrap(), SAMPLE.replace("rail = 211", "rail = 212"));
    assert_eq!(fs::read(home.path("profile.damaged-1.toml")).unwrap(), [0xFF; 100]);
}

#[test]
fn a_file_from_a_newer_game_is_left_alone_and_the_player_is_told_once() {
    for newer in ["format = 2\nhats = 3\n", "# Mine\nformat = 2\nnot even <toml>\n"] {
        let home = TempFolder::new().with(FILE, newer);
        let mut file = open(&home);
        save(&mut file, &with_stars("first-light", [true; 3]));
        assert_eq!((file.take_warnings().len(), file.career().stars.total()), (1, 3));
        assert_eq!(fs::read_to_string(home.path(FILE)).unwrap(), newer);
        assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 1);
    }
}

#[test]
fn what_could_not_be_saved_is_saved_once_when_the_file_is_free() {
    let home = TempFolder::new().with(FILE, SAMPLE);
    let (mut file, lock) = (open(&home), FileLock::acquire(&home.path(FILE)).unwrap());
    save(&mut file, &rail_kills(5));
    assert!(!file.is_saved() && file.take_warnings().concat().contains("another copy"));
    drop(lock);
    file.sync();
    file.sync();
    assert_eq!(open(&home).career().kills_by(Attack::Rail), 216);
}

#[test]
fn a_save_in_the_background_adds_no_count_twice_and_leaves_a_damaged_or_newer_file_alone() {
    let home = TempFolder::new().with(FILE, SAMPLE);
    let mut file = open(&home);
    file.add(&rail_kills(5));
    file.save_bests_in_background();
    file.save_bests_in_background();
    file.sync();
    assert_eq!(fs::read_to_string(home.path(FILE)).unwrap(), SAMPLE.replace("rail = 211", "rail = 216"));
    for (text, kept_as) in [("oops", "profile.damaged-1.toml"), ("format = 2", FILE)] {
        fs::write(home.path(FILE), text).unwrap();
        file.save_bests_in_background();
        file.sync();
        assert_eq!(fs::read_to_string(home.path(kept_as)).unwrap(), text);
    }
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_folder_that_cannot_be_flushed_gets_each_kill_once() {
    use crate::support::subprocess::{assert_passes, parent_folder, shared_library, this_test};
    const FSYNC: &str = "#include <errno.h>\n#include <sys/stat.h>\n\
        int fsync(int fd) { struct stat it; fstat(fd, &it); errno = EINVAL; return S_ISDIR(it.st_mode) ? -1 : 0; }";

    if let Some(folder) = parent_folder() {
        let mut file = CareerFile::open(Some(&UserDir::at(folder)));
        save(&mut file, &rail_kills(5));
        file.sync();
        return;
    }
    let home = TempFolder::new().with(FILE, SAMPLE);
    assert_passes(this_test(&home).env("LD_PRELOAD", shared_library(&home, FSYNC)));
    assert_eq!(open(&home).career().kills_by(Attack::Rail), 216);
}

#[test]
fn copies_that_save_at_the_same_time_lose_no_star_and_no_count() {
    let home = TempFolder::new();
    std::thread::scope(|scope| {
        for star in 0..3 {
            let mut file = open(&home);
            scope.spawn(move || {
                for rung in Rung::all().take(10) {
                    file.add(&rail_kills(1));
                    file.add(&with_stars(rung.name(), std::array::from_fn(|index| index == star)));
                    assert!((0..30).any(|_| {
                        file.sync();
                        file.is_saved()
                    }));
                }
            });
        }
    });
    let file = open(&home);
    assert_eq!((file.career().stars.total(), file.career().total_kills()), (30, 30));
}

proptest! {
    #![proptest_config(testkit::config(48))]

    #[test]
    fn properties_any_name_and_any_count_come_back_from_the_file(name in ".{0,60}", count: u32) {
        let (home, board) = (TempFolder::new(), SurvivalBoard::new(&name, false));
        let mut career = with_stars(&format!("own/{}", name.to_lowercase()), [false, true, false]);
        career.add(&rail_kills(count));
        career.survival.insert(board, SurvivalBest { wave: count, score: count });
        save(&mut open(&home), &career);
        let mut file = open(&home);
        prop_assert_eq!((file.take_warnings(), file.career()), (Vec::new(), &career));
    }

    #[test]
    fn properties_a_file_cut_at_any_byte_keeps_each_whole_line_of_stars(length in 0..SAMPLE.len()) {
        let file = open(&TempFolder::new().with(FILE, &SAMPLE[..length]));
        let whole_lines = SAMPLE[..length].lines().filter(|line| line.contains("true") && line.ends_with(']')).count();
        prop_assert_eq!(file.career().stars.iter().count(), whole_lines);
    }
}
