//! A polyline with corners rounded by quadratic Béziers, parameterised by arc length. Speed lines follow one.

use crate::Vec3;
use crate::math::{direction, with_length};

/// A corner's curve starts this far before it, in AU, or halfway along a shorter side.
const CORNER_RADIUS: f64 = 6.0;
/// Straight segments in each corner's curve.
const CORNER_STEPS: u32 = 8;

/// A spline that ends where it began is a loop.
#[derive(Debug, Clone, PartialEq)]
pub struct Spline {
    /// The arc length and the position of each vertex.
    knots: Vec<(f64, Vec3)>,
    is_loop: bool,
    /// The minimum and maximum of its bounding box.
    bounds: (Vec3, Vec3),
}

impl Spline {
    /// `None` if there are fewer than two points, or two in a row coincide.
    pub fn from_points(points: &[Vec3]) -> Option<Self> {
        let (&first, &last) = (points.first()?, points.last()?);
        if points.len() < 2 || points.windows(2).any(|pair| direction(pair[1] - pair[0]).is_none()) {
            return None;
        }
        let is_loop = points.len() > 3 && direction(last - first).is_none();
        let mut path: Vec<Vec3> =
            points.windows(3).flat_map(|corner| round_corner(corner[0], corner[1], corner[2])).collect();
        if is_loop {
            path.extend(round_corner(points[points.len() - 2], first, points[1]));
            path.push(path[0]);
        } else {
            path.insert(0, first);
            path.push(last);
        }
        path.dedup_by(|next, kept| direction(*next - *kept).is_none());
        let mut knots = vec![(0.0, path[0])];
        for pair in path.windows(2) {
            knots.push((knots[knots.len() - 1].0 + (pair[1] - pair[0]).norm(), pair[1]));
        }
        let bounds = path.iter().fold((path[0], path[0]), |(min, max), point| (min.inf(point), max.sup(point)));
        (knots.len() > 1).then_some(Self { knots, is_loop, bounds })
    }

    /// The vertices, with the corners already subdivided.
    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.knots.iter().map(|(_, point)| *point)
    }

    /// The arc length: from end to end, or once around a loop.
    pub fn length(&self) -> f64 {
        self.knots[self.knots.len() - 1].0
    }

    /// The arc length from `along` to the end ahead, which is the far end if `sign` is positive.
    pub fn remaining(&self, along: f64, sign: f64) -> f64 {
        match self.is_loop {
            true => f64::INFINITY,
            false if sign > 0.0 => self.length() - along,
            false => along,
        }
    }

    /// The position and unit tangent at the arc length `along`. Past an end, it extrapolates in a line.
    pub fn sample(&self, along: f64) -> (Vec3, Vec3) {
        let along = if self.is_loop { along.rem_euclid(self.length()) } else { along };
        let next = self.knots.partition_point(|(distance, _)| *distance <= along).clamp(1, self.knots.len() - 1);
        let ((start, from), (end, to)) = (self.knots[next - 1], self.knots[next]);
        let tangent = (to - from) / (end - start);
        (from + tangent * (along - start), tangent)
    }

    /// The arc length of the point closest to `point`, and their distance, if that is within `reach`.
    pub fn closest_point(&self, point: Vec3, reach: f64) -> Option<(f64, f64)> {
        if (point - point.sup(&self.bounds.0).inf(&self.bounds.1)).norm() > reach {
            return None;
        }
        let per_segment = self.knots.windows(2).map(|pair| {
            let ((start, from), (end, to)) = (pair[0], pair[1]);
            let t = ((point - from).dot(&(to - from)) / (to - from).norm_squared()).clamp(0.0, 1.0);
            (start + (end - start) * t, (from.lerp(&to, t) - point).norm())
        });
        per_segment.filter(|(_, distance)| *distance <= reach).min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

fn round_corner(before: Vec3, corner: Vec3, after: Vec3) -> impl Iterator<Item = Vec3> {
    let reach = CORNER_RADIUS.min((before - corner).norm() / 2.0).min((after - corner).norm() / 2.0);
    let (from, to) = (corner + with_length(before - corner, reach), corner + with_length(after - corner, reach));
    (0..=CORNER_STEPS).map(move |step| {
        let t = f64::from(step) / f64::from(CORNER_STEPS);
        from.lerp(&corner, t).lerp(&corner.lerp(&to, t), t)
    })
}
