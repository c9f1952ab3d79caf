//! Draws what moves in a portal: a tunnel of rings and stars that seems to lie behind its surface (interior mapping).

use nalgebra::Vector2;
use systemflare_arena::{Frame, Portal, PortalShape};
use systemflare_core::math::{UP, inverse_lerp};
use systemflare_core::{Aim, Vec3};

use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};
use crate::shapes::spokes;
use crate::stroke_budget::{StrokeBudget, Thickness};

/// Far from the colours of routes, props and enemies. With the marks, thirty pairs all differ.
const COLORS: [[u8; 3]; 5] =
    [[0x8A, 0x5C, 0xFF], [0x38, 0xE0, 0x78], [0x3C, 0x78, 0xFF], [0xC8, 0xF0, 0x46], [0xE6, 0xDC, 0xFF]];
const MAX_MARKS: usize = 6;
/// Only this many, the nearest, are animated.
const MAX_ANIMATED: usize = 24;
/// How far a surface is in front of its box, in AU, so that one set flush in a wall shows.
const SURFACE_LIFT: f64 = 0.04;
const RINGS: u32 = 9;
const STARS: u32 = 26;
/// The tunnel's length, in half widths of its opening.
const TUNNEL_DEPTH: f64 = 2.0;
/// The seconds that a ring takes to go down the tunnel.
const RING_SECONDS: f64 = 5.0;

/// Its colour in an arena file's terms.
pub(crate) fn color_of(portal: &Portal) -> [u8; 3] {
    portal.color.map_or(COLORS[portal.pair % COLORS.len()], |color| color.0)
}

/// How many marks both of its ends bear, so that they can be matched without colour.
pub(crate) fn mark_count(portal: &Portal) -> usize {
    portal.pair % MAX_MARKS + 1
}

/// A rectangle through which a portal is entered.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Surface {
    /// It points into the portal.
    pub(crate) frame: Frame,
    pub(crate) half: Vector2<f64>,
}

impl Surface {
    /// The front of a door, or each side of a box.
    pub(crate) fn all_of(portal: &Portal) -> impl Iterator<Item = Self> {
        let Frame { center, yaw, pitch, .. } = portal.volume.frame;
        let (x, y, z) = (portal.volume.size.x, portal.volume.size.y, portal.volume.size.z);
        let sides = [
            (0.0, pitch, [x, y, z]),
            (180.0, 0.0, [x, y, z]),
            (90.0, 0.0, [z, y, x]),
            (-90.0, 0.0, [z, y, x]),
            (0.0, 90.0, [x, z, y]),
            (0.0, -90.0, [x, z, y]),
        ];
        let count = if portal.shape == PortalShape::Door { 1 } else { sides.len() };
        sides.into_iter().take(count).map(move |(turn, pitch, [width, height, depth])| {
            let mut frame = Frame::new(center, yaw + turn, pitch);
            frame.center -= frame.forward * (depth / 2.0 + SURFACE_LIFT);
            Self { frame, half: Vector2::new(width, height) / 2.0 }
        })
    }

    /// The point that is `lift` in front of `place` on it.
    pub(crate) fn point(&self, place: Vector2<f64>, lift: f64) -> Vec3 {
        self.frame.center + self.frame.to_world(place.push(-lift))
    }

    /// The part of a segment that is within it (Liang-Barsky).
    fn clip(&self, [from, to]: [Vector2<f64>; 2]) -> Option<[Vector2<f64>; 2]> {
        let (mut t_enter, mut t_exit) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            let step = Some(to[axis] - from[axis]).filter(|step| step.abs() > 1e-9).unwrap_or(1e-9);
            let [low, high] = [-1.0, 1.0].map(|side| (side * self.half[axis] - from[axis]) / step);
            (t_enter, t_exit) = (t_enter.max(low.min(high)), t_exit.min(low.max(high)));
        }
        (t_enter <= t_exit).then(|| [t_enter, t_exit].map(|t| from.lerp(&to, t)))
    }
}

pub(crate) fn draw(builder: &mut SceneBuilder, budget: &mut StrokeBudget) {
    let (world, viewer) = (builder.world, builder.viewer);
    let portals: Vec<(usize, &Portal)> = world.level().arena().portals.iter().enumerate().collect();
    for (&(index, portal), _) in builder.nearest(&portals, |(_, portal)| &portal.volume, MAX_ANIMATED) {
        let color = SignalColor::Arena(color_of(portal));
        // One that would not take the viewer is dim.
        let is_open = viewer.is_none_or(|id| world.player(id).can_enter(index, world.level()));
        for surface in Surface::all_of(portal).filter(|surface| surface.half.min() > 0.3) {
            draw_tunnel(builder, budget, &surface, color, if is_open { 1.0 } else { 0.2 });
        }
        if !portal.two_way {
            draw_exit(builder, budget, portal, color);
        }
    }
}

fn draw_tunnel(
    builder: &mut SceneBuilder,
    budget: &mut StrokeBudget,
    surface: &Surface,
    color: SignalColor,
    glow: f64,
) {
    let eye = surface.frame.to_local(-builder.offset_to(surface.frame.center));
    let (size, time) = (surface.half.min(), builder.time());
    if eye.z > -0.1 || size < builder.pixel_size_at(surface.frame.center) * 3.0 {
        return;
    }
    // The tunnel narrows, and its parallax is limited, so that its end shows from afar and from the side.
    let parallax = (eye.xy() / -eye.z).cap_magnitude(1.0).component_mul(&surface.half) * 0.6;
    let scale_at = |along: f64| -eye.z / (along * TUNNEL_DEPTH * size - eye.z) / (1.0 + 5.0 * along);
    let project = |place: Vector2<f64>, along: f64| {
        place.component_mul(&surface.half) * scale_at(along) + parallax * (1.0 - scale_at(along))
    };
    let mut line = |ends: [Vector2<f64>; 2], radius: f64, style: StrokeStyle| {
        if let Some(ends) = surface.clip(ends) {
            let ends = ends.map(|end| surface.point(end, 0.03 + radius));
            budget.draw(builder, ends, Thickness { radius, min_pixels: 0.5 }, style.faded(glow));
        }
    };
    let width = (size * 0.022).min(0.09);
    for ring in 0..RINGS {
        let along = (f64::from(ring) / f64::from(RINGS) + time / RING_SECONDS).rem_euclid(1.0).powi(2);
        let style =
            StrokeStyle::solid(color, 2.6).faded(inverse_lerp(along, 0.0, 0.01) * inverse_lerp(along, 1.0, 0.6));
        let corners: Vec<_> = spokes(Vec3::z(), 8, 0.39 + 2.2 * along).map(|spoke| spoke.xy() * 1.3).collect();
        for (edge, &corner) in corners.iter().enumerate() {
            let ends = [corner, corners[(edge + 1) % corners.len()]].map(|end| project(end, along));
            line(ends, width * scale_at(along).sqrt(), style);
        }
    }
    for star in (0..STARS).map(f64::from) {
        let along = (star * 0.618_034 + time / RING_SECONDS * 2.3).rem_euclid(1.0).powi(2);
        let place = |along: f64| {
            let (sin, cos) = (star * 2.1 + 3.0 * along).sin_cos();
            project(Vector2::new(cos, sin) * 1.25, along)
        };
        let style = StrokeStyle::solid(SignalColor::White, 1.8).faded(inverse_lerp(along, 1.0, 0.5));
        line([place(along), place(along * 1.12 + 0.008)], width * 0.55 * scale_at(along).sqrt(), style);
    }
    let end = project(Vector2::zeros(), 1.0);
    let (center, radius) = (surface.point(end, 0.0), size * 0.45);
    // Moved toward the eye, or the surface would cut it in half.
    let toward = builder.offset_to(center).cap_magnitude(radius.min(-eye.z * 0.3));
    let radius =
        radius * (1.0 - toward.norm() / builder.distance(center)) * inverse_lerp(-eye.z / eye.norm(), 0.1, 0.6);
    if budget.try_reserve(builder, [center - toward; 2], radius) {
        builder.disc(center - toward, radius, StrokeStyle::glow(color, 1.6 * glow));
        builder.disc(center - toward, radius * 0.4, StrokeStyle::glow(SignalColor::White, 1.6 * glow));
    }
}

/// Where a one-way portal lets out: ripples that leave a door's frame, or a marked ring with an arrow for a box.
fn draw_exit(builder: &mut SceneBuilder, budget: &mut StrokeBudget, portal: &Portal, color: SignalColor) {
    let (exit, half) = (portal.exit, portal.volume.size / 2.0);
    let style = StrokeStyle::solid(color, 2.2);
    if portal.shape == PortalShape::Box {
        let (center, level) = (exit.center + UP * 0.08, Aim::new(exit.yaw, 0.0));
        builder.ring(center, UP, 1.1, builder.pixel_size_at(center).max(0.04), style);
        let marks = spokes(UP, mark_count(portal), 0.0).map(|spoke| ([center + spoke * 1.4; 2], 0.1));
        let arrow = [-0.45, 0.45].map(|side| ([center + level.forward() * 0.6, center + level.right() * side], 0.05));
        for (ends, radius) in marks.chain(arrow) {
            budget.draw(builder, ends, Thickness { radius, min_pixels: 0.8 }, style);
        }
        return;
    }
    for ripple in 0..3 {
        let phase = (f64::from(ripple) / 3.0 + builder.time() / 2.0).rem_euclid(1.0);
        let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(|(x, y)| {
            exit.center + exit.to_world(Vec3::new(x * half.x * 0.95, y * half.y * 0.95, half.z + 2.0 * phase))
        });
        let width = inverse_lerp(phase, 0.0, 0.1) * (1.0 - phase);
        for edge in 0..4 {
            let thickness = Thickness { radius: 0.05 * width, min_pixels: 0.8 * width };
            budget.draw(builder, [corners[edge], corners[(edge + 1) % 4]], thickness, style);
        }
    }
}
