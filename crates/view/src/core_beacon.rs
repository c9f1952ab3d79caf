//! The core: a shaft of light over it, and rings round it, in the colour of whoever has it.

use systemflare_core::Vec3;
use systemflare_core::math::{UP, inverse_lerp};

use super::palette::SignalColor;
use super::scene_builder::{SceneBuilder, StrokeStyle};
use super::shapes::spokes;

pub(super) fn draw(sketch: &mut SceneBuilder) {
    let Some(core) = sketch.world.core().filter(|core| core.carrier().is_none_or(|id| Some(id) != sketch.viewer))
    else {
        return;
    };
    let ink = core.carrier().map_or(SignalColor::Throw, |id| sketch.team_color(sketch.world.player(id)));
    let at: Vec3 = core.motion.position - core.motion.velocity * sketch.lag();
    let (dot, shown) = (sketch.pixel_size_at(at), inverse_lerp(sketch.distance(at), 2.0, 6.0));
    sketch.line([at + UP * 1.6, at + UP * 70.0], [(dot * 3.0).max(0.2) * shown, 0.0], StrokeStyle::solid(ink, 3.0));
    for axis in spokes(UP, 3, sketch.time() * 2.0) {
        sketch.ring(
            at,
            (axis + UP * 0.6).normalize(),
            1.0,
            dot.max(0.03) * shown,
            StrokeStyle::solid(SignalColor::White, 2.6),
        );
    }
}
