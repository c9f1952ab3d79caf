//! Line-of-sight checks from one viewer's camera to each character, time-sliced over several ticks.
//!
//! A far character is enlarged and marked only while it is in sight, so that these aids never reveal it behind cover.

use systemflare_core::{DT, PlayerId, Vec3, damp_toward};
use systemflare_sim::{Player, World};

/// The ticks between two raycasts to the same character.
const RAYCAST_INTERVAL: u64 = 6;
/// The damping rate of a character's visibility, per second.
const FADE_RATE: f64 = 25.0;

/// One viewer's sight of each player, indexed by player.
pub(crate) struct Occlusion(Vec<Sightline>);

struct Sightline {
    /// The result of the latest raycast.
    is_clear: bool,
    /// `is_clear`, low-pass filtered.
    visibility: f64,
    was_alive: bool,
}

impl Sightline {
    /// A player counts as visible until a raycast says otherwise.
    fn new(player: &Player) -> Self {
        Self { is_clear: true, visibility: 1.0, was_alive: player.is_alive() }
    }
}

impl Occlusion {
    pub(crate) fn new(world: &World) -> Self {
        Self(world.players().iter().map(Sightline::new).collect())
    }

    /// From 0 behind cover to 1 in plain sight.
    pub(super) fn visibility(&self, player: PlayerId) -> f64 {
        self.0.get(player.index()).map_or(1.0, |sightline| sightline.visibility)
    }

    pub(crate) fn update(&mut self, world: &World, camera: Vec3) {
        self.0.extend(world.players().iter().skip(self.0.len()).map(Sightline::new));
        for (player, sightline) in world.players().iter().zip(&mut self.0) {
            let is_revived = player.is_alive() && !sightline.was_alive;
            if is_revived || world.has_relocated(player.id()) {
                *sightline = Sightline::new(player);
            }
            // Staggered by player, so that few rays are cast on any one tick.
            if (world.next_tick().0 + u64::from(player.id().0)).is_multiple_of(RAYCAST_INTERVAL) {
                let eye = player.body().eye(world.level().tuning());
                sightline.is_clear = world.terrain().has_line_of_sight(camera, eye);
            }
            sightline.visibility = damp_toward(sightline.visibility, f64::from(sightline.is_clear), FADE_RATE, DT);
            sightline.was_alive = player.is_alive();
        }
    }
}
