//! The installation's key: its file, and how a server comes to know it.

use std::fs;

use systemflare_store::UserDir;
use systemflare_transport::{Connecting, InstallationKey};

use super::rig::{invite, join_with, local_services};
use crate::support::TempFolder;
use crate::transport::rig::{assert_delivers, eventually, listen, wait_for_link};

const SAMPLE: &str = include_str!("../../samples/player-key-1.toml");
/// As the end of `openssl pkey -pubout -outform der` gives it.
const SAMPLE_KEY: &str = "29acbae141bccaf0b22e1a94d34d0bc7361e526d0bfe12c89794bc9322966dd7";

fn key_in(folder: &TempFolder) -> InstallationKey {
    InstallationKey::of(Some(&UserDir::at(folder.path(""))))
}

#[test]
fn a_key_is_made_once_and_kept_private() {
    let (folder, other) = (TempFolder::new(), TempFolder::new());
    assert_eq!(key_in(&folder).public(), key_in(&folder).public());
    assert_ne!(key_in(&folder).public(), key_in(&other).public());
    #[cfg(unix)]
    {
        let file = fs::metadata(folder.path("player-key.toml")).unwrap();
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&file) & 0o777, 0o600);
    }
}

#[test]
fn a_key_of_format_1_stays_the_same() {
    let folder = TempFolder::new().with("player-key.toml", SAMPLE);
    assert_eq!(key_in(&folder).public().to_string(), SAMPLE_KEY);
    assert!(folder.run(&["check", "player-key.toml"]).expect_success().contains(SAMPLE_KEY));
}

#[test]
fn a_damaged_key_is_left_alone_and_the_player_gets_a_temporary_one() {
    let damaged = SAMPLE.replace("= \"30", "= \"");
    let folder = TempFolder::new().with("player-key.toml", &damaged);
    assert_ne!(key_in(&folder).public(), key_in(&folder).public());
    assert!(folder.run(&["check", "player-key.toml"]).expect_error().contains(":3: the key is damaged"));
    assert_eq!(fs::read_to_string(folder.path("player-key.toml")).unwrap(), damaged);
}

#[test]
fn a_server_learns_the_key_and_the_address_of_a_player_who_joins_by_address() {
    let (listener, key) = (listen("127.0.0.1:0"), InstallationKey::temporary());
    let _client = wait_for_link(Connecting::with_key(&listener.address().into(), None, &key)).unwrap();
    let link = eventually(|| listener.accept());
    assert_eq!((link.key(), link.peer().ip()), (Some(key.public()), Some(listener.address().ip())));
}

#[test]
fn guests_may_share_a_key_and_the_host_learns_it_from_each() {
    let (mocks, key) = (local_services(), InstallationKey::temporary());
    let (listener, code) = invite(&mocks.services());
    let mut pairs =
        [(); 2].map(|()| (join_with(&key, code, &mocks.services()).unwrap(), eventually(|| listener.accept())));
    for (guest, host) in &mut pairs {
        assert_eq!((host.key(), host.peer()), (Some(key.public()), key.public().into()));
        assert_delivers(guest, host);
        assert_delivers(host, guest);
    }
}
