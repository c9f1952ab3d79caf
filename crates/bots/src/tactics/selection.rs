//! Choosing the next plan.

use systemflare_core::math::{angle_between, horizontal};
use systemflare_core::{Aim, Rng, Ticks, Vec3};
use systemflare_sim::{CatchWindow, Prop, Tether};

use super::plans::Plan;
use crate::Tactic;
use crate::bot::BotContext;
use crate::objective::Objective;
use crate::perception::PerceivedEnemy;

/// Seconds that a throw or a shot takes to get ready.
const WIND_UP_SECONDS: f64 = 0.6;
/// How far off, in AU, each move is worth trying.
const THROW_RANGE: f64 = 34.0;
const WHIP_RANGE: f64 = 42.0;
const STOMP_RANGE: f64 = 55.0;
const TETHER_RANGE: f64 = 40.0;
const FINISH_RANGE: f64 = 20.0;
const FETCH_RANGE: f64 = 55.0;

/// `enemy` is in sight. A bot that is `resting` makes no attack. One that is `shooting` is aiming the rail.
pub(super) fn choose_plan(
    enemy: Option<PerceivedEnemy>,
    resting: bool,
    shooting: bool,
    heading: Vec3,
    now: &BotContext,
    chance: &mut Rng,
) -> Option<Plan> {
    let errand = Objective::of(now);
    if let Some(Objective::Fetch(prop)) = errand
        && let Some(core) = now.world.core().filter(|core| core.is_loose())
        && (core.motion.position - now.eye).norm() < FETCH_RANGE
        && now.sees(core.motion.position)
    {
        return Some(Plan::Fetch { prop, whip: false });
    }
    let enemy = enemy.filter(|_| !matches!(errand, Some(Objective::Carry)));
    if let Some(enemy) = enemy {
        let distance = (enemy.chest - now.eye).norm();
        let can_catch = now.me.catch_window() == CatchWindow::Ready && distance < THROW_RANGE * 1.5;
        if enemy.winding_up && can_catch && chance.chance(now.skill.defence * 2.0) {
            return Some(Plan::Guard);
        }
        // One shard will finish them, and it is already charged.
        let is_finishing = shooting && enemy.wounded && distance < FINISH_RANGE;
        if !resting
            && !is_finishing
            && let Some(attack) = choose_attack(&enemy, now, chance)
        {
            return Some(attack);
        }
    }
    if shooting && enemy.is_some_and(|enemy| (enemy.chest - now.eye).norm() < FINISH_RANGE) {
        return None;
    }
    if !is_armed(now)
        && now.tactic.allows(Tactic::Throw)
        && chance.chance(0.5)
        && let Some(prop) = best_debris(enemy.as_ref(), now)
    {
        return Some(Plan::Fetch { prop: prop.id, whip: false });
    }
    let has_room = enemy.is_none_or(|enemy| {
        (enemy.extrapolate(WIND_UP_SECONDS).chest - now.eye - now.me.velocity() * WIND_UP_SECONDS).norm() > WHIP_RANGE
    });
    let wants_speed = now.tactic != Tactic::Camp && now.me.speed() < now.speeds.terminal * 0.85;
    (has_room && wants_speed && chance.chance(now.skill.drive * 0.6)).then(|| choose_swing(heading, now, chance))?
}

fn is_armed(now: &BotContext) -> bool {
    now.me.held_prop().and_then(|prop| now.world.actors().prop(prop)).is_some_and(|prop| !prop.is_spent)
}

/// One of the attacks that would work from here, each as likely as it is promising.
fn choose_attack(enemy: &PerceivedEnemy, now: &BotContext, chance: &mut Rng) -> Option<Plan> {
    let (me, drive) = (now.me, now.skill.drive);
    let (distance, side) = ((enemy.chest - now.eye).norm(), if chance.chance(0.5) { 1.0 } else { -1.0 });
    let soon = (enemy.extrapolate(WIND_UP_SECONDS).chest - now.eye - me.velocity() * WIND_UP_SECONDS).norm();
    let meeting = enemy.intercept(now.eye, me.speed().max(now.speeds.base)) - now.eye;
    let is_on_course = angle_between(horizontal(meeting), horizontal(me.velocity())).to_degrees() < 45.0;
    let would_win_pull = me.speed() > enemy.velocity.norm() * 1.1;
    let can_swing = me.follow_through() <= now.tuning.view.turn_time;
    let flail = (soon < WHIP_RANGE && can_swing && now.tactic.allows(Tactic::Whip))
        .then(|| best_debris(Some(enemy), now))
        .flatten();

    let promise = |is_possible: bool, promise: f64| if is_possible { promise } else { 0.0 };
    let can_stomp = is_on_course && distance < STOMP_RANGE && me.speed() > now.speeds.chained * 1.25;
    let pull = promise(enemy.stunned, 6.0) + promise(would_win_pull, if enemy.wounded { 0.8 } else { 0.1 });
    // A poor attack now may cost a good one that is about to come into range.
    let patience = promise(soon >= THROW_RANGE && is_armed(now), 2.0) + promise(soon >= WHIP_RANGE, 4.0);
    let options = [
        (Tactic::AllRound, patience, None),
        (Tactic::Stomp, promise(can_stomp, 1.5 * drive), Some(Plan::Stomp)),
        (Tactic::Throw, promise(soon < THROW_RANGE && is_armed(now) && can_swing, 1.1), Some(Plan::Throw { side })),
        (Tactic::Tether, promise(distance < TETHER_RANGE, pull * drive), Some(Plan::Tether { side, slam: None })),
        (
            Tactic::Whip,
            promise(flail.is_some(), drive * drive * if soon > THROW_RANGE / 2.0 { 1.7 } else { 4.0 }),
            flail.map(|prop| Plan::Fetch { prop: prop.id, whip: true }),
        ),
    ];
    let allowed = || options.iter().filter(|(tactic, promise, _)| *promise > 0.0 && now.tactic.allows(*tactic));
    let mut draw = chance.range(0.0, allowed().map(|(_, promise, _)| promise).sum());
    allowed()
        .find(|(_, promise, _)| {
            draw -= promise;
            draw <= 0.0
        })?
        .2
}

/// The visible debris that is easiest to turn to. What lies nearer to the enemy is taken first, to keep it from them.
fn best_debris<'a>(enemy: Option<&PerceivedEnemy>, now: &BotContext<'a>) -> Option<&'a Prop> {
    const TRIES: usize = 3;
    let look = now.me.aim().look();
    let mut best: [Option<(f64, &Prop)>; TRIES] = [None; TRIES];
    for prop in now.world.props().iter().filter(|prop| prop.is_loose() && !prop.is_spent) {
        let offset = prop.motion.position - now.eye;
        if !(25.0..FETCH_RANGE * FETCH_RANGE).contains(&offset.norm_squared()) {
            continue;
        }
        let is_contested = enemy.is_some_and(|enemy| (prop.motion.position - enemy.chest).norm() < offset.norm());
        let worth = offset.dot(&look) / offset.norm() + f64::from(is_contested) * 0.5;
        if let Some(place) = best.iter().position(|other| other.is_none_or(|(other, _)| worth > other)) {
            best[place..].rotate_right(1);
            best[place] = Some((worth, prop));
        }
    }
    best.into_iter().flatten().map(|(_, prop)| prop).find(|prop| now.sees(prop.motion.position))
}

/// A plan to swing from something overhead on the way, with floor beyond it to come down on.
fn choose_swing(heading: Vec3, now: &BotContext, chance: &mut Rng) -> Option<Plan> {
    let terrain = now.world.terrain();
    (0..6).find_map(|_| {
        let aim = Aim::from_direction(heading).turned(chance.range(-25.0, 25.0), chance.range(8.0, 38.0));
        let target = now.world.actors().hook_target(now.me.id(), aim, now.world.level())?;
        let beyond = now.eye + horizontal(target.point - now.eye) + heading * 35.0;
        let worthwhile = (target.point - now.eye).norm() > 30.0 && terrain.raycast(beyond, -Vec3::y(), 60.0).is_some();
        (matches!(target.tether, Tether::World(_)) && worthwhile)
            .then_some(Plan::Swing { anchor: target.point, roped: Ticks::ZERO })
    })
}
