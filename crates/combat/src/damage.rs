//! The damage model: damage grows with the square of impact speed, and mass scales only the knockback.

use serde::{Deserialize, Serialize};
use strum::EnumCount;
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

impl HitKind {
    /// Whether the tuning lets a player deal such a hit.
    pub fn is_allowed(self, tuning: &Tuning) -> bool {
        match self {
            Self::Blunt | Self::Flat | Self::Pierce => tuning.attacks.debris,
            Self::Rail => tuning.attacks.rail,
            Self::Stomp | Self::Crash => tuning.attacks.body,
        }
    }
}

/// The attack that a hit is credited to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumCount)]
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
    pub const ALL: [Self; Self::COUNT] =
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
        PropKind::Shard if direction(velocity).is_some_and(|dir| dir.dot(&tip) >= tuning.damage.tip_first - 1e-9) => {
            HitKind::Pierce
        }
        PropKind::Shard => HitKind::Flat,
        PropKind::Crate => HitKind::Blunt,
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
        let (factor, reaction, knockback_factor) = match kind {
            HitKind::Pierce => (damage.pierce, Reaction::MicroStagger, 0.0),
            HitKind::Flat if heavy => (damage.flat, Reaction::Knockdown, knockback.high),
            HitKind::Flat => (damage.flat, Reaction::Stagger, 0.0),
            HitKind::Blunt | HitKind::Stomp | HitKind::Rail | HitKind::Crash => {
                if heavy {
                    (damage.blunt, Reaction::Knockdown, knockback.massive)
                } else {
                    (damage.blunt, Reaction::Stagger, knockback.minor)
                }
            }
        };
        let dealt = base_damage(speed, tuning) * factor;
        let (damage, reaction) = if speed >= speeds.high {
            (dealt.max(tuning.body.health), Reaction::Kill)
        } else {
            (dealt.min(damage.most_below_high), reaction)
        };
        (speed >= speeds.base).then_some(Self { kind, speed, damage, reaction, knockback_factor })
    }

    /// Like [`Self::from_impact`] with the speed clamped below High, for a flail or a flying body.
    pub fn from_nonlethal_impact(kind: HitKind, speed: f64, tuning: &Tuning) -> Option<Self> {
        Self::from_impact(kind, speed.min(tuning.speeds().high.next_down()), tuning).map(|hit| Self { speed, ..hit })
    }

    /// A rail-shard, whose damage depends on its own `speed` and which only micro-staggers.
    pub fn from_rail(speed: f64, tuning: &Tuning) -> Self {
        let ratio = (speed / tuning.scale(tuning.tiers.rail_cap)).min(1.0);
        Self {
            kind: HitKind::Rail,
            speed,
            damage: tuning.rail.damage * ratio * ratio,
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

    /// The same hit on a victim with this much `full_health`, dealing no less than the tuning's share of that. A crash
    /// is left as it is, or every hard landing would kill.
    #[must_use]
    pub fn with_least_damage(self, full_health: f64, tuning: &Tuning) -> Self {
        let least = if self.kind == HitKind::Crash { 0.0 } else { full_health * tuning.damage.least };
        Self { damage: self.damage.max(least), ..self }
    }

    /// Whether the shard continues through its victim.
    pub fn cleaves(&self) -> bool {
        self.kind == HitKind::Pierce && self.reaction == Reaction::Kill
    }

    /// The velocity added to the victim by a hit that travels along the unit vector `dir`.
    pub fn knockback(&self, dir: Vec3, attacker_mass: f64, victim_mass: f64, tuning: &Tuning) -> Vec3 {
        let mass_scale = (2.0 * attacker_mass / (attacker_mass + victim_mass)).sqrt();
        let dir = match self.reaction {
            Reaction::Knockdown | Reaction::Kill => horizontal(dir) + UP * dir.y.max(tuning.knockback.lift),
            Reaction::MicroStagger | Reaction::Stagger => dir,
        };
        dir * (self.speed.min(tuning.terminal) * self.knockback_factor * mass_scale)
    }
}

/// Full health at High, and proportional to the square of the speed up to Terminal.
fn base_damage(speed: f64, tuning: &Tuning) -> f64 {
    let ratio = speed.min(tuning.terminal) / tuning.speeds().high;
    tuning.body.health * ratio * ratio
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_util::{BASE, CHAINED, HIGH, TERMINAL, assert_near};

    fn hit(kind: HitKind, speed: f64) -> Hit {
        Hit::from_impact(kind, speed, &Tuning::default()).expect("the speed is at least Base")
    }

    fn reaction(hit: Option<Hit>) -> Option<Reaction> {
        hit.map(|hit| hit.reaction)
    }

    #[test]
    fn impact_speed_is_lowered_by_fleeing_and_not_raised_by_charging() {
        let attacker = Vec3::x() * 40.0;
        assert_near(impact_speed(attacker, Vec3::x() * 15.0), 25.0);
        assert_near(impact_speed(attacker, Vec3::x() * -15.0), 40.0);
    }

    #[test]
    fn nothing_hurts_below_base() {
        assert_eq!(Hit::from_impact(HitKind::Pierce, BASE - 0.01, &Tuning::default()), None);
    }

    #[test]
    fn damage_is_quadratic_in_speed_times_the_factor_of_the_kind() {
        for (kind, factor) in
            [(HitKind::Blunt, 1.0), (HitKind::Stomp, 1.0), (HitKind::Flat, 0.6), (HitKind::Pierce, 1.2)]
        {
            assert_near(hit(kind, HIGH / 3.0).damage, 100.0 / 9.0 * factor);
            assert_near(hit(kind, HIGH * 2.0 / 3.0).damage, 400.0 / 9.0 * factor);
        }
    }

    #[test]
    fn damage_is_at_most_95_below_high_at_least_100_from_high_and_stops_growing_at_terminal() {
        assert_near(hit(HitKind::Pierce, HIGH - 0.01).damage, 95.0);
        assert_near(hit(HitKind::Flat, HIGH).damage, 100.0);
        assert_near(hit(HitKind::Blunt, 2.0 * TERMINAL).damage, 1600.0 / 9.0);
    }

    #[test]
    fn the_reaction_changes_at_chained_and_at_high() {
        use Reaction::{Kill, Knockdown, MicroStagger, Stagger};
        let table = [
            (HitKind::Blunt, Stagger, Knockdown),
            (HitKind::Stomp, Stagger, Knockdown),
            (HitKind::Flat, Stagger, Knockdown),
            (HitKind::Pierce, MicroStagger, MicroStagger),
        ];
        for (kind, light, heavy) in table {
            let reactions = [BASE, CHAINED - 0.01, CHAINED, HIGH - 0.01, HIGH].map(|speed| hit(kind, speed).reaction);
            assert_eq!(reactions, [light, light, heavy, heavy, Kill], "{kind:?}");
        }
    }

    #[test]
    fn only_a_lethal_tip_first_shard_cleaves() {
        assert!(hit(HitKind::Pierce, HIGH).cleaves());
        assert!(!hit(HitKind::Pierce, HIGH - 0.01).cleaves());
        assert!(!hit(HitKind::Flat, HIGH).cleaves());
    }

    #[test]
    fn a_nonlethal_impact_is_a_heavy_hit_at_any_speed() {
        let hit = Hit::from_nonlethal_impact(HitKind::Blunt, 90.0, &Tuning::default()).expect("it is fast enough");
        assert_eq!((hit.reaction, hit.damage, hit.speed), (Reaction::Knockdown, 95.0, 90.0));
    }

    #[test]
    fn a_shard_pierces_from_a_dot_product_of_0_8_with_its_path() {
        let kind = |prop, tip: [f64; 3]| prop_hit_kind(prop, tip.into(), Vec3::z() * 30.0, &Tuning::default());
        assert_eq!(kind(PropKind::Shard, [0.6, 0.0, 0.8]), HitKind::Pierce);
        assert_eq!(kind(PropKind::Shard, [0.62, 0.0, 0.78]), HitKind::Flat);
        assert_eq!(kind(PropKind::Shard, [0.0, 0.0, -1.0]), HitKind::Flat);
        assert_eq!(kind(PropKind::Crate, [0.0, 0.0, 1.0]), HitKind::Blunt);
        assert_eq!(kind(PropKind::Rail, [0.0, 0.0, -1.0]), HitKind::Rail);
    }

    #[test]
    fn a_projectile_is_wider_from_chained() {
        let radius = |speed| hit_radius(PropKind::Crate, speed, 0.5, &Tuning::default());
        assert_near(radius(CHAINED) - radius(CHAINED - 0.01), 0.5);
    }

    #[test]
    fn a_stomp_reaches_1_2_at_chained_and_2_from_high() {
        let reach = |speed| stomp_reach(speed, &Tuning::default());
        assert_eq!(reach(CHAINED - 0.01), None);
        for (speed, expected) in [(CHAINED, 1.2), (35.0, 1.6), (HIGH, 2.0), (TERMINAL, 2.0)] {
            assert_near(reach(speed).expect("it is fast enough"), expected);
        }
    }

    #[test]
    fn a_rail_shard_deals_34_when_camping_and_95_at_its_cap_and_only_micro_staggers() {
        for (speed, damage) in [(45.0, 34.2), (75.0, 95.0), (120.0, 95.0)] {
            let hit = Hit::from_rail(speed, &Tuning::default());
            assert_near(hit.damage, damage);
            assert_eq!(hit.reaction, Reaction::MicroStagger);
        }
    }

    #[test]
    fn a_floor_knocks_down_from_0_6_terminal_unless_sliding() {
        let landing = |speed, sliding| reaction(Hit::from_landing(speed, sliding, &Tuning::default()));
        assert_eq!(landing(35.99, false), None);
        assert_eq!(landing(36.0, false), Some(Reaction::Knockdown));
        assert_eq!(landing(TERMINAL, true), None);
    }

    #[test]
    fn a_wall_knocks_down_from_high_and_staggers_a_slider() {
        let crash = |speed, sliding| reaction(Hit::from_wall_crash(speed, sliding, &Tuning::default()));
        assert_eq!(crash(HIGH - 0.01, false), None);
        assert_eq!(crash(HIGH, false), Some(Reaction::Knockdown));
        assert_eq!(crash(HIGH, true), Some(Reaction::Stagger));
    }

    #[test]
    fn arriving_on_a_tether_knocks_down_from_chained() {
        let arrival = |speed| reaction(Hit::from_tether_arrival(speed, &Tuning::default()));
        assert_eq!([arrival(CHAINED - 0.01), arrival(CHAINED)], [None, Some(Reaction::Knockdown)]);
    }

    #[test]
    fn a_heavier_victim_is_knocked_back_less_and_only_a_knockdown_lifts() {
        let push = |speed, mass| hit(HitKind::Blunt, speed).knockback(Vec3::x(), 80.0, mass, &Tuning::default());
        assert!(push(30.0, 110.0).norm() < push(30.0, 60.0).norm());
        assert!(push(30.0, 80.0).y > 0.0);
        assert_eq!(push(20.0, 80.0).y, 0.0);
    }
}
