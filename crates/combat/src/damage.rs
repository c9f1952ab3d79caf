//! The damage model: damage grows with the square of impact speed, and mass scales only the knockback.

use serde::{Deserialize, Serialize};
use systemflare_core::math::{UP, direction, horizontal, inverse_lerp};
use systemflare_core::{PropKind, Tuning, Vec3};

/// What dealt a hit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HitKind {
    /// A crate, or a blunt piece of a barrier.
    Blunt,
    /// A shard that was not tip first.
    Flat,
    /// A shard, tip first.
    Pierce,
    Rail,
    /// Another player's body.
    Stomp,
    /// A floor or a wall.
    Crash,
}

/// The attack that a hit is credited to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attack {
    /// Running into another player.
    Stomp,
    /// An aimed throw.
    Throw,
    /// A flail, in orbit or released.
    Whip,
    /// A prop thrown straight out of a catch.
    Reroute,
    Rail,
    /// A thrown or knocked-back player hitting anything, or a player being reeled in on a tether.
    Body,
    /// A fall, a crash, a shockwave, or a prop that nobody threw.
    #[default]
    Other,
}

impl Attack {
    /// Replays store an index into this list, so only append to it.
    pub const ALL: [Self; 7] =
        [Self::Other, Self::Stomp, Self::Throw, Self::Whip, Self::Reroute, Self::Rail, Self::Body];
}

/// The victim's hit reaction. Staggers are cosmetic, and never take input away.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reaction {
    MicroStagger,
    Stagger,
    /// Stuns the victim.
    Knockdown,
    /// Kills, whatever health was left.
    Kill,
}

/// The outcome of one hit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hit {
    pub kind: HitKind,
    /// The impact speed.
    pub speed: f64,
    /// Not limited to the victim's remaining health.
    pub damage: f64,
    pub reaction: Reaction,
    /// The fraction of the impact speed that a victim of equal mass is knocked back at.
    knockback_factor: f64,
}

/// The smaller of the attacker's own speed and its speed relative to the victim.
pub fn impact_speed(attacker: Vec3, victim: Vec3) -> f64 {
    attacker.norm().min((attacker - victim).norm())
}

/// The kind of hit dealt by a prop that points along `tip` and moves at `velocity`.
pub fn prop_hit_kind(prop: PropKind, tip: Vec3, velocity: Vec3, tuning: &Tuning) -> HitKind {
    match prop {
        PropKind::Rail => HitKind::Rail,
        PropKind::Shard if direction(velocity).is_some_and(|way| way.dot(&tip) >= tuning.damage.tip_first - 1e-9) => {
            HitKind::Pierce
        }
        PropKind::Shard => HitKind::Flat,
        _ => HitKind::Blunt,
    }
}

/// The hit radius against players of a prop moving at `speed`. From Chained up it grows by `generosity`.
pub fn hit_radius(prop: PropKind, speed: f64, generosity: f64, tuning: &Tuning) -> f64 {
    let body = tuning.prop(prop);
    (body.width + body.length) / 4.0 + if speed >= tuning.speeds().chained { generosity } else { 0.0 }
}

/// The distance between two bodies' axes within which the faster, at `speed`, stomps. `None` below Chained.
pub fn stomp_reach(speed: f64, tuning: &Tuning) -> Option<f64> {
    let (damage, speeds) = (&tuning.damage, tuning.speeds());
    let extra = (damage.lethal_stomp_reach - damage.stomp_reach) * inverse_lerp(speed, speeds.chained, speeds.high);
    (speed >= speeds.chained).then_some(damage.stomp_reach + extra)
}

/// Whether two speeds are equal within the tuning's relative tolerance.
pub fn equally_fast(a: f64, b: f64, tuning: &Tuning) -> bool {
    (a - b).abs() <= a.max(b) * tuning.damage.equal_speed + 1e-9
}

impl Hit {
    /// A prop or a body hitting at this impact speed. `None` below Base.
    pub fn from_impact(kind: HitKind, speed: f64, tuning: &Tuning) -> Option<Self> {
        let (damage, knockback, speeds) = (&tuning.damage, &tuning.knockback, tuning.speeds());
        let heavy = speed >= speeds.chained;
        let (factor, reaction, push) = match kind {
            HitKind::Pierce => (damage.pierce, Reaction::MicroStagger, 0.0),
            HitKind::Flat if heavy => (damage.flat, Reaction::Knockdown, knockback.high),
            HitKind::Flat => (damage.flat, Reaction::Stagger, 0.0),
            _ if heavy => (damage.blunt, Reaction::Knockdown, knockback.massive),
            _ => (damage.blunt, Reaction::Stagger, knockback.minor),
        };
        let dealt = base_damage(speed, tuning) * factor;
        let (damage, reaction) = if speed >= speeds.high {
            (dealt.max(tuning.body.health), Reaction::Kill)
        } else {
            (dealt.min(damage.most_below_high), reaction)
        };
        (speed >= speeds.base).then_some(Self { kind, speed, damage, reaction, knockback_factor: push })
    }

    /// Like [`Self::from_impact`] with the speed clamped below High, for a flail or a flying body.
    pub fn from_nonlethal_impact(kind: HitKind, speed: f64, tuning: &Tuning) -> Option<Self> {
        Self::from_impact(kind, speed.min(tuning.speeds().high.next_down()), tuning).map(|blow| Self { speed, ..blow })
    }

    /// A rail-shard, whose damage depends on its own `speed` and which only micro-staggers.
    pub fn from_rail(speed: f64, tuning: &Tuning) -> Self {
        let share = (speed / tuning.scale(tuning.tiers.rail_cap)).min(1.0);
        Self {
            kind: HitKind::Rail,
            speed,
            damage: tuning.rail.damage * share * share,
            reaction: Reaction::MicroStagger,
            knockback_factor: 0.0,
        }
    }

    /// Landing at `speed` along the floor's normal. Holding slide makes any landing safe.
    pub fn from_landing(speed: f64, sliding: bool, tuning: &Tuning) -> Option<Self> {
        (!sliding && speed >= tuning.scale(tuning.crash.floor))
            .then(|| Self::crash(speed, tuning.crash.damage, Reaction::Knockdown))
    }

    /// Hitting a wall at `speed` along its normal. Holding slide reduces the knockdown to a stagger.
    pub fn from_wall_crash(speed: f64, sliding: bool, tuning: &Tuning) -> Option<Self> {
        let reaction = if sliding { Reaction::Stagger } else { Reaction::Knockdown };
        (speed >= tuning.speeds().high).then(|| Self::crash(speed, tuning.crash.damage, reaction))
    }

    /// Reaching the other end of a tether after being reeled in at `speed`.
    pub fn from_tether_arrival(speed: f64, tuning: &Tuning) -> Option<Self> {
        (speed >= tuning.speeds().chained).then(|| Self::crash(speed, tuning.crash.damage, Reaction::Knockdown))
    }

    /// A thrown player hitting any surface at `speed` along its normal.
    pub fn from_slam(speed: f64, tuning: &Tuning) -> Option<Self> {
        (speed >= tuning.speeds().base)
            .then(|| Self::crash(speed, base_damage(speed, tuning) * tuning.crash.thrown, Reaction::Stagger))
    }

    fn crash(speed: f64, damage: f64, reaction: Reaction) -> Self {
        Self { kind: HitKind::Crash, speed, damage, reaction, knockback_factor: 0.0 }
    }

    /// Whether the shard continues through its victim.
    pub fn cleaves(&self) -> bool {
        self.kind == HitKind::Pierce && self.reaction == Reaction::Kill
    }

    /// The velocity added to the victim by a hit that travels along the unit vector `dir`.
    pub fn knockback(&self, way: Vec3, attacker_mass: f64, victim_mass: f64, tuning: &Tuning) -> Vec3 {
        let weight = (2.0 * attacker_mass / (attacker_mass + victim_mass)).sqrt();
        let way = match self.reaction {
            Reaction::Knockdown | Reaction::Kill => horizontal(way) + UP * way.y.max(tuning.knockback.lift),
            _ => way,
        };
        way * (self.speed.min(tuning.terminal) * self.knockback_factor * weight)
    }
}

fn base_damage(speed: f64, tuning: &Tuning) -> f64 {
    let share = speed.min(tuning.terminal) / tuning.speeds().high;
    tuning.body.health * share * share
}
