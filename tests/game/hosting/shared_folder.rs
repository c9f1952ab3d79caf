//! Several servers or games that use one folder at the same moment. Each thread opens the files for itself.

use std::net::IpAddr;
use std::sync::Barrier;

use systemflare_server::ServerHandle;
use systemflare_store::UserDir;
use systemflare_transport::{KnownServers, ServerIdentity};

use super::listen_server::config;
use crate::support::TempFolder;

const WRITERS: u8 = 6;
const ROUNDS: u8 = 8;

/// Runs `work` on several threads, and gives it a number and a barrier that all of them share.
fn together<T: Send>(work: impl Fn(u8, &Barrier) -> T + Sync) -> Vec<T> {
    let (barrier, work) = (&Barrier::new(WRITERS.into()), &work);
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..WRITERS).map(|number| scope.spawn(move || work(number, barrier))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
fn servers_that_first_start_together_all_use_the_key_that_is_kept() {
    for _ in 0..ROUNDS {
        let folder = TempFolder::new();
        let open = || ServerIdentity::open(&folder.path("new/server-key.toml")).unwrap().fingerprint();
        let fingerprints = together(|_, barrier| {
            barrier.wait();
            open()
        });
        assert_eq!(fingerprints, [open(); WRITERS as usize]);
    }
}

#[test]
fn servers_that_ban_together_keep_each_others_bans() {
    let folder = TempFolder::new();
    together(|number, barrier| {
        let hosting = ServerHandle::start(config("127.0.0.1:0"), Some(&UserDir::at(folder.path(""))));
        barrier.wait();
        let mut hosting = hosting.unwrap();
        for round in 0..ROUNDS {
            hosting.ban(IpAddr::from([10, 0, number, round]).into()).unwrap();
        }
    });
    let bans = std::fs::read_to_string(folder.path("bans.toml")).unwrap();
    assert_eq!(bans.matches("[[ban]]").count(), usize::from(WRITERS * ROUNDS));
}

#[test]
fn games_that_join_together_keep_each_others_known_servers() {
    let folder = TempFolder::new();
    let known = || KnownServers::at(folder.path("servers.toml"));
    together(|number, barrier| {
        barrier.wait();
        for round in 0..ROUNDS {
            known().trust(&format!("10.0.{number}.{round}").parse().unwrap(), "a".repeat(64).parse().unwrap());
        }
    });
    assert_eq!(known().recent().len(), usize::from(WRITERS * ROUNDS));
}
