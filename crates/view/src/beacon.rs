//! The core: a shaft of light over it, and rings round it, in the colour of whoever has it.

use systemflare_core::Vec3;
use systemflare_core::math::{UP, progress};

use super::marks::spokes;
use super::palette::Ink;
use super::sketch::{Pen, Sketch};

pub(super) fn draw(sketch: &mut Sketch) {
    let Some(core) = sketch.world.core().filter(|core| core.carrier().is_none_or(|id| Some(id) != sketch.viewer))
    else {
        return;
    };
    let ink = core.carrier().map_or(Ink::Throw, |id| sketch.ink_of(sketch.world.player(id)));
    let at: Vec3 = core.motion.position - core.motion.velocity * sketch.lag();
    let (dot, shown) = (sketch.dot_at(at), progress(sketch.distance(at), 2.0, 6.0));
    sketch.line([at + UP * 1.6, at + UP * 70.0], [(dot * 3.0).max(0.2) * shown, 0.0], Pen::solid(ink, 3.0));
    for axis in spokes(UP, 3, sketch.time() * 2.0) {
        sketch.ring(at, (axis + UP * 0.6).normalize(), 1.0, dot.max(0.03) * shown, Pen::solid(Ink::White, 2.6));
    }
}
