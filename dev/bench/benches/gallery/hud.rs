//! Pictures of hits, kills and callouts.

use systemflare_sim::Event;

use crate::moment::Moment;

pub(crate) const MOMENTS: &[Moment] = &[Moment {
    name: "kill",
    is_now: |world, id| {
        world.events().iter().any(|event| matches!(event, Event::Death { killer, .. } if *killer == Some(id)))
    },
    seconds: &[0.1, 0.6],
    ..Moment::DEFAULT
}];
