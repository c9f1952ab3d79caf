//! How much a far player is enlarged on screen, and where their marker goes. Characters and name plates both follow it.

use systemflare_core::math::{UP, smoothstep};
use systemflare_core::{Tuning, Vec3};
use systemflare_sim::Player;

/// Emphasis ramps up between these distances, in AU.
const DISTANCES: [f64; 2] = [14.0, 42.0];
/// The scale at full emphasis. Any more, and a shot at the chest that is drawn could pass over the real one.
const MAX_SCALE: f64 = 1.4;
/// From the eye to just above the tallest helmet, in AU.
const MARKER_HEIGHT: f64 = 0.62;

/// From 0 for a player who is near to 1 for one who is far.
pub fn strength(distance: f64) -> f64 {
    smoothstep(distance, DISTANCES[0], DISTANCES[1])
}

/// The factor by which a character is enlarged about its feet.
pub fn scale(strength: f64) -> f64 {
    1.0 + (MAX_SCALE - 1.0) * strength
}

/// The point just above a player's head, as it is drawn for a camera that can see them.
pub fn marker_position(player: &Player, camera: Vec3, tuning: &Tuning) -> Vec3 {
    let feet = player.position();
    let height = player.body().eye(tuning).y - feet.y + MARKER_HEIGHT;
    feet + UP * height * scale(strength((feet - camera).norm()))
}
