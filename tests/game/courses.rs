//! Course and record files, as `systemflare check` reads them. The rules of a run are tested with the simulation.

use std::sync::Arc;

use systemflare_core::Tuning;
use systemflare_course::{Course, PROMPT_CONTROLS};
use systemflare_datafile::SourceFile;
use systemflare_input::InputAction;

use crate::support::*;

pub(crate) const SPRINT: &str = include_str!("../samples/course-1.toml");
const DOGLEG: &str = include_str!("../samples/course-3.toml");

pub(crate) fn course(text: &str) -> Arc<Course> {
    Arc::new(Course::read(&SourceFile::new("course", text), &Tuning::default()).unwrap())
}

pub(crate) fn check_error(text: &str) -> String {
    TempFolder::new().with("c.toml", text).run(&["check", "c.toml"]).expect_error()
}

#[test]
fn the_samples_of_a_course_and_a_record_still_open() {
    let folder = TempFolder::new().with("c.toml", SPRINT).with("r.toml", include_str!("../samples/record-1.toml"));
    assert!(folder.run(&["check", "c.toml"]).expect_success().contains("a valid course, \"Sprint\", with 3 goals"));
    assert!(
        folder
            .run(&["check", "r.toml"])
            .expect_success()
            .contains("a valid record of 12.50 s on \"Sprint\", under earlier rules")
    );
    let present =
        folder.with("r.toml", include_str!("../samples/record-2.toml")).run(&["check", "r.toml"]).expect_success();
    assert!(present.ends_with("a valid record of 12.50 s on \"Sprint\"\n"));
}

#[test]
fn the_examples_in_the_docs_are_the_samples() {
    let docs = include_str!("../../docs/courses.md");
    assert!(docs.contains(SPRINT) && docs.contains(&DOGLEG[DOGLEG.find("[course]").unwrap()..]));
}

#[test]
fn check_gives_the_time_of_both_routes_of_a_file_and_of_a_built_in_trial() {
    let folder = TempFolder::new().with("c.toml", DOGLEG);
    for name in ["c.toml", "night-shift", "Night Shift"] {
        let verdict = folder.run(&["check", name]).expect_success();
        let times: Vec<f64> =
            verdict.split(' ').filter(|it| it.contains('.')).filter_map(|it| it.parse().ok()).collect();
        assert!(verdict.contains("or by its shortcut in") && times[1] < times[0], "{verdict}");
    }
}

#[test]
fn check_names_the_line_of_each_fault_in_a_dummy_or_a_shortcut() {
    let shortcut = "{ to = [-20, 0, -144], shoot";
    let faults = [
        ("set = 1", "set = 5", ":9: expected a whole number from 1 to 4"),
        ("\"Rail\"", "\"Rail, and a great deal else\"", ":10: expected one line of at most 24 characters"),
        ("dummy = [50, 0, -50]", "dummy = [50, 9, -50]", ":12: the dummy must be on a floor"),
        ("dummy = [50, 0, -50]", "dummy = [500, 0, -50]", ":12: the dummy is outside the bounds"),
        ("[-20, 3, -140]", "[-20, 3, -140], armored = true", ":13: `armored` applies only to a `dummy`"),
        ("set = 1", "rival = true", ":7: a course with a `rival` has no dummies"),
        ("{ dummy = [50, 0, -50], yaw = 135 },", &"{ dummy = [50, 0, -50] },".repeat(16), "limit of 15 dummies"),
        (", shoot = [50, 1.2, -50]", "", ":12: the shortcut never reaches this goal"),
        (shortcut, "{ to = [-200, 0, 0], shoot", ":20: the pacemaker is lost on this leg of the shortcut, at ["),
        (shortcut, "{ to = [-200, 0, 0], shoot", "; it began it at [0, 0, 0] (0 AU/s, 0.0 s in)"),
        (shortcut, "{ do = \"run\", to = [-20, 0, -144], shoot", ":20: the shortcut takes 14."),
    ];
    for (right, wrong, expected) in faults {
        let error = check_error(&DOGLEG.replace(right, wrong));
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn check_names_the_line_of_each_fault_in_a_course() {
    let faults = [
        ("position = [0, 0, 0]", "position = [0, -1, 0]", ":4: the spawn at [0.0, -1.0, 0.0] is inside a block"),
        ("{move}", "{mvoe}", ":13: unknown control `mvoe`"),
        ("{rail}.", "{rail.", ":13: a `{` is never closed"),
        ("smash = [14, 4, -60]", "smash = [0, 4, -60]", ":14: `smash` must be the `center` of a barrier"),
        ("{ smash =", "{ do = \"dash\", smash =", ":14: a goal needs exactly one of"),
        ("[0, 3, -96]", "[0, 3, -960]", ":15: the gate is outside the bounds"),
        ("[0, 3, -96]", "[40, 3, -96]", ":15: the route never reaches this goal"),
        ("at = [14, 4, -60], ", "", ":18: this leg needs a point to aim `at`"),
        ("{ to = [0, 0, -100] }", "{ to = [100, 0, -100] }", ":19: the pacemaker is lost on this leg"),
    ];
    for (right, wrong, expected) in faults {
        let error = check_error(&SPRINT.replace(right, wrong));
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn every_control_that_a_prompt_may_name_can_be_bound() {
    let is_action = |name: &&str| InputAction::ALL.iter().any(|action| action.name() == *name);
    assert_eq!(PROMPT_CONTROLS.iter().copied().filter(|name| !is_action(name)).collect::<Vec<_>>(), ["move"]);
}
