//! A leg's job: shooting, fetching, throwing and catching.

use systemflare_core::Vec3;
use systemflare_core::math::{direction, horizontal, progress};
use systemflare_sim::{Action, Event, Player, Prop, Tether, ThrowKind, World};

use super::{Intent, Pacemaker};
use crate::route::{Leg, Manner};
use crate::{Deed, Run};

/// A flick, in degrees and in ticks.
const FLICK: (f64, u32) = (125.0, 30);
/// Ticks for which a hooked prop is left to arrive, before it is whipped.
const YANK: u32 = 70;
/// In a fight it closes to this distance, and circles there.
const FIGHTING_RANGE: f64 = 12.0;

pub(super) fn is_done(leg: &Leg, world: &World) -> bool {
    let did = |deed: Deed| deed.was_done(world, Run::PLAYER);
    let is_shot = |event: &Event| matches!(event, Event::Throw { player: Run::PLAYER, kind: ThrowKind::Rail, .. });
    match leg.how {
        Manner::Rail => world.events().iter().any(is_shot),
        Manner::Turbo => did(Deed::Turbo),
        Manner::Ride => did(Deed::Ride),
        Manner::Fetch => did(Deed::Fetch),
        Manner::Throw | Manner::Whip => did(Deed::Throw),
        Manner::Catch | Manner::Reroute => did(Deed::Catch),
        Manner::Tether => world.events().iter().any(|event| matches!(event, Event::Knockdown { .. })),
        Manner::Fight => did(Deed::Kill),
        _ => true,
    }
}

impl Pacemaker {
    pub(super) fn work(&mut self, leg: &Leg, intent: &mut Intent) {
        let tuning = intent.world.level().tuning();
        match (leg.how, leg.at) {
            (Manner::Rail, Some(target)) => shoot(target, intent),
            (Manner::Turbo, _) => {
                let is_charged = intent.me.body().turbo_charge() >= tuning.turbo.threshold.seconds();
                intent.hold(Action::Turbo, !is_charged);
            }
            (Manner::Ride, _) => {
                let line = intent.me.body().line_in_reach(intent.aim.look(), intent.world.terrain(), tuning);
                intent.tap(Action::Catch, line.is_some());
            }
            (Manner::Fetch, Some(place)) => hook_prop(place, intent),
            (Manner::Throw, Some(target)) => self.flick(target, intent),
            (Manner::Whip, Some(target)) => self.whip(target, intent),
            (Manner::Catch | Manner::Reroute, target) => catch(target, intent),
            (Manner::Tether, _) => {
                if let Some(enemy) = nearest_enemy(intent) {
                    intent.aim_at(enemy.chest(tuning));
                    intent
                        .hold(Action::Hook, intent.me.tether().is_some() || !intent.held_before.contains(Action::Hook));
                }
            }
            (Manner::Fight, _) => fight(intent),
            _ => {}
        }
    }

    /// Starts from the side, as a player does, and lets go as the view arrives.
    fn flick(&mut self, target: Vec3, intent: &mut Intent) {
        if intent.me.follow_through().is_running() {
            return;
        }
        intent.aim_at(target);
        intent.aim = intent.aim.turned(FLICK.0 * progress(self.busy.into(), FLICK.1.into(), 0.0), 0.0);
        intent.hold(Action::QuickTurn, self.busy == 0);
        intent.hold(Action::Primary, self.busy <= FLICK.1);
        self.busy += 1;
    }

    fn whip(&mut self, target: Vec3, intent: &mut Intent) {
        if !matches!(intent.me.tether(), Some(Tether::Prop(_))) {
            return hook_prop(intent.me.position(), intent);
        }
        intent.hold(Action::Hook, true);
        intent.aim = intent.me.aim();
        if self.ticks_on_leg > YANK {
            self.flick(target, intent);
        }
    }
}

fn shoot(target: Vec3, intent: &mut Intent) {
    let (me, tuning) = (intent.me, intent.world.level().tuning());
    let is_ready = me.rail().charge(tuning) == Some(1.0) && me.rail().is_loaded();
    intent.aim_at(target);
    intent.hold(Action::Secondary, !(is_ready && intent.world.terrain().sees(me.body().eye(tuning), near(target, me))));
}

/// Just this side of `target`, which may be the middle of a barrier.
fn near(target: Vec3, me: &Player) -> Vec3 {
    target.lerp(&me.position(), 0.05) + direction(me.position() - target).unwrap_or_default()
}

/// Taps the hook on the resting prop that is nearest to `place`.
fn hook_prop(place: Vec3, intent: &mut Intent) {
    let away = |prop: &Prop| (prop.motion.position - place).norm();
    let resting = intent.world.props().iter().filter(|prop| prop.is_loose());
    if let Some(prop) = resting.min_by(|a, b| away(a).total_cmp(&away(b))).filter(|_| intent.me.tether().is_none()) {
        intent.aim_at(prop.motion.position);
        let found = intent.world.actors().hook_target(Run::PLAYER, intent.aim, intent.world.level());
        intent.tap(Action::Hook, found.is_some_and(|found| matches!(found.tether, Tether::Prop(_))));
    }
}

/// With a target, it sends the prop there.
fn catch(target: Option<Vec3>, intent: &mut Intent) {
    let (me, tuning) = (intent.me, intent.world.level().tuning());
    let is_coming =
        |prop: &&Prop| prop.is_flying() && prop.motion.velocity.dot(&(me.position() - prop.motion.position)) > 0.0;
    let Some(prop) = intent.world.props().iter().find(is_coming) else { return };
    let gap = (prop.motion.position - me.chest(tuning)).norm() - tuning.catch.reach;
    intent.aim_at(target.unwrap_or(prop.motion.position));
    intent.hold(Action::Primary, target.is_some());
    intent.hold(Action::Catch, gap < prop.motion.velocity.norm() * tuning.catch.window.seconds() / 2.0);
}

fn nearest_enemy<'a>(intent: &Intent<'a>) -> Option<&'a Player> {
    let away = |other: &Player| (other.position() - intent.me.position()).norm();
    intent.world.players()[1..].iter().filter(|other| other.is_alive()).min_by(|a, b| away(a).total_cmp(&away(b)))
}

fn fight(intent: &mut Intent) {
    let Some(enemy) = nearest_enemy(intent) else { return };
    let (tuning, offset) = (intent.world.level().tuning(), horizontal(enemy.position() - intent.me.position()));
    shoot(enemy.chest(tuning) + enemy.velocity() * (offset.norm() / tuning.speeds().high), intent);
    intent.wish = if offset.norm() > FIGHTING_RANGE { intent.aim.forward() } else { intent.aim.right() };
}
