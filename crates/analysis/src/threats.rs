//! Lethal enemies and props that are on course for a player, found by their closest approach. In survival,
//! also the attacks that are aimed at them.

use systemflare_core::math::angle_between;
use systemflare_core::{PlayerId, PropId, PropKind, Ticks, Tuning, Vec3};
use systemflare_sim::{Enemy, EnemyId, EnemyState, Player, Prop, PropState, Weapon, World};

use crate::condition::is_lethal;

/// Nothing further off than this, in seconds, is a threat yet.
pub const MAX_SECONDS: f64 = 1.5;
/// A threat will pass within this many AU, plus an allowance for each second in which either side can still steer.
const MISS_DISTANCE: f64 = 3.5;
const PLAYER_STEERING: f64 = 9.0;
const PROP_STEERING: f64 = 4.0;
/// A threat's approach is taken from at least this long before it arrives.
const APPROACH_SECONDS: f64 = 0.3;
/// A warning outlasts its threat by this long, so that one that veers on and off course does not flicker.
const WARNING_HOLD: Ticks = Ticks(40);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ThreatSource {
    Player(PlayerId),
    Prop(PropId),
    /// One of survival's.
    Enemy(EnemyId),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Threat {
    pub source: ThreatSource,
    /// A player's chest, or the centre of a prop or an enemy.
    pub position: Vec3,
    /// In AU per second.
    pub velocity: Vec3,
    /// The offset from the player to where it comes from. Unlike `position`, it does not swing round as it passes.
    pub approach: Vec3,
    /// The time until it is closest.
    pub seconds: f64,
}

impl Threat {
    /// 0 when it is first noticed, rising to 1 as it arrives.
    pub fn urgency(&self) -> f64 {
        1.0 - self.seconds / MAX_SECONDS
    }

    /// Whether it comes from so near `me`'s crosshair that it is on any screen, and needs no alarm.
    pub fn is_in_front_of(&self, me: &Player, tuning: &Tuning) -> bool {
        let from_eye = me.chest(tuning) + self.approach - me.body().eye(tuning);
        angle_between(from_eye, me.aim().look()).to_degrees() < 30.0
    }
}

/// The threats to `me`, in no order. Nothing behind a wall counts, so a warning never gives away a hidden enemy.
pub fn threats(world: &World, me: PlayerId) -> impl Iterator<Item = Threat> {
    let (me, tuning) = (world.player(me), world.level().tuning());
    let chest = me.chest(tuning);
    let on_course = move |source, position: Vec3, velocity: Vec3, steering: f64| {
        let (offset, relative) = (chest - position, velocity - me.velocity());
        let seconds = offset.dot(&relative) / relative.norm_squared();
        // Something that the player is merely overtaking is no threat.
        let is_threat = (0.0..MAX_SECONDS).contains(&seconds)
            && offset.dot(&velocity) > 0.0
            && (offset - relative * seconds).norm() < MISS_DISTANCE + steering * seconds;
        let approach = -offset - relative * (APPROACH_SECONDS - seconds).max(0.0);
        is_threat.then_some(Threat { source, position, velocity, approach, seconds })
    };
    let players = world.players().iter().filter(move |other| other.is_enemy_of(me) && is_lethal(other, tuning));
    let players = players.filter_map(move |other| {
        on_course(ThreatSource::Player(other.id()), other.chest(tuning), other.velocity(), PLAYER_STEERING)
    });
    // A thrower's crate is too slow to kill outright, but it knocks down.
    let has_waves = world.referee().mode().info().has_waves;
    let is_heavy = move |prop: &Prop| has_waves && prop.motion.velocity.norm() >= tuning.speeds().chained;
    let is_dangerous =
        move |prop: &&Prop| is_hostile(prop, me, world) && (can_kill(prop, me, tuning) || is_heavy(prop));
    let props = world.props().iter().filter(is_dangerous);
    let props = props.filter_map(move |prop| {
        on_course(ThreatSource::Prop(prop.id), prop.motion.position, prop.motion.velocity, PROP_STEERING)
    });
    players
        .chain(props)
        .chain(world.enemies().iter().filter_map(move |enemy| attack_on(me, enemy, tuning)))
        .filter(move |threat| me.is_alive() && world.terrain().has_line_of_sight(threat.position, chest))
}

/// A swarm attacks all the time and for little, so it raises no alarm.
fn attack_on(me: &Player, enemy: &Enemy, tuning: &Tuning) -> Option<Threat> {
    let (properties, own) = (enemy.kind.properties(), enemy.kind.tuning(tuning));
    if properties.is_light || enemy.target != Some(me.id()) {
        return None;
    }
    let approach = enemy.position - me.chest(tuning);
    let (flight, is_still_coming) = match properties.weapon {
        Weapon::Ram => (approach.norm() / tuning.scale(own.attack_speed).max(1.0), approach.dot(&enemy.velocity) < 0.0),
        // Once it is thrown, the crate is the threat.
        Weapon::Crate => (approach.norm() / tuning.scale(own.attack_speed).max(1.0), false),
        Weapon::Beam if enemy.state == EnemyState::Attacking => (own.attack.seconds() - enemy.since.seconds(), true),
        Weapon::Beam => (own.attack.seconds(), true),
    };
    let is_winding_up = enemy.state == EnemyState::WindingUp;
    let wait = if is_winding_up { own.wind_up.seconds() - enemy.since.seconds() } else { 0.0 };
    (is_winding_up || (enemy.state == EnemyState::Attacking && is_still_coming)).then(|| Threat {
        source: ThreatSource::Enemy(enemy.id),
        position: enemy.position,
        velocity: enemy.velocity,
        approach,
        seconds: (wait + flight).clamp(0.0, MAX_SECONDS),
    })
}

fn is_hostile(prop: &Prop, me: &Player, world: &World) -> bool {
    let PropState::Flying { by, .. } = prop.state else { return false };
    by.is_none_or(|thrower| world.player(thrower).is_enemy_of(me))
}

fn can_kill(prop: &Prop, me: &Player, tuning: &Tuning) -> bool {
    let speed = prop.motion.velocity.norm();
    match prop.kind {
        PropKind::Crate | PropKind::Shard => prop.has_lethal_speed(tuning),
        // It never kills outright, so it is lethal only to somebody who is hurt.
        PropKind::Rail => {
            let damage = tuning.rail.damage * (speed / tuning.scale(tuning.tiers.rail_cap)).powi(2);
            damage.max(tuning.body.health * tuning.damage.least) >= me.health()
        }
    }
}

/// A threat, from when it is noticed until a moment after it has passed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Warning {
    /// As it was on the last tick on which it was a threat.
    pub threat: Threat,
    /// Zero on the tick on which the warning begins.
    pub age: Ticks,
    /// The time since it stopped being a threat. Zero while it is one.
    lapsed: Ticks,
}

impl Warning {
    /// 1 while it is a threat, and then falling to 0.
    pub fn strength(&self) -> f64 {
        1.0 - self.lapsed.seconds() / WARNING_HOLD.seconds()
    }
}

/// [`threats`], debounced.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Warnings(Vec<Warning>);

impl Warnings {
    /// Call after every tick.
    pub fn observe(&mut self, world: &World, me: PlayerId) {
        let is_alive = world.player(me).is_alive();
        self.0.retain_mut(|warning| {
            warning.age.count_up();
            warning.lapsed.count_up();
            let is_gone =
                matches!(warning.threat.source, ThreatSource::Enemy(id) if world.actors().enemy(id).is_none());
            is_alive && !is_gone && warning.lapsed < WARNING_HOLD
        });
        for threat in threats(world, me) {
            match self.0.iter_mut().find(|warning| warning.threat.source == threat.source) {
                Some(warning) => (warning.threat, warning.lapsed) = (threat, Ticks::ZERO),
                None => self.0.push(Warning { threat, age: Ticks::ZERO, lapsed: Ticks::ZERO }),
            }
        }
        self.0.sort_by(|a, b| a.lapsed.cmp(&b.lapsed).then(a.threat.seconds.total_cmp(&b.threat.seconds)));
    }

    /// The most urgent first.
    pub fn as_slice(&self) -> &[Warning] {
        &self.0
    }
}
