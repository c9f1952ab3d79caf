//! The physics core of SystemFlare: the player mover, the rope and loose props.
//!
//! A [`Mover`] is small plain data, swept against an unchanging [`Terrain`] by this crate's own code, so it can be
//! copied and run again cheaply. [`LooseProps`] are stepped by rapier, and never push back on a mover.

mod capsule;
mod convert;
mod loose;
mod mover;
mod soft_cap;
mod terrain;

pub use capsule::Capsule;
pub use loose::{LooseProps, PropMotion};
pub use mover::{Button, Intent, Move, Mover, Stance};
pub use terrain::{RayHit, Terrain};
