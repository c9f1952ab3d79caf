//! Records of permanent UPnP leases, so that one left by a crash is removed at the next launch.
//!
//! Each lease has a file, which its process keeps locked. A file that is not locked is therefore stale.

use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, Ipv4Addr, UdpSocket};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::{fmt, fs, io};

use serde::Deserialize;
use systemflare_datafile::value::Integer;
use systemflare_datafile::{FileError, SourceFile};
use systemflare_store::{ConfigValue, FileLock, UserDir, save_atomically};

use super::router::Router;

const FORMAT: u32 = 1;

/// The folder of lease records.
#[derive(Debug, Clone)]
pub struct LeaseDir(PathBuf);

/// The result of cleaning up a lease that an earlier run left. It displays as a message for the host.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum StaleLease {
    /// The router no longer forwards this port to this machine.
    Closed(u16),
    /// The router was not found, or refused. The next launch tries again.
    StillOpen {
        port: u16,
        /// The file that records the lease.
        record: PathBuf,
    },
    /// Its record cannot be read.
    Unreadable(FileError),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LeaseFile {
    port: Integer<1, 65535>,
    /// This machine's address on the router's network.
    machine: IpAddr,
    router: String,
}

/// The record of a lease that this process holds. It stays on disk unless it is deleted.
pub(super) struct LeaseRecord {
    path: PathBuf,
    lock: FileLock,
}

impl LeaseDir {
    /// The one in the player's folder.
    pub fn of(user_dir: &UserDir) -> Self {
        Self(user_dir.join("upnp"))
    }

    /// Validates the record at `path`, and returns its port.
    pub fn port_of(path: &Path) -> Result<u16, FileError> {
        read(path).map(|lease| lease.port.0 as u16)
    }

    /// Removes the leases that no running process holds, on its own thread. If there are none, nothing is sent.
    pub fn start_cleanup(&self) -> mpsc::Receiver<StaleLease> {
        let leases = self.clone();
        let (report, outcomes) = mpsc::channel();
        std::thread::spawn(move || leases.clean_up().into_iter().try_for_each(|outcome| report.send(outcome)));
        outcomes
    }

    /// Waits for any other cleanup, so that none can close a port that is opened after this returns.
    pub(super) fn clean_up(&self) -> Vec<StaleLease> {
        let Ok(entries) = fs::read_dir(&self.0) else { return Vec::new() };
        let _lock = FileLock::acquire(&self.0.join("cleanup"));
        let paths = entries.flatten().map(|entry| entry.path());
        let records = paths.filter(|path| path.extension().is_some_and(|extension| extension == "toml"));
        records.filter_map(|path| remove_if_stale(&path)).collect()
    }

    pub(super) fn record(&self, router: &Router, port: u16) -> io::Result<LeaseRecord> {
        let path = self.0.join(format!("lease-{:016x}.toml", RandomState::new().hash_one(port)));
        let lock = FileLock::acquire(&path)?;
        let (machine, router) = (router.own_ip, ConfigValue::Text(router.id()));
        let heading = "# A port that your router forwards with no time limit. This file goes when the port is closed.";
        let text = format!("{heading}\nformat = {FORMAT}\nport = {port}\nmachine = \"{machine}\"\nrouter = {router}\n");
        save_atomically(&path, text.as_bytes())?;
        Ok(LeaseRecord { path, lock })
    }
}

impl LeaseRecord {
    pub(super) fn delete(self) {
        if let Err(cause) = fs::remove_file(&self.path).and_then(|()| self.lock.delete()) {
            tracing::warn!("{}: cannot delete the file: {cause}", self.path.display());
        }
    }
}

/// `None` if the lease is held, or has just been removed by its holder.
fn remove_if_stale(path: &Path) -> Option<StaleLease> {
    let lock = FileLock::try_acquire(path).transpose()?;
    if !path.exists() {
        let _ = lock.and_then(FileLock::delete);
        return None;
    }
    let lease = match read(path) {
        Ok(lease) => lease,
        Err(error) => return Some(StaleLease::Unreadable(error)),
    };
    let port = lease.port.0 as u16;
    match lock {
        Ok(lock) if close(&lease, port) => {
            LeaseRecord { path: path.to_owned(), lock }.delete();
            Some(StaleLease::Closed(port))
        }
        Ok(_) | Err(_) => Some(StaleLease::StillOpen { port, record: path.to_owned() }),
    }
}

/// Returns whether the lease is gone. Another network's router is left alone, and so is another machine's port.
fn close(lease: &LeaseFile, port: u16) -> bool {
    // A machine on two networks searches the right one from its old address, if it still has it.
    let bind_ip = match lease.machine {
        IpAddr::V4(ip) if UdpSocket::bind((ip, 0)).is_ok() => ip,
        IpAddr::V4(_) | IpAddr::V6(_) => Ipv4Addr::UNSPECIFIED,
    };
    let Some(router) = Router::find(bind_ip).ok().filter(|router| router.id() == lease.router) else { return false };
    router.target_of(port).is_some_and(|target| target != lease.machine) || router.close(port)
}

fn read(path: &Path) -> Result<LeaseFile, FileError> {
    let source = SourceFile::read(path)?;
    let mut document = source.parse()?;
    document.take_format(FORMAT)?;
    document.decode()
}

impl fmt::Display for StaleLease {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Closed(port) => {
                write!(formatter, "UDP port {port} was left open in your router, and is now closed")
            }
            Self::StillOpen { port, record } => write!(
                formatter,
                "UDP port {port} was left open in a router, which did not close it; the next launch tries again, or \
                 close it in the router yourself and delete {}",
                record.display()
            ),
            Self::Unreadable(error) => write!(formatter, "UPnP may have left a port open in your router: {error}"),
        }
    }
}
