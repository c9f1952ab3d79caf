//! Time trials for several players.

use systemflare_core::Ticks;
use systemflare_course::{CourseRecord, CourseRun};
use systemflare_datafile::SourceFile;
use systemflare_game::ActiveScreen;

use super::*;

const STRAIGHT: &str = r#"format = 1
name = "Straight"
bounds = { min = [-60, -10, -100], max = [60, 100, 60] }
spawn = [{ position = [0, 0, 0] }]
block = [{ center = [0, -1, -28], size = [16, 2, 60] }]
[course]
goal = [{ gate = [0, 3, -10] }, { gate = [0, 3, -30] }]
route = [{ to = [0, 0, -34] }]
"#;
const RESULTS: Option<Page> = Some(Page::Seats(SeatsPage::RaceResults));

fn home() -> TempFolder {
    home_with("").with("courses/straight.toml", STRAIGHT)
}

/// At the start of the countdown, or for one player at the start.
fn start_race(home: &TempFolder, racers: usize) -> Driver {
    let mut driver = start(home);
    driver.seat_pads(racers).choose(0, "Done").choose(0, "Time trial").choose(0, "STRAIGHT");
    driver
}

fn runs(driver: &Driver) -> Vec<&CourseRun> {
    let ActiveScreen::Race(race) = driver.game.active_screen() else { panic!("a race is on") };
    race.sessions().filter_map(|session| session.course_run()).collect()
}

/// The time of the only record in a profile's folder.
fn record(home: &TempFolder, folder: &str) -> Option<Ticks> {
    let path = std::fs::read_dir(home.path(&format!("{folder}records"))).ok()?.next()?.unwrap().path();
    Some(CourseRecord::read(&SourceFile::read(&path).unwrap()).unwrap().time())
}

#[test]
fn racers_start_together_and_each_gets_the_time_that_they_would_alone_as_their_own_record() {
    let alone = home();
    run_until(push_forward(&mut start_race(&alone, 1), 0, 1.0), |driver| driver.page() == Some(Page::TrialResults));

    let home = home();
    let mut driver = start_race(&home, 3);
    for (pad, tilt) in [0.8, 1.0, 0.9].into_iter().enumerate() {
        push_forward(&mut driver, pad, tilt);
    }
    assert!(runs(driver.wait(2.5)).iter().all(|run| run.clock().is_none()) && view_count(&mut driver) == 3);
    let clocks: Vec<_> = runs(driver.wait(1.0)).iter().map(|run| run.clock()).collect();
    assert!(clocks[0].is_some() && clocks == [clocks[0]; 3]);
    let quarter_of = |driver: &mut Driver, words| driver.find(words).map(|[x, y]| [x > 640.0, y > 360.0]);
    assert_eq!(["1ST", "2ND"].map(|place| quarter_of(&mut driver, place)), [Some([true, false]), Some([false, true])]);
    run_until(&mut driver, |driver| driver.page() == RESULTS).wait(1.0).check_layout();

    let [first, second, third] = ["", "profiles/2/", "profiles/3/"].map(|folder| record(&home, folder).unwrap());
    assert_eq!(Some(second), record(&alone, ""));
    assert!(second < third && third < first);
    let mut height = |words: &str| driver.find(words).expect(words)[1];
    assert!(height("Player 2") < height("Player 3") && height("Player 3") < height("Player 1"));
    assert_eq!(std::fs::read_dir(home.path("profiles/3/runs")).unwrap().count(), 1);
    assert!(runs(driver.choose(2, "Race again")).iter().all(|run| run.clock().is_none()));
}

#[test]
fn a_fall_or_a_restart_is_one_racers_alone_and_a_finisher_need_not_wait_for_them() {
    let home = home();
    let mut driver = start_race(&home, 3);
    push_forward(&mut driver, 0, -1.0);
    push_forward(&mut driver, 1, 1.0);
    push_forward(&mut driver, 2, 1.0).wait(4.0).tap_on(1, Control::Pad(Button::North));
    push_forward(&mut driver, 1, 0.0);
    run_until(&mut driver, |driver| driver.shows_now("WAITING FOR THE OTHERS"));
    let clocks: Vec<_> = runs(&driver).iter().map(|run| run.clock()).collect();
    assert!(clocks[0] < clocks[2] && clocks[1] < clocks[2], "{clocks:?}");

    assert_eq!(driver.menu_key(0, MenuKey::Menu).page(), Some(Page::Pause));
    assert_eq!(driver.menu_key(0, MenuKey::Menu).menu_key(2, MenuKey::Menu).page(), RESULTS);
    assert!(driver.shows("NOT FINISHED") && driver.wait(1.0).choose(2, "Resume").page().is_none());
    assert_eq!(["", "profiles/2/", "profiles/3/"].map(|folder| record(&home, folder).is_some()), [false, false, true]);
}

#[test]
fn a_racer_sees_the_one_ahead_as_a_ghost() {
    let home = home();
    let strokes = |is_ahead: bool| {
        let mut driver = start_race(&home, 2);
        push_forward(&mut driver, 1, if is_ahead { 1.0 } else { 0.0 }).wait(4.2).scene().strokes.len()
    };
    assert!(strokes(true) > strokes(false) + 20);
}

#[test]
fn joining_a_trial_makes_it_a_race_and_a_lesson_is_for_whoever_chose_it() {
    let home = home();
    let mut driver = start_race(&home, 1);
    driver.menu_key(0, MenuKey::Menu).seat_pads(2).choose(0, "Done").choose(0, "Resume").wait(0.1);
    assert_eq!(runs(&driver).len(), 2);
    assert_eq!(driver.send_from(1, InputKind::Disconnect).page(), UNPLUGGED);
    driver.menu_key(1, MenuKey::Confirm).choose(1, "Main menu").choose(1, "Tutorial").menu_key(1, MenuKey::Confirm);
    assert_eq!(view_count(&mut driver), 1);
    assert_eq!([0, 1].map(|pad| moved_by(&mut driver, pad)), [[false], [true]]);
}
