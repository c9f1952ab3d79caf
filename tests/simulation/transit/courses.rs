//! Portals in a time trial: its gates, its ghost and the name of its record.

use std::sync::Arc;

use systemflare_core::{Aim, Tuning};
use systemflare_course::{Course, CourseRun};
use systemflare_datafile::SourceFile;
use systemflare_sim::{ActionSet, Command};

/// A door leads from z = -10 to z = -50.
fn course(goals: &str, exit: f64) -> Arc<Course> {
    let text = format!(
        "format = 3\nblock = [{{ center = [0, -1, 0], size = [40, 2, 400] }}]\nspawn = [{{ position = [0, 0, 0] }}]\n\
         portal = [{{ center = [0, 3, -10], size = [6, 6, 0.5], exit = {{ center = [0, 3, {exit}] }} }}]\n\
         [course]\ngoal = [{goals}]"
    );
    Arc::new(Course::read(&SourceFile::new("course", &text), &Tuning::default()).unwrap())
}

fn run_forward(course: Arc<Course>) -> CourseRun {
    let mut run = CourseRun::new(course);
    for _ in 0..400 {
        run.step(Command::new(Aim::default(), [0.0, 1.0], ActionSet::NONE));
    }
    run
}

#[test]
fn the_jump_crosses_no_gate_and_the_ghost_is_never_on_it() {
    let skipped = run_forward(course("{ gate = [0, 2, -30] }", -50.0));
    assert!(!skipped.is_finished() && skipped.world().players()[0].position().z < -60.0);
    let ghost = run_forward(course("{ gate = [0, 2, -60] }", -50.0)).record().unwrap().ghost;
    let places: Vec<f64> = (0..2000).filter_map(|ms| Some(ghost.sample(f64::from(ms) / 1000.0)?.position.z)).collect();
    assert!(places.iter().any(|&z| z < -50.0) && !places.iter().any(|z| (-50.0..-10.0).contains(z)));
}

#[test]
fn moving_a_portals_exit_makes_another_course() {
    let name = |exit| course("{ gate = [0, 2, -60] }", exit).record_name();
    assert_ne!(name(-50.0), name(-55.0));
}
