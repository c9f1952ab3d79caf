//! The ban list, and its file `bans.toml`.

use std::net::IpAddr;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use systemflare_datafile::{FileError, SourceFile, Spanned};
use systemflare_store::{ConfigValue, FileLock, save_atomically};

const FORMAT: u32 = 1;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Ban {
    pub(crate) address: IpAddr,
    /// The names of the clients at that address, or whatever the host has since written in the file.
    pub(crate) note: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BanFile {
    #[serde(default)]
    ban: Vec<BanToml>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BanToml {
    address: Spanned<String>,
    #[serde(default)]
    note: String,
}

/// The bans in force, and the file that persists them, if there is one.
pub(super) struct BanList {
    active: Vec<Ban>,
    path: Option<PathBuf>,
}

impl BanList {
    /// A damaged file is an error, since ignoring it would lift every ban.
    pub(super) fn open(path: Option<PathBuf>) -> Result<Self, FileError> {
        Ok(Self { active: path.as_deref().map(read).transpose()?.unwrap_or_default(), path })
    }

    pub(super) fn all(&self) -> &[Ban] {
        &self.active
    }

    pub(super) fn add(&mut self, ban: Ban) -> Result<(), FileError> {
        self.update(|bans| {
            if bans.iter().all(|old| old.address != ban.address) {
                bans.push(ban.clone());
            }
        })
    }

    pub(super) fn remove(&mut self, address: IpAddr) -> Result<(), FileError> {
        self.update(|bans| bans.retain(|ban| ban.address != address))
    }

    /// Re-reads the file under a lock, so that edits by the host or by another server are kept.
    fn update(&mut self, change: impl Fn(&mut Vec<Ban>)) -> Result<(), FileError> {
        change(&mut self.active);
        let Some(path) = &self.path else { return Ok(()) };
        let file = SourceFile::new(path.display().to_string(), "");
        let write_error = |cause| file.error(format!("cannot write the file: {cause}"));
        let _lock = FileLock::acquire(path).map_err(write_error)?;
        let before = read(path)?;
        let mut after = before.clone();
        change(&mut after);
        if after == before {
            return Ok(());
        }
        save_atomically(path, to_toml(&after).as_bytes()).map_err(write_error)
    }
}

pub(crate) fn read(path: &Path) -> Result<Vec<Ban>, FileError> {
    if matches!(path.try_exists(), Ok(false)) {
        return Ok(Vec::new());
    }
    let source = SourceFile::read(path)?;
    // Emptying the file lifts every ban.
    if source.text().trim().is_empty() {
        return Ok(Vec::new());
    }
    let mut file = source.parse()?;
    file.take_format(FORMAT)?;
    let check = |BanToml { address, note }| match address.get_ref().trim().parse::<IpAddr>() {
        Ok(address) => Ok(Ban { address: address.to_canonical(), note }),
        Err(_) => Err(file.error(address.span(), "expected an IP address with no port, such as 203.0.113.7")),
    };
    file.decode::<BanFile>()?.ban.into_iter().map(check).collect()
}

fn to_toml(bans: &[Ban]) -> String {
    let entry = |ban: &Ban| {
        format!("\n[[ban]]\naddress = \"{}\"\nnote = {}\n", ban.address, ConfigValue::Text(ban.note.clone()))
    };
    let heading = "# Read when the server starts, and rewritten at each ban. Notes are kept, and comments are not.";
    format!("{heading}\nformat = {FORMAT}\n{}", bans.iter().map(entry).collect::<String>())
}
