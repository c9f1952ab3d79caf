//! Writes a set of files into a folder, and leaves alone any that somebody has changed.
//!
//! A manifest holds the checksum of each file as it was installed, which tells a changed file from an outdated one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Deserialize;
use systemflare_datafile::{FileError, SourceFile};
use systemflare_scene::RenderError;
use systemflare_store::save_atomically;

const MANIFEST: &str = "installed.toml";
const MANIFEST_FORMAT: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error("{}: cannot write the file: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("cannot draw a material: {0}")]
    Draw(#[from] RenderError),
}

/// What an installation did.
#[derive(Debug)]
pub struct Installed {
    pub folder: PathBuf,
    /// How many files were new or outdated.
    pub written: usize,
    pub kept: Vec<KeptFile>,
}

/// A file that the mapper has changed.
#[derive(Debug)]
pub struct KeptFile {
    /// Within the folder.
    pub name: String,
    /// Where the game's version was put, if that is not the one that the mapper started from.
    pub newer: Option<String>,
}

#[derive(Default)]
struct Manifest {
    /// Each file's CRC-32, by its name within the folder.
    files: BTreeMap<String, u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ManifestFile {
    /// Not a table, whose keys would be read in lower case.
    files: Vec<(String, u32)>,
}

#[derive(PartialEq, Eq)]
enum Outcome {
    Written,
    UpToDate,
    Changed,
}

pub(crate) fn write_files(folder: PathBuf, files: &[(String, Vec<u8>)]) -> Result<Installed, InstallError> {
    // With no manifest to go by, every file that differs counts as changed, so nothing is lost.
    let mut manifest = Manifest::read(&folder.join(MANIFEST)).unwrap_or_default();
    let (mut written, mut kept) = (0, Vec::new());
    for (name, contents) in files {
        match manifest.update(&folder, name, contents)? {
            Outcome::Written => written += 1,
            Outcome::UpToDate => {}
            Outcome::Changed => {
                let beside = format!("{name}.new");
                let is_newer = manifest.files.get(name) != Some(&crc32fast::hash(contents));
                let is_beside = is_newer && manifest.update(&folder, &beside, contents)? != Outcome::Changed;
                kept.push(KeptFile { name: name.clone(), newer: is_beside.then_some(beside) });
            }
        }
    }
    save(&folder.join(MANIFEST), manifest.text().as_bytes())?;
    Ok(Installed { folder, written, kept })
}

impl Manifest {
    fn read(path: &Path) -> Result<Self, FileError> {
        let source = SourceFile::read(path)?;
        let mut file = source.parse()?;
        file.take_format(MANIFEST_FORMAT)?;
        Ok(Self { files: file.decode::<ManifestFile>()?.files.into_iter().collect() })
    }

    /// Writes a file that is missing, or is still as it was installed.
    fn update(&mut self, folder: &Path, name: &str, contents: &[u8]) -> Result<Outcome, InstallError> {
        let path = folder.join(name);
        let outcome = match fs::read(&path) {
            Ok(old) if old == contents => Outcome::UpToDate,
            Ok(old) if self.files.get(name) == Some(&crc32fast::hash(&old)) => Outcome::Written,
            // A link that leads nowhere is the mapper's too.
            Ok(_) | Err(_) if path.symlink_metadata().is_ok() => return Ok(Outcome::Changed),
            Ok(_) | Err(_) => Outcome::Written,
        };
        if outcome == Outcome::Written {
            save(&path, contents)?;
        }
        self.files.insert(name.to_owned(), crc32fast::hash(contents));
        Ok(outcome)
    }

    fn text(&self) -> String {
        let rows: String = self.files.iter().map(|(name, checksum)| format!("  [{name:?}, {checksum}],\n")).collect();
        format!(
            "# The CRC-32 of each file as it was installed. An update leaves alone any that no longer matches.\n\
             format = {MANIFEST_FORMAT}\nfiles = [\n{rows}]\n"
        )
    }
}

fn save(path: &Path, contents: &[u8]) -> Result<(), InstallError> {
    save_atomically(path, contents).map_err(|cause| InstallError::Write { path: path.to_owned(), cause })
}
