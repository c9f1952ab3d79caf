//! Time trials: dummies as targets, shortcuts and the medals that they set, and the twenty that are built in.

use std::sync::Arc;

use systemflare_core::{Aim, Ticks, Tuning, Vec3};
use systemflare_course::{
    BuiltInCourse, Course, CourseKind, CourseRun, GoalKind, Medal, Par, RouteBot, RouteKind, TrialSet, trial_names,
};
use systemflare_sim::Action;
use testkit::*;

use crate::courses::{course, hold, tuned};

const DOGLEG: &str = include_str!("../samples/course-3.toml");

/// The trials that had records before there were shortcuts: the name of each one's record, and its time for Flare.
const FIRST_FIVE: [(&str, &str, f64); 5] = [
    ("daybreak", "daybreak-3c01edcf-rules-2", 20.38),
    ("glasshouse", "glasshouse-529a3934-rules-2", 31.12),
    ("lantern-way", "lantern-way-3a469194-rules-2", 31.97),
    ("live-wire", "live-wire-c03701a9-rules-2", 36.56),
    ("corona", "corona-38a67641-rules-2", 50.06),
];

fn trial(name: &str) -> Arc<Course> {
    course(BuiltInCourse::find(name).unwrap().text)
}

fn fire_rail_at(run: &mut CourseRun, target: Vec3) {
    let aim = Aim::from_direction(target - run.world().player(CourseRun::PLAYER).body().eye(&Tuning::default()));
    hold(run, 70, aim, 0.0, &[Action::Secondary]);
    hold(run, 100, aim, 0.0, &[]);
}

#[test]
fn there_are_four_sets_of_five_trials_and_each_file_agrees_with_the_list() {
    for built_in in BuiltInCourse::all() {
        let course = course(built_in.text);
        assert_eq!((course.kind, course.set), (built_in.kind, built_in.set), "{}", built_in.name);
        if course.kind == CourseKind::Trial {
            assert_eq!(BuiltInCourse::find(course.name()), Some(built_in));
            assert!(!course.featured_move.is_empty() && course.level.arena().camera.is_some(), "{}", built_in.name);
        }
    }
    let sets: Vec<_> = BuiltInCourse::all().filter_map(|course| course.set).collect();
    assert_eq!(sets, TrialSet::ALL.map(|set| [set; 5]).concat());
    assert_eq!(trial_names().count(), 20);
}

#[test]
fn the_first_five_trials_keep_their_records_and_their_medal_times() {
    for (name, record, flare) in FIRST_FIVE {
        let (course, par) = (trial(name), trial(name).par().unwrap());
        assert_eq!(course.record_name(), record);
        assert_near(par.fastest.seconds(), flare, 0.006);
        assert_eq!(Medal::ALL.map(|it| it.time(par).0), [100, 115, 140, 200].map(|it| par.fastest.0 * it / 100));
        assert!(par.obvious.seconds() > 1.1 * flare, "{name}");
    }
}

#[test]
fn each_later_trial_has_targets_and_dummies_lasts_10_to_40_seconds_and_is_a_fifth_faster_by_its_shortcut() {
    for name in trial_names().filter(|name| FIRST_FIVE.iter().all(|(first, ..)| first != name)) {
        let course = trial(name);
        let has = |is_kind: fn(GoalKind) -> bool| course.goals.iter().any(|goal| is_kind(goal.kind));
        assert!(has(|it| matches!(it, GoalKind::Dummy(_))) && has(|it| matches!(it, GoalKind::Smash(_))), "{name}");
        let par = course.par().unwrap_or_else(|| panic!("{name}: {:?}", RouteBot::run(&course).err()));
        let [obvious, fastest] = [par.obvious, par.fastest].map(Ticks::seconds);
        assert!(fastest >= 10.0 && fastest <= 0.8 * obvious && obvious <= 40.0, "{name}: {obvious} and {fastest}");
        assert_eq!(Medal::earned(par.obvious, par), Some(Medal::Gold));
    }
}

#[test]
fn every_shortcut_still_finishes_after_a_small_change_of_tuning() {
    for change in ["terminal = 58", "terminal = 62", "slide.friction = 0.17"] {
        for built_in in BuiltInCourse::all().filter(|course| course.kind == CourseKind::Trial) {
            let course = Arc::new(Course::read(&built_in.source(), &tuned(change)).unwrap());
            let failure = RouteBot::run_route(&course, RouteKind::Shortcut).err();
            assert_eq!(failure, None, "{} with {change}", built_in.name);
        }
    }
}

#[test]
fn the_obvious_line_earns_gold_however_much_the_shortcut_saves() {
    let times = |obvious| Medal::ALL.map(|it| it.time(Par { obvious: Ticks(obvious), fastest: Ticks(1000) }).0);
    assert_eq!(times(1100), [1000, 1150, 1400, 2000]);
    assert_eq!(times(2000), [1000, 2000, 2400, 3400]);
}

#[test]
fn the_first_ghost_and_the_map_show_the_obvious_line_and_nothing_is_run_until_it_is_asked_for() {
    let course = course(DOGLEG);
    assert_eq!(course.known_par(), None);
    let (par, shown) = (course.par().unwrap(), course.reference_run().unwrap());
    assert!(shown.time() == par.obvious && par.fastest < par.obvious && course.known_par() == Some(par));
    assert!((0..100).filter_map(|tenth| shown.ghost.sample(0.1 * f64::from(tenth))).any(|at| at.position.x > 45.0));
    assert!(course.route_points().any(|point| point.x == 40.0));
}

#[test]
fn a_shortcut_that_fails_leaves_the_medals_to_the_obvious_line() {
    let par = course(&DOGLEG.replace("{ to = [-20, 0, -144], shoot", "{ to = [-200, 0, 0], shoot")).par().unwrap();
    assert_eq!(par.fastest, par.obvious);
}

#[test]
fn one_rail_takes_out_a_dummy_for_good_and_an_armored_one_takes_three() {
    for (armored, expected) in [(false, 1), (true, 3)] {
        let text = DOGLEG.replace("dummy = [50, 0, -50]", &format!("dummy = [0, 0, -10], armored = {armored}"));
        let (mut run, mut shots) = (CourseRun::new(course(&text)), 0);
        while run.splits()[0].is_none() && shots < 5 {
            fire_rail_at(&mut run, Vec3::new(0.0, 1.2, -10.0));
            shots += 1;
        }
        assert_eq!(shots, expected);
        hold(&mut run, 1200, Aim::default(), 0.0, &[]);
        assert!(!run.world().players()[1].is_alive());
    }
}

#[test]
fn the_finish_does_not_count_while_a_dummy_stands_and_walking_into_one_does_nothing() {
    let text = DOGLEG.replace("dummy = [50, 0, -50]", "dummy = [0, 0, -10]").replace("[-20, 3, -140]", "[0, 3, -30]");
    let mut run = CourseRun::new(course(&text));
    hold(&mut run, 720, Aim::default(), 1.0, &[]);
    assert!(run.world().player(CourseRun::PLAYER).position().z < -30.0);
    assert_eq!(run.splits(), [None; 2]);
}

#[test]
fn moving_or_armoring_a_dummy_starts_a_new_record_and_changing_a_route_does_not() {
    let name = |from: &str, to: &str| course(&DOGLEG.replace(from, to)).record_name();
    let standard = course(DOGLEG).record_name();
    assert_ne!(name("dummy = [50", "dummy = [49"), standard);
    assert_ne!(name("yaw = 135", "armored = true"), standard);
    assert_eq!(name("to = [-20, 0, -144]", "to = [-21, 0, -144]"), standard);
}

#[test]
fn a_hook_leg_climbs_where_a_plain_one_cannot() {
    let climb = |leg: &str| {
        RouteBot::run(&course(&format!(
            "format = 3\nbounds = {{ min = [-99, -9, -99], max = [99, 99, 99] }}\n\
             spawn = [{{ position = [0, 0, 0] }}]\n\
             block = [{{ center = [0, -1, 0], size = [80, 2, 160] }}, {{ center = [0, 30, -50], size = [4, 4, 4] }}]\n\
             [course]\ngoal = [{{ gate = [0, 10, -62], radius = 6 }}]\nroute = [{{ {leg}to = [0, 0, -90] }}]"
        )))
    };
    assert!(climb("do = \"hook\", at = [0, 30, -50], ").is_ok() && climb("").is_err());
}
