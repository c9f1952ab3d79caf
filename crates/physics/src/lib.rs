//! The physics core of SystemFlare: the player mover, the rope, loose props, ragdolls and fracture.
//!
//! A [`Mover`] is small plain data, swept against an unchanging [`Terrain`] by this crate's own code, so it can be
//! copied and run again cheaply. [`LooseProps`] and [`Ragdolls`] are stepped by rapier, and never push back on a mover.

mod box_index;
mod capsule;
mod convert;
mod fracture;
mod hull;
mod loose;
mod mover;
mod pair_budget;
mod ragdoll;
mod scenery;
pub mod skeleton;
mod soft_cap;
mod terrain;

pub use box_index::BoxIndex;
pub use capsule::Capsule;
pub use fracture::{Piece, cracks, facing, fracture};
pub use loose::{LooseProps, PropMotion};
pub use mover::{Button, Intent, Move, Mover, MoverLikeness, Stance, Traction};
pub use ragdoll::Ragdolls;
pub use terrain::{BallStop, RayHit, Terrain};
