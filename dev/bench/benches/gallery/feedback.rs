//! Pictures of lethal speed, low health and threats, each also with every comfort slider at zero.

use systemflare_analysis::condition::is_lethal;
use systemflare_analysis::threats::threats;
use systemflare_core::PlayerId;
use systemflare_settings::Comfort;
use systemflare_sim::World;

use crate::moment::Moment;

const LETHAL: Moment = Moment { name: "lethal", is_now: has_just_become_lethal, ..Moment::DEFAULT };
const LOW_HEALTH: Moment = Moment { name: "low-health", is_now: is_nearly_dead, ..Moment::DEFAULT };
const BOTH: Moment = Moment { name: "fast-and-hurt", is_now: is_lethal_and_nearly_dead, ..Moment::DEFAULT };
const WARNING: Moment = Moment { name: "warning", is_now: is_threatened_from_behind, ..Moment::DEFAULT };

pub(crate) const MOMENTS: &[Moment] = &[
    Moment { seconds: &[-0.2, 0.06, 0.25, 0.6, 1.2, 2.0], ..LETHAL },
    Moment { seconds: &[-1.0, 0.0, 0.4, 1.2], ..LOW_HEALTH },
    BOTH,
    Moment { seconds: &[-0.3, 0.0, 0.2, 0.4], ..WARNING },
    Moment { name: "calm-lethal", seconds: &[0.25], comfort: calm, ..LETHAL },
    Moment { name: "calm-low-health", comfort: calm, ..LOW_HEALTH },
    Moment { name: "calm-warning", comfort: calm, ..WARNING },
];

fn calm() -> Comfort {
    Comfort::default().calmed()
}

/// On a rope, so that the speed is likely to last.
fn has_just_become_lethal(world: &World, id: PlayerId) -> bool {
    let player = world.player(id);
    is_lethal(player, world.level().tuning()) && player.speed() < 45.3 && player.tether().is_some()
}

fn is_nearly_dead(world: &World, id: PlayerId) -> bool {
    world.player(id).is_standing() && world.player(id).health() < 15.0
}

fn is_lethal_and_nearly_dead(world: &World, id: PlayerId) -> bool {
    is_lethal(world.player(id), world.level().tuning()) && world.player(id).health() < 25.0
}

fn is_threatened_from_behind(world: &World, id: PlayerId) -> bool {
    let player = world.player(id);
    player.is_standing()
        && threats(world, id).any(|threat| threat.seconds < 0.6 && threat.approach.dot(&player.aim().look()) < 0.0)
}
