//! Samples the points that a bot could hook, to get to a floor.

use systemflare_core::math::{UP, direction, horizontal};
use systemflare_core::{Aim, Vec3};

use crate::context::BotContext;
use crate::nav_grid::{Cell, Obstacle};

/// In AU. A rope shorter than this lets go before it has pulled.
const MIN_ROPE: f64 = 2.5;
/// How many of the arena's marked anchors are tried.
const MARKED_ANCHORS: usize = 4;

/// Points on the terrain, in sight and in range of `eye`, that may lead to `floor`. `turn`, from 0 to 1, varies them.
pub(super) fn anchors_toward(floor: Cell, eye: Vec3, turn: f64, ctx: &BotContext) -> Vec<Vec3> {
    let (grid, terrain, range) = (ctx.nav_grid, ctx.world.terrain(), ctx.tuning.hook.range * 0.95);
    let target = grid.position(floor);
    let back = direction(horizontal(eye - target)).unwrap_or(Vec3::x());

    // Just under the floor's near edge, where the pull carries a body up and over.
    let edge = grid.stride(grid.footing_on(floor), back, range, terrain);
    let lip = (edge.obstacle == Some(Obstacle::Ledge)).then(|| grid.position(edge.cell));
    let lips = lip.into_iter().flat_map(|lip| [0.15, 0.6].map(|depth| lip - back * 0.5 - UP * depth));
    let overhead =
        [target, target.lerp(&eye, 0.5)].map(|from| terrain.raycast(from + UP, UP, range).map(|hit| hit.point));
    let behind = [3.0, 10.0].map(|height| target + UP * height);
    let mut marked: Vec<Vec3> = grid.marked_anchors().iter().copied().filter(|at| (at - eye).norm() < range).collect();
    marked.sort_by(|a, b| horizontal(a - target).norm().total_cmp(&horizontal(b - target).norm()));
    marked.truncate(MARKED_ANCHORS);
    let aimed = lips.chain(overhead.into_iter().flatten()).chain(behind).chain(marked);

    let toward = Aim::from_direction(-back).turned(turn * 30.0 - 15.0, 0.0);
    let fan = [
        (0.0, 20.0),
        (0.0, 40.0),
        (0.0, 60.0),
        (35.0, 30.0),
        (-35.0, 30.0),
        (70.0, 45.0),
        (-70.0, 45.0),
        (180.0, 60.0),
    ];
    let fan = fan.map(|(left, up)| toward.turned(left, up + turn * 20.0 - 10.0).look());

    let mut anchors: Vec<Vec3> = Vec::new();
    for dir in aimed.filter_map(|point| direction(point - eye)).chain(fan) {
        if let Some(hit) = terrain.raycast(eye, dir, range).filter(|hit| hit.distance > MIN_ROPE)
            && anchors.iter().all(|other| (other - hit.point).norm() > 0.3)
        {
            anchors.push(hit.point);
        }
    }
    anchors
}
