//! Matches are recorded, listed, and pushed out by newer ones.

use std::fs;

use systemflare_core::{PlayerId, Skill};
use systemflare_replay::Replay;

use super::courses::CourseSteps;
use super::courses::with_sprint;
use super::*;
use crate::support::*;
use testkit::*;

const ALONE: &str = "[setup]\nbots = 0";

fn files(home: &TempFolder) -> Vec<String> {
    let entries = fs::read_dir(home.path("replays")).into_iter().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn automatic(numbers: std::ops::RangeInclusive<u32>) -> Vec<String> {
    numbers.map(|number| format!("auto-{number:04}-yard-roam.replay")).collect()
}

pub(crate) trait ReplaySteps {
    /// From the main menu, and back to it.
    fn play_for(&mut self, seconds: f64) -> &mut Self;
}

impl ReplaySteps for GameDriver<NullRenderer> {
    fn play_for(&mut self, seconds: f64) -> &mut Self {
        self.click("PLAY").click("START").wait(seconds).tap(ESCAPE).click("MAIN MENU")
    }
}

#[test]
fn the_results_lead_to_a_replay_that_ends_as_the_match_did() {
    let home = home_with("[setup]\nbots = 5\ndifficulty = 'hard'\nscore_limit = 1");
    let mut driver = start(&home);
    driver.click("PLAY").click("START");
    assert!((0..120).any(|_| driver.wait(1.0).page() == Some(Page::Results)));
    let played = driver.world().clone();
    assert!(driver.wait(1.0).click("WATCH REPLAY").shows("YOU") && driver.local_session().is_none());

    let shown = driver.wait(played.next_tick().seconds()).replay_player().unwrap().world();
    assert_eq!((shown.next_tick(), shown.referee().standings()), (played.next_tick(), played.referee().standings()));
    for (shown, played) in shown.players().iter().zip(played.players()) {
        assert_near((shown.position() - played.position()).norm(), 0.0, 0.02);
    }
    let replay = Replay::open(&home.path("replays").join(&files(&home)[0])).unwrap();
    assert_eq!([0, 1].map(|id| replay.skill(PlayerId(id))), [None, Some(Skill::Hard)]);
    assert_eq!(files(&home).len(), 1, "watching records nothing");
}

#[test]
fn a_run_of_survival_has_a_replay_with_its_enemies_whose_timeline_marks_its_wave_and_its_fall() {
    let home = home_with("[setup]\nmode = 'survival'");
    let mut driver = start(&home);
    driver.click("PLAY").click("START");
    assert!((0..180).any(|_| driver.wait(1.0).page() == Some(Page::Results)));
    let enemies = driver.world().enemies().len();
    driver.wait(1.0).click("WATCH REPLAY");
    let has_marks = |it: &GameDriver<NullRenderer>| !it.replay_player().unwrap().timeline().kills.is_empty();
    crate::transport::rig::eventually(|| has_marks(driver.wait(0.0)).then_some(()));
    let timeline = driver.replay_player().unwrap().timeline();
    let [wave] = timeline.waves[..] else { panic!("{:?}", timeline.waves) };
    let rules = driver.replay_player().unwrap().world().level().tuning();
    assert_near(wave.at.seconds(), rules.match_.countdown.seconds() + rules.survival.pause.seconds(), 0.05);
    assert_eq!((wave.wave, wave.is_set_piece, timeline.kills.len()), (1, false, 1));

    let seeks = timeline.end.0 / 600 + 1;
    assert!(enemies > 0 && driver.shows("WAVE"));
    for _ in 0..seeks {
        driver.key(KeyCode::ArrowRight);
    }
    assert_eq!(driver.wait(0.1).replay_player().unwrap().world().enemies().len(), enemies);
}

#[test]
fn the_last_ten_are_kept_with_any_that_the_player_keeps_and_a_false_start_pushes_out_none() {
    let home = home_with(ALONE);
    let mut driver = start(&home);
    assert!(driver.click("EXTRAS").click("REPLAYS").shows("No replays yet") && driver.shows("The last 10"));
    driver.tap(ESCAPE).tap(ESCAPE).play_for(5.5).click("EXTRAS").click("REPLAYS");
    assert!(driver.shows("Just now") && driver.shows("0:05") && !driver.shows("No replays yet"));
    driver.click("FREE ROAM  ·  YARD").tap(ESCAPE).click("KEEP THIS REPLAY");
    assert!(driver.shows("Kept for good") && !driver.shows("KEEP THIS"));

    driver.click("MAIN MENU").click("PLAY").click("START");
    for _ in 0..12 {
        driver.wait(5.5).tap(ESCAPE).click("RESTART");
    }
    driver.wait(2.0).tap(ESCAPE).click("MAIN MENU");
    assert_eq!(files(&home), [vec!["0001-yard-roam.replay".to_owned()], automatic(4..=13)].concat());
}

#[test]
fn closing_the_game_ends_the_recording_properly() {
    let home = home_with(ALONE);
    start(&home).click("PLAY").click("START").wait(6.0);
    let replay = Replay::open(&home.path("replays").join(&automatic(1..=1)[0])).unwrap();
    assert!(!replay.info().is_truncated);
    assert_near(replay.info().length.seconds(), 6.0, 0.02);
}

#[test]
fn switched_off_it_records_nothing_and_deletes_nothing_and_a_course_is_not_among_the_matches() {
    let home = with_sprint(home_with(ALONE));
    let mut driver = start(&home);
    driver.play_for(6.0).start_sprint().finish_after(6.0);
    driver.click("MAIN MENU").click("EXTRAS").click("REPLAYS").down_to("Record matches").button(Button::DPadLeft);
    assert!(driver.button(Button::DPadLeft).shows("Off"));
    drop(driver);
    start(&home).play_for(6.0);
    assert_eq!(files(&home), automatic(1..=1));
}

#[test]
fn a_recording_that_cannot_be_written_says_so_and_the_match_goes_on() {
    let home = home_with(ALONE).with("replays", "a file, where the folder should be");
    let mut driver = start(&home);
    assert!(
        driver.click("PLAY").click("START").shows("This match is not being recorded") && driver.shows("cannot write")
    );
    assert_near(driver.run_speed(), BASE, 1e-6);
    assert!(!driver.wait(13.0).shows("not being recorded"), "it is said once");
}

#[test]
fn a_change_of_tuning_ends_the_recording_and_starts_no_other() {
    let home = home_with(ALONE);
    let mut driver = start(&home);
    driver.click("PLAY").click("START");
    for _ in 0..3 {
        driver.wait(6.0).key(KeyCode::F2).key(KeyCode::ArrowRight).key(KeyCode::F2);
    }
    assert!(
        driver.tap(ESCAPE).click("MAIN MENU").click("EXTRAS").click("REPLAYS").shows("0:06")
            && !driver.shows("cut short")
    );
    assert_eq!(files(&home), automatic(1..=1));
}

#[test]
fn a_file_that_is_cut_short_plays_up_to_the_cut_and_one_that_is_no_replay_says_why() {
    let home = home_with(ALONE);
    start(&home).play_for(20.0);
    let path = home.path("replays").join(&files(&home)[0]);
    let bytes = fs::read(&path).unwrap();
    fs::write(&path, &bytes[..bytes.len() - 300]).unwrap();
    fs::write(home.path("replays/notes.replay"), "Not a replay at all.").unwrap();

    let mut driver = start(&home);
    assert!(
        driver.click("EXTRAS").click("REPLAYS").click("notes.replay").shows("That replay cannot be played")
            && driver.shows("cut short")
    );
    assert_eq!(driver.page(), Some(Page::Replays));
    let timeline = driver.click("FREE ROAM  ·  YARD").wait(20.0).replay_player().unwrap().timeline();
    assert!(timeline.is_paused && timeline.now == timeline.end);
    assert_within(timeline.end.seconds(), 10.0..20.0);
}
