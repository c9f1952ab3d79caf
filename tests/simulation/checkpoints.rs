//! The states that practice starts from.

use std::sync::Arc;

use systemflare_core::{Aim, Tuning};
use systemflare_course::{BuiltInCourse, Checkpoint, Course, CourseKind, CourseRun, RouteBot};
use systemflare_datafile::SourceFile;
use systemflare_sim::{Action, ActionSet, Command, Event};
use testkit::*;

const SPRINT: &str = include_str!("../samples/course-1.toml");

fn course(source: &SourceFile) -> Arc<Course> {
    Arc::new(Course::read(source, &Tuning::default()).unwrap())
}

#[test]
fn in_every_trial_a_checkpoint_is_shortly_before_its_goal_with_the_hands_free() {
    for course in BuiltInCourse::all().filter(|it| it.kind == CourseKind::Trial).map(|it| course(&it.source())) {
        let splits = &course.reference_run().unwrap().splits;
        // Each takes two runs of the route bot.
        for (goal, split) in splits[..splits.len() - 1].iter().enumerate().step_by(4) {
            let run = Checkpoint::at(&course, goal).unwrap().start();
            let (player, start) = (run.world().player(CourseRun::PLAYER), run.practice().unwrap().start);
            let place = format!("{}, checkpoint {}", course.name(), goal + 1);
            assert!((0.0..6.0).contains(&(split.seconds() - start.seconds())), "{place}: {start:?} for {split:?}");
            assert!(player.is_standing() && player.tether().is_none() && run.world().events().is_empty(), "{place}");
            let met: Vec<_> = splits.iter().map(|&split| (split <= start).then_some(split)).collect();
            assert_eq!(run.splits(), met, "{place}");
        }
        assert!(Checkpoint::at(&course, splits.len() - 1).is_none());
    }
}

#[test]
fn a_finished_practice_has_no_record() {
    let mut run = Checkpoint::at(&course(&SourceFile::new("sprint", SPRINT)), 0).unwrap().start();
    let mut bot = RouteBot::default();
    for _ in 0..2400 {
        run.step(bot.command(&run));
    }
    assert!(run.is_finished() && run.record().is_none());
}

#[test]
fn a_button_sets_off_at_once_a_held_direction_after_half_a_second_and_nothing_is_fired() {
    let checkpoint = Checkpoint::at(&course(&SourceFile::new("sprint", SPRINT)), 0).unwrap();
    let ticks_until_off = |command: Command| {
        let mut run = checkpoint.start();
        let ticks = (1..200).find(|_| {
            run.step(command);
            !run.practice().unwrap().is_waiting()
        });
        assert!(!run.world().events().iter().any(|event| matches!(event, Event::Throw { .. })));
        ticks
    };
    let holding = |forward, held| Command::new(Aim::new(90.0, 0.0), [0.0, forward], held);
    assert_eq!(ticks_until_off(holding(0.0, ActionSet::NONE.set(Action::Jump, true))), Some(1));
    assert_eq!(ticks_until_off(holding(1.0, ActionSet::NONE)), Some(60));
    assert_eq!(ticks_until_off(holding(0.0, ActionSet::NONE)), None);
}

#[test]
fn with_no_route_practice_starts_at_the_last_gate_so_far_at_chained() {
    let course = course(&SourceFile::new("sprint", &SPRINT[..SPRINT.find("route = ").unwrap()]));
    for goal in [0, 1] {
        let run = Checkpoint::at(&course, goal).unwrap().start();
        let player = run.world().player(CourseRun::PLAYER);
        assert_near((player.position() - systemflare_core::Vec3::new(0.0, 0.0, -16.0)).norm(), 0.0, 1e-3);
        assert_near(player.velocity().z, -CHAINED, 1e-9);
        assert_eq!(run.splits().iter().map(Option::is_some).collect::<Vec<_>>(), [true, false, false]);
    }
}
