//! [`PlanStatus`], which one tick of a plan returns, and the shared helpers that return one.

use systemflare_core::{Aim, Ticks};
use systemflare_sim::Action;

use crate::context::{BotContext, BotIntent};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PlanStatus {
    Running,
    /// The plan's buttons go up, which fires whatever they had charged.
    Done,
    /// The plan's buttons go up, and nothing fires.
    Aborted,
}

/// Keeps `action` down for another tick.
pub(crate) fn hold(intent: &mut BotIntent, action: Action) -> PlanStatus {
    intent.hold(action, true);
    PlanStatus::Running
}

/// Turns to `aim`, and fires the hook once it is there. It gives up after twice the turn time.
pub(super) fn hook_along(intent: &mut BotIntent, aim: Aim, age: Ticks, ctx: &BotContext) -> PlanStatus {
    intent.aim = Some(aim);
    intent.hold(Action::Hook, ctx.is_aiming_at(aim, 1.5));
    if age.0 > ctx.tuning.view.turn_time.0 * 2 { PlanStatus::Done } else { PlanStatus::Running }
}
