//! The states of the tactics state machine, and one tick of each.

use systemflare_core::math::angle_between;
use systemflare_core::{Aim, PropId, Ticks, Vec3};
use systemflare_sim::{Action, Tether};

use super::attacks::AttackContext;
use super::status::{PlanStatus, hold, hook_along};
use crate::context::{BotContext, BotIntent};
use crate::perception::PerceivedEnemy;
use crate::steering::Steering;

#[derive(Debug, Clone, Copy)]
pub(crate) enum Plan {
    /// Hook the world, to gain speed.
    RopeSwing { anchor: Vec3, time_on_rope: Ticks },
    /// Hook a prop, to take it in hand or to whip it.
    Fetch { prop: PropId, whip: bool },
    /// Spin the flail up toward `side`, and let it go at the enemy.
    Whip { side: f64 },
    /// Turn away to `side`, flick back and throw the held prop.
    Throw { side: f64 },
    /// Charge into the enemy.
    Stomp,
    /// Face an enemy who is winding up, ready to re-route their throw.
    Guard,
    /// Hook the enemy: reel them in, and throw them once they are stunned.
    Tether {
        side: f64,
        /// The aim of that throw.
        slam: Option<Aim>,
    },
}

impl Plan {
    pub(super) fn is_attack(&self) -> bool {
        !matches!(self, Self::RopeSwing { .. } | Self::Fetch { .. })
    }

    /// Whether it needs the hook or moves the body, when steering cannot spare that.
    pub(super) fn would_spoil(&self, steering: &Steering) -> bool {
        match self {
            Self::RopeSwing { .. } | Self::Stomp | Self::Tether { .. } => steering.is_committed(),
            Self::Fetch { .. } | Self::Whip { .. } => steering.is_swinging(),
            Self::Throw { .. } | Self::Guard => false,
        }
    }

    pub(crate) fn timeout(&self) -> Ticks {
        Ticks(match self {
            Self::Guard => 70,
            Self::Tether { .. } => 320,
            Self::RopeSwing { .. } | Self::Fetch { .. } | Self::Whip { .. } | Self::Throw { .. } | Self::Stomp => 220,
        })
    }

    /// `error` is the plan's initial aim error.
    pub(crate) fn update(
        &mut self,
        intent: &mut BotIntent,
        enemy: Option<PerceivedEnemy>,
        plan_age: &mut Ticks,
        error: [f64; 2],
        ctx: &BotContext,
    ) -> PlanStatus {
        let age = *plan_age;
        let attack = enemy.map(|enemy| AttackContext::new(enemy, error, age, ctx));
        match (&mut *self, attack) {
            (Self::RopeSwing { anchor, time_on_rope }, _) => rope_swing(intent, *anchor, time_on_rope, age, ctx),
            (&mut Self::Fetch { prop, whip: true }, Some(attack)) if ctx.me.tether() == Some(Tether::Prop(prop)) => {
                (*self, *plan_age) = (Self::Whip { side: attack.flick_side() }, Ticks::ZERO);
                hold(intent, Action::Hook)
            }
            (Self::Fetch { prop, .. }, _) => fetch(intent, *prop, age, ctx),
            (Self::Whip { side }, Some(attack)) if ctx.me.tether().is_some() => attack.whip(intent, *side),
            (Self::Guard, Some(attack)) => attack.guard(intent),
            (Self::Throw { side }, Some(attack)) if ctx.me.held_prop().is_some() => attack.throw(intent, *side, age),
            (Self::Stomp, Some(attack)) => attack.stomp(intent),
            (Self::Tether { side, slam }, Some(attack)) => attack.tether(intent, *side, slam, age),
            // The enemy, the flail or the held prop has been lost.
            (Self::Whip { .. } | Self::Guard | Self::Throw { .. } | Self::Stomp | Self::Tether { .. }, _) => {
                PlanStatus::Aborted
            }
        }
    }
}

fn rope_swing(
    intent: &mut BotIntent,
    wanted: Vec3,
    time_on_rope: &mut Ticks,
    age: Ticks,
    ctx: &BotContext,
) -> PlanStatus {
    let Some(tether) = ctx.me.tether() else {
        return if time_on_rope.is_running() {
            PlanStatus::Done
        } else {
            hook_along(intent, ctx.aim_at(wanted), age, ctx)
        };
    };
    let Tether::World(anchor) = tether else { return PlanStatus::Done };
    time_on_rope.count_up();
    let (offset, velocity) = (anchor - ctx.eye, ctx.me.velocity());
    // Let go before the rope turns speed into height, or pulls the bot into the anchor.
    let is_past_anchor = angle_between(offset, velocity).to_degrees() > 75.0 && time_on_rope.0 > 20;
    let should_release =
        is_past_anchor || offset.norm() < 12.0 || velocity.y > ctx.speeds.base * 1.1 || time_on_rope.0 > 150;
    if should_release { PlanStatus::Done } else { hold(intent, Action::Hook) }
}

fn fetch(intent: &mut BotIntent, prop: PropId, age: Ticks, ctx: &BotContext) -> PlanStatus {
    match ctx.world.actors().prop(prop).filter(|prop| prop.is_loose() && ctx.me.tether().is_none()) {
        Some(prop) => hook_along(intent, ctx.aim_at(prop.motion.position), age, ctx),
        // Releasing a slow flail picks it up.
        None => PlanStatus::Done,
    }
}
