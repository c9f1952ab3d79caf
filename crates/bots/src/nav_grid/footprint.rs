//! A convex shape grown by a standing body (their Minkowski sum), as the columns and heights that it covers.

use systemflare_core::{Polyhedron, Tuning, Vec3};

use super::heightfield::Surface;

/// A floor whose normal's Y is below this rises by nearly a step from one cell to the next.
const SLOPED_NORMAL_Y: f64 = 0.95;

/// A face as a height over the ground: `base + per_x * x + per_z * z`.
#[derive(Debug, Clone, Copy)]
struct HeightPlane {
    base: f64,
    per_x: f64,
    per_z: f64,
}

impl HeightPlane {
    fn at(&self, x: f64, z: f64) -> f64 {
        self.base + self.per_x * x + self.per_z * z
    }
}

/// The heights of the feet at which a body in one column overlaps a shape, and what the shape's top is there.
#[derive(Debug, Clone, Copy)]
pub(super) struct Overlap {
    pub(super) low: f64,
    pub(super) high: f64,
    pub(super) surface: Surface,
}

#[derive(Debug)]
pub(super) struct Footprint {
    /// The shape's edges, seen from above: each end's x and z.
    edges: Vec<[[f64; 2]; 2]>,
    tops: Vec<(HeightPlane, Surface)>,
    bottoms: Vec<HeightPlane>,
    low: f64,
    high: f64,
}

impl Footprint {
    pub(super) fn new(shape: &Polyhedron, tuning: &Tuning) -> Self {
        let (body, (min, max)) = (&tuning.body, shape.bounds());
        let steepest = libm::cos(tuning.carry.steepest_floor.to_radians());
        let (mut tops, mut bottoms) = (Vec::new(), Vec::new());
        // The outline already accounts for the upright faces.
        for plane in shape.planes().into_iter().filter(|plane| plane.normal.y.abs() > 1e-6) {
            let normal = plane.normal;
            // Where the feet are when the centre of the capsule's nearer cap, `lift` above them, is a radius away.
            let touching = |lift: f64| HeightPlane {
                base: (body.radius - plane.signed_distance(Vec3::zeros())) / normal.y - lift,
                per_x: -normal.x / normal.y,
                per_z: -normal.z / normal.y,
            };
            match normal.y {
                ..0.0 => bottoms.push(touching(body.height - body.radius)),
                y if y < steepest => tops.push((touching(body.radius), Surface::Steep)),
                y if y < SLOPED_NORMAL_Y => tops.push((touching(body.radius), Surface::Sloped)),
                _ => tops.push((touching(body.radius), Surface::Level)),
            }
        }
        let corner = |index: &usize| [shape.vertices[*index].x, shape.vertices[*index].z];
        let edges = (shape.faces.iter().flat_map(|face| face.iter().zip(face.iter().cycle().skip(1))))
            .filter(|(from, to)| from < to && corner(from) != corner(to))
            .map(|(from, to)| [corner(from), corner(to)]);
        Self { edges: edges.collect(), tops, bottoms, low: min.y - body.height, high: max.y }
    }

    /// The range of x at `z` of its outline, grown by `margin`. It runs backward if there is none.
    pub(super) fn extent(&self, z: f64, margin: f64) -> (f64, f64) {
        let (mut least, mut greatest) = (f64::INFINITY, f64::NEG_INFINITY);
        let mut cover = |from: f64, to: f64| (least, greatest) = (least.min(from), greatest.max(to));
        for &[a, b] in &self.edges {
            if z < a[1].min(b[1]) - margin || z > a[1].max(b[1]) + margin {
                continue;
            }
            // An edge grows into a disc at each end, and a line on each side.
            for [x, end_z] in [a, b] {
                let squared = margin * margin - (z - end_z) * (z - end_z);
                if squared >= 0.0 {
                    cover(x - squared.sqrt(), x + squared.sqrt());
                }
            }
            let (along_x, along_z) = (b[0] - a[0], b[1] - a[1]);
            let scale = margin / (along_x * along_x + along_z * along_z).sqrt();
            for side in [-scale, scale] {
                let fraction = (z - a[1] + along_x * side) / along_z;
                if (0.0..=1.0).contains(&fraction) {
                    let x = a[0] + along_z * side + along_x * fraction;
                    cover(x, x);
                }
            }
        }
        (least, greatest)
    }

    /// For a column inside its extent.
    pub(super) fn overlap(&self, x: f64, z: f64) -> Option<Overlap> {
        let (mut high, mut surface) = (f64::INFINITY, Surface::Steep);
        for (plane, kind) in &self.tops {
            let height = plane.at(x, z);
            if height < high {
                (high, surface) = (height, *kind);
            }
        }
        let low = self.bottoms.iter().map(|plane| plane.at(x, z)).fold(self.low, f64::max);
        let high = high.min(self.high);
        (low < high).then_some(Overlap { low, high, surface })
    }
}
