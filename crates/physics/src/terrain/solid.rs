//! The narrow phase: exact capsule distance, capsule sweep and raycast against one convex solid.
//!
//! These are closed-form and 64-bit. An iterative 32-bit query such as GJK gives noisy normals on large slabs, and at
//! half an AU a tick a noisy normal snags the player.

use systemflare_core::math::direction;
use systemflare_core::{BarrierId, Plane, Polyhedron, Vec3};

use crate::Capsule;

/// A sweep may penetrate this deep without a hit, which lets it cross a seam between coplanar solids.
const ALLOWED_PENETRATION: f64 = 1e-6;

/// The signed distance from a solid to a capsule, negative when they overlap, and the normal that separates them.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Separation {
    pub(crate) distance: f64,
    pub(crate) normal: Vec3,
}

#[derive(Debug, Clone)]
pub(crate) struct ConvexSolid {
    pub(crate) planes: Vec<Plane>,
    edges: Vec<[Vec3; 2]>,
    pub(crate) barrier: Option<BarrierId>,
}

impl ConvexSolid {
    pub(super) fn new(shape: &Polyhedron, barrier: Option<BarrierId>) -> Self {
        // Each edge appears once in each direction; keep one.
        let edges = (shape.faces.iter())
            .flat_map(|face| face.iter().zip(face.iter().cycle().skip(1)))
            .filter(|(from, to)| from < to)
            .map(|(&from, &to)| [shape.vertices[from], shape.vertices[to]]);
        Self { planes: shape.planes(), edges: edges.collect(), barrier }
    }

    /// A conservative test against the face planes: false only if the capsule is clearly apart.
    pub(super) fn is_near(&self, capsule: &Capsule) -> bool {
        let segment = capsule.segment();
        self.planes.iter().all(|plane| min_height(plane, segment) < capsule.radius + 0.01)
    }

    /// From the most separating face if the capsule is over it or inside the solid, otherwise from the nearest edge.
    pub(crate) fn separation(&self, capsule: &Capsule) -> Separation {
        let segment = capsule.segment();
        let (face, height) = (self.planes.iter().map(|plane| (plane, min_height(plane, segment))))
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .expect("a solid has faces");
        let from_face = Separation { distance: height - capsule.radius, normal: face.normal };
        let nearer_end =
            if face.signed_distance(segment[0]) <= face.signed_distance(segment[1]) { segment[0] } else { segment[1] };
        let over_face = self.contains(nearer_end - face.normal * height);
        if over_face || (height <= 0.0 && self.raycast(segment[0], segment[1] - segment[0], 1.0).is_some()) {
            return from_face;
        }
        let from_edge = (self.edges.iter().map(|&edge| segment_offset(edge, segment)))
            .min_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared()))
            .expect("a solid has edges");
        direction(from_edge)
            .map_or(from_face, |normal| Separation { distance: from_edge.norm() - capsule.radius, normal })
    }

    /// The fraction of `displacement` that the capsule covers before contact, and the separation there.
    pub(super) fn sweep_capsule(&self, capsule: &Capsule, displacement: Vec3) -> Option<(f64, Separation)> {
        const MAX_ITERATIONS: usize = 40;
        let segment = capsule.segment();
        let stays_clear = |plane: &Plane| {
            min_height(plane, segment) + plane.normal.dot(&displacement).min(0.0)
                >= capsule.radius - ALLOWED_PENETRATION / 2.0
        };
        if self.planes.iter().any(stays_clear) {
            return None;
        }
        // Conservative advancement: distance is convex in the fraction, so Newton's method never overshoots.
        let mut fraction = 0.0;
        let mut separation = self.separation(capsule);
        for _ in 0..MAX_ITERATIONS {
            let closing = -separation.normal.dot(&displacement);
            if closing <= 1e-12 || separation.distance - closing * (1.0 - fraction) > -ALLOWED_PENETRATION / 2.0 {
                return None;
            }
            if separation.distance <= -ALLOWED_PENETRATION / 2.0 {
                break;
            }
            fraction = (fraction + (separation.distance + ALLOWED_PENETRATION) / closing).min(1.0);
            separation = self.separation(&capsule.translated(displacement * fraction));
        }
        Some((fraction, separation))
    }

    /// The first `t` up to `max_distance` at which `origin + dir * t` is inside, and the normal there. From inside, 0.
    pub(super) fn raycast(&self, origin: Vec3, dir: Vec3, max_distance: f64) -> Option<(f64, Vec3)> {
        let (mut t_enter, mut t_exit, mut normal) = (0.0, max_distance, -dir);
        for plane in &self.planes {
            // The solid is slightly inflated, so that no ray slips through the seam between two.
            let (height, closing) = (plane.signed_distance(origin) - 1e-10, -plane.normal.dot(&dir));
            if closing > 0.0 {
                if height / closing >= t_enter {
                    (t_enter, normal) = (height / closing, plane.normal);
                }
            } else if height > 0.0 {
                return None;
            } else if closing < 0.0 {
                t_exit = t_exit.min(height / closing);
            }
        }
        (t_enter <= t_exit).then_some((t_enter, normal))
    }

    fn contains(&self, point: Vec3) -> bool {
        self.planes.iter().all(|plane| plane.signed_distance(point) <= 1e-9)
    }
}

/// The signed distance from a plane to whichever end of a segment is further behind it.
fn min_height(plane: &Plane, [a, b]: [Vec3; 2]) -> f64 {
    plane.signed_distance(a).min(plane.signed_distance(b))
}

/// The shortest vector from segment `from` to segment `to`.
fn segment_offset(from: [Vec3; 2], to: [Vec3; 2]) -> Vec3 {
    let (u, v, between) = (from[1] - from[0], to[1] - to[0], to[0] - from[0]);
    let (uu, vv, uv) = (u.norm_squared(), v.norm_squared(), u.dot(&v));
    // The closest points are at `s` along `from` and `t` along `to`. Clamping one moves the other, so solve `s` twice.
    let fraction = |numerator: f64, denominator: f64| {
        if denominator > 1e-18 { (numerator / denominator).clamp(0.0, 1.0) } else { 0.0 }
    };
    let s = fraction(between.dot(&u) * vv - between.dot(&v) * uv, uu * vv - uv * uv);
    let t = fraction(s * uv - between.dot(&v), vv);
    let s = fraction(t * uv + between.dot(&u), uu);
    between + v * t - u * s
}
