//! PNG and WAV output. Each file is written atomically: it appears whole or not at all.

use std::error::Error;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use systemflare_audio::SAMPLE_RATE;
use systemflare_clip::write_png;
use systemflare_scene::Image;
use systemflare_store::OutputFile;

use crate::error::CliError;

/// A file that is known to be writable, and is left as it was unless it is saved.
struct PendingFile {
    path: PathBuf,
    file: OutputFile,
}

impl PendingFile {
    fn new(path: &Path) -> Result<Self, CliError> {
        let file =
            OutputFile::open(path).map_err(|cause| CliError::Save { path: path.to_owned(), cause: cause.into() })?;
        Ok(Self { path: path.to_owned(), file })
    }

    fn save(mut self, write: impl FnOnce(&mut OutputFile) -> Result<(), Box<dyn Error>>) -> Result<(), CliError> {
        let saved = write(&mut self.file).and_then(|()| Ok(self.file.commit()?));
        saved.map_err(|cause| CliError::Save { path: self.path, cause })
    }
}

pub(crate) struct PngFile(PendingFile);

impl PngFile {
    pub(crate) fn create(path: &Path) -> Result<Self, CliError> {
        PendingFile::new(path).map(Self)
    }

    pub(crate) fn save(self, image: &Image) -> Result<(), CliError> {
        self.0.save(|file| Ok(write_png(image, file)?))
    }
}

/// 16-bit stereo.
pub(crate) struct WavFile {
    file: PendingFile,
    samples: Vec<i16>,
}

impl WavFile {
    pub(crate) fn create(path: &Path) -> Result<Self, CliError> {
        Ok(Self { file: PendingFile::new(path)?, samples: Vec::new() })
    }

    pub(crate) fn append(&mut self, samples: impl Iterator<Item = i16>) {
        self.samples.extend(samples);
    }

    pub(crate) fn save(self) -> Result<(), CliError> {
        self.file.save(|file| {
            let spec = hound::WavSpec {
                channels: 2,
                sample_rate: SAMPLE_RATE,
                bits_per_sample: 16,
                sample_format: hound::SampleFormat::Int,
            };
            // The writer seeks back to the header, which a pipe cannot do.
            let mut bytes = Cursor::new(Vec::new());
            let mut writer = hound::WavWriter::new(&mut bytes, spec)?;
            self.samples.iter().try_for_each(|&sample| writer.write_sample(sample))?;
            writer.finalize()?;
            Ok(file.write_all(bytes.get_ref())?)
        })
    }
}
