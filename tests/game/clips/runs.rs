//! Trial runs are saved, watched with their gates and timer, and exported.

use systemflare_core::Ticks;
use systemflare_course::RouteBot;
use systemflare_replay::Replay;
use testkit::forge::forged;

use super::*;
use crate::courses::SPRINT;

const RESTART: Control = Control::Key(KeyCode::KeyR);

fn on_sprint(home: &TempFolder) -> Driver {
    let mut driver = start(software_launch(home));
    driver.click("TIME TRIAL").click("SPRINT");
    driver
}

fn sprint_home(settings: &str) -> TempFolder {
    home_with(settings).with("courses/sprint.toml", SPRINT)
}

/// Waits, starts the clock, stands about for `seconds`, and runs to the finish.
fn finish_after(driver: &mut Driver, seconds: f64) -> Ticks {
    driver.wait(1.0).tap(Control::Key(KeyCode::KeyW)).wait(seconds).follow_route(&mut RouteBot::default(), 60.0);
    driver.local_session().unwrap().course_run().unwrap().record().unwrap().time()
}

/// The last word of each file's name, with its time.
fn saved_runs(home: &TempFolder) -> Vec<(String, Ticks)> {
    let time = |name: &str| Replay::open(&home.path("runs").join(name)).unwrap().info().run_time().unwrap();
    let kind = |name: &str| name.rsplit(['-', '.']).nth(1).unwrap().to_owned();
    names_in(home.path("runs")).iter().map(|name| (kind(name), time(name))).collect()
}

fn stopwatch(time: Ticks) -> String {
    format!("0:{:02}.{:02}", time.0 / 120, time.0 % 120 * 100 / 120)
}

#[test]
fn the_best_run_and_a_slower_last_one_are_saved_and_an_abandoned_one_is_not() {
    let home = sprint_home("");
    let mut driver = on_sprint(&home);
    driver.tap(Control::Key(KeyCode::KeyW)).wait(2.0).tap(RESTART);
    assert_eq!(saved_runs(&home), []);
    let first = finish_after(&mut driver, 2.0);
    let slower = finish_after(driver.tap(RESTART), 4.0);
    driver.wait(2.0);
    assert_eq!(saved_runs(&home), [("best".into(), first), ("last".into(), slower)]);
    assert!(shows(driver.click("WATCH BEST RUN").wait(60.0), &stopwatch(first)));

    let faster = finish_after(driver.tap(ESCAPE).click("ALL COURSES").click("SPRINT"), 0.5);
    assert!(shows(driver.wait(2.0), "WATCH THIS RUN") && !shows(&mut driver, "WATCH BEST RUN"));
    assert_eq!(saved_runs(&home), [("best".into(), faster)]);
    assert_eq!(names_in(home.path("replays")), [""; 0], "it pushes out no match");
}

#[test]
fn a_run_is_watched_with_its_gates_and_timer_and_can_be_kept_and_exported() {
    let home = sprint_home("");
    let mut driver = on_sprint(&home);
    let time = finish_after(&mut driver, 2.0);
    driver.wait(2.0).click("WATCH THIS RUN").wait(1.0).tap(Control::Key(KeyCode::Space));
    let now = driver.replay_player().unwrap().timeline().now;
    assert!(shows(&mut driver, &stopwatch(Ticks(now.0 + 1))) && !shows(&mut driver, "RETRY"));
    let has_first_gate = |driver: &mut Driver| {
        let is_on_ring =
            |end: &nalgebra::Vector3<f32>| (end.z + 16.0).abs() < 0.01 && (end.x.hypot(end.y - 3.0) - 10.0).abs() < 0.1;
        driver.scene().strokes.iter().filter(|stroke| stroke.ends.iter().all(is_on_ring)).count() > 8
    };
    assert!(has_first_gate(&mut driver));
    let [earlier, later] = [KeyCode::ArrowLeft, KeyCode::ArrowRight].map(Control::Key);
    driver.tap(later).tap(later).tap(later).tap(later);
    assert!(shows(&mut driver, "FINISH") && shows(&mut driver, &stopwatch(time)));
    driver.tap(earlier).tap(earlier).tap(earlier).tap(earlier);
    assert!(has_first_gate(&mut driver) && !shows(&mut driver, "FINISH"), "a seek back puts the gates back");

    wait_until_shown(driver.tap(Control::Key(KeyCode::KeyO)).tap(ENTER).tap(ENTER), "Clip saved");
    assert_eq!(DecodedGif::read(&home.path("clips/clip-0001.gif")).frames.len(), 6);

    driver.tap(ESCAPE).tap(ESCAPE).click("KEEP THIS REPLAY").click("ALL REPLAYS");
    assert!(shows(&mut driver, "your best run") && shows(&mut driver, "a run  ·  kept"));
    assert!(names_in(home.path("replays")).len() == 1 && saved_runs(&home).len() == 1);
}

#[test]
fn with_recording_off_no_run_is_saved_and_one_that_cannot_be_says_so() {
    let home = sprint_home("[replays]\nkept = 0");
    let mut driver = on_sprint(&home);
    finish_after(&mut driver, 0.5);
    assert!(shows(driver.wait(2.0), "RETRY") && !shows(&mut driver, "WATCH") && !home.path("runs").exists());

    let home = sprint_home("").with("runs", "a file, where the folder should be");
    let mut driver = on_sprint(&home);
    finish_after(&mut driver, 0.5);
    assert!(
        shows(driver.wait(2.0), "The replay of this run was not saved") && names_in(home.path("records")).len() == 1
    );
}

#[test]
fn a_match_that_claims_to_be_a_run_is_refused() {
    let with_splits = forged(|chunks| _ = chunks[0].body.splice(1..1, *b"\"splits\":[5],"));
    let error = TempFolder::new().with("r", with_splits).run(&["check", "r"]).expect_error();
    assert!(error.contains("a course needs a `[course]` table"), "{error}");
}

/// A walk through two gates, recorded by an early version.
#[test]
fn the_sample_of_format_3_still_has_its_course_and_passes_each_gate_at_its_split() {
    let folder = TempFolder::new().with("r", include_bytes!("../../samples/replay-3.replay"));
    let mut replay = Replay::open(&folder.path("r")).unwrap();
    assert_eq!((replay.course().unwrap().name(), &replay.info().splits), ("Straight", &vec![Ticks(153), Ticks(369)]));
    for (split, gate) in [(153, -12.0), (369, -30.0)] {
        replay.seek(Ticks(split - 1)).unwrap();
        testkit::assert_near(replay.world().players()[0].position().z, gate, 0.1);
    }
}
