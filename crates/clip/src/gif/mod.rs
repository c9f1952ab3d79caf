//! GIF encoding: a palette for each frame, error diffusion, and lossy LZW.
//!
//! The dither chooses among close colours the one that the compressor can code for free, so the two run together and no
//! library's compressor would do.

mod dither;
mod lzw;
mod palette;

use dither::Ditherer;
use palette::{Palette, TRANSPARENT};
use systemflare_scene::Size;

/// The most bytes in one block of a frame's data.
const MAX_BLOCK_SIZE: usize = 255;

pub(crate) struct GifEncoder {
    /// The width and the height, as they are stored.
    size: Vec<u8>,
    ditherer: Ditherer,
}

impl GifEncoder {
    pub(crate) const TRAILER: &[u8] = b";";

    /// Each side must fit in 16 bits.
    pub(crate) fn new(size: Size) -> Self {
        Self {
            size: [size.width, size.height].map(|side| (side as u16).to_le_bytes()).concat(),
            ditherer: Ditherer::new(size.width as usize),
        }
    }

    pub(crate) fn header(&self) -> Vec<u8> {
        const EIGHT_BIT_CHANNELS: u8 = 0x70;
        const LOOP_FOR_EVER: &[u8] = b"\x21\xFF\x0BNETSCAPE2.0\x03\x01\0\0\0";
        [b"GIF89a", &self.size[..], &[EIGHT_BIT_CHANNELS, 0, 0], LOOP_FOR_EVER].concat()
    }

    /// The next frame, which stays for `delay` hundredths of a second.
    pub(crate) fn frame(&mut self, pixels: &[[u8; 4]], delay: u16) -> Vec<u8> {
        const DRAWN_OVER_THE_LAST: u8 = 0b101;
        const HAS_256_COLORS: u8 = 0x87;
        let mut palette = Palette::of(pixels);
        let data = self.ditherer.compress(pixels, &mut palette);
        let [delay_low, delay_high] = delay.to_le_bytes();
        let control = [0x21, 0xF9, 4, DRAWN_OVER_THE_LAST, delay_low, delay_high, TRANSPARENT, 0];
        let descriptor = [&[0x2C, 0, 0, 0, 0], &self.size[..], &[HAS_256_COLORS]].concat();
        let mut bytes = [&control[..], &descriptor, palette.table().as_flattened(), &[lzw::INDEX_BITS]].concat();
        for block in data.chunks(MAX_BLOCK_SIZE) {
            bytes.push(block.len() as u8);
            bytes.extend_from_slice(block);
        }
        bytes.push(0);
        bytes
    }
}
