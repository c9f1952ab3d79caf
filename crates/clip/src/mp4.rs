//! MP4 encoding by ffmpeg. Frames are piped to it while the sound goes to a file, and a second run joins the two.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use systemflare_scene::{Image, Size};
use tempfile::TempDir;

use crate::ffmpeg::{Ffmpeg, list_encoders};
use crate::{ClipSpec, EncodeError};

/// Each with its options, the best first. Some systems ship ffmpeg without x264, and every build has the last.
const VIDEO_ENCODERS: [(&str, &str); 3] =
    [("libx264", "-preset faster -crf 21"), ("libopenh264", "-b:v 10M"), ("mpeg4", "-q:v 3")];
/// Players assume BT.709 for high definition, and ffmpeg would convert with BT.601.
const COLOR_OPTIONS: &str =
    "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc bt709";

pub(crate) struct Mp4Encoder {
    video: Ffmpeg,
    sound: BufWriter<File>,
    sample_rate: u32,
    /// Declared last, so that its files are closed before it is deleted.
    folder: TempDir,
}

impl Mp4Encoder {
    pub(crate) fn start(spec: ClipSpec, sample_rate: u32) -> Result<Self, EncodeError> {
        let ClipSpec { size: Size { width, height }, frame_rate, .. } = spec;
        let installed = list_encoders()?;
        let is_installed = |(name, _): &(&str, &str)| installed.split_whitespace().any(|word| word == *name);
        let (encoder, options) = VIDEO_ENCODERS.into_iter().find(is_installed).unwrap_or(VIDEO_ENCODERS[0]);
        let input = format!("-f rawvideo -pix_fmt rgba -s {width}x{height} -framerate {frame_rate} -i -");
        let folder = TempDir::with_prefix("systemflare-clip-")?;
        Ok(Self {
            video: Ffmpeg::start(
                &format!("{input} {COLOR_OPTIONS} -c:v {encoder} {options} video.mp4"),
                folder.path(),
            )?,
            sound: BufWriter::new(File::create(folder.path().join("sound.pcm"))?),
            sample_rate,
            folder,
        })
    }

    pub(crate) fn add_frame(&mut self, image: &Image) -> Result<(), EncodeError> {
        self.video.send(image.pixels.as_flattened())
    }

    pub(crate) fn add_sound(&mut self, mut samples: impl Iterator<Item = i16>) -> io::Result<()> {
        samples.try_for_each(|sample| self.sound.write_all(&sample.to_le_bytes()))
    }

    pub(crate) fn finish(mut self, out: &mut impl Write) -> Result<(), EncodeError> {
        self.video.wait()?;
        self.sound.flush()?;
        let inputs = format!("-i video.mp4 -f s16le -ar {} -ac 2 -i sound.pcm", self.sample_rate);
        // With its index first, it can play while it downloads.
        let output = "-c:v copy -c:a aac -b:a 192k -movflags +faststart clip.mp4";
        Ffmpeg::start(&format!("{inputs} {output}"), self.folder.path())?.wait()?;
        io::copy(&mut File::open(self.folder.path().join("clip.mp4"))?, out)?;
        Ok(())
    }
}
