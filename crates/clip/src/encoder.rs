//! [`ClipEncoder`]: frames and sound in, one file out, whole or not at all.

use std::io::Write;

use systemflare_scene::Image;
use systemflare_store::OutputFile;

use crate::gif::GifEncoder;
use crate::mp4::Mp4Encoder;
use crate::{ClipFormat, ClipSpec, EncodeError};

/// Dropping it abandons the clip, and leaves any older file as it was.
pub struct ClipEncoder {
    spec: ClipSpec,
    frames: u32,
    codec: Codec,
    file: OutputFile,
}

enum Codec {
    Gif(GifEncoder),
    Mp4(Mp4Encoder),
}

impl ClipEncoder {
    /// `sample_rate` is that of the sound, in hertz.
    pub fn new(spec: ClipSpec, sample_rate: u32, mut file: OutputFile) -> Result<Self, EncodeError> {
        spec.check()?;
        let codec = match spec.format {
            ClipFormat::Gif => {
                let gif = GifEncoder::new(spec.size);
                file.write_all(&gif.header())?;
                Codec::Gif(gif)
            }
            ClipFormat::Mp4 => Codec::Mp4(Mp4Encoder::start(spec, sample_rate)?),
        };
        Ok(Self { spec, frames: 0, codec, file })
    }

    /// Adds the frame for the next [`ClipSpec::frame_time`].
    pub fn add_frame(&mut self, image: &Image) -> Result<(), EncodeError> {
        let size = self.spec.size;
        if image.size != size || image.pixels.len() != size.width as usize * size.height as usize {
            return Err(EncodeError::FrameSize);
        }
        let delay = self.spec.frame_hundredths(self.frames + 1) - self.spec.frame_hundredths(self.frames);
        self.frames += 1;
        match &mut self.codec {
            Codec::Gif(gif) => Ok(self.file.write_all(&gif.frame(&image.pixels, delay as u16))?),
            Codec::Mp4(mp4) => mp4.add_frame(image),
        }
    }

    /// Appends interleaved stereo samples, if the format has sound.
    pub fn add_sound(&mut self, samples: impl Iterator<Item = i16>) -> Result<(), EncodeError> {
        match &mut self.codec {
            Codec::Gif(_) => Ok(()),
            Codec::Mp4(mp4) => Ok(mp4.add_sound(samples)?),
        }
    }

    pub fn finish(mut self) -> Result<(), EncodeError> {
        match self.codec {
            Codec::Gif(_) => self.file.write_all(GifEncoder::TRAILER)?,
            Codec::Mp4(mp4) => mp4.finish(&mut self.file)?,
        }
        Ok(self.file.commit()?)
    }
}
