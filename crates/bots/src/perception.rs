//! Perception: target selection by view cone and line of sight, with sightings delayed by a reaction time.

use std::collections::VecDeque;

use systemflare_core::{PlayerId, Tick, Ticks, Vec3};
use systemflare_sim::{Event, MatchPhase, Player};

use crate::context::BotContext;

/// Ticks between sightings of the target, and between searches for a better one.
const SIGHTING_INTERVAL: u64 = 4;
const RETARGET_INTERVAL: u64 = 30;
/// A new enemy is noticed within 75° of the crosshair, or within `PROXIMITY_RANGE` in any direction.
pub(crate) const VIEW_CONE_COSINE: f64 = 0.26;
pub(crate) const PROXIMITY_RANGE: f64 = 18.0;
const SIGHT_RANGE: f64 = 130.0;
/// How long an enemy out of sight is still extrapolated.
const MEMORY_SECONDS: f64 = 1.5;
/// At the start of a match a slow person is left alone for this long, to read the controls.
const GRACE_SECONDS: f64 = 10.0;
/// With nobody in sight, a bot learns the nearest enemy's position this often, as if by hearing.
const LISTEN_INTERVAL: Ticks = Ticks(125);

#[derive(Debug, Clone, Copy)]
struct Sighting {
    at: Tick,
    chest: Vec3,
    velocity: Vec3,
    stunned: bool,
    winding_up: bool,
}

/// The target as the bot believes it to be now, extrapolated from a delayed sighting.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PerceivedEnemy {
    pub(crate) chest: Vec3,
    /// Where their chest really was at the sighting.
    pub(crate) seen_at: Vec3,
    pub(crate) velocity: Vec3,
    acceleration: Vec3,
    pub(crate) stunned: bool,
    pub(crate) winding_up: bool,
    /// Whether the bot has seen them take a hit.
    pub(crate) wounded: bool,
    pub(crate) in_sight: bool,
}

impl PerceivedEnemy {
    /// A target that is taken to keep its velocity. One that `is_still` is worth as long a shot as a stunned player.
    pub(crate) fn steady(chest: Vec3, velocity: Vec3, is_still: bool, in_sight: bool) -> Self {
        Self {
            chest,
            seen_at: chest,
            velocity,
            acceleration: Vec3::zeros(),
            stunned: is_still,
            winding_up: false,
            wounded: false,
            in_sight,
        }
    }

    /// Where a projectile that leaves `from` now at `speed` would meet their chest, by fixed-point iteration.
    pub(crate) fn intercept(&self, from: Vec3, speed: f64) -> Vec3 {
        const MAX_LEAD_SECONDS: f64 = 1.2;
        (0..4)
            .fold(self.chest, |point, _| self.extrapolate(((point - from).norm() / speed).min(MAX_LEAD_SECONDS)).chest)
    }

    pub(crate) fn extrapolate(&self, seconds: f64) -> Self {
        // An acceleration seldom lasts, so it is applied only briefly.
        let duration = seconds.min(0.3);
        let chest = self.chest + self.velocity * seconds + self.acceleration * duration * (seconds - duration / 2.0);
        Self {
            chest,
            velocity: self.velocity + self.acceleration * duration,
            // It fades, so that extrapolating the result again adds less.
            acceleration: self.acceleration * (1.0 - duration / 0.6),
            ..*self
        }
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Perception {
    target: Option<PlayerId>,
    /// Oldest first.
    sightings: VecDeque<Sighting>,
    wounded: bool,
    alone_for: Ticks,
    last_known_position: Option<Vec3>,
}

impl Perception {
    /// Where an enemy was last seen or heard.
    pub(crate) fn last_known_position(&self) -> Option<Vec3> {
        self.last_known_position
    }

    /// Runs one tick. While `committed` to an attack, the bot keeps its target.
    pub(crate) fn update(&mut self, committed: bool, ctx: &BotContext) -> Option<PerceivedEnemy> {
        let enemy = self.track_target(committed, ctx);
        self.alone_for.count_up();
        if enemy.is_some() {
            (self.alone_for, self.last_known_position) = (Ticks::ZERO, enemy.map(|enemy| enemy.seen_at));
        } else if self.alone_for >= LISTEN_INTERVAL {
            let positions =
                ctx.world.players().iter().filter(|other| is_valid_target(other, false, ctx)).map(Player::position);
            let distance = |position: &Vec3| travel_distance(*position, ctx);
            (self.alone_for, self.last_known_position) =
                (Ticks::ZERO, positions.min_by(|a, b| distance(a).total_cmp(&distance(b))));
        }
        enemy
    }

    fn track_target(&mut self, committed: bool, ctx: &BotContext) -> Option<PerceivedEnemy> {
        let mut attacker = None;
        for event in ctx.world.events() {
            if let Event::Hit { victim, attacker: by, .. } = *event {
                attacker = attacker.or(by.filter(|_| victim == ctx.me.id()));
                self.wounded |= Some(victim) == self.target && ctx.sees(ctx.world.player(victim).chest(ctx.tuning));
            }
        }
        if !committed && (ctx.is_due(RETARGET_INTERVAL) || attacker.is_some()) {
            self.choose_target(attacker, ctx);
        }
        let (target, tick) = (ctx.world.player(self.target?), ctx.world.next_tick());
        if ctx.is_due(SIGHTING_INTERVAL) && ctx.sees(target.chest(ctx.tuning)) {
            let sighting = Sighting {
                at: tick,
                chest: target.chest(ctx.tuning),
                velocity: target.velocity(),
                stunned: !target.is_standing(),
                winding_up: target.is_winding_up(),
            };
            self.sightings.push_back(sighting);
            if !target.is_alive() {
                *self = Self::default();
            }
        }
        self.recall(ctx)
    }

    /// Extrapolates from the newest sighting that is at least a reaction time old.
    fn recall(&mut self, ctx: &BotContext) -> Option<PerceivedEnemy> {
        let tick = ctx.world.next_tick();
        let (age, reaction) = (|seen: &Sighting| tick.seconds() - seen.at.seconds(), ctx.skill.reaction.seconds());
        // A few older sightings are kept, to estimate acceleration.
        while self.sightings.get(3).is_some_and(|seen| age(seen) >= reaction) {
            self.sightings.pop_front();
        }
        let (earlier, seen) = (self.sightings.front()?, self.sightings.iter().rfind(|seen| age(seen) >= reaction)?);
        let acceleration = (seen.velocity - earlier.velocity) / (age(earlier) - age(seen)).max(0.05);
        let believed = PerceivedEnemy {
            chest: seen.chest,
            seen_at: seen.chest,
            velocity: seen.velocity,
            // A larger acceleration is a dash or a landing, which is already over.
            acceleration: if acceleration.norm() < ctx.tuning.terminal * 1.2 { acceleration } else { Vec3::zeros() },
            stunned: seen.stunned,
            winding_up: seen.winding_up,
            wounded: self.wounded,
            in_sight: age(seen) < reaction + 0.25,
        };
        (age(seen) < reaction + MEMORY_SECONDS).then(|| believed.extrapolate(age(seen)))
    }

    /// Takes the nearest visible enemy, with a bias toward the core's carrier, the present target and an attacker.
    fn choose_target(&mut self, attacker: Option<PlayerId>, ctx: &BotContext) {
        let known = |other: &Player| Some(other.id()) == self.target || Some(other.id()) == attacker;
        let look = ctx.me.aim().look();
        let noticed = |other: &&Player| {
            let offset = other.chest(ctx.tuning) - ctx.eye;
            let in_view = offset.dot(&look) > offset.norm() * VIEW_CONE_COSINE;
            offset.norm() < SIGHT_RANGE && (in_view || known(other) || offset.norm() < PROXIMITY_RANGE)
        };
        let carrier = ctx.world.core().and_then(|core| core.carrier());
        let cost = |other: &Player| {
            let factor = if Some(other.id()) == carrier {
                0.3
            } else if known(other) {
                0.6
            } else {
                1.0
            };
            travel_distance(other.position(), ctx) * factor
        };
        let mut others: Vec<&Player> = (ctx.world.players().iter())
            .filter(|other| is_valid_target(other, known(other), ctx))
            .filter(noticed)
            .collect();
        others.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        if let Some(nearest) = others.iter().find(|other| ctx.sees(other.chest(ctx.tuning)))
            && self.target.replace(nearest.id()) != Some(nearest.id())
        {
            self.sightings.clear();
            self.wounded = false;
        }
    }
}

fn is_in_grace_period(other: &Player, ctx: &BotContext) -> bool {
    let is_match_start = matches!(ctx.world.referee().phase(), MatchPhase::Playing(Some(left))
        if ctx.tuning.match_.time_limit.seconds() - left.seconds() < GRACE_SECONDS);
    is_match_start
        && ctx.grace_players.contains(other.id())
        && (!other.is_standing() || other.speed() < ctx.speeds.chained)
}

fn is_valid_target(other: &Player, is_known: bool, ctx: &BotContext) -> bool {
    other.is_enemy_of(ctx.me)
        && other.is_alive()
        && !other.is_protected()
        && (is_known || !is_in_grace_period(other, ctx))
}

/// A rough estimate that counts a change of floor as a detour.
fn travel_distance(feet: Vec3, ctx: &BotContext) -> f64 {
    let offset = feet - ctx.me.position();
    offset.norm() + 3.0 * offset.y.abs()
}
