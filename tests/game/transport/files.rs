//! A server's key, and a player's known servers.

use std::fs;

use systemflare_transport::{Fingerprint, KnownServers, ServerIdentity};

use crate::support::TempFolder;

const KNOWN: &str = include_str!("../../samples/known-servers-1.toml");
const IDENTITY: &str = include_str!("../../samples/identity-1.toml");

fn fingerprint(digit: &str) -> Fingerprint {
    digit.repeat(64).parse().unwrap()
}

fn listed(known: &KnownServers) -> Vec<String> {
    known.recent().iter().map(|server| format!("{} {}", server.address, server.name)).collect()
}

#[test]
fn an_identity_is_made_once_and_kept_private() {
    let folder = TempFolder::new();
    let open = |name| ServerIdentity::open(&folder.path(name)).unwrap().fingerprint();
    assert_eq!(open("new/identity.toml"), open("new/identity.toml"));
    assert_ne!(open("new/identity.toml"), open("other.toml"));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(folder.path("other.toml")).unwrap()) & 0o777, 0o600);
}

#[test]
fn an_identity_of_format_1_keeps_its_fingerprint() {
    let folder = TempFolder::new().with("identity.toml", IDENTITY);
    // As `openssl pkey -pubout -outform der | sha256sum` gives it.
    let expected = "a050837d85070582ccf7394b0988847cc312cb88259b894899f6f239cf1791a5";
    assert_eq!(ServerIdentity::open(&folder.path("identity.toml")).unwrap().fingerprint().to_string(), expected);
}

#[test]
fn a_damaged_identity_is_an_error_and_is_not_replaced() {
    let damaged = IDENTITY.replace("key = \"30", "key = \"");
    let folder = TempFolder::new().with("identity.toml", &damaged);
    let error = ServerIdentity::open(&folder.path("identity.toml")).err().unwrap();
    assert!(error.line == Some(3) && error.cause.starts_with("the key is damaged"), "{error}");
    assert_eq!(fs::read_to_string(folder.path("identity.toml")).unwrap(), damaged);
}

#[test]
fn known_servers_of_format_1_are_read_whole_and_kept_newest_first() {
    let folder = TempFolder::new().with("known.toml", KNOWN);
    let known = KnownServers::at(folder.path("known.toml"));
    assert_eq!(listed(&known), ["arena.test:27650 Friday night", "192.168.1.20:4000 Den", "[2001:db8::7]:27650 "]);
    let pins: Vec<Fingerprint> = known.recent().iter().map(|server| server.fingerprint).collect();
    assert_eq!(pins, ["a", "b", "c"].map(fingerprint));

    known.trust(&"192.168.1.20:4000".parse().unwrap(), fingerprint("b"));
    known.set_name(&"arena.test".parse().unwrap(), "\"\n[[server]] \\ \u{1b}'é");
    assert_eq!(
        listed(&known),
        ["192.168.1.20:4000 Den", "arena.test:27650 \"[[server]] \\ 'é", "[2001:db8::7]:27650 "]
    );
}

#[test]
fn damage_to_the_known_servers_costs_one_entry_and_the_file_is_kept() {
    let damaged = KNOWN.replace("\"Den\"", "\"Den");
    let folder = TempFolder::new().with("known.toml", &damaged);
    let known = KnownServers::at(folder.path("known.toml"));
    known.trust(&"new.test".parse().unwrap(), fingerprint("d"));
    assert_eq!(listed(&known), ["new.test:27650 ", "arena.test:27650 Friday night", "[2001:db8::7]:27650 "]);
    assert_eq!(fs::read_to_string(folder.path("known.damaged-1.toml")).unwrap(), damaged);
}
