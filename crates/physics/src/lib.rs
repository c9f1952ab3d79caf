//! Physics: the kinematic character controller, collision queries, rigid-body props, ragdolls and Voronoi fracture.
//!
//! A [`Mover`] is small plain data, swept against the static [`Terrain`] by this crate's own code, so client-side
//! prediction can copy and re-simulate it cheaply. [`LooseProps`] and [`Ragdolls`] are simulated by rapier, and never
//! push back on a mover.
//!
//! Lengths are in AU (about a metre) and Y is up. Base, Chained, High and Terminal are the tuning's speed tiers, from
//! running speed up to a player's maximum.

mod aabb_tree;
mod capsule;
mod convert;
mod fracture;
mod hull;
mod loose_props;
mod mover;
mod pair_budget;
mod prop_motion;
mod ragdoll;
pub mod skeleton;
mod soft_cap;
mod static_colliders;
mod terrain;

pub use aabb_tree::AabbTree;
pub use capsule::Capsule;
pub use fracture::{FracturePiece, crack_pattern, fracture, largest_face_rotation};
pub use loose_props::LooseProps;
pub use mover::{ButtonState, MoveEvent, MoveInput, Mover, MoverVisibleState, Stance, Traction};
pub use prop_motion::PropMotion;
pub use ragdoll::Ragdolls;
pub use terrain::{RayHit, SphereHit, Terrain};
