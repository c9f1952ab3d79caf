//! Ray-cast probes ("whiskers") of the terrain round a bot.

use systemflare_core::math::{UP, horizontal};
use systemflare_core::{Aim, Ticks, Vec3};

use crate::context::BotContext;

/// A surface whose normal's Y is below this counts as a wall.
pub(crate) const MIN_FLOOR_NORMAL_Y: f64 = 0.6;

/// Whether `point` is in sight at knee height, and not much above a 30 % slope from here.
pub(crate) fn is_directly_reachable(point: Vec3, ctx: &BotContext) -> bool {
    let (feet, knee) = (ctx.me.position(), UP * (ctx.tuning.carry.step + 0.2));
    point.y < feet.y + 1.5 + horizontal(point - feet).norm() * 0.3
        && ctx.world.terrain().has_line_of_sight(feet + knee, point + knee)
}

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

/// An anchor overhead that would swing the bot toward `goal`, and the time to allow for the swing.
pub(crate) fn anchor_toward(goal: Vec3, ctx: &BotContext) -> Option<(Vec3, Ticks)> {
    let toward = Aim::from_direction(horizontal(goal - ctx.eye));
    let tries = [0.0, 25.0, -25.0, 60.0, -60.0]
        .into_iter()
        .flat_map(|left| [20.0, 30.0, 42.0, 56.0, 72.0].map(|up| toward.turned(left, up)));
    (tries.filter_map(|aim| ctx.world.terrain().raycast(ctx.eye, aim.look(), ctx.tuning.hook.range * 0.9)))
        .filter(|hit| hit.distance > 5.0 && hit.point.y > goal.y + 4.0)
        .min_by(|a, b| horizontal(a.point - goal).norm().total_cmp(&horizontal(b.point - goal).norm()))
        .map(|hit| (hit.point, Ticks::from_seconds(1.0 + hit.distance / ctx.speeds.chained)))
}
