//! Certificate pinning (trust on first use): the file of servers that a player has joined, like SSH's `known_hosts`.

use std::io;
use std::path::PathBuf;

use serde::Deserialize;
use systemflare_datafile::{FileError, SourceFile, Spanned};
use systemflare_store::{ConfigValue, FileLock, UserDir, back_up_damaged, save_atomically};

use crate::text::printable_prefix;
use crate::{Fingerprint, ServerAddress};

const FORMAT: u32 = 1;
const MAX_SERVERS: usize = 500;
const MAX_NAME_CHARS: usize = 64;
const ENTRY_HEADER: &str = "[[server]]";

/// The file of known servers. Each update re-reads it under a lock, so two games can share it.
///
/// File errors are logged, and never stop a connection. Damage loses only the entries that it touches, and the damaged
/// file is backed up.
#[derive(Debug, Clone)]
pub struct KnownServers {
    path: PathBuf,
    is_read_only: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KnownServer {
    pub address: ServerAddress,
    /// Empty until the server has sent its name.
    pub name: String,
    /// The pinned key.
    pub fingerprint: Fingerprint,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct KnownServersFile {
    #[serde(default)]
    server: Vec<KnownServerToml>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct KnownServerToml {
    address: Spanned<String>,
    #[serde(default)]
    name: String,
    fingerprint: Spanned<String>,
}

impl KnownServers {
    /// The file at `path`, which need not exist yet.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), is_read_only: false }
    }

    /// The one in the player's folder.
    pub fn of(user_dir: &UserDir) -> Self {
        Self::at(user_dir.join("servers.toml"))
    }

    /// The same file, whose pins are checked and never changed.
    #[must_use]
    pub fn read_only(self) -> Self {
        Self { is_read_only: true, ..self }
    }

    /// Validates such a file and counts its servers. Unlike [`Self::recent`], it fails on any damage.
    pub fn count(source: &SourceFile) -> Result<usize, FileError> {
        Ok(parse(source)?.len())
    }

    /// Every server, the most recently joined first.
    pub fn recent(&self) -> Vec<KnownServer> {
        self.read().0
    }

    /// Pins `fingerprint` for the server, replacing any other, and makes it the most recent.
    pub fn trust(&self, address: &ServerAddress, fingerprint: Fingerprint) {
        self.update(|servers| put_first(servers, address, fingerprint));
    }

    /// As [`Self::trust`], but fails with the pinned fingerprint if that is a different one.
    pub(crate) fn pin(&self, address: &ServerAddress, offered: Fingerprint) -> Result<(), Fingerprint> {
        self.update(|servers| match servers.iter().find(|server| server.address == *address) {
            Some(known) if known.fingerprint != offered => Err(known.fingerprint),
            Some(_) | None => {
                put_first(servers, address, offered);
                Ok(())
            }
        })
    }

    /// Does nothing if the server is not known.
    pub fn set_name(&self, address: &ServerAddress, name: &str) {
        self.update(|servers| {
            if let Some(server) = servers.iter_mut().find(|server| server.address == *address) {
                server.name = printable_prefix(name, MAX_NAME_CHARS);
            }
        });
    }

    /// The entries that can be read, and the error if the file is damaged.
    fn read(&self) -> (Vec<KnownServer>, Option<FileError>) {
        if !self.path.exists() {
            return (Vec::new(), None);
        }
        match SourceFile::read(&self.path).map(|source| (parse(&source), source)) {
            Ok((Ok(servers), _)) => (servers, None),
            Ok((Err(damage), source)) => (salvage(source.text()), Some(damage)),
            Err(damage) => (Vec::new(), Some(damage)),
        }
    }

    fn update<T>(&self, change: impl FnOnce(&mut Vec<KnownServer>) -> T) -> T {
        if self.is_read_only {
            return change(&mut self.read().0);
        }
        // Without the lock, as in a read-only folder, the pins are still checked, and nothing is saved.
        let lock = FileLock::acquire(&self.path);
        let (before, damage) = self.read();
        let mut servers = before.clone();
        let outcome = change(&mut servers);
        if servers != before
            && let Err(cause) = lock.and_then(|_held| self.save(&servers, damage))
        {
            tracing::warn!("{}: cannot write the file: {cause}", self.path.display());
        }
        outcome
    }

    fn save(&self, servers: &[KnownServer], damage: Option<FileError>) -> io::Result<()> {
        if let Some(damage) = damage {
            let copy = back_up_damaged(&self.path)?;
            tracing::warn!("{damage}; kept as {}", copy.display());
        }
        save_atomically(&self.path, to_toml(servers).as_bytes())
    }
}

fn put_first(servers: &mut Vec<KnownServer>, address: &ServerAddress, fingerprint: Fingerprint) {
    let old = servers.iter().position(|server| server.address == *address).map(|index| servers.remove(index));
    let name = old.map(|old| old.name).unwrap_or_default();
    servers.insert(0, KnownServer { address: address.clone(), name, fingerprint });
    servers.truncate(MAX_SERVERS);
}

fn parse(source: &SourceFile) -> Result<Vec<KnownServer>, FileError> {
    let mut document = source.parse()?;
    document.take_format(FORMAT)?;
    let check = |KnownServerToml { address, name, fingerprint }| {
        Ok(KnownServer {
            address: address.get_ref().parse().map_err(|cause| document.error(address.span(), format!("{cause}")))?,
            name: printable_prefix(&name, MAX_NAME_CHARS),
            fingerprint: fingerprint.get_ref().parse().map_err(|cause| document.error(fingerprint.span(), cause))?,
        })
    };
    document.decode::<KnownServersFile>()?.server.into_iter().take(MAX_SERVERS).map(check).collect()
}

/// Parses each entry of a damaged file on its own, and keeps the valid ones.
fn salvage(text: &str) -> Vec<KnownServer> {
    let parse_entry = |entry| parse(&SourceFile::new("", &format!("format = {FORMAT}\n{ENTRY_HEADER}{entry}")));
    text.split(&format!("\n{ENTRY_HEADER}")).take(MAX_SERVERS + 1).flat_map(parse_entry).flatten().collect()
}

fn to_toml(servers: &[KnownServer]) -> String {
    let entry = |KnownServer { address, name, fingerprint }: &KnownServer| {
        let name = ConfigValue::Text(name.clone());
        format!("\n{ENTRY_HEADER}\naddress = \"{address}\"\nname = {name}\nfingerprint = \"{fingerprint}\"\n")
    };
    let entries: String = servers.iter().map(entry).collect();
    format!("# The servers that you have joined, the most recent first.\nformat = {FORMAT}\n{entries}")
}
