//! What a player remembers of pads and portals: the turn of their view, where they arrived, and their present ride.

use serde::{Deserialize, Serialize};
use systemflare_core::{Ticks, Tuning, Vec3};

/// How long a player must steer before a portal that they arrived at takes them again.
const ARRIVAL_STEERING: Ticks = Ticks(24);

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Transit {
    /// The yaw that portals have added, in hundredths of a degree. As with Quake's `delta_angles`, it is added to every
    /// command, so a turn is applied once however late, often or rarely its tick is simulated.
    pub(crate) turn: i16,
    /// Counts portals, and wraps.
    pub(crate) teleports: u8,
    /// The index of the pad that is pushing them.
    pub(crate) pad: Option<u8>,
    pub(crate) arrival: Option<Arrival>,
    pub(crate) ride: Option<Ride>,
}

/// Where a portal put a player. Portals at that place are shut to them, or two could pass them back and forth.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Arrival {
    /// The middle of the body.
    pub(crate) center: Vec3,
    /// Counts down only while they steer.
    pub(crate) steering_left: Ticks,
}

impl Arrival {
    pub(crate) fn new(center: Vec3) -> Self {
        Self { center, steering_left: ARRIVAL_STEERING }
    }
}

/// A run of pads and portals with no move of the player's own. It wears out as a rope does, or a loop would keep them
/// lethal for ever.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ride {
    /// A one-word Bloom filter of what has carried them.
    taken: u64,
    /// The time spent at High or more.
    pub(crate) lethal_time: Ticks,
}

/// A pad or a portal, by its index in the arena.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Carrier {
    Pad(usize),
    Portal(usize),
}

impl Carrier {
    fn bit(self) -> u64 {
        match self {
            Self::Pad(index) => 1 << (index % 32 * 2),
            Self::Portal(index) => 2 << (index % 32 * 2),
        }
    }
}

impl Transit {
    pub(crate) fn take(&mut self, carrier: Carrier) {
        self.ride.get_or_insert_default().taken |= carrier.bit();
    }

    /// Whether the ride has worn out, and has been this way before.
    pub(crate) fn is_spent(&self, carrier: Carrier, tuning: &Tuning) -> bool {
        self.ride.is_some_and(|ride| ride.lethal_time >= tuning.hook.lasts && ride.taken & carrier.bit() != 0)
    }
}
