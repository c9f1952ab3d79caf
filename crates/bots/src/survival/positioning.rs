//! Where a bot runs in survival. It attacks in passes, and turns for the next one in a curve that keeps its speed.

use systemflare_core::math::{UP, angle_between, horizontal, rotate_toward, with_length};
use systemflare_core::{Aim, Rng, Ticks, Vec3};
use systemflare_sim::{Enemy, EnemyId, EnemyState, Player, PlayerState, Tether};

use super::senses::{KnownEnemies, is_noticed, position_after};
use crate::context::{BotContext, BotIntent};
use crate::profile::Tactic;
use crate::tactics::DECISION_INTERVAL;

/// In AU: how far off it starts a charge, how near a swarmer's neighbours count toward it, and how far to the side it
/// passes an enemy that it cannot charge.
const CHARGE_RANGE: f64 = 50.0;
const CLUSTER_RADIUS: f64 = 3.5;
const PASSING_DISTANCE: f64 = 8.0;
/// In AU. With nothing to fight, it stays this near to a friend.
const TEAM_RANGE: f64 = 40.0;
/// It breaks off to heal below the first share of full health, until it has the second.
const RETREAT_BELOW: f64 = 0.55;
const RETURN_ABOVE: f64 = 0.8;
/// In degrees: the sharpest turns that keep speed, in a slide and with a dash.
const SLIDE_TURN: f64 = 45.0;
const DASH_TURN: f64 = 85.0;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Task {
    /// Keep moving, which heals.
    #[default]
    Roam,
    /// Go by this point.
    Pass(Vec3),
    /// Run through this enemy.
    Charge(EnemyId),
    /// Run past a friend who lies here.
    Revive(Vec3),
}

#[derive(Debug, Clone, Default)]
pub(super) struct Positioning {
    task: Task,
    /// A point on the curve toward the task, while that is too far round to run at.
    curve: Option<Vec3>,
    /// The enemy that it keeps an eye on.
    watched: Option<EnemyId>,
    is_retreating: bool,
    /// The rest after a charge that destroyed its target.
    cooldown: Ticks,
}

impl Positioning {
    pub(super) fn watched(&self) -> Option<EnemyId> {
        self.watched
    }

    /// Whether a jump or a speed line would carry it past what it is after.
    pub(super) fn is_closing_in(&self) -> bool {
        matches!(self.task, Task::Charge(_) | Task::Revive(_))
    }

    pub(super) fn update(&mut self, intent: &mut BotIntent, known: &KnownEnemies, ctx: &BotContext, rng: &mut Rng) {
        self.cooldown.count_down();
        if matches!(self.task, Task::Charge(id) if known.get(id, ctx).is_none()) {
            (self.task, self.cooldown) = (Task::Roam, Ticks(ctx.skill.rest.0 / 2));
        }
        if ctx.is_due(DECISION_INTERVAL) {
            self.choose_task(known, ctx, rng);
            self.curve = self.goal(known, ctx).and_then(|goal| curve_toward(goal, ctx));
        }
        let Some(goal) = self.goal(known, ctx) else { return };
        let distance = (goal - ctx.me.position()).norm();
        intent.goal = self.curve.or(Some(goal));
        intent.rushing = match self.task {
            Task::Roam | Task::Pass(_) => false,
            Task::Charge(_) => self.curve.is_none() && distance < 8.0 + 20.0 * ctx.skill.drive,
            Task::Revive(_) => self.curve.is_none(),
        };
    }

    fn goal(&self, known: &KnownEnemies, ctx: &BotContext) -> Option<Vec3> {
        match self.task {
            Task::Roam => None,
            Task::Pass(point) | Task::Revive(point) => Some(point),
            Task::Charge(id) => known.get(id, ctx).map(|enemy| meeting_point(&enemy, ctx)),
        }
    }

    fn choose_task(&mut self, known: &KnownEnemies, ctx: &BotContext, rng: &mut Rng) {
        let health = ctx.me.health() / ctx.tuning.body.health;
        self.is_retreating = if self.is_retreating {
            health < RETURN_ABOVE
        } else {
            health < RETREAT_BELOW && ctx.skill.drive >= 0.5 && rng.chance(ctx.skill.defence)
        };
        let enemies = known.fair_game(ctx);
        // Those that are not light come first, since its attacks are for them.
        let remoteness = |enemy: &&Enemy| {
            (enemy.position - ctx.eye).norm() * if enemy.kind.properties().is_light { 3.0 } else { 1.0 }
        };
        let nearest = enemies.iter().min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
        self.watched = nearest.map(|enemy| enemy.id);
        let may_charge = ctx.may(Tactic::Stomp) && !self.cooldown.is_running();
        self.task = if self.is_retreating {
            Task::Roam
        } else if let Some(downed) = nearest_friend(|friend| !friend.is_alive(), ctx) {
            Task::Revive(downed)
        } else if may_charge && let Some(target) = self.choose_charge(&enemies, ctx) {
            Task::Charge(target)
        } else if let Some(enemy) = nearest {
            Task::Pass(passing_point(enemy, ctx))
        } else {
            let far = nearest_friend(Player::is_alive, ctx).filter(|friend| (friend - ctx.eye).norm() > TEAM_RANGE);
            far.map_or(Task::Roam, Task::Pass)
        };
    }

    /// The enemy that gives the most for the time that it takes to get there.
    fn choose_charge(&self, enemies: &[Enemy], ctx: &BotContext) -> Option<EnemyId> {
        /// Only this many of the best are tested for line of sight.
        const CANDIDATES: usize = 4;
        let value = |enemy: &Enemy| {
            let is_beside =
                |other: &&Enemy| (other.position - enemy.position).norm_squared() < CLUSTER_RADIUS * CLUSTER_RADIUS;
            let worth = if enemy.kind.properties().is_light { enemies.iter().filter(is_beside).count() } else { 3 };
            let loyalty = if self.task == Task::Charge(enemy.id) { 1.5 } else { 1.0 };
            loyalty * (worth as f64).sqrt() / seconds_to_reach(meeting_point(enemy, ctx), ctx)
        };
        let is_known = |enemy: &Enemy| is_noticed(enemy, ctx) || enemy.target == Some(ctx.me.id());
        let targets = enemies.iter().filter(|enemy| is_known(enemy) && can_be_charged(enemy, ctx));
        let mut ranked: Vec<(f64, &Enemy)> = targets.map(|enemy| (value(enemy), enemy)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let is_in_reach = |enemy: &Enemy| ctx.sees(enemy.position) && ctx.nav_grid.is_open(feet_under(enemy, ctx));
        ranked.into_iter().take(CANDIDATES).find(|(_, enemy)| is_in_reach(enemy)).map(|(_, enemy)| enemy.id)
    }
}

/// Where the nearest team-mate for whom `wanted` holds is.
fn nearest_friend(wanted: impl Fn(&Player) -> bool, ctx: &BotContext) -> Option<Vec3> {
    let friends = ctx.world.players().iter().filter(|other| other.is_present() && other.id() != ctx.me.id());
    let distance = |position: &Vec3| (position - ctx.eye).norm();
    friends.filter(|friend| wanted(friend)).map(Player::position).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

fn can_be_charged(enemy: &Enemy, ctx: &BotContext) -> bool {
    let properties = enemy.kind.properties();
    let is_low = !properties.flies_high || enemy.state == EnemyState::Stunned;
    let would_dodge = properties.dodges_bodies && enemy.state == EnemyState::Hunting;
    let is_fast_enough = properties.is_light || ctx.me.speed() > ctx.speeds.base * 1.4;
    (enemy.position - ctx.eye).norm() < CHARGE_RANGE
        && is_low
        && is_fast_enough
        && !would_dodge
        && enemy.state != EnemyState::Hooked
        && ctx.me.tether() != Some(Tether::Enemy(enemy.id))
        && !enemy.is_shielded_from(ctx.eye, ctx.tuning)
}

/// The floor under an enemy that hugs it.
fn feet_under(enemy: &Enemy, ctx: &BotContext) -> Vec3 {
    enemy.position - UP * enemy.radius(ctx.tuning)
}

/// Where the bot's feet would be as it met `enemy`.
fn meeting_point(enemy: &Enemy, ctx: &BotContext) -> Vec3 {
    let closing = ctx.me.speed().max(ctx.speeds.chained) + enemy.velocity.norm();
    let seconds = ((enemy.position - ctx.eye).norm() / closing).min(0.6);
    feet_under(enemy, ctx) + horizontal(position_after(enemy, seconds, ctx.tuning) - enemy.position)
}

fn has_dash(ctx: &BotContext) -> bool {
    ctx.me.body().dash_charges(ctx.tuning) >= 1.0
}

/// A rough estimate. What is too far round to turn to in time takes a whole loop.
fn seconds_to_reach(point: Vec3, ctx: &BotContext) -> f64 {
    const LOOP_SECONDS: f64 = 2.0;
    let (offset, velocity) = (horizontal(point - ctx.me.position()), horizontal(ctx.me.velocity()));
    let travel = offset.norm() / velocity.norm().max(ctx.speeds.chained);
    if velocity.norm() < ctx.speeds.base * 1.6 {
        return 0.3 + travel;
    }
    let turn = angle_between(offset, velocity).to_degrees();
    let possible = 8.0 + ctx.tuning.slide.steering * travel / 2.0 + if has_dash(ctx) { DASH_TURN } else { 0.0 };
    0.3 + travel + turn / 180.0 + if turn > possible && travel > 0.05 { LOOP_SECONDS } else { 0.0 }
}

/// A point beside `enemy` and beyond it, on the side that keeps speed. From there its back is in view.
fn passing_point(enemy: &Enemy, ctx: &BotContext) -> Vec3 {
    let (feet, offset) = (feet_under(enemy, ctx), horizontal(enemy.position - ctx.eye));
    let beside = with_length(offset.cross(&UP), PASSING_DISTANCE + enemy.radius(ctx.tuning));
    let beside = beside * beside.dot(&ctx.me.velocity()).signum();
    let level =
        Vec3::new(feet.x, if enemy.kind.properties().flies_high { ctx.me.position().y } else { feet.y }, feet.z);
    let beyond = with_length(offset, PASSING_DISTANCE / 2.0);
    [beside + beyond, beside, -beside]
        .map(|it| level + it)
        .into_iter()
        .find(|&it| ctx.nav_grid.is_open(it))
        .unwrap_or(feet)
}

/// The next point of a turn toward `goal` that keeps speed. `None` if it can run straight there, or needs a route.
fn curve_toward(goal: Vec3, ctx: &BotContext) -> Option<Vec3> {
    let (feet, velocity, terrain) = (ctx.me.position(), horizontal(ctx.me.velocity()), ctx.world.terrain());
    let (offset, most) = (horizontal(goal - feet), if has_dash(ctx) { DASH_TURN } else { SLIDE_TURN });
    let is_fast = velocity.norm() > ctx.speeds.base * 1.6 && ctx.me.state() != PlayerState::Line;
    if !is_fast || angle_between(velocity, offset).to_degrees() <= most + 10.0 || offset.norm() < 2.0 {
        return None;
    }
    let footing = ctx.footing()?;
    let is_straight_walk = |point: Vec3| {
        ctx.nav_grid.ground(point + UP).is_some_and(|cell| ctx.nav_grid.is_straight_walk(footing, cell, 1.0, terrain))
    };
    if !is_straight_walk(goal) {
        return None;
    }
    // From close by it runs out first, or it would only circle its goal.
    let turn = if offset.norm() < velocity.norm() * 0.3 { most / 3.0 } else { most };
    let ahead = with_length(velocity, (velocity.norm() * 0.45).max(10.0));
    let toward = rotate_toward(ahead, offset, turn.to_radians());
    let other_way = Aim::from_direction(ahead).turned(-most * ahead.cross(&offset).y.signum(), 0.0).forward();
    let points = [toward, other_way * ahead.norm()].map(|it| feet + it);
    points.into_iter().find(|&point| ctx.nav_grid.is_open(point) && is_straight_walk(point))
}
