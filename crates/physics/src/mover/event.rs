//! The events that one tick of movement emits, for the rules, sound and effects to react to.

use systemflare_core::{BarrierId, Vec3};

/// Something that happened during [`Mover::step`](super::Mover::step).
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MoveEvent {
    Jumped,
    Landed {
        /// The speed into the floor, along its normal.
        speed: f64,
    },
    /// Hit a wall or a ceiling.
    Bumped {
        /// The speed into the surface, along its normal.
        speed: f64,
        normal: Vec3,
        /// Set if the surface belongs to a barrier.
        barrier: Option<BarrierId>,
    },
    /// Snapped up or down a step. The camera smooths this out.
    Stepped {
        /// The change in height; negative for down.
        rise: f64,
    },
    Dashed,
    /// Pressed dash with no charge left.
    DashRefused,
    /// Started a slide.
    Slid,
    /// Turned a jump into a boost jump.
    Boosted,
    /// Started braking to charge a turbo.
    Braked,
    /// Fired a turbo.
    Turbo {
        /// The speed at launch.
        speed: f64,
        /// Whether it was paid for by the turbo gauge rather than by braking.
        instant: bool,
    },
    TurboCancelled,
    /// Pressed turbo in the air or on a rope.
    TurboRefused,
    /// Started a jump or a turbo during which speed decays, because the free one has been used.
    Scuffed,
    /// The rope reached full fatigue.
    RopeSpent,
}
