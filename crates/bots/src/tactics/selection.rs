//! Plan selection: priority rules first, then a weighted random choice among the attacks that are in range.

use systemflare_core::math::{angle_between, horizontal};
use systemflare_core::{Aim, Rng, Ticks, Vec3};
use systemflare_sim::{CatchWindow, Prop, Tether};

use super::plans::Plan;
use crate::context::BotContext;
use crate::objective::Objective;
use crate::perception::PerceivedEnemy;
use crate::profile::Tactic;

/// How long a throw or a shot takes to prepare.
const WIND_UP_SECONDS: f64 = 0.6;
/// The range of each plan, in AU.
const THROW_RANGE: f64 = 34.0;
const WHIP_RANGE: f64 = 42.0;
const STOMP_RANGE: f64 = 55.0;
const TETHER_RANGE: f64 = 40.0;
const FINISH_RANGE: f64 = 20.0;
const FETCH_RANGE: f64 = 55.0;

/// `enemy` must be in sight. A `resting` bot starts no attack, and a `shooting` one is aiming the rail.
/// `heading` is the way that it is going, if it has room to swing there.
pub(super) fn choose_plan(
    enemy: Option<PerceivedEnemy>,
    resting: bool,
    shooting: bool,
    heading: Option<Vec3>,
    ctx: &BotContext,
    rng: &mut Rng,
) -> Option<Plan> {
    let objective = Objective::of(ctx);
    if let Some(Objective::Fetch(prop)) = objective
        && let Some(core) = ctx.world.core().filter(|core| core.is_loose())
        && (core.motion.position - ctx.eye).norm() < FETCH_RANGE
        && ctx.sees(core.motion.position)
    {
        return Some(Plan::Fetch { prop, whip: false });
    }
    let enemy = enemy.filter(|_| !matches!(objective, Some(Objective::Carry)));
    if let Some(enemy) = enemy {
        let distance = (enemy.chest - ctx.eye).norm();
        let can_catch = ctx.me.catch_window() == CatchWindow::Ready && distance < THROW_RANGE * 1.5;
        if enemy.winding_up && can_catch && ctx.tuning.attacks.debris && rng.chance(ctx.skill.defence * 2.0) {
            return Some(Plan::Guard);
        }
        // The rail is charged, and one shard will finish them.
        let is_finishing = shooting && enemy.wounded && distance < FINISH_RANGE;
        if !resting
            && !is_finishing
            && let Some(attack) = choose_attack(&enemy, ctx, rng)
        {
            return Some(attack);
        }
    }
    if shooting && enemy.is_some_and(|enemy| (enemy.chest - ctx.eye).norm() < FINISH_RANGE) {
        return None;
    }
    if !is_armed(ctx)
        && ctx.may(Tactic::Throw)
        && rng.chance(0.5)
        && let Some(prop) = best_debris(enemy.as_ref(), ctx)
    {
        return Some(Plan::Fetch { prop: prop.id, whip: false });
    }
    let has_room = enemy.is_none_or(|enemy| distance_after_wind_up(&enemy, ctx) > WHIP_RANGE);
    let wants_speed = ctx.tactic != Tactic::Camp && ctx.me.speed() < ctx.speeds.terminal * 0.85;
    (has_room && wants_speed && rng.chance(ctx.skill.drive * 0.6)).then(|| choose_rope_swing(heading?, ctx, rng))?
}

fn distance_after_wind_up(enemy: &PerceivedEnemy, ctx: &BotContext) -> f64 {
    (enemy.extrapolate(WIND_UP_SECONDS).chest - ctx.eye - ctx.me.velocity() * WIND_UP_SECONDS).norm()
}

pub(crate) fn is_armed(ctx: &BotContext) -> bool {
    ctx.me.held_prop().and_then(|prop| ctx.world.actors().prop(prop)).is_some_and(|prop| !prop.is_spent)
}

/// Draws one of the attacks that would work from here, by weight.
fn choose_attack(enemy: &PerceivedEnemy, ctx: &BotContext, rng: &mut Rng) -> Option<Plan> {
    let (me, drive) = (ctx.me, ctx.skill.drive);
    let (distance, side) = ((enemy.chest - ctx.eye).norm(), if rng.chance(0.5) { 1.0 } else { -1.0 });
    let future_distance = distance_after_wind_up(enemy, ctx);
    let to_intercept = enemy.intercept(ctx.eye, me.speed().max(ctx.speeds.base)) - ctx.eye;
    let is_on_course = angle_between(horizontal(to_intercept), horizontal(me.velocity())).to_degrees() < 45.0;
    let would_win_pull = me.speed() > enemy.velocity.norm() * 1.1;
    let can_wind_up = me.follow_through() <= ctx.tuning.view.turn_time;
    let flail = (future_distance < WHIP_RANGE && can_wind_up && ctx.may(Tactic::Whip))
        .then(|| best_debris(Some(enemy), ctx))
        .flatten();

    let weight_if = |is_possible: bool, weight: f64| if is_possible { weight } else { 0.0 };
    let can_stomp = is_on_course && distance < STOMP_RANGE && me.speed() > ctx.speeds.chained * 1.25;
    let tether_weight =
        weight_if(enemy.stunned, 6.0) + weight_if(would_win_pull, if enemy.wounded { 0.8 } else { 0.1 });
    // Not attacking has a weight too: a poor attack now may cost a good one that is about to come into range.
    let wait_weight =
        weight_if(future_distance >= THROW_RANGE && is_armed(ctx), 2.0) + weight_if(future_distance >= WHIP_RANGE, 4.0);
    let options = [
        // A bot with a single attack never waits.
        (Tactic::AllRound, wait_weight, None),
        (Tactic::Stomp, weight_if(can_stomp, 1.5 * drive), Some(Plan::Stomp)),
        (
            Tactic::Throw,
            weight_if(future_distance < THROW_RANGE && is_armed(ctx) && can_wind_up, 1.1),
            Some(Plan::Throw { side }),
        ),
        (
            Tactic::Tether,
            weight_if(distance < TETHER_RANGE, tether_weight * drive),
            Some(Plan::Tether { side, slam: None }),
        ),
        (
            Tactic::Whip,
            weight_if(flail.is_some(), drive * drive * if future_distance > THROW_RANGE / 2.0 { 1.7 } else { 4.0 }),
            flail.map(|prop| Plan::Fetch { prop: prop.id, whip: true }),
        ),
    ];
    let allowed = || options.iter().filter(|(tactic, weight, _)| *weight > 0.0 && ctx.may(*tactic));
    let mut draw = rng.range(0.0, allowed().map(|(_, weight, _)| weight).sum());
    for &(_, weight, plan) in allowed() {
        draw -= weight;
        if draw <= 0.0 {
            return plan;
        }
    }
    None
}

/// The visible debris that needs the least turn, with a bonus for what lies nearer to the enemy.
pub(crate) fn best_debris<'a>(enemy: Option<&PerceivedEnemy>, ctx: &BotContext<'a>) -> Option<&'a Prop> {
    // Only this many of the best are tested for line of sight.
    const CANDIDATES: usize = 3;
    const MIN_RANGE: f64 = 5.0;
    let look = ctx.me.aim().look();
    let mut best: [Option<(f64, &Prop)>; CANDIDATES] = [None; CANDIDATES];
    for prop in ctx.world.props().iter().filter(|prop| prop.is_loose() && !prop.is_spent) {
        let offset = prop.motion.position - ctx.eye;
        if !(MIN_RANGE * MIN_RANGE..FETCH_RANGE * FETCH_RANGE).contains(&offset.norm_squared()) {
            continue;
        }
        let is_nearer_enemy = enemy.is_some_and(|enemy| (prop.motion.position - enemy.chest).norm() < offset.norm());
        let score = offset.dot(&look) / offset.norm() + f64::from(is_nearer_enemy) * 0.5;
        if let Some(rank) = best.iter().position(|other| other.is_none_or(|(other, _)| score > other)) {
            best[rank..].rotate_right(1);
            best[rank] = Some((score, prop));
        }
    }
    best.into_iter().flatten().map(|(_, prop)| prop).find(|prop| ctx.sees(prop.motion.position))
}

/// Samples for an anchor ahead and overhead, with a floor beyond it to land on.
fn choose_rope_swing(heading: Vec3, ctx: &BotContext, rng: &mut Rng) -> Option<Plan> {
    let terrain = ctx.world.terrain();
    (0..6).find_map(|_| {
        let aim = Aim::from_direction(heading).turned(rng.range(-25.0, 25.0), rng.range(8.0, 38.0));
        let target = ctx.world.actors().hook_target(ctx.me.id(), aim, ctx.world.level())?;
        let beyond = ctx.eye + horizontal(target.point - ctx.eye) + heading * 35.0;
        let worthwhile = (target.point - ctx.eye).norm() > 30.0 && terrain.raycast(beyond, -Vec3::y(), 60.0).is_some();
        (matches!(target.tether, Tether::World(_)) && worthwhile)
            .then_some(Plan::RopeSwing { anchor: target.point, time_on_rope: Ticks::ZERO })
    })
}
