//! Pictures and sound on disk. A file appears whole or not at all.

use std::error::Error;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use systemflare_audio::SAMPLE_RATE;
use systemflare_scene::Image;

use crate::Failure;

/// A file that is known to be writable, and is left as it was unless it is saved.
struct Reserved {
    path: PathBuf,
    file: AtomicWriteFile,
}

impl Reserved {
    fn new(path: &Path) -> Result<Self, Failure> {
        let file =
            if path.is_dir() { Err("it is a folder".into()) } else { AtomicWriteFile::open(path).map_err(Into::into) };
        Ok(Self { path: path.to_owned(), file: file.map_err(|cause| Failure::Save { path: path.to_owned(), cause })? })
    }

    fn save(
        mut self,
        write: impl FnOnce(BufWriter<&mut AtomicWriteFile>) -> Result<(), Box<dyn Error>>,
    ) -> Result<(), Failure> {
        let saved = write(BufWriter::new(&mut self.file)).and_then(|()| Ok(self.file.commit()?));
        saved.map_err(|cause| Failure::Save { path: self.path, cause })
    }
}

pub(crate) struct PngFile(Reserved);

impl PngFile {
    pub(crate) fn create(path: &Path) -> Result<Self, Failure> {
        Reserved::new(path).map(Self)
    }

    pub(crate) fn save(self, image: &Image) -> Result<(), Failure> {
        self.0.save(|file| {
            let mut encoder = png::Encoder::new(file, image.size.width, image.size.height);
            encoder.set_color(png::ColorType::Rgb);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(
                &image.pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect::<Vec<_>>(),
            )?;
            Ok(writer.finish()?)
        })
    }
}

pub(crate) struct WavFile {
    reserved: Reserved,
    samples: Vec<i16>,
}

impl WavFile {
    pub(crate) fn create(path: &Path) -> Result<Self, Failure> {
        Ok(Self { reserved: Reserved::new(path)?, samples: Vec::new() })
    }

    pub(crate) fn append(&mut self, samples: impl Iterator<Item = i16>) {
        self.samples.extend(samples);
    }

    pub(crate) fn save(self) -> Result<(), Failure> {
        self.reserved.save(|file| {
            let spec = hound::WavSpec {
                channels: 2,
                sample_rate: SAMPLE_RATE,
                bits_per_sample: 16,
                sample_format: hound::SampleFormat::Int,
            };
            let mut writer = hound::WavWriter::new(file, spec)?;
            self.samples.iter().try_for_each(|&sample| writer.write_sample(sample))?;
            Ok(writer.finalize()?)
        })
    }
}
