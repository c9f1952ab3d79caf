//! What shows that an enemy is about to attack, and where: a closing ring, a charge's lane, and a flyer's line.
//!
//! All are worked out from the enemy's state alone, so they survive a replay's seek.

use systemflare_core::Vec3;
use systemflare_core::math::{UP, direction, horizontal, inverse_lerp, smoothstep};
use systemflare_sim::{Enemy, EnemyState, Weapon, World};

use super::draw::Figure;
use crate::math::lerp;
use crate::models::EnemyShape;
use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};

const WARNING: StrokeStyle = StrokeStyle::solid(SignalColor::Throw, 2.0);
const CORE: StrokeStyle = StrokeStyle::solid(SignalColor::White, 2.6);
/// How long a beam shows once it has fired, in seconds.
const BEAM_SECONDS: f64 = 0.3;
/// A beam is drawn no further than this many times its enemy's range, as in the rules.
const BEAM_RANGES: f64 = 2.0;
/// A lane has this many arrowheads.
const ARROWS: u32 = 7;

pub(super) fn draw(builder: &mut SceneBuilder, figure: &Figure) {
    let (enemy, properties) = (figure.enemy, figure.enemy.kind.properties());
    if enemy.state == EnemyState::WindingUp && builder.depth(figure.center()) > 0.0 {
        draw_closing_ring(builder, figure);
    }
    match properties.weapon {
        // A swarm's lanes would cover the floor.
        Weapon::Ram if properties.is_light => {}
        Weapon::Ram => draw_lane(builder, figure),
        Weapon::Beam => draw_beam(builder, figure),
        // It holds the crate up.
        Weapon::Crate => {}
    }
}

/// What a flyer's line points at: its target while it tracks them, and then its mark.
pub(super) fn sighted_point(enemy: &Enemy, world: &World) -> Option<Vec3> {
    if enemy.kind.properties().weapon != Weapon::Beam {
        None
    } else if enemy.state == EnemyState::WindingUp {
        Some(world.players().get(enemy.target?.index())?.chest(world.level().tuning()))
    } else {
        matches!(enemy.state, EnemyState::Attacking | EnemyState::Recovering).then_some(enemy.mark)
    }
}

/// Where the beam that `enemy` aims at its mark stops.
pub(crate) fn beam_impact(enemy: &Enemy, world: &World) -> Option<Vec3> {
    let along = direction(enemy.mark - enemy.position)?;
    let length = BEAM_RANGES * enemy.kind.tuning(world.level().tuning()).range;
    Some(
        world.terrain().raycast(enemy.position, along, length).map_or(enemy.position + along * length, |hit| hit.point),
    )
}

/// It meets the body as the wind-up ends, and the eye glints just before.
fn draw_closing_ring(builder: &mut SceneBuilder, figure: &Figure) {
    let (center, near) = (figure.center(), builder.near_fade(figure.center()));
    let pixel = builder.pixel_size_at(center);
    let (closed, opening) =
        ((figure.size * 1.8).max(18.0 * pixel), (figure.size * 1.2).clamp(30.0 * pixel, 90.0 * pixel));
    let (radius, width) = (closed + (1.0 - figure.progress) * opening, pixel * lerp(1.6, 2.8, figure.progress) * near);
    builder.outlined_ring(center, builder.forward, radius, width, WARNING);
    let eye = figure.point(EnemyShape::of(figure.enemy.kind).eye);
    let size = (figure.size * 1.1).clamp(18.0 * pixel, 70.0 * pixel) * smoothstep(figure.progress, 0.6, 0.9) * near;
    builder.star(eye - builder.offset_to(eye).cap_magnitude(0.5 * figure.size), size, CORE);
}

/// The strip of floor that a charge would sweep. Its arrowheads light one by one through the wind-up.
fn draw_lane(builder: &mut SceneBuilder, figure: &Figure) {
    let (enemy, tuning, terrain) = (figure.enemy, builder.tuning(), builder.world.terrain());
    let own = enemy.kind.tuning(tuning);
    let (ahead, share, lit) = if enemy.state == EnemyState::WindingUp {
        let target = enemy.target.and_then(|id| builder.world.players().get(id.index()));
        let aimed = target.and_then(|target| direction(horizontal(enemy.ram_direction(target, tuning))));
        (aimed.unwrap_or(enemy.facing()), 1.0, figure.progress)
    } else if enemy.state == EnemyState::Attacking {
        (direction(horizontal(enemy.velocity)).unwrap_or(enemy.facing()), 1.0 - figure.progress, 1.0)
    } else {
        return;
    };
    let full_length = tuning.scale(own.attack_speed).min(tuning.terminal) * own.attack.seconds();
    let length =
        terrain.raycast(figure.position, ahead, full_length * share).map_or(full_length * share, |hit| hit.distance);
    let on_floor = |along: f64| {
        let above = figure.position + ahead * along;
        terrain.raycast(above, -UP, 2.0 * own.hover).map_or(above - UP * own.hover, |hit| hit.point) + UP * 0.12
    };
    let (across, step) = (ahead.cross(&UP) * (own.radius + own.reach), full_length / f64::from(ARROWS));
    let mut from = on_floor(0.0);
    for index in (1..=ARROWS).map(f64::from).take_while(|index| (index - 1.0) * step < length) {
        let to = on_floor((index * step).min(length));
        let is_lit = index - 1.0 <= lit * f64::from(ARROWS);
        for side in [across, -across] {
            outlined_line(builder, [from + side, to + side], 2.2, WARNING);
            if is_lit {
                outlined_line(builder, [from.lerp(&to, 0.45) + side * 0.8, to], 3.6, WARNING);
            }
        }
        from = to;
    }
}

/// A thin line while it tracks, a thick one with a ring round the danger once it is locked, and then the beam.
fn draw_beam(builder: &mut SceneBuilder, figure: &Figure) {
    let (enemy, world) = (figure.enemy, builder.world);
    let Some(point) = sighted_point(enemy, world) else { return };
    let eye = figure.point(EnemyShape::of(enemy.kind).eye);
    if enemy.state == EnemyState::WindingUp {
        let velocity = enemy.target.map_or(Vec3::zeros(), |target| world.player(target).velocity());
        let ends = [eye, point - velocity * builder.seconds_behind_tick()];
        return outlined_line(builder, ends, 1.8, StrokeStyle::solid(SignalColor::Enemy, 2.6));
    }
    let Some(impact) = beam_impact(enemy, world) else { return };
    let reach = enemy.kind.tuning(builder.tuning()).reach;
    if enemy.state == EnemyState::Attacking {
        outlined_line(builder, [eye, impact], lerp(2.0, 4.5, figure.progress), WARNING);
        let Some(axis) = direction(impact - eye) else { return };
        // They slide down the line, and arrive as it fires.
        for lag in [0.0, 0.12, 0.24] {
            let at = eye.lerp(&point, inverse_lerp(figure.progress, lag, 1.0 + lag));
            let width = 2.0 * builder.pixel_size_at(at) * builder.near_fade(at);
            builder.outlined_ring(at, axis, reach, width, WARNING);
        }
        return;
    }
    let left = inverse_lerp(enemy.since.seconds() - builder.seconds_behind_tick(), BEAM_SECONDS, 0.0);
    for (share, style) in [(1.0, StrokeStyle::solid(SignalColor::Enemy, 3.0)), (0.55, CORE)] {
        line_past_camera(builder, [eye, impact], (0.8 * reach * share * left, 34.0 * share * left), style);
    }
}

/// `pixels` is its radius on screen.
fn outlined_line(builder: &mut SceneBuilder, ends: [Vec3; 2], pixels: f64, style: StrokeStyle) {
    for (pixels, style) in [(pixels + 1.4, StrokeStyle::OUTLINE), (pixels, style)] {
        line_past_camera(builder, ends, (f64::INFINITY, pixels), style);
    }
}

/// A line of at most this radius in AU and in pixels. It is cut where it is nearest to the camera, so that one which is
/// aimed at the viewer does not fill their screen.
fn line_past_camera(
    builder: &mut SceneBuilder,
    [from, to]: [Vec3; 2],
    (radius, pixels): (f64, f64),
    style: StrokeStyle,
) {
    let Some(along) = direction(to - from) else { return };
    let nearest = from + along * (-builder.offset_to(from).dot(&along)).clamp(0.0, (to - from).norm());
    for ends in [[from, nearest], [nearest, to]].into_iter().filter(|[start, end]| (end - start).norm() > 1e-3) {
        let radii = ends.map(|end| radius.min(pixels * builder.pixel_size_at(end)) * builder.near_fade(end));
        builder.line(ends, radii, style);
    }
}
