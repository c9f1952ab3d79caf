//! Practice from a checkpoint: a trial that starts from a saved state near one of its goals, and sets no record.

use std::sync::Arc;

use systemflare_bots::Match;
use systemflare_core::math::{UP, horizontal};
use systemflare_core::{Aim, TICK_RATE, Ticks};
use systemflare_sim::{Action, Command, PlayerStart, PlayerState, World};

use super::CourseRun;
use crate::{Course, Gate, GoalKind, RouteBot};

/// A start on foot leaves this many ticks before the next jump, rope or edge.
const RUN_UP: usize = TICK_RATE as usize * 2 / 5;
/// A start on foot is preferred to one in the air, if it is at most this many ticks before the goal.
const MAX_LEAD: usize = TICK_RATE as usize * 2;
/// A direction that is held through a restart sets off only after this long, which leaves time to get ready.
const READY_TIME: Ticks = Ticks(TICK_RATE / 2);

/// The state from which one section of a trial is practised.
pub struct Checkpoint(CourseRun);

/// What a run has besides, if it is practice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Practice {
    /// The index of the goal that it started from.
    pub goal: usize,
    /// The run's clock at the start. It goes on from the route bot's, so that the bot's ghost keeps in step.
    pub start: Ticks,
    /// How long the world has stood still for the player's first input. `None` once it has come.
    waited: Option<Ticks>,
}

impl Practice {
    /// Whether the world is standing still until the player moves.
    pub fn is_waiting(&self) -> bool {
        self.waited.is_some()
    }

    /// The command to run, or `None` while it is still waiting.
    pub(super) fn admit(&mut self, command: Command, has_buttons: bool) -> Option<Command> {
        let Some(waited) = &mut self.waited else { return Some(command) };
        waited.count_up();
        if !has_buttons && (command.wish_dir().norm() == 0.0 || *waited < READY_TIME) {
            return None;
        }
        self.waited = None;
        // What the bot was holding fires nothing, and looking round meanwhile was no flick.
        Some(command.with_held(command.held().set(Action::Cancel, true).set(Action::QuickTurn, true)))
    }
}

impl Checkpoint {
    /// The route bot's world just before it meets the goal with this index, with its speed, gauges and fallen targets.
    /// With no route, the player is put at the last gate so far. `None` unless a later goal is left.
    pub fn at(course: &Arc<Course>, goal: usize) -> Option<Self> {
        course.goals.get(goal.checked_add(1)?)?;
        let mut run = match course.reference_run() {
            Some(reference) => replay_to(course, reference.splits[goal]),
            None => start_at_gate(course, goal),
        };
        let start = *run.clock.get_or_insert_default();
        run.practice = Some(Practice { goal, start, waited: Some(Ticks::ZERO) });
        Some(Self(run))
    }

    pub fn course(&self) -> &Arc<Course> {
        &self.0.course
    }

    /// A new attempt from here.
    pub fn start(&self) -> CourseRun {
        let saved = &self.0;
        CourseRun {
            game: Match::from_world(saved.world().clone()),
            clock: saved.clock,
            splits: saved.splits.clone(),
            action_count: saved.action_count,
            launcher_charges: saved.launcher_charges.clone(),
            practice: saved.practice,
            ..CourseRun::new(saved.course.clone())
        }
    }
}

/// How easily a player could take over from the route bot.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Handover {
    /// It depends on a button that the bot is holding.
    Busy,
    Airborne,
    OnFoot,
}

fn handover(world: &World) -> Handover {
    let player = world.player(CourseRun::PLAYER);
    let is_idle = |action: &Action| {
        matches!(action, Action::Slide | Action::Afterburner | Action::Secondary)
            || !player.command().held().contains(*action)
    };
    match player.state() {
        _ if player.tether().is_some() || !Action::ALL.iter().all(is_idle) => Handover::Busy,
        PlayerState::Ground | PlayerState::Slide | PlayerState::Line => Handover::OnFoot,
        PlayerState::Air => Handover::Airborne,
        PlayerState::Skid | PlayerState::Stunned | PlayerState::Dead => Handover::Busy,
    }
}

/// The route bot's run, stopped at the best moment to take over before `split`.
fn replay_to(course: &Arc<Course>, split: Ticks) -> CourseRun {
    let (mut bot, mut run) = (RouteBot::default(), CourseRun::new(course.clone()));
    // Each command, and what there was to take over before it.
    let (mut commands, mut moments, mut last) = (Vec::new(), Vec::new(), 0);
    while commands.len() < last + RUN_UP + 1 && !run.is_finished() && !run.has_failed() {
        if run.clock < Some(split) {
            last = commands.len();
        }
        let (world, command) = (run.world(), bot.command(&run));
        let player = world.player(CourseRun::PLAYER);
        let is_on_foot = player.state() != PlayerState::Air && player.tether().is_none();
        // A world that stands still would repeat its last events.
        moments.push((if world.events().is_empty() { handover(world) } else { Handover::Busy }, is_on_foot));
        commands.push(command);
        run.step(command);
    }
    let has_run_up = |&tick: &usize| {
        moments[tick].0 == Handover::OnFoot && moments[tick..].iter().take(RUN_UP).all(|&(_, is_on_foot)| is_on_foot)
    };
    let on_foot = (last.saturating_sub(MAX_LEAD)..=last).rev().find(has_run_up);
    let start = on_foot.or_else(|| (0..=last).rev().find(|&tick| moments[tick].0 != Handover::Busy));

    let mut run = CourseRun::new(course.clone());
    for &command in &commands[..start.unwrap_or(0)] {
        run.step(command);
    }
    run
}

/// A run that has just passed the last gate up to `goal`, at Chained or the gate's own speed.
fn start_at_gate(course: &Arc<Course>, goal: usize) -> CourseRun {
    let gate_at =
        |index: usize| if let GoalKind::Pass(gate) = course.goals[index].kind { Some((index, gate)) } else { None };
    let Some((index, Gate { center, axis, radius, min_speed })) = (0..=goal).rev().find_map(gate_at) else {
        return CourseRun::new(course.clone());
    };
    let before = (0..index).rev().find_map(gate_at).map_or(course.start.position, |(_, gate)| gate.center);
    let onward = horizontal(axis) * (center - before).dot(&axis).signum();
    let floor = course.level.terrain().raycast(center, -UP, 2.0 * radius);
    let start = PlayerStart {
        position: floor.map_or(center, |floor| floor.point),
        velocity: onward * min_speed.max(course.level.tuning().speeds().chained),
        aim: Aim::from_direction(onward),
        ..PlayerStart::default()
    };
    let mut run = CourseRun::starting_at(start, course.clone());
    run.splits[..=index].fill(Some(Ticks::ZERO));
    run
}
