//! How each kind of enemy holds itself in each state.

use systemflare_core::math::{UP, direction, smoothstep};
use systemflare_core::{Aim, Vec3};
use systemflare_sim::{Enemy, EnemyKind, EnemyState, World};

use crate::math::lerp;

/// Angles are in radians, and lengths in the enemy's radii.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stance {
    /// Positive rears back.
    pub(super) pitch: f64,
    pub(super) roll: f64,
    /// From its true position, in its own space.
    pub(super) offset: Vec3,
    /// The right limb's pitch, yaw and roll.
    pub(super) limb: Vec3,
    /// The rotor's speed per second, and its scale.
    pub(super) spin: f64,
    pub(super) flare: f64,
    /// From -1, dark and spent, to 1, about to strike.
    pub(super) heat: f64,
}

impl Stance {
    pub(super) fn of(enemy: &Enemy, world: &World) -> Self {
        // Each keeps its own time, so that a pack does not move in step.
        let time = world.next_tick().seconds() + f64::from(enemy.id.0 % 64) * 1.7;
        let wound = smoothstep(enemy.progress(world.level().tuning()), 0.0, 0.7);
        let aim = Aim::new(enemy.yaw, 0.0);
        let lean = |axis: Vec3, per_speed: f64| (-enemy.velocity.dot(&axis) * per_speed).clamp(-0.7, 0.7);
        let idle = Self {
            pitch: 0.4 * lean(aim.forward(), 0.04),
            roll: lean(aim.right(), 0.03),
            offset: UP * 0.07 * (time * 2.6).sin(),
            limb: limb_angles(enemy, time, wound),
            spin: if enemy.kind.properties().is_light { 3.0 } else { 0.7 },
            flare: 1.0,
            heat: 0.0,
        };
        let charged = Self { spin: 5.0 * idle.spin, flare: 1.15, heat: 1.0, ..idle };
        let spent = Self { spin: 0.0, flare: 0.75, heat: -1.0, ..idle };
        let aimed = beam_pitch(enemy, world);
        match enemy.state {
            EnemyState::Arriving | EnemyState::Hunting | EnemyState::Dodging | EnemyState::Asleep => idle,
            EnemyState::WindingUp => {
                let shudder = Vec3::new(0.035 * (time * 55.0).sin(), 0.12, 0.4);
                idle.lerp(&Self { pitch: aimed.unwrap_or(0.22), offset: shudder, ..charged }, 0.3 + 0.7 * wound)
            }
            EnemyState::Attacking => Self { pitch: aimed.unwrap_or(-0.22), roll: 0.0, ..charged },
            EnemyState::Recovering => Self { pitch: -0.2, offset: UP * -0.08, heat: -0.6, ..spent },
            EnemyState::Hooked => Self { pitch: 0.35, roll: 0.25 * (time * 24.0).sin(), ..idle },
            EnemyState::Stunned => Self { pitch: 0.45, roll: 0.45 + 0.15 * (time * 4.0).sin(), ..spent },
        }
    }

    pub(super) fn lerp(&self, other: &Self, t: f64) -> Self {
        Self {
            pitch: lerp(self.pitch, other.pitch, t),
            roll: lerp(self.roll, other.roll, t),
            offset: self.offset.lerp(&other.offset, t),
            limb: self.limb.lerp(&other.limb, t),
            spin: lerp(self.spin, other.spin, t),
            flare: lerp(self.flare, other.flare, t),
            heat: lerp(self.heat, other.heat, t),
        }
    }
}

/// `wound` is how far through a wind-up it is.
fn limb_angles(enemy: &Enemy, time: f64, wound: f64) -> Vec3 {
    use EnemyState::{Arriving, Asleep, Attacking, Dodging, Hooked, Hunting, Recovering, Stunned, WindingUp};
    match enemy.kind {
        EnemyKind::Swarmer => Vec3::zeros(),
        EnemyKind::Thrower => match enemy.state {
            Arriving | Hunting | Dodging | Asleep => Vec3::z() * 0.06 * (time * 2.0).sin(),
            WindingUp => Vec3::new(0.45 * wound, 0.0, -0.15),
            Attacking => Vec3::x() * -1.7,
            Recovering => Vec3::x() * -2.7,
            Hooked | Stunned => Vec3::new(-2.2, 0.0, -0.7),
        },
        EnemyKind::Brute | EnemyKind::Colossus if enemy.has_shield_up() => Vec3::zeros(),
        EnemyKind::Brute | EnemyKind::Colossus => Vec3::new(0.0, -1.7, -0.35),
        EnemyKind::Flyer => match enemy.state {
            Arriving | Hunting | Dodging | Asleep => Vec3::z() * 0.25 * (time * 6.0).sin(),
            WindingUp => Vec3::z() * 0.7 * wound,
            Attacking => Vec3::z() * 0.7,
            Recovering => Vec3::z() * -0.35,
            Hooked | Stunned => Vec3::z() * (0.35 * (time * 22.0).sin() - 0.4),
        },
    }
}

/// The pitch that points a flyer along its line.
fn beam_pitch(enemy: &Enemy, world: &World) -> Option<f64> {
    let along = direction(super::telegraphs::sighted_point(enemy, world)? - enemy.position)?;
    Some(along.y.clamp(-1.0, 1.0).asin())
}
