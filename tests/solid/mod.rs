//! The world is solid: nothing hits through it, hangs from nothing, or is stuck in it.

mod barriers;
mod hits;
mod properties;
mod spawns;
mod wedges;

use systemflare_core::Vec3;
use systemflare_sim::Event;

use crate::support::*;

impl Run {
    /// Where a prop is after the last tick.
    fn place_of_prop(&self, index: usize) -> Vec3 {
        self.world.props()[index].motion.position
    }

    fn jumps(&self) -> Vec<usize> {
        self.ticks_with(|event| matches!(event, Event::Jump { .. }))
    }
}
