//! Real processes that are killed while they save the profile.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::time::Duration;

use systemflare_game::ChallengeSource;
use winit::keyboard::KeyCode;

use super::*;
use crate::support::subprocess::{parent_folder, shared_library, this_test};

const SIGKILL: i32 = 9;

#[test]
fn the_game_is_killed_at_each_step_of_saving_a_star_and_loses_nothing_earned_before() {
    if let Some(folder) = parent_folder() {
        let challenge = Some(ChallengeSource::File(folder.join("mine.toml")));
        let mut driver = start_with(Launch { challenge, ..launch(&folder, yard("")) });
        driver.wait(3.2).key(KeyCode::ShiftLeft).wait(0.2).key(KeyCode::Escape);
        // Nothing is saved on the way out.
        std::process::exit(0);
    }
    let before = open(&TempFolder::new().with(FILE, SAMPLE)).career().clone();
    let mut after = before.clone();
    after.add(&with_stars("own/mine", [false, true, false]));
    let tools = TempFolder::new();
    let killer = shared_library(&tools, include_str!("kill_at_step.c"));

    // The write, its flush, the rename and the folder's flush. At 0 it is not killed.
    for (step, expected) in [(1, &before), (2, &before), (3, &before), (4, &after), (0, &after)] {
        let home = home_with("").with(FILE, SAMPLE).with("mine.toml", CHALLENGE).with("yard.toml", YARD);
        let game = this_test(&home).env("LD_PRELOAD", &killer).env("KILL_AT", step.to_string()).output().unwrap();
        assert_eq!(
            (game.status.signal(), game.status.success()),
            ((step > 0).then_some(SIGKILL), step == 0),
            "{game:?}"
        );
        let mut restarted = start(&home);
        assert!(restarted.shows("9 / 72") && !restarted.shows("damaged"));
        assert_eq!(open(&home).career(), expected, "step {step}");
    }
}

/// The counts that a copy says it has saved, until it ends.
fn saves_of(copy: &mut Child) -> impl Iterator<Item = u32> + use<> {
    let lines = BufReader::new(copy.stdout.take().unwrap()).lines().map_while(Result::ok);
    lines.filter_map(|line| line.split_once("saved ")?.1.parse().ok())
}

#[test]
fn two_copies_that_save_without_a_pause_are_killed_a_hundred_times_and_lose_no_save_that_ended() {
    if let Some(folder) = parent_folder() {
        let mut file = CareerFile::open(Some(&UserDir::at(folder)));
        // It ends by itself if its parent has gone, since the print then fails.
        for count in 1_u32.. {
            file.add(&rail_kills(1));
            while !file.is_saved() {
                file.sync();
            }
            println!("saved {count}");
            // The other copy gets its turn at the lock.
            std::thread::sleep(Duration::from_millis(1));
        }
    }
    let home = TempFolder::new().with(FILE, SAMPLE);
    let mut expected = open(&home).career().clone();
    for round in 0..50 {
        let mut copies = [(); 2].map(|()| this_test(&home).stdout(Stdio::piped()).spawn().unwrap());
        let mut saves = copies.each_mut().map(saves_of);
        assert_eq!(saves.each_mut().map(Iterator::next), [Some(1); 2], "a killed copy does not keep the lock");
        for copy in &mut copies {
            std::thread::sleep(Duration::from_micros(70 * round));
            copy.kill().unwrap();
            assert_eq!(copy.wait().unwrap().signal(), Some(SIGKILL));
        }
        let ended: u32 = saves.into_iter().map(|counts| counts.last().unwrap_or(1)).sum();

        let mut file = open(&home);
        let gained = file.career().kills_by(Attack::Rail) - expected.kills_by(Attack::Rail);
        // Each may have been killed between a save and saying so.
        assert!((ended..=ended + 2).contains(&gained), "{gained} kills, after {ended} were saved");
        expected.add(&rail_kills(gained));
        assert_eq!((file.take_warnings(), file.career()), (Vec::new(), &expected));
    }
    save(&mut open(&home), &rail_kills(1));
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 2, "only the file and its lock are left");
}
