//! What a bot knows of its enemies: what it has had in sight, a reaction time late, and where the nearest is heard.

use std::collections::VecDeque;

use systemflare_core::{PlayerId, Tick, Ticks, Vec3};
use systemflare_sim::{Event, MatchPhase, Player};

use crate::bot::BotContext;

/// Ticks between one look at the enemy and the next, and between looks round for a better one.
const SIGHTING_INTERVAL: u64 = 4;
const RETARGET_INTERVAL: u64 = 30;
/// A new enemy is noticed within 75° of the crosshair, or this close in any direction.
const VIEW_CONE_COSINE: f64 = 0.26;
const PROXIMITY_RANGE: f64 = 18.0;
const SIGHT_RANGE: f64 = 130.0;
/// Seconds for which an enemy out of sight is still followed.
const MEMORY_SECONDS: f64 = 1.5;
/// Seconds at the start of a match in which a slow host is left alone, so that a newcomer can read the controls.
const GRACE_SECONDS: f64 = 10.0;
/// After this long with nobody in sight, and as often again, a bot listens for the nearest enemy.
const LISTEN_INTERVAL: Ticks = Ticks(125);

#[derive(Debug, Clone, Copy)]
struct Sighting {
    at: Tick,
    chest: Vec3,
    velocity: Vec3,
    stunned: bool,
    winding_up: bool,
}

/// Where a bot believes its enemy to be.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PerceivedEnemy {
    pub(crate) chest: Vec3,
    pub(crate) velocity: Vec3,
    /// The change in velocity per second, as last seen.
    acceleration: Vec3,
    pub(crate) stunned: bool,
    pub(crate) winding_up: bool,
    /// Whether the bot has seen them take a hit.
    pub(crate) wounded: bool,
    pub(crate) in_sight: bool,
}

impl PerceivedEnemy {
    /// Where something that leaves `from` now at `speed` would meet them.
    pub(crate) fn intercept(&self, from: Vec3, speed: f64) -> Vec3 {
        const MAX_LEAD_SECONDS: f64 = 1.2;
        (0..4)
            .fold(self.chest, |point, _| self.extrapolate(((point - from).norm() / speed).min(MAX_LEAD_SECONDS)).chest)
    }

    /// Where they will be in so many seconds.
    pub(crate) fn extrapolate(&self, seconds: f64) -> Self {
        // Nobody swerves one way for long.
        let swerving = seconds.min(0.3);
        let chest = self.chest + self.velocity * seconds + self.acceleration * swerving * (seconds - swerving / 2.0);
        Self {
            chest,
            velocity: self.velocity + self.acceleration * swerving,
            acceleration: self.acceleration * (1.0 - swerving / 0.6),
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
    /// Where to look for a fight, when there is none in sight.
    pub(crate) fn last_known_position(&self) -> Option<Vec3> {
        self.last_known_position
    }

    /// While `committed` to an attack, the bot does not look round for another enemy.
    pub(crate) fn update(&mut self, committed: bool, now: &BotContext) -> Option<PerceivedEnemy> {
        let enemy = self.track_target(committed, now);
        self.alone_for.count_up();
        if enemy.is_some() {
            (self.alone_for, self.last_known_position) = (Ticks::ZERO, enemy.map(|enemy| enemy.chest));
        } else if self.alone_for >= LISTEN_INTERVAL {
            let places =
                now.world.players().iter().filter(|other| is_valid_target(other, false, now)).map(Player::position);
            let distance = |place: &Vec3| travel_distance(*place, now);
            (self.alone_for, self.last_known_position) =
                (Ticks::ZERO, places.min_by(|a, b| distance(a).total_cmp(&distance(b))));
        }
        enemy
    }

    fn track_target(&mut self, committed: bool, now: &BotContext) -> Option<PerceivedEnemy> {
        let mut attacker = None;
        for event in now.world.events() {
            if let Event::Hit { victim, attacker: by, .. } = *event {
                attacker = attacker.or(by.filter(|_| victim == now.me.id()));
                self.wounded |= Some(victim) == self.target && now.sees(now.world.player(victim).chest(now.tuning));
            }
        }
        if !committed && (now.every(RETARGET_INTERVAL) || attacker.is_some()) {
            self.choose_target(attacker, now);
        }
        let (target, tick) = (now.world.player(self.target?), now.world.next_tick());
        if now.every(SIGHTING_INTERVAL) && now.sees(target.chest(now.tuning)) {
            let sighting = Sighting {
                at: tick,
                chest: target.chest(now.tuning),
                velocity: target.velocity(),
                stunned: !target.is_standing(),
                winding_up: target.is_winding_up(),
            };
            self.sightings.push_back(sighting);
            if !target.is_alive() {
                *self = Self::default();
            }
        }

        let (age, reaction) = (|seen: &Sighting| tick.seconds() - seen.at.seconds(), now.skill.reaction.seconds());
        while self.sightings.get(3).is_some_and(|seen| age(seen) >= reaction) {
            self.sightings.pop_front();
        }
        let (earlier, seen) = (self.sightings.front()?, self.sightings.iter().rfind(|seen| age(seen) >= reaction)?);
        let swerve = (seen.velocity - earlier.velocity) / (age(earlier) - age(seen)).max(0.05);
        let believed = PerceivedEnemy {
            chest: seen.chest,
            velocity: seen.velocity,
            // More than this is a dash or a landing, which is over.
            acceleration: if swerve.norm() < now.tuning.terminal * 1.2 { swerve } else { Vec3::zeros() },
            stunned: seen.stunned,
            winding_up: seen.winding_up,
            wounded: self.wounded,
            in_sight: age(seen) < reaction + 0.25,
        };
        (age(seen) < reaction + MEMORY_SECONDS).then(|| believed.extrapolate(age(seen)))
    }

    fn choose_target(&mut self, attacker: Option<PlayerId>, now: &BotContext) {
        let known = |other: &Player| Some(other.id()) == self.target || Some(other.id()) == attacker;
        let look = now.me.aim().look();
        let noticed = |other: &&Player| {
            let offset = other.chest(now.tuning) - now.eye;
            let in_view = offset.dot(&look) > offset.norm() * VIEW_CONE_COSINE;
            offset.norm() < SIGHT_RANGE && (in_view || known(other) || offset.norm() < PROXIMITY_RANGE)
        };
        let carrier = now.world.core().and_then(|core| core.carrier());
        let remoteness = |other: &Player| {
            let interest = if Some(other.id()) == carrier {
                0.3
            } else if known(other) {
                0.6
            } else {
                1.0
            };
            travel_distance(other.position(), now) * interest
        };
        let mut others: Vec<&Player> = (now.world.players().iter())
            .filter(|other| is_valid_target(other, known(other), now))
            .filter(noticed)
            .collect();
        others.sort_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
        if let Some(nearest) = others.iter().find(|other| now.sees(other.chest(now.tuning)))
            && self.target.replace(nearest.id()) != Some(nearest.id())
        {
            self.sightings.clear();
            self.wounded = false;
        }
    }
}

fn is_in_grace_period(other: &Player, now: &BotContext) -> bool {
    let is_opening = matches!(now.world.referee().phase(), MatchPhase::Playing(Some(left))
        if now.tuning.match_.time_limit.seconds() - left.seconds() < GRACE_SECONDS);
    is_opening && now.host == Some(other.id()) && (!other.is_standing() || other.speed() < now.speeds.chained)
}

fn is_valid_target(other: &Player, is_known: bool, now: &BotContext) -> bool {
    other.is_enemy_of(now.me)
        && other.is_alive()
        && !other.is_protected()
        && (is_known || !is_in_grace_period(other, now))
}

/// Roughly how far it is to `feet`. Another storey is a long way round.
fn travel_distance(feet: Vec3, now: &BotContext) -> f64 {
    let offset = feet - now.me.position();
    offset.norm() + 3.0 * offset.y.abs()
}
