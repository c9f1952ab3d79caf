//! The GIF encoder, read back by another's decoder.

use systemflare_clip::{ClipEncoder, ClipFormat, ClipSpec};
use systemflare_store::OutputFile;

use super::*;

const SIZE: Size = Size { width: 160, height: 90 };

fn paint(size: Size, color: impl Fn(u32, u32) -> [u32; 3]) -> Image {
    let pixel = |index| color(index % size.width, index / size.width).map(|channel| channel as u8);
    let pixels = (0..size.width * size.height).map(pixel).map(|[red, green, blue]| [red, green, blue, 255]);
    Image { size, pixels: pixels.collect() }
}

/// Thousands of colours, which change smoothly.
fn sky(shift: u32) -> Image {
    paint(SIZE, |x, y| [30 + x + shift % 60, 40 + 2 * y, 220 - y - x / 2])
}

fn write(path: &Path, size: Size, frame_rate: u32, frames: impl IntoIterator<Item = Image>) {
    let spec = ClipSpec { format: ClipFormat::Gif, size, frame_rate };
    let mut encoder = ClipEncoder::new(spec, 48_000, OutputFile::open(path).unwrap()).unwrap();
    for frame in frames {
        encoder.add_frame(&frame).unwrap();
    }
    encoder.finish().unwrap();
}

/// With the file's size in bytes.
fn round_trip(frame_rate: u32, frames: &[Image]) -> (DecodedGif, u64) {
    let folder = TempFolder::new();
    write(&folder.path("a.gif"), frames[0].size, frame_rate, frames.iter().cloned());
    (DecodedGif::read(&folder.path("a.gif")), folder.path("a.gif").metadata().unwrap().len())
}

#[test]
fn a_few_distinct_colours_come_back_exactly_at_any_size() {
    // Noise fills the compressor's dictionary many times, and the sizes end it at many different points.
    for (width, height) in (1..40).map(|width| (width, 61)).chain([(1, 1), (300, 200)]) {
        let noise = |seed: u32| {
            paint(Size { width, height }, move |x, y| {
                let hash =
                    (x * 7919 + y * 104_729 + seed).wrapping_mul(0x9E37_79B9).rotate_left(13).wrapping_mul(0x85EB_CA6B);
                [hash >> 30, hash >> 28 & 3, hash >> 26 & 3].map(|level| level * 85)
            })
        };
        let frames = [noise(1), noise(2)];
        assert!(round_trip(25, &frames).0.frames == frames, "{width}x{height}");
    }
}

#[test]
fn a_gradient_keeps_its_colours_and_a_speck_keeps_its_own() {
    const CYAN: [u8; 4] = [0x40, 0xE8, 0xFF, 255];
    let mut frames = [sky(0), sky(20), sky(40)];
    frames[2].pixels[5000..5002].fill(CYAN);
    let (gif, _) = round_trip(25, &frames);
    for (shown, source) in gif.frames.iter().zip(&frames) {
        assert!(difference(shown, source) < 4.5, "{}", difference(shown, source));
    }
    assert_eq!(gif.frames[2].pixels[5000], CYAN);
}

#[test]
fn a_still_picture_costs_little_and_does_not_flicker() {
    let (_, first_size) = round_trip(25, &[sky(0)]);
    let (gif, size) = round_trip(25, &vec![sky(0); 11]);
    // Each frame has a palette of 768 bytes.
    assert!((size - first_size) / 10 < 768 + first_size / 6, "{first_size}, then {size}");
    assert!(difference(&gif.frames[9], &gif.frames[10]) < 0.2);
}

#[test]
fn at_every_rate_a_second_lasts_a_second_and_no_frame_is_too_short_for_a_browser() {
    for rate in 20..=50 {
        let (gif, _) = round_trip(rate, &vec![paint(Size { width: 2, height: 2 }, |_, _| [0; 3]); rate as usize]);
        assert!(gif.loops && gif.seconds() == 1.0 && gif.delays.iter().all(|delay| (2..=5).contains(delay)), "{rate}");
    }
}

#[test]
fn its_memory_does_not_follow_its_length() {
    let folder = TempFolder::new();
    let peak =
        |frames| allocation_counter::measure(|| write(&folder.path("a.gif"), SIZE, 25, (0..frames).map(sky))).bytes_max;
    let (short, long) = (peak(5), peak(100));
    assert!(long < short + 50_000, "{short}, then {long}");
}
