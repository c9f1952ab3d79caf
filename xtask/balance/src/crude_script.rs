//! Ways to play a time trial that take no thought about its route.

use std::fmt;

use systemflare_core::math::{UP, direction, horizontal};
use systemflare_core::{Aim, Rng, Vec3};
use systemflare_course::{CourseRun, GoalKind};
use systemflare_sim::{Action, ActionSet, Command};

/// Every button that moves or attacks.
pub(crate) const BUTTONS: [Action; 9] = {
    use Action::*;
    [Jump, Slide, Dash, Afterburner, Catch, Turbo, Hook, Primary, Secondary]
};
/// The chance that a masher's finger moves on a tick: about five presses a second.
const MASH_CHANCE: f64 = 0.08;
/// A spammed button is pressed once in this many ticks, and a spammed hook is fired anew once in this many.
const TAP_TICKS: u32 = 12;
const HOOK_TICKS: u32 = 90;
/// How far ahead the road is hooked, in AU.
const HOOK_AHEAD: f64 = 45.0;

/// Holds forward, and presses and releases every button at random.
pub(crate) fn masher(ahead: Aim, mut rng: Rng) -> impl FnMut(&CourseRun) -> Command {
    let mut held = ActionSet::NONE;
    move |_| {
        for button in BUTTONS {
            held = held.set(button, held.contains(button) != rng.chance(MASH_CHANCE));
        }
        Command::new(ahead, [0.0, 1.0], held)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Hops {
    None,
    Jumps,
    BoostJumps,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Hooks {
    None,
    AtTheGoal,
    OnTheRoad,
    Overhead,
}

/// Dashes and slides straight at each goal, and rails every target that it sees.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Beeline {
    hops: Hops,
    hooks: Hooks,
    /// Whether it runs at the targets too, or only at the rings.
    rams_targets: bool,
}

impl Beeline {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        [Hops::None, Hops::Jumps, Hops::BoostJumps].into_iter().flat_map(|hops| {
            [Hooks::None, Hooks::AtTheGoal, Hooks::OnTheRoad, Hooks::Overhead]
                .into_iter()
                .flat_map(move |hooks| [false, true].map(|rams_targets| Self { hops, hooks, rams_targets }))
        })
    }

    pub(crate) fn command(self, run: &CourseRun) -> Command {
        let (world, tick) = (run.world(), run.clock().unwrap_or_default().0);
        let (me, tuning) = (world.player(CourseRun::PLAYER), world.level().tuning());
        let (eye, taps) = (me.body().eye(tuning), tick.is_multiple_of(TAP_TICKS));
        let ring = run.active_goal().filter(|_| !self.rams_targets).map(|index| run.course().goals[index].kind);
        let goal = ring.and_then(|ring| position_of(ring, run)).or_else(|| next_position(run)).unwrap_or(eye);
        let heading = direction(horizontal(goal - eye)).unwrap_or_default();
        let anchor = match self.hooks {
            Hooks::None | Hooks::AtTheGoal => goal,
            Hooks::OnTheRoad => me.position() + heading * HOOK_AHEAD,
            Hooks::Overhead => eye + heading * HOOK_AHEAD + UP * HOOK_AHEAD / 2.0,
        };
        let is_ready = me.rail().charge(tuning) == Some(1.0) && me.rail().is_loaded();
        let shot = is_ready.then(|| nearest_target_in_sight(eye, run)).flatten();
        let holds_hook = if me.tether().is_some() { !tick.is_multiple_of(HOOK_TICKS) } else { taps };
        let held = ActionSet::NONE
            .set(Action::Dash, taps && me.body().dash_charges(tuning) >= 1.0)
            .set(Action::Slide, me.speed() > 1.5 * tuning.speeds().base)
            .set(Action::Jump, taps && self.hops != Hops::None)
            .set(Action::Catch, taps && self.hops == Hops::BoostJumps)
            .set(Action::Hook, holds_hook && self.hooks != Hooks::None)
            .set(Action::Secondary, shot.is_none());
        let aim = Aim::from_direction(shot.unwrap_or(anchor) - eye);
        me.unturned(Command::new(aim, [heading.dot(&aim.right()), heading.dot(&aim.forward())], held))
    }
}

impl fmt::Display for Beeline {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let at = if self.rams_targets { "every goal" } else { "the rings" };
        write!(out, "at {at}, hops: {:?}, hooks: {:?}", self.hops, self.hooks)
    }
}

/// The place of the first goal that is still to be met.
pub(crate) fn next_position(run: &CourseRun) -> Option<Vec3> {
    run.remaining_goals().find_map(|(_, goal)| position_of(goal.kind, run))
}

fn position_of(goal: GoalKind, run: &CourseRun) -> Option<Vec3> {
    match goal {
        GoalKind::Pass(gate) => Some(gate.center),
        GoalKind::Smash(_) => run.course().target_position(goal),
        GoalKind::Dummy(dummy) => dummy.chest(run.world()),
        GoalKind::Do(..) => None,
    }
}

fn nearest_target_in_sight(eye: Vec3, run: &CourseRun) -> Option<Vec3> {
    // The sight line stops short, since a barrier's centre is inside it.
    let is_in_sight = |target: &Vec3| {
        run.world().terrain().has_line_of_sight(eye, target + direction(eye - target).unwrap_or_default() * 1.5)
    };
    let targets = run.remaining_goals().filter(|(_, goal)| goal.kind.is_target());
    let visible = targets.filter_map(|(_, goal)| position_of(goal.kind, run)).filter(is_in_sight);
    visible.min_by(|a, b| (a - eye).norm().total_cmp(&(b - eye).norm()))
}
