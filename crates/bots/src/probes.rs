//! Ray-cast probes ("whiskers") of the terrain round a bot.

use systemflare_core::math::UP;
use systemflare_core::{Aim, Vec3};

use crate::context::BotContext;

/// A surface whose normal's Y is below this counts as a wall.
const MIN_FLOOR_NORMAL_Y: f64 = 0.6;

/// Whether the ballistic arc from here ends on a floor.
pub(crate) fn will_land(ctx: &BotContext) -> bool {
    let gravity = UP * -ctx.tuning.scale(ctx.tuning.gravity);
    let after =
        |seconds: f64| ctx.me.position() + UP + ctx.me.velocity() * seconds + gravity * (seconds * seconds / 2.0);
    [0.0, 0.4, 0.9, 1.5, 2.3, 3.5].windows(2).any(|span| {
        let (from, path) = (after(span[0]), after(span[1]) - after(span[0]));
        // An arc that hits a wall counts if there is a floor below that point.
        ctx.world.terrain().raycast(from, path.normalize(), path.norm()).is_some_and(|hit| {
            hit.normal.y > MIN_FLOOR_NORMAL_Y
                || ctx.world.terrain().raycast(hit.point + hit.normal * 0.5, -UP, 80.0).is_some()
        })
    })
}

/// Whether a body could travel `reach` along `dir` without meeting a wall.
pub(crate) fn is_path_clear(dir: Vec3, reach: f64, ctx: &BotContext) -> bool {
    let clear_from = |offset: Vec3| {
        ctx.world
            .terrain()
            .raycast(ctx.me.position() + UP + offset, dir, reach)
            .is_none_or(|hit| hit.normal.y >= MIN_FLOOR_NORMAL_Y)
    };
    [1.0, -1.0].into_iter().all(|side| clear_from(dir.cross(&UP) * side * ctx.tuning.body.radius * 0.95))
}

/// The clear direction that is the smallest turn from `dir`, trying the side of `wanted` first.
pub(crate) fn avoidance_direction(dir: Vec3, wanted: Vec3, reach: f64, ctx: &BotContext) -> Vec3 {
    let side = dir.cross(&wanted).y.signum();
    let turned = |degrees: f64| Aim::from_direction(dir).turned(degrees * side, 0.0).forward();
    let free = [0.0, 18.0, -18.0, 40.0, -40.0, 65.0, -65.0, 90.0, -90.0]
        .into_iter()
        .find(|&degrees| is_path_clear(turned(degrees), reach, ctx));
    // If nothing is clear, turn back.
    turned(free.unwrap_or(150.0))
}
