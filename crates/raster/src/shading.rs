//! Shades a span of one triangle's pixels: its colour, markings, trim and fog.
//!
//! Markings are box filtered over their pixel, so they fade with distance and do not alias. The loop over a span has
//! no branch that depends on the pixel, so that the compiler can vectorise it.

use nalgebra::Vector3;
use systemflare_scene::{Marking, Tiling};

use crate::faces::ShadedFace;
use crate::framebuffer::{DisplayColor, Pixel, pack};
use crate::math::ROUNDING_BIAS;
use crate::triangle::Barycentrics;

/// Height fog: geometry fades into the cloud sea between these heights.
const MIST_TOP: f32 = -35.0;
const MIST_BOTTOM: f32 = -110.0;
/// At this depth, a quarter of the colour is fog.
const FOG_DEPTH: f32 = 500.0;

/// A vertex attribute divided by depth, which is linear on screen. That makes its interpolation perspective-correct.
#[derive(Clone, Copy)]
struct Interpolant {
    start: f32,
    per_column: f32,
    per_row: f32,
}

impl Interpolant {
    #[inline(always)]
    fn new(vertices: impl Into<Vector3<f32>>, weights: &Barycentrics) -> Self {
        let vertices = vertices.into();
        let [start, per_column, per_row] =
            [weights.at_pixel, weights.per_column, weights.per_row].map(|by| by.dot(&vertices));
        Self { start, per_column, per_row }
    }

    #[inline(always)]
    fn at(self, along: f32) -> f32 {
        self.start + self.per_column * along
    }
}

/// Shades `pixels`, which start at `column` of `row`.
pub(crate) fn shade_span(face: &ShadedFace, fog: DisplayColor, column: usize, row: usize, pixels: &mut [Pixel]) {
    const PLAIN: u32 = Marking::Plain as u32;
    const PANELS: u32 = Marking::Panels as u32;
    const CHEVRONS: u32 = Marking::Chevrons as u32;
    const STRIPES: u32 = Marking::Stripes as u32;
    const CELLS: u32 = Marking::Cells as u32;

    let [face_width, face_length] = face.vertices[0].panels;
    let (span, color) = (PixelSpan { face, fog, weights: face.triangle.weights(column, row) }, face.color);
    let panels =
        |u: Footprint, v: Footprint| color * (1.0 - 0.34 * (u.lines(0.016) + v.lines(0.016))) * panel_tone(u, v);
    match face.vertices[0].marking {
        PANELS => span.shade(pixels, panels),
        CHEVRONS => {
            let repeats = ((face_length / 3.0 + 0.5) as u8).max(1) as f32 / face_length;
            span.shade(pixels, |u, v| {
                let across = Footprint { at: (u.at - face_width / 2.0).abs(), ..u };
                let along = across.times(0.7).plus(v).times(repeats);
                let along = Footprint { at: along.at + 0.5 - 0.21 * repeats, ..along };
                let inside = saturate(((face_width * 0.3).min(0.62) - across.at) / u.width + 0.5);
                panels(u, v).lerp(&face.bars, along.lines(0.24 * repeats) * inside)
            });
        }
        STRIPES => span.shade(pixels, |u, v| color.lerp(&face.bars, u.times(0.8).plus(v.times(2.0)).lines(0.5))),
        CELLS => span.shade(pixels, |u, v| color * (1.0 + 1.5 * (u.times(0.5).lines(0.07) + v.times(0.5).lines(0.07)))),
        PLAIN => span.shade(pixels, |_, _| color),
        other => {
            let tiling = Marking::ALL.get(other as usize).unwrap_or(&Marking::Plain).tiling();
            span.shade(pixels, |u, v| tiled(face, &tiling, u, v));
        }
    }
}

/// The colour of any tiling. The commonest have shorter code of their own.
#[inline(always)]
fn tiled(face: &ShadedFace, tiling: &Tiling, u: Footprint, v: Footprint) -> DisplayColor {
    let (mut u, mut v) = (u.times(tiling.per_panel[0]), v.times(tiling.per_panel[1]));
    let wave = |phase: f32| 1.0 - 4.0 * (phase - round(phase)).abs();
    let warp = wave(u.at * tiling.warp_frequency[0]) * (1.5 * wave(v.at * tiling.warp_frequency[1])).clamp(-1.0, 1.0);
    v.at += tiling.warp[1] * warp;
    let row = round(v.at - 0.5);
    u.at += tiling.warp[0] * warp + row * tiling.stagger;
    u.width += v.width * v.width * tiling.stagger;

    let (random, sharpness) = (tile_noise(u, v), saturate(1.0 - u.width - v.width));
    let own = tiling.relief * (v.at - row - 0.5) - tiling.variation * 0.9 * random * random;
    let on_tile = (1.0 - u.lines(tiling.seams[0])) * (1.0 - v.lines(tiling.seams[1]));
    let tile_tone = 1.0 + (Tiling::DARK_WINDOW - 1.0) * tiling.windows;
    let tone = (1.0 + own * sharpness) * (tiling.seam_tone + (tile_tone - tiling.seam_tone) * on_tile);
    let is_lit = if random + 0.5 < Tiling::LIT_WINDOWS { 1.0 } else { 0.0 };
    let lit = Tiling::LIT_WINDOWS + (is_lit - Tiling::LIT_WINDOWS) * sharpness;
    // These colours are in sRGB, where half the change has the same effect.
    (face.color * (0.5 + 0.5 * tone)).lerp(&face.trim, tiling.windows * lit * on_tile)
}

struct PixelSpan<'a> {
    face: &'a ShadedFace<'a>,
    fog: DisplayColor,
    weights: Barycentrics,
}

impl PixelSpan<'_> {
    /// `surface` gives the colour at a position on the face, in panels across and along.
    fn shade(&self, pixels: &mut [Pixel], surface: impl Fn(Footprint, Footprint) -> DisplayColor) {
        let Self { face: &ShadedFace { vertices, heights, trim, .. }, fog, ref weights } = *self;
        let inverse_depth = Interpolant::new([1.0; 3], weights);
        let mist = Interpolant::new(heights.map(|height| (height - MIST_TOP) / (MIST_BOTTOM - MIST_TOP)), weights);
        let [u, v] = [0, 1].map(|axis| Interpolant::new(vertices.each_ref().map(|vertex| vertex.panel[axis]), weights));
        let edges =
            [0, 1, 2, 3].map(|edge| Interpolant::new(vertices.each_ref().map(|vertex| vertex.edges[edge]), weights));

        for (along, pixel) in pixels.iter_mut().enumerate() {
            // Through `i32`, whose conversion to a float vectorises.
            let along = along as i32 as f32;
            let depth = 1.0 / inverse_depth.at(along);
            let footprint = |interpolant: Interpolant| {
                let at = interpolant.at(along) * depth;
                let (across, down) = (
                    interpolant.per_column - at * inverse_depth.per_column,
                    interpolant.per_row - at * inverse_depth.per_row,
                );
                Footprint { at, width: (across.abs() + down.abs()) * depth + 0.001 }
            };
            let nearer = |a: Footprint, b: Footprint| if a.at < b.at { a } else { b };
            let edge = nearer(
                nearer(footprint(edges[0]), footprint(edges[1])),
                nearer(footprint(edges[2]), footprint(edges[3])),
            );
            let color = surface(footprint(u), footprint(v)).lerp(&trim, edge.within(1.0));
            let fog_amount = (depth / (depth + FOG_DEPTH)).powi(2) + saturate(mist.at(along) * depth);
            *pixel = pack(color.lerp(&fog, saturate(fog_amount)));
        }
    }
}

/// The range of values that an attribute takes over one pixel: its centre and its width.
#[derive(Clone, Copy)]
struct Footprint {
    at: f32,
    width: f32,
}

impl Footprint {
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

    /// The share of it that is covered by lines of this width, centred on the integers.
    #[inline(always)]
    fn lines(self, width: f32) -> f32 {
        let sharp = Self { at: self.at - round(self.at), ..self }.within(width / 2.0);
        sharp + (width - sharp) * saturate(self.width * 2.0 - 1.0)
    }
}

/// A random brightness for each panel, so that some are a little darker than the rest.
#[inline(always)]
fn panel_tone(u: Footprint, v: Footprint) -> f32 {
    1.0 - 0.4 * tile_noise(u, v).powi(2) * saturate(1.0 - u.width - v.width)
}

/// A random number from -0.5 to 0.5 for each tile.
#[inline(always)]
fn tile_noise(u: Footprint, v: Footprint) -> f32 {
    let random = round(u.at - 0.5) * 0.754_878 + round(v.at - 0.5) * 0.569_84;
    let random = ((random - round(random)) * 11.0).powi(2);
    random - round(random)
}

#[inline(always)]
fn round(number: f32) -> f32 {
    number + ROUNDING_BIAS - ROUNDING_BIAS
}

#[inline(always)]
fn saturate(t: f32) -> f32 {
    t.clamp(0.0, 1.0)
}
