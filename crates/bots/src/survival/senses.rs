//! Perception of many enemies: snapshots of them all, as the radar shows them, read a reaction time late.

use std::collections::VecDeque;

use systemflare_core::math::horizontal;
use systemflare_core::{Tick, Ticks, Tuning, Vec3};
use systemflare_sim::{Enemy, EnemyId, EnemyState, Player, Prop, PropState, Weapon};

use crate::context::BotContext;
use crate::perception::{PROXIMITY_RANGE, PerceivedEnemy, VIEW_CONE_COSINE};

/// Ticks between snapshots, and how many are kept, whatever the reaction time.
const SNAPSHOT_INTERVAL: u64 = 6;
const MAX_SNAPSHOTS: usize = 64;
/// For this many seconds from its arrival, an enemy is left to the friend whom it hunts.
const COURTESY_SECONDS: f64 = 10.0;
/// A bot is pressed while more enemies than this hunt it, light ones apart.
const PRESSURE: usize = 2;
/// A friend with less than this share of full health is helped at once.
const NEEDS_HELP: f64 = 0.6;

#[derive(Debug, Clone, Default)]
pub(super) struct Senses {
    /// Oldest first.
    snapshots: VecDeque<(Tick, Vec<Enemy>)>,
    /// The last id of each pack that arrived within the courtesy time, oldest first.
    arrivals: VecDeque<(Tick, EnemyId)>,
    /// The last id of those that arrived before that.
    overdue: Option<EnemyId>,
}

impl Senses {
    /// Runs one tick.
    pub(super) fn update(&mut self, ctx: &BotContext) -> KnownEnemies<'_> {
        let now = ctx.world.next_tick();
        let age = |at: Tick| Ticks(u32::try_from(now.0.saturating_sub(at.0)).unwrap_or(u32::MAX));
        if ctx.is_due(SNAPSHOT_INTERVAL) {
            self.snapshots.push_back((now, ctx.world.enemies().to_vec()));
            let newest = self.arrivals.back().map(|&(_, id)| id).or(self.overdue);
            let arrived = ctx.world.enemies().last().filter(|enemy| Some(enemy.id) > newest);
            self.arrivals.extend(arrived.map(|enemy| (now, enemy.id)));
        }
        while let Some((_, id)) = self.arrivals.pop_front_if(|(at, _)| age(*at).seconds() > COURTESY_SECONDS) {
            self.overdue = Some(id);
        }
        let is_ripe = |(at, _): &&(Tick, Vec<Enemy>)| age(*at) >= ctx.skill.reaction;
        while self.snapshots.get(1).filter(is_ripe).is_some() || self.snapshots.len() > MAX_SNAPSHOTS {
            self.snapshots.pop_front();
        }
        let ripe = self.snapshots.front().filter(is_ripe);
        let (seen, age) = ripe.map_or((&[][..], Ticks::ZERO), |(at, seen)| (seen.as_slice(), age(*at)));
        KnownEnemies { seen, age, overdue: self.overdue }
    }
}

/// The enemies as the bot believes them to be now.
pub(super) struct KnownEnemies<'a> {
    /// Sorted by id.
    seen: &'a [Enemy],
    age: Ticks,
    overdue: Option<EnemyId>,
}

impl KnownEnemies<'_> {
    pub(super) fn get(&self, id: EnemyId, ctx: &BotContext) -> Option<Enemy> {
        self.believed(&self.seen[self.seen.binary_search_by_key(&id, |enemy| enemy.id).ok()?], ctx)
    }

    /// Those for which `wanted` held when they were seen.
    pub(super) fn matching(&self, wanted: impl Fn(&Enemy) -> bool, ctx: &BotContext) -> impl Iterator<Item = Enemy> {
        self.seen.iter().filter(move |seen| wanted(seen)).filter_map(move |seen| self.believed(seen, ctx))
    }

    /// Those that it would not be taking from a friend.
    pub(super) fn fair_game(&self, ctx: &BotContext) -> Vec<Enemy> {
        self.matching(|enemy| !self.is_left_to_a_friend(enemy, ctx), ctx).collect()
    }

    /// Whether so many large enemies hunt the bot that staying alive comes before the score.
    pub(super) fn is_pressed(&self, ctx: &BotContext) -> bool {
        let is_after_me = |enemy: &Enemy| !enemy.kind.properties().is_light && enemy.target == Some(ctx.me.id());
        self.matching(is_after_me, ctx).count() > PRESSURE
    }

    /// The thrower that a crate in flight most likely came from.
    pub(super) fn last_thrower(&self, flying: &[&Prop], ctx: &BotContext) -> Option<EnemyId> {
        let thrown = incoming_crate(flying, ctx)?;
        let alignment =
            |enemy: &Enemy| (thrown.motion.position - enemy.position).normalize().dot(&thrown.motion.velocity);
        let throwers = self.matching(|enemy| enemy.kind.properties().weapon == Weapon::Crate, ctx);
        throwers.max_by(|a, b| alignment(a).total_cmp(&alignment(b))).map(|enemy| enemy.id)
    }

    fn is_left_to_a_friend(&self, enemy: &Enemy, ctx: &BotContext) -> bool {
        // One that is still arriving will hunt whoever is nearest.
        let (players, distance) = (ctx.world.players(), |player: &&Player| (player.position() - enemy.position).norm());
        let nearest = || players.iter().filter(|it| it.is_alive()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let hunted = enemy.target.map_or_else(nearest, |id| players.get(id.index()));
        let Some(friend) = hunted.filter(|it| it.id() != ctx.me.id() && it.is_standing()) else { return false };
        let is_coping = friend.health() >= ctx.tuning.body.health * NEEDS_HELP && Some(enemy.id) > self.overdue;
        enemy.is_helpless() || (is_coping && !enemy.kind.properties().is_boss)
    }

    /// `None` once it is destroyed, which nobody could miss. Its `since` may be past the end of its state.
    fn believed(&self, seen: &Enemy, ctx: &BotContext) -> Option<Enemy> {
        ctx.world.actors().enemy(seen.id)?;
        let mut enemy = *seen;
        enemy.position = position_after(seen, self.age.seconds(), ctx.tuning);
        enemy.since = Ticks(seen.since.0.saturating_add(self.age.0));
        if holds_still(seen) {
            enemy.velocity = Vec3::zeros();
        }
        Some(enemy)
    }
}

/// Whether it has stopped, or is about to.
pub(super) fn holds_still(enemy: &Enemy) -> bool {
    match enemy.state {
        EnemyState::Hunting | EnemyState::Dodging | EnemyState::Hooked => false,
        EnemyState::Attacking => enemy.kind.properties().weapon != Weapon::Ram,
        EnemyState::Arriving
        | EnemyState::WindingUp
        | EnemyState::Recovering
        | EnemyState::Stunned
        | EnemyState::Asleep => true,
    }
}

/// The seconds until its state ends: negative if that is overdue, and 0 for a state with no fixed length.
pub(super) fn time_left(enemy: &Enemy, tuning: &Tuning) -> f64 {
    enemy.duration(tuning).map_or(0.0, |duration| duration.seconds() - enemy.since.seconds())
}

pub(super) fn position_after(enemy: &Enemy, seconds: f64, tuning: &Tuning) -> Vec3 {
    /// About how many seconds of its speed an enemy covers as it stops.
    const COASTING: f64 = 0.15;
    if enemy.state == EnemyState::Hunting {
        return enemy.position + enemy.velocity * seconds;
    }
    let moving = if holds_still(enemy) { 0.0 } else { time_left(enemy, tuning).max(0.0) };
    enemy.position + horizontal(enemy.velocity) * seconds.min(moving + COASTING)
}

/// Whether it is in view, close by, or making the noise of an attack on the bot.
pub(super) fn is_noticed(enemy: &Enemy, ctx: &BotContext) -> bool {
    let offset = enemy.position - ctx.eye;
    offset.norm() < PROXIMITY_RANGE
        || offset.dot(&ctx.me.aim().look()) > offset.norm() * VIEW_CONE_COSINE
        || is_attacking_me(enemy, ctx)
}

pub(super) fn is_attacking_me(enemy: &Enemy, ctx: &BotContext) -> bool {
    matches!(enemy.state, EnemyState::WindingUp | EnemyState::Attacking) && enemy.target == Some(ctx.me.id())
}

/// The nearest enemy's crate that is coming closer.
pub(super) fn incoming_crate<'a>(flying: &[&'a Prop], ctx: &BotContext) -> Option<&'a Prop> {
    let offset = |prop: &Prop| ctx.eye - prop.motion.position;
    let incoming = flying.iter().copied().filter(|prop| {
        matches!(prop.state, PropState::Flying { by: None, falling: false })
            && offset(prop).dot(&prop.motion.velocity) > 0.0
    });
    incoming.min_by(|a, b| offset(a).norm().total_cmp(&offset(b).norm()))
}

/// `enemy`, for the attacks that every mode shares. They hold their fire unless it `is_exposed`.
pub(super) fn as_target(enemy: &Enemy, is_exposed: bool, ctx: &BotContext) -> PerceivedEnemy {
    let is_still = holds_still(enemy) && time_left(enemy, ctx.tuning) > 0.0;
    PerceivedEnemy::steady(enemy.position, enemy.velocity, is_still, is_exposed)
}
