//! A level's sky and lighting, with fill light for one that is indoors.

use systemflare_core::Aim;
use systemflare_core::math::UP;
use systemflare_scene::{Sky, linear};
use systemflare_sim::Level;

use crate::math::to_f32;
use crate::palette::SignalPalette;

/// The fill light of a sealed level.
const INDOOR_FILL: f64 = 0.5;
/// There is none while less of the sky than the first share is hidden from the spawns, and all of it from the second.
const OUTDOORS: f64 = 0.45;
const INDOORS: f64 = 0.8;
/// The elevations at which a roof and walls are looked for, in degrees.
const ROOF_PITCHES: &[f64] = &[20.0, 40.0, 65.0];
const WALL_PITCHES: &[f64] = &[1.0];
const SAMPLE_YAWS: u32 = 6;
const MAX_SAMPLED_SPAWNS: usize = 16;
const SAMPLE_DISTANCE: f64 = 300.0;

pub(crate) fn build_sky(level: &Level, palette: &SignalPalette) -> Sky {
    let authored = &level.arena().sky;
    let gradient = [authored.horizon, authored.lower, authored.upper, authored.zenith];
    let mut sky = Sky::default();
    sky.gradient = gradient.map(|color| linear(palette.remap(color.0)));
    sky.sun_direction = to_f32(Aim::new(authored.sun_yaw, authored.sun_pitch).look());
    sky.sun = linear(authored.sun.0);
    sky.shade = linear(authored.shade.0);
    let automatic = || {
        // A canopy with no walls casts an ordinary shadow.
        let enclosure = sky_occlusion(level, ROOF_PITCHES).min(sky_occlusion(level, WALL_PITCHES));
        INDOOR_FILL * ((enclosure - OUTDOORS) / (INDOORS - OUTDOORS)).clamp(0.0, 1.0)
    };
    sky.fill = authored.fill.unwrap_or_else(automatic) as f32;
    sky
}

/// The share of the sky that solid blocks hide from the spawns, at these elevations.
fn sky_occlusion(level: &Level, pitches: &[f64]) -> f64 {
    let spawns = &level.arena().spawns;
    let invisible = level.arena().blocks.iter().filter(|block| block.solid && !block.visible);
    let invisible: Vec<_> = invisible.map(|block| block.shape.planes()).collect();
    let is_visible =
        |point| !invisible.iter().any(|planes| planes.iter().all(|plane| plane.signed_distance(point) < 1e-6));
    let (mut hidden, mut rays) = (0_u32, 0_u32);
    for spawn in spawns.iter().step_by(spawns.len().div_ceil(MAX_SAMPLED_SPAWNS).max(1)) {
        let eye = spawn.position + UP * level.tuning().body.height;
        for &pitch in pitches {
            for step in 0..SAMPLE_YAWS {
                let look = Aim::new(pitch + 360.0 * f64::from(step) / f64::from(SAMPLE_YAWS), pitch).look();
                let mut hits = level.terrain().raycast_all(eye, look, SAMPLE_DISTANCE);
                hidden += u32::from(hits.any(|hit| is_visible(hit.point)));
                rays += 1;
            }
        }
    }
    f64::from(hidden) / f64::from(rays.max(1))
}
