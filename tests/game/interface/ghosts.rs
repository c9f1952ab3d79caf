//! Sending a run to a friend, and racing theirs.

use std::fs;

use systemflare_core::Ticks;
use systemflare_course::{BuiltInCourse, RouteBot};
use systemflare_game::LaunchCourse;
use systemflare_scene::linear;

use super::courses::{CourseSteps, with_sprint};
use super::*;
use crate::courses::{SPRINT, course};

const SAMPLE: &str = include_str!("../../samples/record-3.toml");

/// The pacemaker's run of a course, as Ada would send it.
fn run_of(text: &str) -> String {
    RouteBot::run(&course(text)).unwrap().signed("Ada", &Tuning::default()).to_text()
}

fn files_in(home: &TempFolder, folder: &str) -> Vec<String> {
    let names = fs::read_dir(home.path(folder)).into_iter().flatten().map(|entry| entry.unwrap().file_name());
    names.map(|name| name.into_string().unwrap()).collect()
}

fn open_list(driver: &mut GameDriver<NullRenderer>) -> &mut GameDriver<NullRenderer> {
    driver.click("TIME TRIAL").click("RACE A GHOST").wait(0.5)
}

fn drop_file(home: &TempFolder, name: &str, contents: impl AsRef<[u8]>) -> GameDriver<NullRenderer> {
    fs::write(home.path(name), contents).unwrap();
    let mut driver = start(home);
    driver.game.handle_dropped_file(&home.path(name));
    driver.wait(0.1);
    driver
}

#[test]
fn a_run_on_ones_own_course_is_sent_and_a_friend_without_the_course_races_it() {
    let ada = with_sprint(home_with("[online]\nname = \"Ada L./..\""));
    let mut driver = start(&ada);
    let time = driver.start_sprint().finish_after(0.0);
    driver.click("PRACTICE AND GHOSTS").click("SEND MY BEST RUN").click("SEND MY BEST RUN");
    assert_eq!(driver.game.take_folder_to_open(), Some(ada.path("ghosts")));
    let [name] = &files_in(&ada, "ghosts")[..] else { panic!("{:?}", files_in(&ada, "ghosts")) };
    assert!(name.starts_with("sprint-") && name.ends_with("-ada-l.toml") && driver.shows(name), "{name}");

    let sent = fs::read(ada.path(&format!("ghosts/{name}"))).unwrap();
    let friend = home_with("").with("ghosts/sent.toml", &sent);
    let mut driver = start(&friend);
    open_list(&mut driver).check_layout().click("SPRINT  ·  Ada L./..");
    assert!(driver.shows("the copy of Sprint") && driver.shows("Ada L.") && !driver.shows("BEST"));
    let pink = linear([0xFF, 0x20, 0x60]).normalize();
    let scene = driver.tap(FORWARD).wait(1.0).scene();
    assert!(scene.strokes.iter().any(|stroke| (stroke.color.normalize() - pink).norm() < 0.01), "no ghost is drawn");
    assert_eq!(files_in(&friend, "records"), [""; 0]);

    let own = driver.finish_after(2.0);
    assert!(own > time && driver.check_layout().shows("AGAINST ADA"));
    assert!(driver.click("RETRY").shows("BEST") && driver.shows("Ada L."));
    assert_eq!(saved_time(&friend), own);
    assert_eq!(fs::read(friend.path("ghosts/sent.toml")).unwrap(), sent);
}

fn saved_time(home: &TempFolder) -> Ticks {
    let [name] = &files_in(home, "records")[..] else { panic!("{:?}", files_in(home, "records")) };
    systemflare_course::SharedRun::read(&home.path(&format!("records/{name}"))).unwrap().record.time()
}

#[test]
fn a_faster_ghost_leaves_ones_record_alone_and_a_plain_start_leaves_the_ghost_behind() {
    let home = with_sprint(home_with(""));
    let own = start(&home).start_sprint().finish_after(3.0);
    let mut driver = drop_file(&home, "fast.toml", run_of(SPRINT));
    assert!(driver.shows("Ada") && driver.shows("BEST") && !driver.shows("copy"));
    driver.finish_after(5.0);
    assert_eq!(saved_time(&home), own);
    assert!(!driver.click("PRACTICE AND GHOSTS").click("START").shows("Ada"));
}

#[test]
fn a_pad_races_a_ghost_that_is_put_in_the_folder_while_the_list_is_open() {
    let home = home_with("");
    let mut driver = start(&home);
    driver.down_to("Time trial").button(Button::South).wait(0.3).button(Button::North);
    assert!(driver.down_to("Race a ghost").button(Button::South).wait(0.5).shows("No ghosts yet"));
    assert_eq!(driver.button(Button::South).game.take_folder_to_open(), Some(home.path("ghosts")));
    fs::write(home.path("ghosts/a.toml"), SAMPLE).unwrap();
    fs::write(home.path("ghosts/b.toml"), run_of(BuiltInCourse::find("daybreak").unwrap().source().text())).unwrap();
    assert_eq!(driver.wait(1.0).selection(), "DAYBREAK  ·  Ada", "this trial's ghosts come first");
    assert!(driver.button(Button::South).shows("Ada") && !driver.shows("copy"));
    assert_eq!(driver.course_name(), "Daybreak");
}

#[test]
fn the_game_can_start_in_a_race_with_a_record_of_any_format() {
    let samples = [include_str!("../../samples/record-1.toml"), include_str!("../../samples/record-2.toml"), SAMPLE];
    for (sample, name) in samples.into_iter().zip(["Ghost", "Ghost", "Ada"]) {
        let home = home_with("").with("run.toml", sample);
        let launch = Launch { course: Some(LaunchCourse::Ghost(home.path("run.toml"))), ..small_launch(&home) };
        let mut driver = GameDriver::new(launch, SCREEN, NullRenderer::default());
        assert!(driver.shows(name) && driver.course_name() == "Sprint");
        assert!(driver.tap(ESCAPE).shows("RETRY"));
    }
}

#[test]
fn another_layout_tuning_or_version_of_the_rules_is_explained() {
    let run = run_of(SPRINT);
    let cases = [
        ("a.toml", run_of(&SPRINT.replace("-96]", "-90]")), "another layout of Sprint"),
        ("a.toml", run.replace("tuning_changes = \"\"", "tuning_changes = \"terminal = 90\""), "another tuning"),
        ("sprint-0-tuned-0.toml", include_str!("../../samples/record-2.toml").to_owned(), "another tuning"),
        ("a.toml", run.replace("rules = 2", "rules = 1"), "earlier rules"),
        ("a.toml", run.replace("rules = 2", "rules = 99"), "later rules"),
    ];
    for (name, text, words) in cases {
        let mut driver = drop_file(&with_sprint(home_with("")), name, text);
        assert!(driver.shows(words) && driver.course_name() == "Sprint", "{words}");
    }
}

#[test]
fn a_file_that_is_no_whole_record_of_a_trial_is_refused_with_its_cause() {
    let run = run_of(SPRINT);
    let (head, lesson) =
        (&run[..run.find("ghost = [").unwrap()], SPRINT.replace("[course]", "[course]\nkind = \"lesson\""));
    let cases = [
        (SPRINT.as_bytes().to_vec(), "not the record"),
        (vec![0xFF, 0, 0xC3, 0x28], "bad.toml"),
        (run[..run.len() / 2].into(), "bad.toml"),
        (run.replacen("format = 3", "format = 99", 1).into(), "newer"),
        (run.replace("splits = [", "splits = [1, ").into(), "4 splits"),
        (run.replace("[16, 2, 128]", "[16, 0, 128]").into(), "its course"),
        (format!("{head}ghost = []").into(), "no ghost"),
        (format!("{head}ghost = [[[nan, 0, 0], 0, 0, [], []]]").into(), "bad.toml"),
        (run_of(&lesson).into(), "a lesson"),
        (vec![b' '; 17 << 20], "16 MiB"),
    ];
    for (bytes, cause) in cases {
        let home = home_with("").with("ghosts/bad.toml", &bytes);
        let mut driver = drop_file(&home, "bad.toml", &bytes);
        assert!(driver.shows("cannot be raced") && driver.shows(cause), "{cause}");
        assert_eq!(driver.page(), Some(Page::Title));
        assert!(open_list(&mut driver).shows("Cannot be raced"), "{cause}");
        assert_eq!(fs::read(home.path("ghosts/bad.toml")).unwrap(), bytes);
    }
}

#[test]
fn a_runners_name_stays_one_short_line() {
    let name = format!("runner = \"Eve\\n\\u202e{}\"", "x".repeat(5000));
    let mut driver = drop_file(&home_with(""), "a.toml", run_of(SPRINT).replace("runner = \"Ada\"", &name));
    assert!(driver.shows("Eve x") && !driver.shows("\u{202e}") && !driver.shows(&"x".repeat(21)));
}

#[test]
fn the_command_line_names_a_bad_ghost_and_opens_no_window() {
    let folder = TempFolder::new().with("course.toml", SPRINT).with("run.toml", SAMPLE);
    assert!(folder.run(&["play", "--ghost", "course.toml"]).expect_error().contains("not the record"));
    assert!(folder.run(&["check", "run.toml"]).expect_success().contains("a valid record"));
}
