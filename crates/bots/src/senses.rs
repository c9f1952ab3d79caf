//! What a bot knows of its enemies: what it has had in sight, a reaction time late, and where the nearest is heard.

use std::collections::VecDeque;

use systemflare_core::{PlayerId, Tick, Ticks, Vec3};
use systemflare_sim::{Event, Phase, Player};

use crate::bot::Situation;

/// Ticks between one look at the enemy and the next, and between looks round for a better one.
const GLANCE: u64 = 4;
const SURVEY: u64 = 30;
/// A new enemy is noticed within 75° of the crosshair, or this close in any direction.
const NOTICED_COSINE: f64 = 0.26;
const NOTICED_NEARBY: f64 = 18.0;
const SIGHT_RANGE: f64 = 130.0;
/// Seconds for which an enemy out of sight is still followed.
const MEMORY: f64 = 1.5;
/// Seconds at the start of a match in which a slow host is left alone, so that a newcomer can read the controls.
const OPENING: f64 = 10.0;
/// After this long with nobody in sight, and as often again, a bot listens for the nearest enemy.
const LISTEN: Ticks = Ticks(125);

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
pub(crate) struct Enemy {
    pub(crate) chest: Vec3,
    pub(crate) velocity: Vec3,
    /// The change in velocity per second, as last seen.
    swerve: Vec3,
    pub(crate) stunned: bool,
    pub(crate) winding_up: bool,
    /// Whether the bot has seen them take a hit.
    pub(crate) wounded: bool,
    pub(crate) in_sight: bool,
}

impl Enemy {
    /// Where something that leaves `from` now at `speed` would meet them.
    pub(crate) fn lead(&self, from: Vec3, speed: f64) -> Vec3 {
        const LONGEST_LEAD: f64 = 1.2;
        (0..4).fold(self.chest, |point, _| self.after(((point - from).norm() / speed).min(LONGEST_LEAD)).chest)
    }

    /// Where they will be in so many seconds.
    pub(crate) fn after(&self, seconds: f64) -> Self {
        // Nobody swerves one way for long.
        let swerving = seconds.min(0.3);
        let chest = self.chest + self.velocity * seconds + self.swerve * swerving * (seconds - swerving / 2.0);
        Self {
            chest,
            velocity: self.velocity + self.swerve * swerving,
            swerve: self.swerve * (1.0 - swerving / 0.6),
            ..*self
        }
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Senses {
    target: Option<PlayerId>,
    /// Oldest first.
    sightings: VecDeque<Sighting>,
    wounded: bool,
    alone_for: Ticks,
    noise: Option<Vec3>,
}

impl Senses {
    /// Where to look for a fight, when there is none in sight.
    pub(crate) fn noise(&self) -> Option<Vec3> {
        self.noise
    }

    /// While `committed` to an attack, the bot does not look round for another enemy.
    pub(crate) fn enemy(&mut self, committed: bool, now: &Situation) -> Option<Enemy> {
        let enemy = self.watch(committed, now);
        self.alone_for.count_up();
        if enemy.is_some() {
            (self.alone_for, self.noise) = (Ticks::ZERO, enemy.map(|enemy| enemy.chest));
        } else if self.alone_for >= LISTEN {
            let places =
                now.world.players().iter().filter(|other| is_fair_game(other, false, now)).map(Player::position);
            let distance = |place: &Vec3| way_to(*place, now);
            (self.alone_for, self.noise) = (Ticks::ZERO, places.min_by(|a, b| distance(a).total_cmp(&distance(b))));
        }
        enemy
    }

    fn watch(&mut self, committed: bool, now: &Situation) -> Option<Enemy> {
        let mut attacker = None;
        for event in now.world.events() {
            if let Event::Hit { victim, attacker: by, .. } = *event {
                attacker = attacker.or(by.filter(|_| victim == now.me.id()));
                self.wounded |= Some(victim) == self.target && now.sees(now.world.player(victim).chest(now.tuning));
            }
        }
        if !committed && (now.every(SURVEY) || attacker.is_some()) {
            self.choose_target(attacker, now);
        }
        let (target, tick) = (now.world.player(self.target?), now.world.next_tick());
        if now.every(GLANCE) && now.sees(target.chest(now.tuning)) {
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
        let believed = Enemy {
            chest: seen.chest,
            velocity: seen.velocity,
            // More than this is a dash or a landing, which is over.
            swerve: if swerve.norm() < now.tuning.terminal * 1.2 { swerve } else { Vec3::zeros() },
            stunned: seen.stunned,
            winding_up: seen.winding_up,
            wounded: self.wounded,
            in_sight: age(seen) < reaction + 0.25,
        };
        (age(seen) < reaction + MEMORY).then(|| believed.after(age(seen)))
    }

    fn choose_target(&mut self, attacker: Option<PlayerId>, now: &Situation) {
        let known = |other: &Player| Some(other.id()) == self.target || Some(other.id()) == attacker;
        let look = now.me.aim().look();
        let noticed = |other: &&Player| {
            let offset = other.chest(now.tuning) - now.eye;
            let in_view = offset.dot(&look) > offset.norm() * NOTICED_COSINE;
            offset.norm() < SIGHT_RANGE && (in_view || known(other) || offset.norm() < NOTICED_NEARBY)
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
            way_to(other.position(), now) * interest
        };
        let mut others: Vec<&Player> = (now.world.players().iter())
            .filter(|other| is_fair_game(other, known(other), now))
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

fn is_spared(other: &Player, now: &Situation) -> bool {
    let is_opening = matches!(now.world.referee().phase(), Phase::Playing(Some(left))
        if now.tuning.match_.time_limit.seconds() - left.seconds() < OPENING);
    is_opening && now.host == Some(other.id()) && (!other.is_standing() || other.speed() < now.speeds.chained)
}

fn is_fair_game(other: &Player, is_known: bool, now: &Situation) -> bool {
    other.is_enemy_of(now.me) && other.is_alive() && !other.is_protected() && (is_known || !is_spared(other, now))
}

/// Roughly how far it is to `feet`. Another storey is a long way round.
fn way_to(feet: Vec3, now: &Situation) -> f64 {
    let offset = feet - now.me.position();
    offset.norm() + 3.0 * offset.y.abs()
}
