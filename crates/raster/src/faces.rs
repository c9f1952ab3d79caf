//! The triangles of the instances that are in sight, each with its colours, and which is nearest at each pixel.

use std::ops::Range;

use nalgebra::Vector3;
use rayon::prelude::*;
use systemflare_scene::{Instance, Marking, Scene, Vertex};

use crate::Meshes;
use crate::lens::Lens;
use crate::light::{falling_on, lit, shown};
use crate::picture::Shown;
use crate::triangle::{Triangle, overlap};

/// A thread takes this many of a mesh's triangles at a time.
const LOT: usize = 512;
/// Chevrons, and their glow.
const ROAD_PAINT: [u8; 4] = [237, 237, 241, 25];
/// A fading face shows where its opacity, in sixteenths, is above this.
const DITHER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

pub(crate) struct Face<'a> {
    pub(crate) triangle: Triangle,
    pub(crate) corners: &'a [Vertex; 3],
    /// Each corner's height in the world.
    pub(crate) heights: Vector3<f32>,
    pub(crate) color: Shown,
    pub(crate) trim: Shown,
    /// The colour of its chevrons or stripes.
    pub(crate) bars: Shown,
    sixteenths: u8,
}

/// In lots, as the threads found them.
pub(crate) fn in_sight<'a>(scene: &Scene, meshes: &'a Meshes, lens: &Lens) -> Vec<Vec<Face<'a>>> {
    let known = scene.instances.iter().filter_map(|instance| Some((instance, meshes.get(&instance.mesh)?)));
    let lots: Vec<_> = known.flat_map(|(instance, mesh)| mesh.chunks(LOT).map(move |lot| (instance, lot))).collect();
    let faces = lots.into_par_iter().map(|(instance, lot)| {
        let projection = lens.after(&instance.transform);
        let face = |corners: &'a [Vertex; 3]| {
            let projected = corners.each_ref().map(|corner| projection * Vector3::from(corner.position).push(1.0));
            Some(Face::new(Triangle::new(projected, lens.width, lens.height)?, corners, instance, scene))
        };
        lot.iter().filter_map(face).collect()
    });
    faces.collect()
}

impl<'a> Face<'a> {
    fn new(triangle: Triangle, corners: &'a [Vertex; 3], instance: &Instance, scene: &Scene) -> Self {
        let [a, b, c] = corners.each_ref().map(|at| (instance.transform * Vector3::from(at.position).push(1.0)).xyz());
        let normal = (b - a).cross(&(c - a)).normalize();
        let light = falling_on(normal, &scene.sky);
        let turned_away = 1.0 - ((a + b + c) / 3.0 - scene.camera.position).normalize().dot(&normal).abs();
        // Even black paint shows some of the sky.
        let added = instance.rim * turned_away.powi(2) + (scene.sky.shade + scene.sky.gradient[2]) * 0.02;
        let finish = |color, light| shown(lit(color, light, instance.glow) + added, &scene.effects);

        let Vertex { color, trim, marking, .. } = corners[0];
        let trim = finish(trim, light * 1.15);
        Self {
            triangle,
            corners,
            heights: Vector3::new(a.y, b.y, c.y),
            color: finish(color, light),
            trim,
            bars: if marking == Marking::Chevrons as u32 { finish(ROAD_PAINT, light) } else { trim },
            sixteenths: (instance.opacity * 16.0 + 0.5) as u8,
        }
    }
}

/// For each pixel of a band: 1 over the depth of the nearest of `faces`, and that face's index. Where there is none,
/// the nearness is 0 and the index is too large.
pub(crate) fn nearest(faces: &[&Face], rows: &Range<usize>, width: usize) -> (Vec<f32>, Vec<u32>) {
    let (mut nearness, mut owners) = (vec![0.0; rows.len() * width], vec![u32::MAX; rows.len() * width]);
    for (index, Face { triangle, sixteenths, .. }) in (0..).zip(faces) {
        for row in overlap(&triangle.rows, rows) {
            let (span, offset) = (triangle.span(row, 0..width), (row - rows.start) * width);
            let weights = triangle.weights(span.start, row);
            let (start, step) = (weights.here.sum(), weights.per_column.sum());
            let pixels = nearness[offset..][span.clone()].iter_mut().zip(&mut owners[offset..][span.clone()]);
            for (along, (nearness, owner)) in pixels.enumerate() {
                let here = start + step * along as i32 as f32;
                let shows = *sixteenths >= 16 || *sixteenths > DITHER[row % 4][(span.start + along) % 4];
                (*nearness, *owner) = if shows && here > *nearness { (here, index) } else { (*nearness, *owner) };
            }
        }
    }
    (nearness, owners)
}
