//! The world is solid: nothing hits through it, hangs from nothing, or is stuck in it.

mod barriers;
mod hits;
mod properties;
mod spawns;
mod wedges;

use systemflare_core::Vec3;
use systemflare_sim::Event;

use testkit::*;
