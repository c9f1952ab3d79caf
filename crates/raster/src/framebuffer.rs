//! The framebuffer, its division into bands of rows for the threads, and pixel packing and blending.

use std::ops::Range;

use nalgebra::{Vector3, Vector4};
use rayon::prelude::*;
use systemflare_scene::{Area, Image, Size};

use crate::math::ROUNDING_BIAS;

/// Few enough that a band's pixels and depths stay in the cache.
const BAND_ROWS: usize = 16;

/// A tone-mapped colour: sRGB, from 0 to 255.
pub(crate) type DisplayColor = Vector3<f32>;

/// `0x00RRGGBB`, as a window takes it.
pub(crate) type Pixel = u32;

#[derive(Default)]
pub(crate) struct Framebuffer {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) pixels: Vec<Pixel>,
}

impl Framebuffer {
    pub(crate) fn resize(&mut self, size: Size) {
        (self.width, self.height) = (size.width as usize, size.height as usize);
        self.pixels.resize(self.width * self.height, 0);
    }

    /// Each band's rows, and its pixels.
    pub(crate) fn bands(&mut self) -> impl IndexedParallelIterator<Item = (Range<usize>, &mut [Pixel])> {
        let width = self.width;
        let bands = self.pixels.par_chunks_mut(width * BAND_ROWS).enumerate();
        bands.map(move |(band, pixels)| (band * BAND_ROWS..band * BAND_ROWS + pixels.len() / width, pixels))
    }

    /// For each band, the items whose `rows` overlap it, in their order.
    pub(crate) fn bin_by_band<'a, T>(
        &self,
        items: impl IntoIterator<Item = &'a T>,
        rows: impl Fn(&T) -> &Range<usize>,
    ) -> Vec<Vec<&'a T>> {
        let mut bands = vec![Vec::new(); self.height.div_ceil(BAND_ROWS)];
        for item in items {
            let Range { start, end } = *rows(item);
            for band in &mut bands[start / BAND_ROWS..end.div_ceil(BAND_ROWS)] {
                band.push(item);
            }
        }
        bands
    }

    /// Scales `source` to fill `area`, with bilinear filtering.
    pub(crate) fn resample_from(&mut self, source: &Self, Area { left, top, size }: Area) {
        let [left, top, width, height] = [left, top, size.width, size.height].map(|pixels| pixels as usize);
        let area_rows = &mut self.pixels[top * self.width..][..height * self.width];
        if (width, height) == (source.width, source.height) {
            for (row, from) in area_rows.chunks_mut(self.width).zip(source.pixels.chunks(width)) {
                row[left..][..width].copy_from_slice(from);
            }
            return;
        }
        let taps_along = |to: usize, from: usize| -> Vec<_> {
            (0..to).map(|at| bilinear_taps((at as f32 + 0.5) / to as f32, from)).collect()
        };
        let (columns, rows) = (taps_along(width, source.width), taps_along(height, source.height));
        area_rows.par_chunks_mut(self.width).zip(rows).for_each(|(row, (pair, down))| {
            let [above, below] = pair.map(|y| &source.pixels[y * source.width..][..source.width]);
            let between: Vec<_> = above.iter().zip(below).map(|(&above, &below)| mix(above, below, down)).collect();
            for (pixel, &([left, right], across)) in row[left..].iter_mut().zip(&columns) {
                *pixel = mix(between[left], between[right], across);
            }
        });
    }

    pub(crate) fn to_image(&self) -> Image {
        let pixels = self.pixels.iter().map(|pixel| (pixel << 8 | 255).to_be_bytes()).collect();
        Image { size: Size { width: self.width as u32, height: self.height as u32 }, pixels }
    }
}

/// The two of `count` pixels that lie either side of `at`, which runs from 0 to 1, and the second one's weight.
pub(crate) fn bilinear_taps(at: f32, count: usize) -> ([usize; 2], f32) {
    let at = (at * count as f32 - 0.5).clamp(0.0, (count - 1) as f32);
    let first = at as u32;
    ([first as usize, (first as usize + 1).min(count - 1)], at - first as f32)
}

/// Interpolates in 8-bit fixed point, red and blue in one multiplication (SWAR).
fn mix(from: Pixel, to: Pixel, t: f32) -> Pixel {
    let t = (t * 256.0) as u32;
    let channels = |mask: u32| (((from & mask) * (256 - t) + (to & mask) * t) >> 8) & mask;
    channels(0xff00ff) | channels(0x00ff00)
}

#[inline(always)]
pub(crate) fn pack(color: DisplayColor) -> Pixel {
    let byte = |channel: f32| (channel.clamp(0.0, 255.0) + ROUNDING_BIAS).to_bits() & 255;
    byte(color.x) << 16 | byte(color.y) << 8 | byte(color.z)
}

/// Blends a colour with premultiplied alpha, all from 0 to 255, over a pixel.
#[inline(always)]
pub(crate) fn blend(pixel: &mut Pixel, over: Vector4<f32>) {
    let transparency = 1.0 - over.w * (1.0 / 255.0);
    let under = |shift: u32| (*pixel >> shift & 255) as f32 * transparency;
    *pixel = pack(DisplayColor::new(over.x + under(16), over.y + under(8), over.z + under(0)));
}
