//! The file of addresses that are kept out.

use std::net::IpAddr;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use systemflare_datafile::{Error, Source, Spanned};
use systemflare_store::{FileLock, Value, save_atomically};

const FORMAT: u32 = 1;

/// An address that is kept out.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Ban {
    pub(crate) address: IpAddr,
    /// Who was there at the time, or whatever the host has written in the file since.
    pub(crate) note: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BanFile {
    #[serde(default)]
    ban: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    address: Spanned<String>,
    #[serde(default)]
    note: String,
}

/// The bans that hold on this server, and the file that keeps them.
pub(super) struct Bans {
    held: Vec<Ban>,
    path: Option<PathBuf>,
}

impl Bans {
    /// A damaged file is an error, since going on without it would let everybody back in.
    pub(super) fn open(path: Option<PathBuf>) -> Result<Self, Error> {
        Ok(Self { held: path.as_deref().map(read).transpose()?.unwrap_or_default(), path })
    }

    pub(super) fn all(&self) -> &[Ban] {
        &self.held
    }

    pub(super) fn add(&mut self, ban: Ban) -> Result<(), Error> {
        self.change(|bans| {
            if bans.iter().all(|old| old.address != ban.address) {
                bans.push(ban.clone());
            }
        })
    }

    pub(super) fn remove(&mut self, address: IpAddr) -> Result<(), Error> {
        self.change(|bans| bans.retain(|ban| ban.address != address))
    }

    /// The file is read afresh under a lock, so that what the host or another server has put there since is not lost.
    fn change(&mut self, change: impl Fn(&mut Vec<Ban>)) -> Result<(), Error> {
        change(&mut self.held);
        let Some(path) = &self.path else { return Ok(()) };
        let file = Source::new(path.display().to_string(), "");
        let unwritable = |cause| file.refusal(format!("cannot write the file: {cause}"));
        let _lock = FileLock::acquire(path).map_err(unwritable)?;
        let before = read(path)?;
        let mut kept = before.clone();
        change(&mut kept);
        if kept == before {
            return Ok(());
        }
        save_atomically(path, text(&kept).as_bytes()).map_err(unwritable)
    }
}

pub(crate) fn read(path: &Path) -> Result<Vec<Ban>, Error> {
    if matches!(path.try_exists(), Ok(false)) {
        return Ok(Vec::new());
    }
    let source = Source::read(path)?;
    // Emptying the file is a fair way to lift every ban.
    if source.text().trim().is_empty() {
        return Ok(Vec::new());
    }
    let mut file = source.parse()?;
    file.take_format(FORMAT)?;
    let check = |Entry { address, note }| match address.get_ref().trim().parse::<IpAddr>() {
        Ok(address) => Ok(Ban { address: address.to_canonical(), note }),
        Err(_) => Err(file.error(address.span(), "expected an IP address with no port, such as 203.0.113.7")),
    };
    file.decode::<BanFile>()?.ban.into_iter().map(check).collect()
}

fn text(bans: &[Ban]) -> String {
    let entry =
        |ban: &Ban| format!("\n[[ban]]\naddress = \"{}\"\nnote = {}\n", ban.address, Value::Text(ban.note.clone()));
    let heading = "# Read when the server starts, and rewritten at each ban. Notes are kept, and comments are not.";
    format!("{heading}\nformat = {FORMAT}\n{}", bans.iter().map(entry).collect::<String>())
}
