//! The types that every crate shares: ids, ticks, vector math, geometry, random numbers and the tuning table.
//!
//! Lengths are in AU (arena units, about a metre), Y is up, and a yaw of 0 faces -Z. Terminal is the players' top
//! speed, and every other speed is a multiple of it: see [`Speeds`].

mod aim;
mod aim_tween;
mod body_class;
mod cosmetics;
mod damping;
mod ids;
pub mod math;
mod mutator;
mod parallel;
mod polyhedron;
mod prop_kind;
mod rng;
mod skill;
mod speed_tiers;
mod spline;
mod team;
mod time;
pub mod tuning;

pub use aim::Aim;
pub use aim_tween::AimTween;
pub use body_class::BodyClass;
pub use cosmetics::{Cosmetics, PodiumPose, TrailStyle};
pub use damping::{damp, damp_toward};
pub use ids::{BarrierId, PlayerId, PlayerSet, PropId};
pub use math::Vec3;
pub use mutator::{Mutator, Mutators};
pub use parallel::map_in_parallel;
pub use polyhedron::{Plane, Polyhedron};
pub use prop_kind::{PropKind, PropProperties};
pub use rng::{Rng, RngStream, Seed};
pub use skill::Skill;
pub use speed_tiers::{SpeedTier, Speeds};
pub use spline::Spline;
pub use team::Team;
pub use time::{DT, FixedTimestep, TICK_RATE, Tick, Ticks};
pub use tuning::Tuning;
