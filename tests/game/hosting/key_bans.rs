//! Bans on a player's key.

use std::fs;
use std::net::SocketAddr;

use systemflare_net::{Disconnect, DisconnectReason, Hello};
use systemflare_server::{HostError, ServerHandle, WarmUp};
use systemflare_transport::{Connecting, InstallationKey};

use super::listen_server::config;
use super::rig::{GameProcess, QuicTestClient, home};
use crate::transport::rig::wait_for_link;

const SAMPLE: &str = include_str!("../../samples/bans-2.toml");
const BANNED: Option<Disconnect> = Some(Disconnect::ByServer(DisconnectReason::Banned));

/// Waits until it has joined or has been refused.
fn arrive(address: SocketAddr, key: &InstallationKey, name: &str) -> QuicTestClient {
    let link = wait_for_link(Connecting::with_key(&address.into(), None, key)).unwrap();
    let mut guest = QuicTestClient::new(link, &Hello::new(name));
    guest.until(|client| (client.player().is_some() || client.disconnected().is_some()).then_some(()));
    guest
}

fn refusal(address: SocketAddr, key: &InstallationKey) -> Option<Disconnect> {
    arrive(address, key, "Saint").client.disconnected().cloned()
}

#[test]
fn a_ban_on_a_key_outlives_the_server_spares_the_address_and_is_lifted_by_what_bans_shows() {
    let (home, key) = (home().with("bans.toml", SAMPLE), InstallationKey::temporary());
    let (mut host, address) = GameProcess::host(&home, &["--arena", "yard"]);
    let _griefer = arrive(address, &key, "Mal");
    host.types(format!("ban {}", key.public())).prints("banned");
    let saved = format!("{SAMPLE}\n[[ban]]\nkey = \"{}\"\nnote = \"Mal\"\n", key.public());
    assert_eq!(fs::read_to_string(home.path("bans.toml")).unwrap(), saved);
    drop(host);

    let (mut host, address) = GameProcess::host(&home, &["--arena", "yard"]);
    assert_eq!((refusal(address, &key), refusal(address, &InstallationKey::temporary())), (BANNED, None));
    assert_eq!(host.types("bans").prints("203"), "203.0.113.7      9f2c4e0b7a6d  Griefer, Griefer 2");
    let shown = host.prints("Mal").split_whitespace().nth(1).unwrap().to_owned();
    host.types(format!("unban {shown}")).prints("unbanned");
    assert_eq!(refusal(address, &key), None);
    assert_eq!(fs::read_to_string(home.path("bans.toml")).unwrap(), SAMPLE);
}

#[test]
fn lifting_one_ban_leaves_another_on_the_same_address() {
    let (first, second) = (InstallationKey::temporary(), InstallationKey::temporary());
    let entry = |key: &InstallationKey| format!("[[ban]]\naddress = '127.0.0.1'\nkey = '{}'\n", key.public());
    let home = home().with("bans.toml", format!("format = 2\n{}{}", entry(&first), entry(&second)));
    let (mut host, address) = GameProcess::host(&home, &["--arena", "yard"]);
    host.types(format!("unban {}", first.public())).prints("unbanned");
    assert_eq!(refusal(address, &first), BANNED);
    host.types("unban 127.0.0.1").prints("unbanned");
    assert_eq!(refusal(address, &second), None);
}

#[test]
fn a_host_cannot_ban_themselves_by_banning_a_guest() {
    let (own, other) = (InstallationKey::temporary(), InstallationKey::temporary());
    let mut config = config("127.0.0.1:0");
    config.rules.warm_up = WarmUp::Hosted { host: Some(own.public()) };
    let mut server = ServerHandle::start(config, None).unwrap();
    let address = server.address();
    let _here = [arrive(address, &own, "Host"), arrive(address, &own, "Mate"), arrive(address, &other, "Guest")];
    let id_of = |server: &ServerHandle, name: &str| {
        crate::transport::rig::eventually(|| server.clients().into_iter().find(|client| client.name == name)).id
    };
    let (mate, guest) = (id_of(&server, "Mate"), id_of(&server, "Guest"));
    assert!(matches!(server.ban_client(mate), Err(HostError::OwnKey)));
    server.ban_client(guest).unwrap();
    assert_eq!(server.clients().iter().map(|client| client.name.as_str()).collect::<Vec<_>>(), ["Host", "Mate"]);
    assert_eq!(refusal(address, &other), BANNED);
}

#[test]
fn check_counts_the_bans_and_names_the_line_of_a_mistake() {
    let check = |text: &str| home().with("b.toml", text).run(&["check", "b.toml"]);
    assert_eq!(check(SAMPLE).expect_success(), "b.toml: a valid list of bans, with 2 addresses and 2 keys\n");
    assert_eq!(
        check(&SAMPLE.replace("9f2c", "9f2")).expect_error(),
        "error: b.toml:6: expected a player's key, which is 64 hexadecimal digits"
    );
    assert_eq!(
        check(&SAMPLE.replace("address = \"2001:db8::7\"\n", "")).expect_error(),
        "error: b.toml:13: a ban needs an `address`, a `key` or both"
    );
}
