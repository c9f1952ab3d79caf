//! The route bot's actions: shooting, fetching, throwing and catching.

use systemflare_core::Vec3;
use systemflare_core::math::{direction, horizontal, inverse_lerp};
use systemflare_sim::{Action, Event, Player, Prop, Tether, ThrowKind, World};

use super::{RouteBot, RouteIntent};
use crate::route::{LegAction, RouteLeg};
use crate::{Course, CourseRun, GoalAction};

/// A throw sweeps the aim through this angle, in this many ticks.
const FLICK_DEGREES: f64 = 125.0;
const FLICK_TICKS: u32 = 30;
/// How long a hooked prop is given to arrive before it is whipped.
const PULL_TICKS: u32 = 70;
/// In a fight it closes to this distance, and circles there.
const FIGHTING_RANGE: f64 = 12.0;
/// A leg's `shoot` waits until its target is this near, in AU, so that the shard's drop does not matter.
const SHOT_RANGE: f64 = 90.0;
/// How wide a berth a shot gives to edges, in AU: the shard's own radius and its drop.
const SHOT_CLEARANCE: f64 = 0.4;
/// A barrier this near to the target of a shot, in AU, is taken to be that target.
const BARRIER_REACH: f64 = 4.0;

/// Whether the leg's action was completed on the last tick.
pub(super) fn is_done(leg: &RouteLeg, course: &Course, world: &World) -> bool {
    let did = |action: GoalAction| action.was_done(world, CourseRun::PLAYER);
    let is_shot =
        |event: &Event| matches!(event, Event::Throw { player: CourseRun::PLAYER, kind: ThrowKind::Rail, .. });
    match leg.action {
        LegAction::Rail => world.events().iter().any(is_shot),
        LegAction::Turbo => did(GoalAction::Turbo),
        LegAction::Ride => did(GoalAction::Ride),
        LegAction::Fetch => did(GoalAction::Fetch),
        LegAction::Throw | LegAction::Whip => did(GoalAction::Throw),
        LegAction::Catch | LegAction::Reroute => did(GoalAction::Catch),
        LegAction::Tether => world.events().iter().any(|event| matches!(event, Event::Knockdown { .. })),
        LegAction::Fight => did(GoalAction::Kill),
        LegAction::Stomp => stomp_victim(leg, course, world).is_none(),
        LegAction::Pad => {
            world.events().iter().any(|event| matches!(event, Event::Launch { player: CourseRun::PLAYER, .. }))
        }
        LegAction::Portal => {
            world.events().iter().any(|event| matches!(event, Event::Teleport { player: CourseRun::PLAYER, .. }))
        }
        // These have no action to wait for.
        LegAction::Rush
        | LegAction::Run
        | LegAction::Coast
        | LegAction::Jump
        | LegAction::Boost
        | LegAction::Disarm
        | LegAction::Swing
        | LegAction::Reel
        | LegAction::Dash
        | LegAction::Hook => true,
    }
}

/// The dummy whose post is nearest to a `stomp` leg's `at`, until it is down.
pub(super) fn stomp_victim<'a>(leg: &RouteLeg, course: &Course, world: &'a World) -> Option<&'a Player> {
    let at = leg.aim_point.filter(|_| leg.action == LegAction::Stomp)?;
    let dummies = course.dummies.iter().map(|post| (post.position - at).norm()).zip(&world.players()[1..]);
    dummies.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, dummy)| dummy).filter(|dummy| dummy.is_alive())
}

impl RouteBot {
    /// Charges the rail for the oldest queued shot, and takes the aim only on the tick that it fires.
    pub(super) fn take_queued_shot(&mut self, intent: &mut RouteIntent) {
        let Some(&target) = self.shots.front() else { return };
        let (me, tuning) = (intent.me, intent.world.level().tuning());
        let (eye, is_ready) = (me.body().eye(tuning), me.rail().charge(tuning) == Some(1.0) && me.rail().is_loaded());
        let is_hooking = intent.held.contains(Action::Hook) && !intent.held_before.contains(Action::Hook);
        let is_clear = || {
            let hit = intent.world.terrain().sweep_sphere(eye, SHOT_CLEARANCE, target - eye);
            hit.is_none_or(|hit| hit.barrier.is_some() && (hit.center - target).norm() < BARRIER_REACH)
        };
        let fires = is_ready && !is_hooking && (target - eye).norm() <= SHOT_RANGE && is_clear();
        intent.hold(Action::Secondary, !fires);
        if fires {
            intent.aim_at(target);
            self.shots.pop_front();
        }
    }

    pub(super) fn perform_action(&mut self, leg: &RouteLeg, intent: &mut RouteIntent) {
        let tuning = intent.world.level().tuning();
        match (leg.action, leg.aim_point) {
            (LegAction::Rail, Some(target)) => shoot(target, intent),
            (LegAction::Turbo, _) => {
                let is_charged = intent.me.body().turbo_charge() >= tuning.turbo.threshold.seconds();
                intent.hold(Action::Turbo, !is_charged);
            }
            (LegAction::Ride, _) => {
                let line = intent.me.body().line_in_reach(intent.aim.look(), intent.world.terrain(), tuning);
                intent.tap(Action::Catch, line.is_some());
            }
            (LegAction::Fetch, Some(point)) => hook_prop(point, intent),
            (LegAction::Throw, Some(target)) => self.flick(target, intent),
            (LegAction::Whip, Some(target)) => self.whip(target, intent),
            (LegAction::Catch | LegAction::Reroute, target) => catch(target, intent),
            (LegAction::Tether, _) => {
                if let Some(enemy) = nearest_enemy(intent) {
                    intent.aim_at(enemy.chest(tuning));
                    // It taps until the hook catches, and then holds.
                    let hook = intent.me.tether().is_some() || !intent.held_before.contains(Action::Hook);
                    intent.hold(Action::Hook, hook);
                }
            }
            (LegAction::Fight, _) => fight(intent),
            _ => {}
        }
    }

    /// Sweeps the aim in from the side, as a player does, and releases as it reaches the target.
    fn flick(&mut self, target: Vec3, intent: &mut RouteIntent) {
        if intent.me.follow_through().is_running() {
            return;
        }
        intent.aim_at(target);
        intent.aim =
            intent.aim.turned(FLICK_DEGREES * inverse_lerp(self.flick_ticks.into(), FLICK_TICKS.into(), 0.0), 0.0);
        intent.hold(Action::QuickTurn, self.flick_ticks == 0);
        intent.hold(Action::Primary, self.flick_ticks <= FLICK_TICKS);
        self.flick_ticks += 1;
    }

    fn whip(&mut self, target: Vec3, intent: &mut RouteIntent) {
        if !matches!(intent.me.tether(), Some(Tether::Prop(_))) {
            return hook_prop(intent.me.position(), intent);
        }
        intent.hold(Action::Hook, true);
        intent.aim = intent.me.aim();
        if self.ticks_on_leg > PULL_TICKS {
            self.flick(target, intent);
        }
    }
}

/// Charges the rail, and fires once it is ready and the target is in sight.
fn shoot(target: Vec3, intent: &mut RouteIntent) {
    let (me, tuning) = (intent.me, intent.world.level().tuning());
    let is_ready = me.rail().charge(tuning) == Some(1.0) && me.rail().is_loaded();
    intent.aim_at(target);
    intent.hold(
        Action::Secondary,
        !(is_ready && intent.world.terrain().has_line_of_sight(me.body().eye(tuning), just_before(target, me))),
    );
}

/// A point just short of `target`, which may be inside a barrier, for a line-of-sight test.
fn just_before(target: Vec3, me: &Player) -> Vec3 {
    target.lerp(&me.position(), 0.05) + direction(me.position() - target).unwrap_or_default()
}

/// Taps the hook on the resting prop that is nearest to `point`.
fn hook_prop(point: Vec3, intent: &mut RouteIntent) {
    let distance = |prop: &Prop| (prop.motion.position - point).norm();
    let resting = intent.world.props().iter().filter(|prop| prop.is_loose());
    if let Some(prop) =
        resting.min_by(|a, b| distance(a).total_cmp(&distance(b))).filter(|_| intent.me.tether().is_none())
    {
        intent.aim_at(prop.motion.position);
        let found = intent.world.actors().hook_target(CourseRun::PLAYER, intent.aim, intent.world.level());
        intent.tap(Action::Hook, found.is_some_and(|found| matches!(found.tether, Tether::Prop(_))));
    }
}

/// With a `target`, it re-routes the prop there.
fn catch(target: Option<Vec3>, intent: &mut RouteIntent) {
    let (me, tuning) = (intent.me, intent.world.level().tuning());
    let is_coming =
        |prop: &&Prop| prop.is_flying() && prop.motion.velocity.dot(&(me.position() - prop.motion.position)) > 0.0;
    let Some(prop) = intent.world.props().iter().find(is_coming) else { return };
    let gap = (prop.motion.position - me.chest(tuning)).norm() - tuning.catch.reach;
    intent.aim_at(target.unwrap_or(prop.motion.position));
    intent.hold(Action::Primary, target.is_some());
    intent.hold(Action::Catch, gap < prop.motion.velocity.norm() * tuning.catch.window.seconds() / 2.0);
}

fn nearest_enemy<'a>(intent: &RouteIntent<'a>) -> Option<&'a Player> {
    let distance = |other: &Player| (other.position() - intent.me.position()).norm();
    intent.world.players()[1..]
        .iter()
        .filter(|other| other.is_alive())
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

fn fight(intent: &mut RouteIntent) {
    let Some(enemy) = nearest_enemy(intent) else { return };
    let (tuning, offset) = (intent.world.level().tuning(), horizontal(enemy.position() - intent.me.position()));
    shoot(enemy.chest(tuning) + enemy.velocity() * (offset.norm() / tuning.speeds().high), intent);
    intent.wish_dir = if offset.norm() > FIGHTING_RANGE { intent.aim.forward() } else { intent.aim.right() };
}
