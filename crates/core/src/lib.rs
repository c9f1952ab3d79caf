//! The common words of SystemFlare: ids, ticks, speed tiers and the tuning table.
//!
//! Lengths are in AU (about a metre), Y is up, and a yaw of 0 faces -Z.

mod aim;
mod cable;
mod chance;
mod damping;
mod ids;
mod kinds;
pub mod math;
mod polyhedron;
mod tiers;
mod time;
pub mod tuning;
mod turn;

pub use aim::Aim;
pub use cable::Cable;
pub use chance::{Chance, Seed, Stream};
pub use damping::{damp, damp_toward};
pub use ids::{BarrierId, PlayerId, PlayerSet, PropId};
pub use kinds::{Frame, PropKind, Team};
pub use math::Vec3;
pub use polyhedron::{Plane, Polyhedron};
pub use tiers::{Speeds, Tier};
pub use time::{DT, Pacer, TICK_RATE, Tick, Ticks};
pub use tuning::Tuning;
pub use turn::Turn;
