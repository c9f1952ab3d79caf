//! PNG output.

use std::io::{self, BufWriter, Write};

use systemflare_scene::Image;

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
