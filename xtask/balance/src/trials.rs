//! Tries to win Flare on a time trial without finding its shortcut.

use std::sync::Arc;

use rayon::prelude::*;
use systemflare_core::{Aim, RngStream, Seed, Ticks, Tuning};
use systemflare_course::{BuiltInCourse, Course, CourseKind, CourseRun, GoalKind, Medal, RouteBot};
use systemflare_sim::Command;

use crate::crude_script::{BUTTONS, Beeline, masher, next_position};
use crate::input_loop::InputLoop;
use crate::search::evolve;
use crate::{Metric, MetricLimit};

/// How many input loops the search tries on each trial. There are a twentieth as many mashers.
const TRIES: usize = 400;

/// Every built-in trial's metrics. Panics if one cannot be read under `tuning`.
pub fn trials(tuning: &Tuning) -> Vec<Metric> {
    let trials: Vec<_> = BuiltInCourse::all().filter(|course| course.kind == CourseKind::Trial).collect();
    let measure = |trial: BuiltInCourse| {
        let course = Arc::new(Course::read(&trial.source(), tuning).expect("a built-in trial is valid"));
        crude_scripts(&course, TRIES).into_iter().chain(hooked_obvious_line(&course)).collect::<Vec<_>>()
    };
    trials.into_par_iter().flat_map_iter(measure).collect()
}

/// For mashing, for beelines and for `tries` input loops: the most of the trial that one did by the time for Flare.
/// Empty if the trial has no medals.
pub fn crude_scripts(course: &Arc<Course>, tries: usize) -> Vec<Metric> {
    let Some(flare) = course.par().map(|par| Medal::Flare.time(par)) else { return Vec::new() };
    let ahead = Aim::new(course.start.yaw, 0.0);
    let mashers = (0..tries.div_ceil(20) as u64).map(|seed| {
        (progress(course, flare, masher(ahead, Seed(seed).stream(RngStream::Bots))), format!("seed {seed}"))
    });
    let beelines =
        Beeline::all().map(|script| (progress(course, flare, |run| script.command(run)), script.to_string()));
    let play = |inputs: &InputLoop| {
        let mut commands = inputs.commands(ahead, false);
        progress(course, flare, |_| commands.next().unwrap_or(Command::idle(ahead)))
    };
    let (evolved, inputs) = evolve(&BUTTONS, tries, play);
    let further = |a: &(f64, String), b: &(f64, String)| a.0.total_cmp(&b.0);
    let results = [
        ("mashing", mashers.max_by(further)),
        ("a beeline", beelines.max_by(further)),
        ("an input loop", Some((evolved, inputs.to_string()))),
    ];
    let metric = |(family, best): (&str, Option<(f64, String)>)| {
        let ((progress, detail), goals) = (best?, course.goals.len() as f64);
        let name = format!("{}: goals met in Flare's time by {family}", course.name());
        let metric = Metric::new(name, progress.floor(), MetricLimit::Below(goals));
        Some(if metric.is_within_limit() { metric } else { Metric { detail, ..metric } })
    };
    results.into_iter().filter_map(metric).collect()
}

/// The goals that a script meets in `time`, plus a fraction for how near it comes to the next, which guides the search.
fn progress(course: &Arc<Course>, time: Ticks, mut script: impl FnMut(&CourseRun) -> Command) -> f64 {
    let (mut run, mut best) = (CourseRun::new(course.clone()), 0.0_f64);
    for _ in 0..time.0 {
        run.step(script(&run));
        let position = run.world().player(CourseRun::PLAYER).position();
        let nearness = next_position(&run).map_or(0.0, |goal| 100.0 / (101.0 + (goal - position).norm()));
        best = best.max(run.splits().iter().flatten().count() as f64 + nearness);
        if run.is_finished() || run.has_failed() {
            break;
        }
    }
    best
}

/// The obvious line's time as a multiple of Flare's, with the hook on the road on every `rush` leg where that saves
/// time. `None` for a trial with no dummies: those are roads, on which the hook is the shortcut.
pub fn hooked_obvious_line(course: &Arc<Course>) -> Option<Metric> {
    let has_dummies = course.goals.iter().any(|goal| matches!(goal.kind, GoalKind::Dummy(_)));
    let par = course.par().filter(|_| has_dummies)?;
    let (mut best, mut hooked) = (par.obvious, Vec::new());
    for leg in course.rush_legs() {
        let tried = [hooked.as_slice(), &[leg]].concat();
        if let Ok(record) = RouteBot::reeling_on(tried.clone()).finish(course)
            && record.time() < best
        {
            (best, hooked) = (record.time(), tried);
        }
    }
    let name = format!("{}: the hooked obvious line, over Flare", course.name());
    Some(Metric::new(name, best.seconds() / Medal::Flare.time(par).seconds(), MetricLimit::AtLeast(1.05)))
}
