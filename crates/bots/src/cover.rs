//! Cover seeking: a bot with low health breaks its enemy's line of sight, and keeps moving so that it heals.

use systemflare_core::math::{UP, direction, horizontal};
use systemflare_core::{Aim, PropKind, Rng, Ticks, Vec3};

use crate::context::{BotContext, BotIntent};
use crate::perception::PerceivedEnemy;

/// Ticks between searches.
const SEARCH_INTERVAL: u64 = 30;
/// The fraction of full health below which a bot looks for cover.
const LOW_HEALTH: f64 = 0.5;
/// In AU.
const SEARCH_RANGE: f64 = 26.0;
/// How long it heads for one piece of cover.
const TIMEOUT: Ticks = Ticks(180);

#[derive(Debug, Clone, Default)]
pub(crate) struct CoverSeeker {
    position: Vec3,
    time_left: Ticks,
}

impl CoverSeeker {
    pub(crate) fn update(
        &mut self,
        intent: &mut BotIntent,
        enemy: Option<PerceivedEnemy>,
        ctx: &BotContext,
        rng: &mut Rng,
    ) {
        self.time_left.count_down();
        if ctx.is_due(SEARCH_INTERVAL)
            && !self.time_left.is_running()
            && ctx.me.health() < ctx.tuning.body.health * LOW_HEALTH
            && let Some(enemy) = enemy.filter(|enemy| enemy.in_sight && !enemy.stunned)
            && rng.chance(ctx.skill.defence)
            && let Some(position) = behind_terrain(&enemy, ctx).or_else(|| behind_crate(&enemy, ctx))
        {
            *self = Self { position, time_left: TIMEOUT };
        }
        if self.time_left.is_running() && !intent.rushing {
            intent.goal = Some(self.position);
        }
    }
}

/// The open floor out of the enemy's sight that needs the least turn.
fn behind_terrain(enemy: &PerceivedEnemy, ctx: &BotContext) -> Option<Vec3> {
    let ahead = Aim::from_direction(horizontal(ctx.me.velocity()));
    let candidate = |left: f64| ctx.me.position() + ahead.turned(left, 0.0).forward() * SEARCH_RANGE;
    let is_hidden = |feet: Vec3| !ctx.world.terrain().has_line_of_sight(enemy.chest, feet + UP * ctx.tuning.body.eye);
    let turns = [0.0, 30.0, -30.0, 60.0, -60.0, 100.0, -100.0];
    turns.into_iter().map(candidate).find(|&feet| ctx.nav_grid.is_open(feet) && is_hidden(feet))
}

/// The far side of a crate that is stacked chest high.
fn behind_crate(enemy: &PerceivedEnemy, ctx: &BotContext) -> Option<Vec3> {
    let chest = ctx.me.chest(ctx.tuning);
    let mut crates = ctx.world.props().iter().filter(|prop| prop.kind == PropKind::Crate && prop.is_resting());
    let stack = crates.find(|prop| {
        let offset = prop.motion.position - chest;
        offset.y.abs() < ctx.tuning.props.crate_.width / 2.0 && offset.norm() < SEARCH_RANGE
    })?;
    let beyond = direction(horizontal(stack.motion.position - enemy.chest))? * ctx.tuning.catch.reach;
    Some(stack.motion.position + beyond - (chest - ctx.me.position()))
}
