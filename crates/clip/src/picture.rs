//! Still pictures: PNG files, and scaling down.

use std::io::{self, BufWriter, Cursor, Write};

use systemflare_scene::{Image, Size};

/// Writes `image` without its alpha.
pub fn write_png(image: &Image, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    let mut encoder = png::Encoder::new(&mut out, image.size.width, image.size.height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    let rgb: Vec<u8> = image.pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
    writer.write_image_data(&rgb)?;
    writer.finish()?;
    out.flush()
}

/// The bytes that [`write_png`] writes.
pub fn encode_png(image: &Image) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write_png(image, &mut bytes)?;
    Ok(bytes)
}

/// Reads back what [`write_png`] wrote of an image of `size`. `None` for anything else.
pub fn decode_png(bytes: &[u8], size: Size) -> Option<Image> {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let is_rgb = reader.output_color_type() == (png::ColorType::Rgb, png::BitDepth::Eight);
    if !is_rgb || reader.info().size() != (size.width, size.height) {
        return None;
    }
    let mut rgb = vec![0; reader.output_buffer_size()?];
    reader.next_frame(&mut rgb).ok()?;
    let pixels = rgb.as_chunks::<3>().0.iter().map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect();
    Some(Image { size, pixels })
}

/// `image` at half its width and height, through a box filter. An odd last row or column is dropped.
pub fn halved(image: &Image) -> Image {
    let (size, width) =
        (Size { width: image.size.width / 2, height: image.size.height / 2 }, image.size.width as usize);
    let pixels = image.pixels.chunks_exact(2 * width.max(1)).flat_map(|rows| {
        let (upper, lower) = rows.split_at(width);
        upper.as_chunks::<2>().0.iter().zip(lower.as_chunks::<2>().0).map(|([a, b], [c, d])| {
            let sum = |channel: usize| [a, b, c, d].iter().map(|pixel| u16::from(pixel[channel])).sum::<u16>();
            std::array::from_fn(|channel| ((sum(channel) + 2) / 4) as u8)
        })
    });
    Image { size, pixels: pixels.collect() }
}
