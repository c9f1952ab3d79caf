//! The light of the flare that ends a long round of a duel: every sky turns to white and gold.

use systemflare_core::math::smoothstep;
use systemflare_scene::{Color, Sky, linear};
use systemflare_sim::World;

/// It fades in over this many seconds, which is too slow to be a flash.
const ONSET_SECONDS: f64 = 1.2;
/// From the horizon to the zenith. There is little red in them, since that is the enemy's colour.
const GRADIENT: [[u8; 3]; 4] = [[0xFF, 0xF6, 0xD8], [0xFF, 0xD8, 0x70], [0xF2, 0xAE, 0x2C], [0xB4, 0x74, 0x10]];
const SUN: [u8; 3] = [0xFF, 0xDC, 0x8C];
const SHADE: [u8; 3] = [0xC0, 0x90, 0x48];
/// The arena's own light still shows a little.
const MAX_BLEND: f64 = 0.88;

/// `sky`, as the flare has changed it.
pub(crate) fn light(mut sky: Sky, world: &World) -> Sky {
    let Some(duel) = world.referee().duel() else { return sky };
    // By the round's clock, which stops with the round, so that the light stays through its aftermath.
    let since = duel.clock.seconds() - world.level().tuning().duel.flare_after.seconds();
    let share = (smoothstep(since, 0.0, ONSET_SECONDS) * MAX_BLEND) as f32;
    let blend = |color: &mut Color, toward: [u8; 3]| *color = color.lerp(&linear(toward), share);
    for (color, toward) in sky.gradient.iter_mut().zip(GRADIENT) {
        blend(color, toward);
    }
    blend(&mut sky.sun, SUN);
    blend(&mut sky.shade, SHADE);
    sky
}
