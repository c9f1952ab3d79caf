//! The common words of SystemFlare: ids, ticks, speed tiers and the tuning table.
//!
//! Lengths are in AU (about a metre), Y is up, and a yaw of 0 faces -Z.

mod aim;
mod aim_tween;
mod damping;
mod ids;
mod kinds;
pub mod math;
mod polyhedron;
mod rng;
mod speed_tiers;
mod spline;
mod time;
pub mod tuning;

pub use aim::Aim;
pub use aim_tween::AimTween;
pub use damping::{damp, damp_toward};
pub use ids::{BarrierId, PlayerId, PlayerSet, PropId};
pub use kinds::{BodyClass, PropKind, Team};
pub use math::Vec3;
pub use polyhedron::{Plane, Polyhedron};
pub use rng::{Rng, RngStream, Seed};
pub use speed_tiers::{SpeedTier, Speeds};
pub use spline::Spline;
pub use time::{DT, FixedTimestep, TICK_RATE, Tick, Ticks};
pub use tuning::Tuning;
