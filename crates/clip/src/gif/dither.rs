//! Error diffusion (Sierra Lite) that prefers the indices which compress best.

use super::lzw::LzwEncoder;
use super::palette::{Color, Palette, TRANSPARENT, color_of, distance};

/// An index that comes for free is taken if its [`distance`] is within this of the best one's.
const TOLERANCE: i32 = 450;
/// The sixteenths of a pixel's error that are passed on. Passing on all of it is noisier, and compresses worse.
const DIFFUSION: i32 = 12;

/// One pixel of the last frame.
#[derive(Clone, Copy)]
struct ShownPixel {
    source: Color,
    shown: Color,
}

pub(super) struct Ditherer {
    width: usize,
    /// Empty before the first frame.
    last_frame: Vec<ShownPixel>,
}

impl Ditherer {
    pub(super) fn new(width: usize) -> Self {
        Self { width, last_frame: Vec::new() }
    }

    /// The frame's LZW data.
    pub(super) fn compress(&mut self, pixels: &[[u8; 4]], palette: &mut Palette) -> Vec<u8> {
        let mut lzw = LzwEncoder::new();
        let mut frame = Vec::with_capacity(pixels.len());
        // Each pixel's error, in the row above from the current column on, and in this row before it.
        let mut errors = vec![Color::default(); self.width + 2];
        for row in pixels.chunks(self.width) {
            for (column, &pixel) in row.iter().enumerate() {
                let source = color_of(pixel);
                let [left, above, above_right] = [0, 1, 2].map(|offset| errors[column + offset]);
                let wanted = std::array::from_fn(|channel| {
                    let error = (2 * left[channel] + above[channel] + above_right[channel]) * DIFFUSION / 64;
                    (source[channel] + error).clamp(0, 255)
                });
                let last = self.last_frame.get(frame.len());
                let (index, shown) = choose(source, wanted, last.copied(), palette, &lzw);
                lzw.push(index);
                errors[column + 1] = std::array::from_fn(|channel| wanted[channel] - shown[channel]);
                frame.push(ShownPixel { source, shown });
            }
        }
        self.last_frame = frame;
        lzw.finish()
    }
}

/// The index for a pixel, and the colour that it will show. `wanted` is `source` with its neighbours' errors.
fn choose(
    source: Color,
    wanted: Color,
    last: Option<ShownPixel>,
    palette: &mut Palette,
    lzw: &LzwEncoder,
) -> (u8, Color) {
    // What has not changed is not dithered again, or it would flicker.
    if let Some(last) = last.filter(|last| last.source == source && distance(last.shown, source) <= TOLERANCE)
        && lzw.continuations().any(|index| index == TRANSPARENT)
    {
        return (TRANSPARENT, last.shown);
    }
    let nearest = palette.nearest(wanted);
    let candidate = |index| {
        let color = palette.color(index).or(last.map(|last| last.shown))?;
        Some((distance(wanted, color), index, color))
    };
    let by_distance = |(distance, ..): &(i32, u8, Color)| *distance;
    let best = [TRANSPARENT, nearest].into_iter().filter_map(candidate).min_by_key(by_distance).unwrap_or_default();
    let free = lzw.continuations().filter_map(candidate).min_by_key(by_distance);
    let (_, index, color) = free.filter(|free| by_distance(free) <= by_distance(&best) + TOLERANCE).unwrap_or(best);
    (index, color)
}
