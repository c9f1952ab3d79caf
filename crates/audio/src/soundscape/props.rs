//! The sounds of each kind of prop.

use systemflare_core::{PropId, PropKind};
use systemflare_sim::World;

use crate::patch::{LoopPatch, Patch};
use crate::patches::{impacts, loops};

pub(super) struct PropSounds {
    pub(super) impact: &'static Patch,
    pub(super) flight: &'static LoopPatch,
}

impl PropSounds {
    pub(super) fn of(kind: PropKind) -> Self {
        match kind {
            PropKind::Crate => Self { impact: &impacts::CRATE, flight: &loops::CRATE_FLIGHT },
            PropKind::Shard => Self { impact: &impacts::SHARD, flight: &loops::SHARD_FLIGHT },
            PropKind::Rail => Self { impact: &impacts::SHARD, flight: &loops::RAIL_FLIGHT },
        }
    }
}

/// The impact sound of the prop that an event names. One that is no longer in the world sounds like a crate.
pub(super) fn impact_patch(world: &World, id: PropId) -> &'static Patch {
    let prop = world.props().iter().find(|prop| prop.id == id);
    PropSounds::of(prop.map_or(PropKind::Crate, |prop| prop.kind)).impact
}
