//! The route bot's movement: steering toward a leg's waypoint, with dashes, jumps and swings.

use systemflare_core::math::{direction, horizontal};
use systemflare_core::{Aim, Vec3};
use systemflare_sim::{Action, Player, PlayerState, Tether};

use super::actions::stomp_victim;
use super::{RouteBot, RouteIntent};
use crate::route::{LegAction, RouteLeg};

/// It steers for a point this far past the waypoint, so that it does not swerve on arrival.
const LOOKAHEAD_SECONDS: f64 = 0.15;
/// It dashes below this fraction of High.
const DASH_BELOW: f64 = 0.92;
/// When reeling, it lets go this many AU before the anchor.
const REEL_CLEARANCE: f64 = 8.0;
/// A `hook` leg takes any hold this many AU from its `at`.
const ANCHOR_TOLERANCE: f64 = 8.0;

impl RouteBot {
    pub(super) fn travel(&self, leg: &RouteLeg, intent: &mut RouteIntent) {
        let (me, tuning) = (intent.me, intent.world.level().tuning());
        let victim = stomp_victim(leg, intent.course, intent.world).map(Player::position);
        let Some(to) = victim.or(leg.waypoint) else { return };
        let must_touch = victim.is_some() || leg.action.ends_on_touch();
        let ahead = if must_touch { to } else { to + self.heading * me.speed() * LOOKAHEAD_SECONDS };
        intent.wish_dir = direction(horizontal(ahead - me.position())).unwrap_or(self.heading);
        intent.aim = Aim::from_direction(intent.wish_dir);
        if leg.action == LegAction::Run {
            return;
        }
        let (speeds, is_grounded) = (tuning.speeds(), matches!(me.state(), PlayerState::Ground | PlayerState::Slide));
        let next = intent.course.legs(self.route).get(self.leg + 1);
        let saved_dashes = if next.is_some_and(|next| next.action == LegAction::Dash) { 1.0 } else { 0.0 };
        let has_dash = me.body().dash_charges(tuning) >= 1.0 + saved_dashes;
        let may_dash = is_grounded && leg.action.may_dash();
        intent.tap(Action::Dash, may_dash && has_dash && me.speed() < DASH_BELOW * speeds.high);
        intent.hold(Action::Slide, me.speed() > 1.5 * speeds.base);
        match (leg.action, leg.aim_point) {
            (LegAction::Jump, _) => intent.tap(Action::Jump, self.ticks_on_leg < 2),
            (LegAction::Dash, _) => intent.tap(Action::Dash, self.ticks_on_leg < 2),
            (LegAction::Boost, _) => {
                intent.tap(Action::Catch, self.ticks_on_leg < 2);
                intent.tap(Action::Jump, self.ticks_on_leg < 2);
            }
            (LegAction::Disarm, _) => {
                let travel = me.velocity() * tuning.catch.window.seconds() / 2.0;
                let traps = &intent.world.level().arena().traps;
                let is_near = traps
                    .iter()
                    .any(|trap| trap.sweep_box(me.chest(tuning), Vec3::repeat(tuning.body.radius), travel).is_some());
                intent.hold(Action::Catch, is_near);
            }
            (LegAction::Swing, Some(anchor)) => self.swing(anchor, to, intent),
            (LegAction::Reel, Some(anchor)) => reel(anchor, intent),
            (LegAction::Hook, Some(anchor)) => self.hold_rope(anchor, intent),
            _ => {}
        }
    }

    /// Lets go of the last leg's rope, hooks `anchor` as soon as it can, and holds on.
    fn hold_rope(&self, anchor: Vec3, intent: &mut RouteIntent) {
        intent.aim_at(anchor);
        if intent.me.tether().is_some() {
            intent.hold(Action::Hook, self.ticks_on_leg > 0);
        } else {
            let found = intent.world.actors().hook_target(intent.me.id(), intent.aim, intent.world.level());
            intent.tap(Action::Hook, found.is_some_and(|found| (found.point - anchor).norm() < ANCHOR_TOLERANCE));
        }
    }

    /// Keeps the rope for as long as free flight would fall short of `to`.
    fn swing(&self, anchor: Vec3, to: Vec3, intent: &mut RouteIntent) {
        let (me, tuning) = (intent.me, intent.world.level().tuning());
        let time = (to - me.position()).dot(&self.heading) / me.velocity().dot(&self.heading).max(1.0);
        let height = me.position().y + me.velocity().y * time - tuning.scale(tuning.gravity) * time * time / 2.0;
        let offset = anchor - me.body().eye(tuning);
        intent.aim_at(anchor);
        if me.tether().is_some() {
            intent.hold(Action::Hook, height < to.y);
        } else {
            intent.tap(
                Action::Hook,
                height < to.y && offset.norm() < tuning.hook.range && offset.dot(&self.heading) > 0.0,
            );
        }
    }
}

/// Keeps a rope on `anchor` for as long as that is in sight and well ahead.
fn reel(anchor: Vec3, intent: &mut RouteIntent) {
    let (me, level) = (intent.me, intent.world.level());
    let is_ahead = |point: Vec3| (point - me.position()).dot(&intent.wish_dir) > REEL_CLEARANCE;
    let is_wanted = |point: Vec3| is_ahead(point) && (point - anchor).norm() < REEL_CLEARANCE;
    let aim = Aim::from_direction(anchor - me.body().eye(level.tuning()));
    let is_on_anchor = |tether: Tether| matches!(tether, Tether::World(point) if is_wanted(point));
    let keep_rope = me.tether().map(is_on_anchor);
    let would_catch =
        || intent.world.actors().hook_target(me.id(), aim, level).is_some_and(|target| is_on_anchor(target.tether));
    match keep_rope {
        Some(keep_rope) => intent.hold(Action::Hook, keep_rope),
        None => intent.tap(Action::Hook, would_catch()),
    }
    intent.aim = aim;
}
