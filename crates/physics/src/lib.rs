//! The physics core of SystemFlare: the player mover, the rope, loose props, ragdolls and fracture.
//!
//! A [`Mover`] is small plain data, swept against an unchanging [`Terrain`] by this crate's own code, so it can be
//! copied and run again cheaply. [`LooseProps`] and [`Ragdolls`] are stepped by rapier, and never push back on a mover.

mod aabb_tree;
mod capsule;
mod convert;
mod fracture;
mod hull;
mod loose_props;
mod mover;
mod pair_budget;
mod ragdoll;
pub mod skeleton;
mod soft_cap;
mod static_colliders;
mod terrain;

pub use aabb_tree::AabbTree;
pub use capsule::Capsule;
pub use fracture::{FracturePiece, crack_pattern, fracture, largest_face_rotation};
pub use loose_props::{LooseProps, PropMotion};
pub use mover::{ButtonState, MoveEvent, MoveInput, Mover, MoverVisibleState, Stance, Traction};
pub use ragdoll::Ragdolls;
pub use terrain::{RayHit, SphereHit, Terrain};
