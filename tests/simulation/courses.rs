//! The rules of a course run: its clock, gates, ghost and record, the route bot and the medals.

use std::sync::Arc;

use systemflare_core::{Aim, Ticks, Tuning, Vec3};
use systemflare_course::{
    BuiltInCourse, Course, CourseKind, CourseRecord, CourseRun, Medal, Par, RouteBot, built_in_courses,
};
use systemflare_datafile::SourceFile;
use systemflare_sim::{Action, ActionSet, Command, HitKind};
use testkit::*;

const SPRINT: &str = include_str!("../samples/course-1.toml");

pub(crate) fn course(text: &str) -> Arc<Course> {
    Arc::new(Course::read(&SourceFile::new("course", text), &Tuning::default()).unwrap())
}

fn every_built_in(tuning: &Tuning) -> impl Iterator<Item = Arc<Course>> {
    built_in_courses().map(|source| Arc::new(Course::read(&source, tuning).unwrap()))
}

pub(crate) fn tuned(overrides: &str) -> Tuning {
    Tuning::with_overrides(&SourceFile::new("tuning", overrides).parse().unwrap()).unwrap()
}

pub(crate) fn hold(run: &mut CourseRun, ticks: u32, aim: Aim, forward: f64, actions: &[Action]) {
    for _ in 0..ticks {
        run.step(Command::new(aim, [0.0, forward], actions.iter().copied().collect()));
    }
}

#[test]
fn the_pacemaker_finishes_every_lesson() {
    for course in every_built_in(&Tuning::default()).filter(|course| course.kind == CourseKind::Lesson) {
        assert_eq!(RouteBot::run(&course).err(), None, "{}", course.name());
        assert!(
            course.goals.iter().all(|goal| !goal.prompt.is_empty()),
            "{} leaves the player guessing",
            course.name()
        );
    }
}

#[test]
fn the_pacemaker_still_finishes_after_a_small_change_of_tuning() {
    for change in ["terminal = 58", "terminal = 62", "slide.friction = 0.17"] {
        for course in every_built_in(&tuned(change)).filter(|course| course.kind != CourseKind::Practice) {
            assert_eq!(RouteBot::run(&course).err(), None, "{} with {change}", course.name());
        }
    }
}

#[test]
fn the_tether_lesson_is_passed_by_doing_what_it_says() {
    let lesson = every_built_in(&Tuning::default()).find(|course| course.name() == "Tether").unwrap();
    let (mut run, tuning) = (CourseRun::new(lesson), Tuning::default());
    let players = |run: &CourseRun| [0, 1].map(|index| run.world().players()[index]);
    let at_dummy =
        |run: &CourseRun| Aim::from_direction(players(run)[1].chest(&tuning) - players(run)[0].body().eye(&tuning));
    let aim = at_dummy(&run);
    while players(&run)[1].is_standing() && run.clock() < Some(Ticks(300)) {
        hold(&mut run, 1, aim, 0.0, &[Action::Hook]);
    }
    hold(&mut run, 30, aim, 0.0, &[Action::Hook]);
    for tick in 1..=30 {
        let flicked = aim.turned(3.0 * f64::from(tick), -2.8 * f64::from(tick));
        hold(&mut run, 1, flicked, 0.0, &[Action::Hook, Action::Primary]);
    }
    hold(&mut run, 1, aim.turned(90.0, -84.0), 0.0, &[Action::Hook]);
    hold(&mut run, 200, aim, 0.0, &[Action::Secondary]);
    assert!(players(&run)[1].health() < 34.0 && !run.is_finished(), "{:?}", run.recent_hits());
    let aim = at_dummy(&run);
    hold(&mut run, 120, aim, 0.0, &[]);
    assert!(run.is_finished() && players(&run)[0].health() == 100.0, "{:?}", run.recent_hits());
}

#[test]
fn flare_takes_the_hook_and_is_well_ahead_of_a_run_that_only_dashes() {
    let roads = ["daybreak", "glasshouse", "lantern-way", "live-wire", "corona"];
    for source in roads.map(|name| BuiltInCourse::find(name).unwrap().source()) {
        let par = |text: &str| course(text).par().map_or(f64::MAX, |par| par.fastest.seconds());
        let (flare, without) = (par(source.text()), par(&source.text().replace("do = \"reel\", ", "")));
        assert!(flare < without * 0.95, "{flare} and {without}");
    }
    assert!(
        every_built_in(&Tuning::default())
            .any(|it| it.name() == "Daybreak" && it.par().unwrap().fastest.seconds() < 21.0)
    );
}

#[test]
fn medals_are_the_stated_multiples_of_the_pacemakers_time() {
    let earned = |ticks| Medal::earned(Ticks(ticks), Par { obvious: Ticks(1000), fastest: Ticks(1000) });
    let expected = [(1000, Medal::Flare), (1150, Medal::Gold), (1400, Medal::Silver), (2000, Medal::Bronze)];
    for (slowest, medal) in expected {
        assert_eq!(earned(slowest), Some(medal));
        assert!(earned(slowest + 1) < Some(medal));
    }
}

#[test]
fn the_clock_waits_for_the_first_move_and_then_counts_ticks() {
    let mut run = CourseRun::new(course(SPRINT));
    hold(&mut run, 50, Aim::new(40.0, 10.0), 0.0, &[Action::Cancel]);
    assert_eq!(run.clock(), None);
    hold(&mut run, 1, Aim::default(), 1.0, &[]);
    hold(&mut run, 99, Aim::default(), 0.0, &[]);
    assert_eq!(run.clock(), Some(Ticks(100)));
}

#[test]
fn a_small_gate_is_never_skipped_at_any_speed_and_one_that_is_passed_by_does_not_count() {
    let splits = |x: f64, z: f64| {
        let text = SPRINT.replace("gate = [0, 3, -16]", &format!("gate = [{x}, 1, {z}], radius = 1"));
        // A dash then covers nearly 3 AU in a tick, which is more than the gate is wide.
        let course = Course::read(&SourceFile::new("course", &text), &tuned("terminal = 1000")).unwrap();
        let mut run = CourseRun::new(Arc::new(course));
        hold(&mut run, 20, Aim::default(), 1.0, &[Action::Dash, Action::Slide]);
        assert!(run.world().player(CourseRun::PLAYER).speed() > 5.0 * TERMINAL);
        run.splits()[0]
    };
    assert!((0..30).all(|step| splits(0.0, -30.0 - 0.1 * f64::from(step)).is_some()));
    assert_eq!(splits(2.5, -30.0), None);
}

#[test]
fn gates_count_only_in_order_and_the_finish_only_once_every_target_is_down() {
    let mut run = CourseRun::new(course(&SPRINT.replace("gate = [0, 3, -16]", "gate = [40, 3, -16]")));
    hold(&mut run, 1260, Aim::default(), 1.0, &[]);
    assert_eq!(run.splits(), [None; 3]);

    let mut run = CourseRun::new(course(SPRINT));
    hold(&mut run, 1260, Aim::default(), 1.0, &[]);
    assert!(run.splits()[0].is_some() && !run.is_finished());
    let eye = run.world().player(CourseRun::PLAYER).body().eye(&Tuning::default());
    let at_target = Aim::from_direction(Vec3::new(14.0, 4.0, -60.0) - eye);
    hold(&mut run, 70, at_target, 0.0, &[Action::Secondary]);
    hold(&mut run, 200, at_target, 0.0, &[]);
    assert!(run.splits()[1].is_some() && !run.is_finished());
    hold(&mut run, 240, Aim::default(), -1.0, &[]);
    assert_eq!(run.record().map(|record| record.time()), run.clock());
}

#[test]
fn a_gate_that_asks_for_speed_refuses_a_run() {
    let text = SPRINT.replace("gate = [0, 3, -16]", "gate = [0, 3, -16], speed = \"chained\"");
    let mut run = CourseRun::new(course(&text));
    hold(&mut run, 240, Aim::default(), 1.0, &[]);
    assert!(run.splits()[0].is_none() && run.too_slow().is_some());

    let mut run = CourseRun::new(course(&text));
    hold(&mut run, 120, Aim::default(), 1.0, &[]);
    hold(&mut run, 60, Aim::default(), 1.0, &[Action::Dash, Action::Slide]);
    assert!(run.splits()[0].is_some());
}

#[test]
fn the_range_reports_each_hit_and_its_dummies_come_back() {
    let text = "format = 1\nblock = [{ center = [0, -1, 0], size = [64, 2, 64] }]\n\
        spawn = [{ position = [0, 0, 0] }, { position = [0, 0, -10] }]\ncourse.kind = \"practice\"";
    let mut run = CourseRun::new(course(text));
    for _ in 0..3 {
        hold(&mut run, 70, Aim::new(0.0, -2.0), 0.0, &[Action::Secondary]);
        hold(&mut run, 100, Aim::new(0.0, -2.0), 0.0, &[]);
    }
    assert_eq!(run.recent_hits().iter().map(|impact| impact.kind).collect::<Vec<_>>(), [HitKind::Rail; 3]);
    assert_near(run.recent_hits()[0].speed, HIGH, 0.01);
    assert_near(run.recent_hits()[0].damage, 34.2, 0.01);
    assert!(!run.world().players()[1].is_alive());
    for _ in 0..360 {
        run.step(Command::new(Aim::default(), [0.0; 2], ActionSet::NONE));
    }
    let dummy = run.world().players()[1];
    assert!(dummy.is_alive() && dummy.position().z == -10.0 && !run.has_failed());
}

#[test]
fn a_ghost_is_where_its_run_was_after_being_kept_as_text() {
    let course = course(SPRINT);
    let (mut run, mut route_bot, mut path) = (CourseRun::new(course), RouteBot::default(), Vec::new());
    while !run.is_finished() {
        run.step(route_bot.command(&run));
        path.push((run.clock().unwrap().seconds(), run.world().player(CourseRun::PLAYER).position()));
    }
    let kept = CourseRecord::read(&SourceFile::new("record", &run.record().unwrap().to_text())).unwrap();
    assert_eq!((Some(kept.time()), kept.course.as_str()), (run.clock(), SPRINT));
    for (seconds, position) in &path[..path.len() - 5] {
        assert_near((kept.ghost.sample(*seconds).unwrap().position - position).norm(), 0.0, 0.2);
    }
}

#[test]
fn a_record_that_is_cut_short_anywhere_is_refused() {
    let text = RouteBot::run(&course(SPRINT)).unwrap().to_text();
    for length in (0..text.len()).rev().step_by(7) {
        assert!(CourseRecord::read(&SourceFile::new("record", &text[..length])).is_err(), "{length} bytes");
    }
}

#[test]
fn records_are_kept_apart_by_layout_and_tuning_and_not_by_looks() {
    let name = |text: &str, tuning| Course::read(&SourceFile::new("c", text), &tuned(tuning)).unwrap().record_name();
    let standard = name(SPRINT, "");
    assert_eq!(name(&SPRINT.replace("\"lane\"", "\"teal\""), "terminal = 60"), standard);
    let others = [
        name(SPRINT, "terminal = 61"),
        name(SPRINT, "dash.charges = 3"),
        name(&SPRINT.replace("[16, 2, 128]", "[18, 2, 128]"), ""),
        name(&SPRINT.replace("[0, 3, -96]", "[0, 3, -90]"), ""),
    ];
    assert_eq!(others.iter().chain([&standard]).collect::<std::collections::BTreeSet<_>>().len(), 5);
}

#[test]
fn a_tuned_records_name_depends_only_on_the_numbers_that_were_changed() {
    let name = |tuning| Course::read(&SourceFile::new("c", SPRINT), &tuned(tuning)).unwrap().record_name();
    // FNV-1a of "terminal = 61\n".
    assert_eq!(name("terminal = 61"), name("").replace("-rules", "-tuned-ce7ec883-rules"));
}

#[test]
fn a_rival_stands_still_until_the_clock_starts() {
    let mut run = CourseRun::new(every_built_in(&Tuning::default()).find(|course| course.has_rival()).unwrap());
    let rival = |run: &CourseRun| run.world().players()[1];
    let start = rival(&run);
    hold(&mut run, 240, Aim::default(), 0.0, &[]);
    assert!(rival(&run).aim() == start.aim() && (rival(&run).position() - start.position()).xz().norm() < 0.01);
    hold(&mut run, 1, Aim::default(), 1.0, &[]);
    hold(&mut run, 120, Aim::default(), 0.0, &[]);
    assert!((rival(&run).position() - start.position()).xz().norm() > 1.0);
}
