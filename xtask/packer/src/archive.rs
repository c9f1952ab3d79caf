//! Writes a package as a tar.gz or a zip.

use std::io::Write;
use std::time::{SystemTime, UNIX_EPOCH};

use flate2::Compression;
use flate2::write::{DeflateEncoder, GzEncoder};
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use crate::Result;

/// In a Unix mode, the file type of a regular file.
const S_IFREG: u32 = 0o100_000;

pub(crate) struct ArchiveEntry {
    path: String,
    bytes: Vec<u8>,
    mode: u32,
}

impl ArchiveEntry {
    pub(crate) fn file(path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.to_owned(), bytes: bytes.into(), mode: 0o644 }
    }

    pub(crate) fn program(path: &str, bytes: Vec<u8>) -> Self {
        Self { mode: 0o755, ..Self::file(path, bytes) }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum ArchiveFormat {
    TarGz,
    Zip,
}

impl ArchiveFormat {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::TarGz => "tar.gz",
            Self::Zip => "zip",
        }
    }

    /// An archive that unpacks into one `folder`.
    pub(crate) fn pack(self, folder: &str, entries: &[ArchiveEntry], modified: SystemTime) -> Result<Vec<u8>> {
        let seconds = modified.duration_since(UNIX_EPOCH)?.as_secs();
        match self {
            Self::TarGz => tar_gz(folder, entries, seconds),
            Self::Zip => zip(folder, entries, UtcDateTime::from_unix(seconds.try_into()?)),
        }
    }
}

fn tar_gz(folder: &str, entries: &[ArchiveEntry], modified: u64) -> Result<Vec<u8>> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::best()));
    for ArchiveEntry { path, bytes, mode } in entries {
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(tar::EntryType::Regular);
        header.set_size(bytes.len() as u64);
        header.set_mode(*mode);
        header.set_mtime(modified);
        header.set_uid(0);
        header.set_gid(0);
        archive.append_data(&mut header, format!("{folder}/{path}"), bytes.as_slice())?;
    }
    Ok(archive.into_inner()?.finish()?)
}

fn zip(folder: &str, entries: &[ArchiveEntry], modified: UtcDateTime) -> Result<Vec<u8>> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for ArchiveEntry { path, bytes, mode } in entries {
        let path = format!("{folder}/{path}");
        let file = archive.new_file(path.as_str()).last_modified(modified).unix_permissions(S_IFREG | mode);
        let (mut file, config) = file.compression_method(CompressionMethod::DEFLATE).start()?;
        let mut writer = config.wrap(DeflateEncoder::new(&mut file, Compression::best()));
        writer.write_all(bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        file.finish(descriptor)?;
    }
    Ok(archive.finish()?)
}
