//! Move selection by utility: how well a move suits an enemy, how pressing that enemy is, and whether the move is new.

use systemflare_core::math::with_length;
use systemflare_core::{Rng, Vec3};
use systemflare_sim::{Attack, CatchWindow, Enemy, EnemyId, EnemyKind, EnemyState, Weapon};

use super::attacks::{Move, pulls_the_player};
use super::senses::{KnownEnemies, holds_still, is_attacking_me, is_noticed, position_after, time_left};
use crate::context::BotContext;
use crate::nav_grid::Safety;
use crate::profile::Tactic;
use crate::steering::Steering;
use crate::tactics::{Plan, best_debris, is_armed};

/// Only the nearest few of each kind are tested for line of sight.
const CANDIDATES_PER_KIND: usize = 3;
/// How long a move takes to prepare.
const WIND_UP_SECONDS: f64 = 0.55;
/// The range of each move, in AU. The rail reaches twice as far at an enemy that holds still.
const HOOK_RANGE: f64 = 45.0;
const THROW_RANGE: f64 = 38.0;
const WHIP_RANGE: f64 = 42.0;
const RAIL_RANGE: f64 = 20.0;
/// A move that would add to the score's variety is worth this many times as much.
const NOVELTY: f64 = 3.0;
/// It waits for a crate only with at most this many enemies within this many AU, and with more than this share
/// of full health.
const CROWD: usize = 2;
const CROWD_RANGE: f64 = 12.0;
const COUNTER_HEALTH: f64 = 0.6;

/// The best move now, and its target. Chance varies it.
pub(super) fn choose_move(
    known: &KnownEnemies,
    steering: &Steering,
    ctx: &BotContext,
    rng: &mut Rng,
) -> Option<(Move, Option<EnemyId>)> {
    let recent = ctx.world.referee().score(ctx.me.id()).recent_moves;
    let novelty = |attack: Attack| if recent.contains(attack) { 1.0 } else { NOVELTY };
    let (enemies, side) = (candidates(known, ctx), if rng.chance(0.5) { 1.0 } else { -1.0 });
    let debris = (ctx.may(Tactic::Throw) || ctx.may(Tactic::Whip)).then(|| best_debris(None, ctx)).flatten();
    let fetch = |whip| debris.map(|prop| Move::Debris(Plan::Fetch { prop: prop.id, whip }));
    if let Some(thrower) = choose_counter(known, ctx, rng).filter(|_| !Move::Counter.would_spoil(steering)) {
        return Some((Move::Counter, Some(thrower)));
    }
    let is_pressed = known.is_pressed(ctx);
    let wants_crate = wants_to_counter(known, ctx) && ctx.skill.defence >= 0.4;

    let mut options: Vec<(f64, Move, Option<EnemyId>)> = Vec::new();
    for enemy in &enemies {
        let hook_kill = if pulls_the_player(enemy) { Attack::Stomp } else { Attack::Body };
        let moves = [
            (rail_weight(enemy, ctx), Attack::Rail, Some(Move::Rail)),
            (throw_weight(enemy, ctx), Attack::Throw, Some(Move::Debris(Plan::Throw { side }))),
            (whip_weight(enemy, ctx), Attack::Whip, fetch(true)),
            (hook_weight(enemy, ctx), hook_kill, Some(Move::Hook { side, has_caught: false, slam: None })),
        ];
        // It lets a lone thrower throw, for the sake of the re-route.
        let is_spared = wants_crate && enemy.kind.properties().weapon == Weapon::Crate && is_about_to_throw(enemy, ctx);
        let can_wait = is_pressed && enemy.kind.properties().is_light;
        let urgency = weight_if(!is_spared, urgency(enemy, ctx) * if can_wait { 0.2 } else { 1.0 });
        options.extend(moves.into_iter().filter_map(|(weight, attack, chosen)| {
            Some((weight * urgency * novelty(attack), chosen?, Some(enemy.id)))
        }));
    }
    if !is_armed(ctx) && ctx.may(Tactic::Throw) {
        options.extend(fetch(false).map(|fetch| (0.3 * novelty(Attack::Throw), fetch, None)));
    }
    let possible = options.into_iter().filter(|(weight, chosen, _)| *weight > 0.0 && !chosen.would_spoil(steering));
    let varied = possible.map(|(weight, chosen, target)| (weight * rng.range(0.5, 1.0), chosen, target));
    varied.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, chosen, target)| (chosen, target))
}

/// A thrower that is winding up, if there is time to turn and meet its crate.
pub(super) fn choose_counter(known: &KnownEnemies, ctx: &BotContext, rng: &mut Rng) -> Option<EnemyId> {
    let is_throwing = |enemy: &Enemy| {
        enemy.kind.properties().weapon == Weapon::Crate
            && enemy.state == EnemyState::WindingUp
            && is_attacking_me(enemy, ctx)
    };
    let has_time =
        |enemy: &Enemy| time_left(enemy, ctx.tuning) > 0.0 && future_distance(enemy, ctx) > CROWD_RANGE / 2.0;
    let thrower = known.matching(is_throwing, ctx).find(has_time)?;
    let is_ready = ctx.me.catch_window() == CatchWindow::Ready && ctx.me.tether().is_none();
    (is_ready && wants_to_counter(known, ctx) && rng.chance(ctx.skill.defence)).then_some(thrower.id)
}

/// A catch means slowing down. That is worth it for a new move, while the bot is well and has room.
fn wants_to_counter(known: &KnownEnemies, ctx: &BotContext) -> bool {
    let is_allowed = matches!(ctx.tactic, Tactic::AllRound | Tactic::Camp) && ctx.tuning.attacks.debris;
    let is_near = |enemy: &Enemy| (enemy.position - ctx.eye).norm() < CROWD_RANGE;
    is_allowed
        && !ctx.world.referee().score(ctx.me.id()).recent_moves.contains(Attack::Reroute)
        && ctx.me.health() > ctx.tuning.body.health * COUNTER_HEALTH
        && known.matching(is_near, ctx).count() <= CROWD
        && !known.is_pressed(ctx)
}

/// Whether it has only just arrived or rested, and so is worth waiting for.
fn is_about_to_throw(enemy: &Enemy, ctx: &BotContext) -> bool {
    const PATIENCE_SECONDS: f64 = 1.5;
    let patience = enemy.kind.tuning(ctx.tuning).rest.seconds() + PATIENCE_SECONDS;
    enemy.state == EnemyState::Arriving || (enemy.state == EnemyState::Hunting && enemy.since.seconds() < patience)
}

/// The most pressing enemy that a projectile could hit now.
pub(super) fn choose_next_target(known: &KnownEnemies, ctx: &BotContext) -> Option<Enemy> {
    let exposed = candidates(known, ctx).into_iter().filter(|enemy| !enemy.is_shielded_from(ctx.eye, ctx.tuning));
    exposed.max_by(|a, b| urgency(a, ctx).total_cmp(&urgency(b, ctx)))
}

/// The nearest of each kind that it has noticed and can see.
fn candidates(known: &KnownEnemies, ctx: &BotContext) -> Vec<Enemy> {
    let mut enemies = known.fair_game(ctx);
    enemies.retain(|enemy| is_noticed(enemy, ctx) && (enemy.position - ctx.eye).norm() < ctx.tuning.hook.range);
    enemies.sort_by(|a, b| future_distance(a, ctx).total_cmp(&future_distance(b, ctx)));
    let nearest = |&kind: &EnemyKind| enemies.iter().filter(move |enemy| enemy.kind == kind).take(CANDIDATES_PER_KIND);
    EnemyKind::ALL.iter().flat_map(nearest).filter(|enemy| ctx.sees(enemy.position)).copied().collect()
}

/// A swarm is better bowled through, which leaves the attacks for the rest.
fn urgency(enemy: &Enemy, ctx: &BotContext) -> f64 {
    let worth = if enemy.kind.properties().is_light { 0.3 } else { 1.0 };
    let threat = if is_attacking_me(enemy, ctx) { 1.5 } else { 1.0 };
    worth * threat / (1.0 + future_distance(enemy, ctx) / WHIP_RANGE)
}

fn future_eye(ctx: &BotContext) -> Vec3 {
    ctx.eye + ctx.me.velocity() * WIND_UP_SECONDS
}

fn future_distance(enemy: &Enemy, ctx: &BotContext) -> f64 {
    (position_after(enemy, WIND_UP_SECONDS, ctx.tuning) - future_eye(ctx)).norm()
}

fn weight_if(is_possible: bool, weight: f64) -> f64 {
    if is_possible { weight } else { 0.0 }
}

/// Whether a projectile from within `range` would get past its shield.
fn is_open_to_fire(enemy: &Enemy, range: f64, ctx: &BotContext) -> bool {
    // A bot that is turning stays nearer than its velocity says.
    let distance = future_distance(enemy, ctx).min((enemy.position - ctx.eye).norm() + range / 5.0);
    distance < range && !enemy.is_shielded_from(future_eye(ctx), ctx.tuning)
}

/// How likely it is to stay for a throw or a shard. Even one that it dodges makes it stop to attack.
fn steadiness(enemy: &Enemy, ctx: &BotContext) -> f64 {
    let is_about_to_move = enemy.state == EnemyState::Hunting
        || (enemy.state == EnemyState::Recovering && time_left(enemy, ctx.tuning) < WIND_UP_SECONDS);
    if enemy.kind.properties().dodges_props && is_about_to_move { 0.2 } else { 1.0 }
}

fn rail_weight(enemy: &Enemy, ctx: &BotContext) -> f64 {
    let range = if holds_still(enemy) { 2.0 * RAIL_RANGE } else { RAIL_RANGE };
    let is_ready = ctx.may(Tactic::Rail) && ctx.me.rail().reload() <= ctx.tuning.rail.charge;
    let share_of_cap = libm::hypot(ctx.speeds.high, ctx.me.speed()) / ctx.tuning.scale(ctx.tuning.tiers.rail_cap);
    let would_kill = ctx.tuning.rail.damage * share_of_cap * share_of_cap >= enemy.health;
    let weight = steadiness(enemy, ctx) * if would_kill { 2.0 } else { 0.4 };
    weight_if(is_ready && is_open_to_fire(enemy, range, ctx), weight)
}

fn can_wind_up(ctx: &BotContext) -> bool {
    ctx.me.follow_through() <= ctx.tuning.view.turn_time
}

fn throw_weight(enemy: &Enemy, ctx: &BotContext) -> f64 {
    let is_ready = ctx.may(Tactic::Throw) && is_armed(ctx) && can_wind_up(ctx);
    weight_if(is_ready && is_open_to_fire(enemy, THROW_RANGE, ctx), 2.0 * steadiness(enemy, ctx))
}

fn whip_weight(enemy: &Enemy, ctx: &BotContext) -> f64 {
    let is_ready = ctx.may(Tactic::Whip) && can_wind_up(ctx);
    weight_if(is_ready && is_open_to_fire(enemy, WHIP_RANGE, ctx), 0.1 + 1.3 * ctx.skill.drive * ctx.skill.drive)
}

fn hook_weight(enemy: &Enemy, ctx: &BotContext) -> f64 {
    let (properties, offset) = (enemy.kind.properties(), enemy.position - ctx.eye);
    if offset.norm() > HOOK_RANGE || enemy.state == EnemyState::Hooked {
        return 0.0;
    }
    if !pulls_the_player(enemy) {
        let would_lower_shield = ctx.tactic.allows(Tactic::Tether) && enemy.has_shield_up();
        let weight = if properties.is_light { 0.6 } else { 2.0 };
        return weight_if(ctx.may(Tactic::Tether) || would_lower_shield, weight);
    }
    let may_fly = ctx.may(Tactic::Stomp) || (ctx.tactic == Tactic::Tether && ctx.may(Tactic::Tether));
    if !may_fly || enemy.is_shielded_from(ctx.eye, ctx.tuning) {
        return 0.0;
    }
    // This is a stomp, so a bot that only reels in keeps it for when there is nothing else.
    if !ctx.may(Tactic::Stomp) {
        return 0.01;
    }
    // It flies on through whatever it destroys up there.
    let onward = with_length(offset, ctx.me.speed().max(ctx.speeds.chained));
    let touchdown = || ctx.nav_grid.flight(enemy.position, onward, ctx.world.terrain(), ctx.tuning).touchdown();
    if properties.is_boss || ctx.safety(touchdown()) > Safety::Brink { 2.5 } else { 0.3 }
}
