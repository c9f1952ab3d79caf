//! The built-in lessons' hints and timing cues, against scripted attempts.

use std::collections::BTreeSet;

use systemflare_core::Tuning;
use systemflare_course::{Course, CourseRun, Mistake, RouteBot, built_in_courses};
use systemflare_sim::Action;

use super::attempts::{FAILURES, SOLUTIONS};
use super::player::{ScriptedPlayer, lesson};

/// A run in which the pacemaker has met the goals before `goal`, back at the checkpoint.
fn at_goal(name: &str, goal: usize) -> CourseRun {
    let (mut run, mut route_bot) = (CourseRun::new(lesson(name)), RouteBot::default());
    while run.remaining_goals().next().unwrap().0 < goal {
        run.step(route_bot.command(&run));
        assert!(run.clock().unwrap_or_default().seconds() < 60.0, "the pacemaker is stuck in {name}");
    }
    run.resumed()
}

#[test]
fn each_way_of_failing_a_lesson_gives_its_own_hint() {
    let wrong = FAILURES.iter().filter_map(|&(name, goal, mistake, attempt)| {
        let mut run = at_goal(name, goal);
        let mut player = ScriptedPlayer::new(&mut run, 0.1);
        attempt(&mut player).wait_for(20.0, |it| it.run().hint().is_some());
        let given = player.run().hint().map(|hint| (hint.mistake, !hint.advice.is_empty()));
        (given != Some((mistake, true)))
            .then(|| format!("{name}: {mistake:?} gave {given:?}, at goal {:?}", player.goal()))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_hint_that_a_lesson_has_is_among_those_failures_and_no_two_read_alike() {
    for course in built_in_courses().map(|source| Course::read(&source, &Tuning::default()).unwrap()) {
        let written: BTreeSet<Mistake> = course.goals.iter().flat_map(|goal| goal.hints.keys().copied()).collect();
        let made = FAILURES.iter().filter(|failure| failure.0 == course.name()).map(|failure| failure.2).collect();
        assert_eq!(written, made, "{}", course.name());
        for hints in course.goals.iter().map(|goal| &goal.hints) {
            let headlines: BTreeSet<_> = hints.keys().map(|mistake| mistake.headline()).collect();
            let advice: BTreeSet<_> = hints.values().map(|advice| format!("{advice:?}")).collect();
            assert_eq!([headlines.len(), advice.len()], [hints.len(); 2], "{}", course.name());
        }
    }
}

#[test]
fn doing_what_the_cues_say_meets_the_goal_with_no_hint_whether_at_once_or_a_reaction_later() {
    let attempts = SOLUTIONS.iter().flat_map(|solution| [0.0, 0.12, 0.25].map(|reaction| (solution, reaction)));
    // A catch's window is 0.15 s, so it has to be anticipated from the closing bars.
    let needs_catch = |name| ["Traps and flow", "Catch", "Re-route"].contains(&name);
    let attempts = attempts.filter(|(solution, reaction)| *reaction < 0.15 || !needs_catch(solution.0));
    let wrong = attempts.filter_map(|(&(name, goal, attempt), reaction)| {
        let mut run = at_goal(name, goal);
        let mut player = ScriptedPlayer::new(&mut run, reaction);
        attempt(&mut player);
        let (hint, at) = (player.run().hint().map(|hint| hint.mistake), player.me().position());
        let has_failed = player.goal() == Some(goal) || player.run().hint_count() > 0;
        has_failed.then(|| format!("{name}, goal {goal}, {reaction} s late: {hint:?} at {:.0?}", [at.x, at.y, at.z]))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_hint_stays_until_it_has_been_read_and_the_player_tries_again() {
    let mut run = CourseRun::new(lesson("Rail"));
    let mut player = ScriptedPlayer::new(&mut run, 0.0);
    player.shoot([4.0, 1.2, 2.0]).wait_for(2.0, |it| it.run().hint().is_some());
    assert!(player.hold(Action::Secondary).wait(3.0).run().hint().is_some());
    player.hold(Action::Cancel).release(Action::Secondary).wait(0.1).release(Action::Cancel);
    assert!(player.run().hint().is_some() && player.hold(Action::Secondary).wait(0.1).run().hint().is_none());
}
