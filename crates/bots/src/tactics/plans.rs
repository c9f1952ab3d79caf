//! Each plan, as the aim and the buttons of one tick.

use systemflare_core::math::angle_between;
use systemflare_core::{Aim, PropId, Ticks, Vec3};
use systemflare_sim::{Action, Tether};

use super::attacks::AttackAim;
use crate::bot::{BotContext, BotIntent};
use crate::perception::PerceivedEnemy;

#[derive(Debug, Clone, Copy)]
pub(super) enum Plan {
    /// Hook the world, for speed.
    Swing {
        anchor: Vec3,
        roped: Ticks,
    },
    /// Hook a prop: into the hand, or on into a whip.
    Fetch {
        prop: PropId,
        whip: bool,
    },
    /// Spin the flail up toward `side`, and let it go at the enemy.
    Whip {
        side: f64,
    },
    /// Turn away to one side, flick back and throw what is in hand.
    Throw {
        side: f64,
    },
    Stomp,
    /// Face somebody who is winding up, ready to send their throw back.
    Guard,
    /// Hook the enemy: reel them in, or whip them if they are down.
    Tether {
        side: f64,
        /// Where they are to be thrown, once they are down.
        slam: Option<Aim>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum PlanStatus {
    Running,
    Done,
    /// Let go of everything, and fire nothing.
    Aborted,
}

impl Plan {
    pub(super) fn is_attack(&self) -> bool {
        !matches!(self, Self::Swing { .. } | Self::Fetch { .. })
    }

    /// It is given up after this long.
    pub(super) fn timeout(&self) -> Ticks {
        Ticks(match self {
            Self::Guard => 70,
            Self::Tether { .. } => 320,
            Self::Swing { .. } | Self::Fetch { .. } | Self::Whip { .. } | Self::Throw { .. } | Self::Stomp => 220,
        })
    }

    /// `error` is how far off any aim at the enemy is at first.
    pub(super) fn update(
        &mut self,
        wishes: &mut BotIntent,
        enemy: Option<PerceivedEnemy>,
        plan_age: &mut Ticks,
        error: [f64; 2],
        now: &BotContext,
    ) -> PlanStatus {
        let age = *plan_age;
        let shot = enemy.map(|enemy| AttackAim::new(enemy, error, age, now));
        match (&mut *self, shot) {
            (Self::Swing { anchor, roped }, _) => swing(wishes, *anchor, roped, age, now),
            (&mut Self::Fetch { prop, whip: true }, Some(shot)) if now.me.tether() == Some(Tether::Prop(prop)) => {
                (*self, *plan_age) = (Self::Whip { side: shot.flick_side() }, Ticks::ZERO);
                hold(wishes, Action::Hook)
            }
            (Self::Fetch { prop, .. }, _) => fetch(wishes, *prop, age, now),
            (Self::Whip { side }, Some(shot)) if now.me.tether().is_some() => shot.whip(wishes, *side),
            (Self::Guard, Some(shot)) => shot.guard(wishes),
            (Self::Throw { side }, Some(shot)) if now.me.held_prop().is_some() => shot.throw(wishes, *side, age),
            (Self::Stomp, Some(shot)) => shot.stomp(wishes),
            (Self::Tether { side, slam }, Some(shot)) => shot.tether(wishes, *side, slam, age),
            _ => PlanStatus::Aborted,
        }
    }
}

pub(super) fn hold(wishes: &mut BotIntent, action: Action) -> PlanStatus {
    wishes.hold(action, true);
    PlanStatus::Running
}

/// Looks along `aim`, and fires the hook once it is there. It gives up if that has not worked in good time.
pub(super) fn hook_along(wishes: &mut BotIntent, aim: Aim, age: Ticks, now: &BotContext) -> PlanStatus {
    wishes.aim = Some(aim);
    wishes.hold(Action::Hook, now.is_aiming_at(aim, 1.5));
    if age.0 > now.tuning.view.turn_time.0 * 2 { PlanStatus::Done } else { PlanStatus::Running }
}

fn swing(wishes: &mut BotIntent, wanted: Vec3, roped: &mut Ticks, age: Ticks, now: &BotContext) -> PlanStatus {
    let Some(tether) = now.me.tether() else {
        return if roped.is_running() { PlanStatus::Done } else { hook_along(wishes, now.aim_at(wanted), age, now) };
    };
    let Tether::World(anchor) = tether else { return PlanStatus::Done };
    roped.count_up();
    let (offset, velocity) = (anchor - now.eye, now.me.velocity());
    // Let go before the rope turns speed into height, or leads into the anchor itself.
    let past = angle_between(offset, velocity).to_degrees() > 75.0 && roped.0 > 20;
    let spent = past || offset.norm() < 12.0 || velocity.y > now.speeds.base * 1.1 || roped.0 > 150;
    if spent { PlanStatus::Done } else { hold(wishes, Action::Hook) }
}

fn fetch(wishes: &mut BotIntent, prop: PropId, age: Ticks, now: &BotContext) -> PlanStatus {
    match now.world.actors().prop(prop).filter(|prop| prop.is_loose() && now.me.tether().is_none()) {
        Some(prop) => hook_along(wishes, now.aim_at(prop.motion.position), age, now),
        // Letting go of a slack flail brings it to hand.
        None => PlanStatus::Done,
    }
}
