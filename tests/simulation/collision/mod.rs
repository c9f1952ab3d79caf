//! Collision robustness: nothing hits through geometry, hangs from nothing, or gets stuck inside it.

mod barriers;
mod occlusion;
mod properties;
mod spawns;
mod wedges;

use systemflare_core::Vec3;
use systemflare_sim::Event;
use testkit::*;
