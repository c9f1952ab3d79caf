//! A short pass of the `trials` part of `cargo xtask balance`, and proof that its scripts can win.

use std::sync::Arc;

use balance::{Metric, crude_scripts, hooked_obvious_line};
use systemflare_core::Tuning;
use systemflare_course::{BuiltInCourse, Course, CourseKind};
use systemflare_datafile::SourceFile;

/// A straight road, whose pacemaker is given by `routes`.
fn corridor(routes: &str) -> Arc<Course> {
    let text = format!(
        "format = 3\nspawn = [{{ position = [0, 0, 0] }}]\n\
         block = [{{ center = [0, -1, -150], size = [60, 2, 400] }}]\n[course]\n{routes}"
    );
    Arc::new(Course::read(&SourceFile::new("corridor", &text), &Tuning::default()).expect("the corridor is valid"))
}

#[test]
fn no_crude_script_wins_flare_on_any_trial() {
    for trial in BuiltInCourse::all().filter(|course| course.kind == CourseKind::Trial) {
        let course = Arc::new(Course::read(&trial.source(), &Tuning::default()).expect("a built-in trial is valid"));
        let metrics = crude_scripts(&course, 6);
        assert_eq!(metrics.len(), 3, "{} has no medals", trial.name);
        for metric in metrics {
            assert!(metric.is_within_limit(), "{metric}");
        }
    }
}

#[test]
fn every_kind_of_crude_script_wins_flare_on_a_corridor() {
    let course =
        corridor("goal = [{ gate = [0, 3, -100], radius = 30 }]\nroute = [{ do = \"run\", to = [0, 0, -110] }]");
    let metrics = crude_scripts(&course, 100);
    assert!(metrics.len() == 3 && !metrics.iter().any(Metric::is_within_limit), "{metrics:?}");
}

#[test]
fn a_shortcut_that_is_only_the_hook_on_the_same_road_is_found_out() {
    let course = corridor(
        "goal = [{ dummy = [6, 0, -60] }, { gate = [0, 3, -120] }]\n\
         route = [{ to = [0, 0, -60], shoot = [6, 1.2, -60] }, { to = [0, 0, -125] }]\n\
         shortcut = [{ do = \"reel\", to = [0, 0, -60], at = [0, 0, -60], shoot = [6, 1.2, -60] },\n\
         { to = [0, 0, -125] }]",
    );
    assert!(hooked_obvious_line(&course).is_some_and(|metric| !metric.is_within_limit()));
}
