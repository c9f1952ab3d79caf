//! The pixels of a face: its colour, markings, trim and fog.
//!
//! Lines are averaged over their pixel, so they fade with distance and do not shimmer. The loop over a run has no
//! branch that depends on the pixel, which lets the compiler work on several at once.

use nalgebra::Vector3;
use systemflare_scene::Marking;

use crate::faces::Face;
use crate::picture::{Pixel, ROUNDER, Shown, pack};
use crate::triangle::Weights;

/// Whatever reaches down toward the cloud fades into it between these heights.
const MIST_TOP: f32 = -35.0;
const MIST_BOTTOM: f32 = -110.0;
/// At this depth, a quarter of the colour is fog.
const FOG_DEPTH: f32 = 500.0;

/// A number that each corner has, over the depth, along a run of pixels.
#[derive(Clone, Copy)]
struct Slope {
    start: f32,
    per_column: f32,
    per_row: f32,
}

impl Slope {
    #[inline(always)]
    fn new(corners: impl Into<Vector3<f32>>, weights: &Weights) -> Self {
        let corners = corners.into();
        let [start, per_column, per_row] =
            [weights.here, weights.per_column, weights.per_row].map(|by| by.dot(&corners));
        Self { start, per_column, per_row }
    }

    #[inline(always)]
    fn at(self, along: f32) -> f32 {
        self.start + self.per_column * along
    }
}

/// Paints the pixels of a row from `column` on.
pub(crate) fn face(face: &Face, fog: Shown, column: usize, row: usize, pixels: &mut [Pixel]) {
    const PANELS: u32 = Marking::Panels as u32;
    const CHEVRONS: u32 = Marking::Chevrons as u32;
    const STRIPES: u32 = Marking::Stripes as u32;
    const CELLS: u32 = Marking::Cells as u32;

    let [wide, long] = face.corners[0].panels;
    let (run, color) = (Run { face, fog, weights: face.triangle.weights(column, row) }, face.color);
    let panels = |u: Patch, v: Patch| color * (1.0 - 0.34 * (u.lines(0.016) + v.lines(0.016))) * tone(u, v);
    match face.corners[0].marking {
        PANELS => run.paint(pixels, panels),
        CHEVRONS => {
            let repeats = ((long / 3.0 + 0.5) as u8).max(1) as f32 / long;
            run.paint(pixels, |u, v| {
                let across = Patch { at: (u.at - wide / 2.0).abs(), ..u };
                let along = across.times(0.7).plus(v).times(repeats);
                let along = Patch { at: along.at + 0.5 - 0.21 * repeats, ..along };
                let inside = saturate(((wide * 0.3).min(0.62) - across.at) / u.width + 0.5);
                panels(u, v).lerp(&face.bars, along.lines(0.24 * repeats) * inside)
            });
        }
        STRIPES => run.paint(pixels, |u, v| color.lerp(&face.bars, u.times(0.8).plus(v.times(2.0)).lines(0.5))),
        CELLS => run.paint(pixels, |u, v| color * (1.0 + 1.5 * (u.times(0.5).lines(0.07) + v.times(0.5).lines(0.07)))),
        _ => run.paint(pixels, |_, _| color),
    }
}

struct Run<'a> {
    face: &'a Face<'a>,
    fog: Shown,
    weights: Weights,
}

impl Run<'_> {
    /// `surface` gives the colour at a place on the face, in panels across and along.
    fn paint(&self, pixels: &mut [Pixel], surface: impl Fn(Patch, Patch) -> Shown) {
        let Self { face: &Face { corners, heights, trim, .. }, fog, ref weights } = *self;
        let nearness = Slope::new([1.0; 3], weights);
        let mist = Slope::new(heights.map(|height| (height - MIST_TOP) / (MIST_BOTTOM - MIST_TOP)), weights);
        let [u, v] = [0, 1].map(|axis| Slope::new(corners.each_ref().map(|corner| corner.panel[axis]), weights));
        let edges = [0, 1, 2, 3].map(|edge| Slope::new(corners.each_ref().map(|corner| corner.edges[edge]), weights));

        for (along, pixel) in pixels.iter_mut().enumerate() {
            let along = along as i32 as f32;
            let depth = 1.0 / nearness.at(along);
            let patch = |slope: Slope| {
                let at = slope.at(along) * depth;
                let (across, down) =
                    (slope.per_column - at * nearness.per_column, slope.per_row - at * nearness.per_row);
                Patch { at, width: (across.abs() + down.abs()) * depth + 0.001 }
            };
            let nearer = |a: Patch, b: Patch| if a.at < b.at { a } else { b };
            let edge = nearer(nearer(patch(edges[0]), patch(edges[1])), nearer(patch(edges[2]), patch(edges[3])));
            let color = surface(patch(u), patch(v)).lerp(&trim, edge.within(1.0));
            let hidden = (depth / (depth + FOG_DEPTH)).powi(2) + saturate(mist.at(along) * depth);
            *pixel = pack(color.lerp(&fog, saturate(hidden)));
        }
    }
}

/// The values that a number takes over one pixel.
#[derive(Clone, Copy)]
struct Patch {
    at: f32,
    width: f32,
}

impl Patch {
    #[inline(always)]
    fn times(self, factor: f32) -> Self {
        Self { at: self.at * factor, width: self.width * factor }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self { at: self.at + other.at, width: self.width + other.width }
    }

    /// The share of it that is no further than `reach` from 0.
    #[inline(always)]
    fn within(self, reach: f32) -> f32 {
        let per_width = 1.0 / self.width;
        saturate((reach - self.at) * per_width + 0.5) - saturate((-reach - self.at) * per_width + 0.5)
    }

    /// The share of it that is covered by lines this wide, on the whole numbers.
    #[inline(always)]
    fn lines(self, width: f32) -> f32 {
        let sharp = Self { at: self.at - round(self.at), ..self }.within(width / 2.0);
        sharp + (width - sharp) * saturate(self.width * 2.0 - 1.0)
    }
}

/// Some panels are a little darker than the rest.
#[inline(always)]
fn tone(u: Patch, v: Patch) -> f32 {
    let own = round(u.at - 0.5) * 0.754_878 + round(v.at - 0.5) * 0.569_84;
    let own = ((own - round(own)) * 11.0).powi(2);
    1.0 - 0.4 * (own - round(own)).powi(2) * saturate(1.0 - u.width - v.width)
}

#[inline(always)]
fn round(number: f32) -> f32 {
    number + ROUNDER - ROUNDER
}

#[inline(always)]
fn saturate(share: f32) -> f32 {
    share.clamp(0.0, 1.0)
}
