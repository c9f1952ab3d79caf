//! Survival's enemies between ticks: their poses, eased from state to state and interpolated.

mod draw;
mod stance;
mod telegraphs;

use nalgebra::Isometry3;
use stance::Stance;
use systemflare_core::math::Rotation;
use systemflare_core::{DT, Vec3, damp_toward};
use systemflare_sim::{Enemy, EnemyId, EnemyState, World};
pub(crate) use telegraphs::beam_impact;

use crate::math::{from_euler, isometry, lerp, lerp_isometry, nlerp};

/// The damping rate at which a pose follows its state, per second.
const EASING: f64 = 20.0;
/// A stunned enemy tumbles by this many radians for each AU that it flies.
const TUMBLE: f64 = 0.45;

#[derive(Debug, Clone, Copy)]
struct Pose {
    transform: Isometry3<f64>,
    stance: Stance,
    /// The rotor's angle, in radians.
    spin: f64,
}

struct EnemyAnimation {
    enemy: Enemy,
    /// The previous tick's and the current tick's.
    poses: [Pose; 2],
}

/// Sorted by id.
pub(crate) struct EnemyAnimations(Vec<EnemyAnimation>);

impl EnemyAnimations {
    pub(crate) fn new(world: &World) -> Self {
        Self(world.enemies().iter().map(|enemy| EnemyAnimation::new(enemy, world)).collect())
    }

    pub(crate) fn update(&mut self, world: &World) {
        let updated = |enemy: &Enemy| match self.find(enemy.id) {
            // One that arrives again is somewhere else.
            Some(last) if enemy.state != EnemyState::Arriving => last.updated(enemy, world),
            Some(_) | None => EnemyAnimation::new(enemy, world),
        };
        self.0 = world.enemies().iter().map(updated).collect();
    }

    /// An enemy's interpolated position, if it exists.
    pub(crate) fn position(&self, id: EnemyId, alpha: f64) -> Option<Vec3> {
        self.find(id).map(|animation| animation.pose(alpha).transform.translation.vector)
    }

    fn find(&self, id: EnemyId) -> Option<&EnemyAnimation> {
        self.0.binary_search_by_key(&id, |animation| animation.enemy.id).ok().map(|index| &self.0[index])
    }
}

impl EnemyAnimation {
    fn new(enemy: &Enemy, world: &World) -> Self {
        let stance = Stance::of(enemy, world);
        let transform = isometry(enemy.position, upright(enemy, &stance));
        Self { enemy: *enemy, poses: [Pose { transform, stance, spin: enemy.id.0.into() }; 2] }
    }

    fn updated(&self, enemy: &Enemy, world: &World) -> Self {
        let (last, target, ease) = (self.poses[1], Stance::of(enemy, world), damp_toward(0.0, 1.0, EASING, DT));
        let speed = enemy.velocity.norm();
        let rotation = if enemy.state == EnemyState::Stunned && speed > world.level().tuning().speeds().base {
            last.transform.rotation * from_euler(TUMBLE * speed * DT, 0.0, 0.4 * TUMBLE * speed * DT)
        } else {
            nlerp(&last.transform.rotation, &upright(enemy, &target), ease)
        };
        let stance = last.stance.lerp(&target, ease);
        let pose = Pose { transform: isometry(enemy.position, rotation), stance, spin: last.spin + stance.spin * DT };
        Self { enemy: *enemy, poses: [last, pose] }
    }

    fn pose(&self, alpha: f64) -> Pose {
        let [from, to] = &self.poses;
        Pose {
            transform: lerp_isometry(&from.transform, &to.transform, alpha),
            stance: from.stance.lerp(&to.stance, alpha),
            spin: lerp(from.spin, to.spin, alpha),
        }
    }
}

fn upright(enemy: &Enemy, stance: &Stance) -> Rotation {
    from_euler(stance.pitch, enemy.yaw.to_radians(), stance.roll)
}
