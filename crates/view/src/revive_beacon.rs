//! Marks each downed player with a shaft of light, and a ring that a friend must cross to get them up.

use systemflare_analysis::survival::is_down;
use systemflare_core::math::{UP, inverse_lerp};

use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};

const HEIGHT: f64 = 30.0;

pub(crate) fn draw(builder: &mut SceneBuilder) {
    let (world, reach) = (builder.world, builder.tuning().survival.revive_reach);
    if !world.players().iter().any(|player| player.is_alive()) {
        return;
    }
    for player in world.players().iter().filter(|player| is_down(player, world)) {
        let feet = player.position() - player.velocity() * builder.seconds_behind_tick() + UP * 0.1;
        let (style, ripple) = (StrokeStyle::solid(SignalColor::Go, 2.2), builder.time().fract());
        let width = (2.0 * builder.pixel_size_at(feet)).max(0.05);
        builder.outlined_ring(feet, UP, reach, width, style);
        builder.ring(feet, UP, reach * ripple, width * (1.0 - ripple), style);
        let shaft = (4.0 * builder.pixel_size_at(feet)).max(0.2) * inverse_lerp(builder.distance(feet), 7.0, 12.0);
        builder.line([feet + UP, feet + UP * HEIGHT], [shaft, 0.0], StrokeStyle::haze(SignalColor::Go, 2.4, 0.5));
    }
}
