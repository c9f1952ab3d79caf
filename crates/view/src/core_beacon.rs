//! Draws the beacon over the core, the objective of a core run: a shaft of light and three spinning rings.

use systemflare_core::math::{UP, inverse_lerp};

use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};
use crate::shapes::spokes;

/// Draws nothing in a mode with no core, or while the viewer carries it.
pub(crate) fn draw(builder: &mut SceneBuilder) {
    let Some(core) = builder.world.core() else { return };
    if core.carrier().is_some() && core.carrier() == builder.viewer {
        return;
    }
    let color = core.carrier().map_or(SignalColor::Throw, |id| builder.team_color(builder.world.player(id)));
    let center = core.motion.position - core.motion.velocity * builder.seconds_behind_tick();
    let (pixel, fade) = (builder.pixel_size_at(center), inverse_lerp(builder.distance(center), 2.0, 6.0));

    let shaft = [center + UP * 1.6, center + UP * 70.0];
    builder.line(shaft, [(pixel * 3.0).max(0.2) * fade, 0.0], StrokeStyle::solid(color, 3.0));
    for spoke in spokes(UP, 3, builder.time() * 2.0) {
        let axis = (spoke + UP * 0.6).normalize();
        builder.ring(center, axis, 1.0, pixel.max(0.03) * fade, StrokeStyle::solid(SignalColor::White, 2.6));
    }
}
