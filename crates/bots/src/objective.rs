//! What a bot does about the core, whose beacon everybody can see.

use systemflare_core::{PropId, Vec3};
use systemflare_sim::{Action, Player};

use crate::bot::{BotContext, BotIntent};

/// A bot's part in a match with a core.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Objective<'a> {
    /// Keep hold of it, and keep moving.
    Carry,
    /// Get to it before the other team does.
    Fetch(PropId),
    /// Bring down whoever has it.
    Hunt(&'a Player),
}

impl<'a> Objective<'a> {
    /// With no core, or a team-mate carrying it, a bot simply fights.
    pub(crate) fn of(now: &BotContext<'a>) -> Option<Self> {
        let core = now.world.core()?;
        match core.carrier().map(|id| now.world.player(id)) {
            None => Some(Self::Fetch(core.id)),
            Some(carrier) if carrier.id() == now.me.id() => Some(Self::Carry),
            Some(carrier) => carrier.is_enemy_of(now.me).then_some(Self::Hunt(carrier)),
        }
    }

    pub(crate) fn apply(self, wishes: &mut BotIntent, now: &BotContext) {
        match self {
            Self::Carry => wishes.goal = None,
            Self::Hunt(carrier) if !wishes.charging => wishes.goal = Some(intercept_point(carrier, now)),
            Self::Hunt(_) => {}
            Self::Fetch(prop) => {
                let Some(place) = now.world.actors().prop(prop).map(|prop| prop.motion.position) else { return };
                let in_reach = (place - now.me.chest(now.tuning)).norm() < now.tuning.catch.reach;
                (wishes.goal, wishes.charging) = (Some(place), false);
                wishes.hold(Action::Catch, in_reach && now.every(2));
            }
        }
    }
}

/// Where to cut a carrier off, since nobody catches one at Terminal from behind.
fn intercept_point(carrier: &Player, now: &BotContext) -> Vec3 {
    let after = |seconds: f64| carrier.position() + carrier.velocity() * seconds;
    let journey = ((carrier.position() - now.me.position()).norm() / now.speeds.chained).min(3.0);
    [1.0, 0.6, 0.3]
        .map(|share| after(journey * share))
        .into_iter()
        .find(|point| now.nav_grid.is_open(*point))
        .unwrap_or(after(0.0))
}
