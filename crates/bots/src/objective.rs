//! A bot's role in a mode with a core. The core's beacon is visible everywhere, so this needs no perception.

use systemflare_core::{PropId, Vec3};
use systemflare_sim::{Action, Player};

use crate::context::{BotContext, BotIntent};

#[derive(Debug, Clone, Copy)]
pub(crate) enum Objective<'a> {
    /// It has the core, and keeps moving.
    Carry,
    /// Nobody has the core.
    Fetch(PropId),
    /// An enemy has the core.
    Hunt(&'a Player),
}

impl<'a> Objective<'a> {
    /// `None` with no core, or when a team-mate carries it.
    pub(crate) fn of(ctx: &BotContext<'a>) -> Option<Self> {
        let core = ctx.world.core()?;
        match core.carrier().map(|id| ctx.world.player(id)) {
            None => Some(Self::Fetch(core.id)),
            Some(carrier) if carrier.id() == ctx.me.id() => Some(Self::Carry),
            Some(carrier) => carrier.is_enemy_of(ctx.me).then_some(Self::Hunt(carrier)),
        }
    }

    pub(crate) fn apply(self, intent: &mut BotIntent, ctx: &BotContext) {
        match self {
            Self::Carry => intent.goal = None,
            Self::Hunt(carrier) if !intent.rushing => intent.goal = Some(intercept_point(carrier, ctx)),
            Self::Hunt(_) => {}
            Self::Fetch(prop) => {
                let Some(position) = ctx.world.actors().prop(prop).map(|prop| prop.motion.position) else { return };
                let in_reach = (position - ctx.me.chest(ctx.tuning)).norm() < ctx.tuning.catch.reach;
                (intent.goal, intent.rushing) = (Some(position), false);
                // It taps, since only a press picks a prop up.
                intent.hold(Action::Catch, in_reach && ctx.is_due(2));
            }
        }
    }
}

/// Leads the carrier, since one at Terminal cannot be caught from behind.
fn intercept_point(carrier: &Player, ctx: &BotContext) -> Vec3 {
    let after = |seconds: f64| carrier.position() + carrier.velocity() * seconds;
    let travel_time = ((carrier.position() - ctx.me.position()).norm() / ctx.speeds.chained).min(3.0);
    [1.0, 0.6, 0.3]
        .map(|fraction| after(travel_time * fraction))
        .into_iter()
        .find(|point| ctx.nav_grid.is_open(*point))
        .unwrap_or(after(0.0))
}
