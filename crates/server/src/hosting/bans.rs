//! The ban list, and its file `bans.toml`.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::Deserialize;
use systemflare_datafile::{Document, FileError, SourceFile, Spanned};
use systemflare_net::{PeerId, PlayerKey};
use systemflare_store::{ConfigValue, FileLock, save_atomically};

const FORMAT: u32 = 2;

/// It has an address, a key or both, and either is enough to be refused.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Ban {
    pub(crate) address: Option<IpAddr>,
    pub(crate) key: Option<PlayerKey>,
    /// The names of the clients whom it removed, or whatever the host has since written in the file.
    pub(crate) note: String,
}

impl Ban {
    pub(crate) fn peers(&self) -> impl Iterator<Item = PeerId> + use<> {
        self.address.map(PeerId::from).into_iter().chain(self.key.map(PeerId::from))
    }

    pub(crate) fn covers(&self, peer: PeerId) -> bool {
        self.peers().any(|banned| banned == peer)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BanFile {
    #[serde(default)]
    ban: Vec<Spanned<BanToml>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BanToml {
    address: Option<Spanned<String>>,
    key: Option<Spanned<String>>,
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
            if !ban.peers().all(|peer| bans.iter().any(|old| old.covers(peer))) {
                bans.push(ban.clone());
            }
        })
    }

    /// Removes the whole of each ban that covers `peer`.
    pub(super) fn remove(&mut self, peer: PeerId) -> Result<(), FileError> {
        self.update(|bans| bans.retain(|ban| !ban.covers(peer)))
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
    file.decode::<BanFile>()?.ban.into_iter().map(|entry| validate(&file, entry)).collect()
}

fn validate(file: &Document<'_>, entry: Spanned<BanToml>) -> Result<Ban, FileError> {
    let (span, BanToml { address, key, note }) = (entry.span(), entry.into_inner());
    if address.is_none() && key.is_none() {
        return Err(file.error(span, "a ban needs an `address`, a `key` or both"));
    }
    let address: Option<IpAddr> = parse(file, address, "an IP address with no port, such as 203.0.113.7")?;
    let key = parse(file, key, "a player's key, which is 64 hexadecimal digits")?;
    Ok(Ban { address: address.map(|address| address.to_canonical()), key, note })
}

fn parse<T: FromStr>(file: &Document<'_>, text: Option<Spanned<String>>, what: &str) -> Result<Option<T>, FileError> {
    let Some(text) = text else { return Ok(None) };
    text.get_ref().trim().parse().map(Some).map_err(|_| file.error(text.span(), format!("expected {what}")))
}

fn to_toml(bans: &[Ban]) -> String {
    let entry = |ban: &Ban| {
        let address = ban.address.map(|address| format!("address = \"{address}\"\n")).unwrap_or_default();
        let key = ban.key.map(|key| format!("key = \"{key}\"\n")).unwrap_or_default();
        format!("\n[[ban]]\n{address}{key}note = {}\n", ConfigValue::Text(ban.note.clone()))
    };
    let heading = "# Read when the server starts, and rewritten at each ban. Notes are kept, and comments are not.";
    format!("{heading}\nformat = {FORMAT}\n{}", bans.iter().map(entry).collect::<String>())
}
