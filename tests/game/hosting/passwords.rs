//! Passwords that are kept out of the process list.

use std::fs;

use systemflare_net::{Disconnect, DisconnectReason, Hello};

use super::rig::{GameProcess, QuicTestClient, game, home};
use crate::support::TempFolder;

fn with_private_file(home: TempFolder, name: &str, contents: &str) -> TempFolder {
    let home = home.with(name, contents);
    set_mode(&home, name, 0o600);
    home
}

#[cfg(unix)]
fn set_mode(home: &TempFolder, name: &str, mode: u32) {
    fs::set_permissions(home.path(name), std::os::unix::fs::PermissionsExt::from_mode(mode)).unwrap();
}

#[cfg(not(unix))]
fn set_mode(home: &TempFolder, name: &str, _: u32) {
    assert!(fs::exists(home.path(name)).unwrap());
}

/// What a server and a client each say of the file `secret`. The client stops before it calls anybody.
fn refusals(home: &TempFolder) -> [String; 2] {
    let (host, address) = GameProcess::host(home, &["--arena", "yard"]);
    let address = address.to_string();
    let refusals = [&["host", "--check"][..], &["join", &address, "--bot", "--seconds", "0.1"]].map(|command| {
        GameProcess::start(game(home, command).args(["--password-file", "secret"])).outcome().expect_error()
    });
    drop(host);
    refusals
}

#[test]
fn a_server_and_a_client_take_the_password_from_a_file() {
    let home = with_private_file(home(), "unix", " open sésame\n");
    let home = with_private_file(home, "notepad", "\u{FEFF} open se\u{301}same\r\n");
    let home = with_private_file(home, "server.toml", "format = 1\npassword = 'old'");
    let options = ["--arena", "yard", "--config", "server.toml", "--password-file", "unix"];
    let (mut host, address) = GameProcess::host(&home, &options);
    for wrong in ["old", "open sésame"] {
        let hello = Hello { password: wrong.to_owned(), ..Hello::new("Eve") };
        assert_eq!(
            QuicTestClient::connect(address, &hello).wait_for_disconnect(),
            Disconnect::ByServer(DisconnectReason::WrongPassword)
        );
    }
    let join = ["join", &address.to_string(), "--bot", "--seconds", "0.1", "--password-file", "notepad"];
    assert!(GameProcess::start(&mut game(&home, &join)).outcome().expect_success().contains("rtt_ms"));
    host.types("quit");
    let log = host.outcome().stderr;
    assert!(!log.contains("same") && !log.contains("every user"), "{log}");
}

#[test]
fn a_bot_gives_no_password_to_a_server_whose_certificate_has_changed() {
    let home = with_private_file(home(), "secret", "sesame");
    let (_host, address) = GameProcess::host(&home, &["--arena", "yard", "--password-file", "secret"]);
    let pins = format!("format = 1\n[[server]]\naddress = '{address}'\nfingerprint = '{}'", "ab".repeat(32));
    let home = home.with("servers.toml", &pins);
    let join = ["join", &address.to_string(), "--bot", "--seconds", "0.1", "--password-file", "secret"];
    assert!(GameProcess::start(&mut game(&home, &join)).outcome().expect_error().contains("has changed"));
    assert_eq!(fs::read_to_string(home.path("servers.toml")).unwrap(), pins);
}

#[test]
fn a_password_file_that_is_missing_empty_or_of_two_lines_is_refused() {
    assert!(refusals(&home()).iter().all(|it| it.starts_with("error: secret: cannot read the file")));
    for (contents, error) in [
        ("\n", "error: secret: the file has no password in it"),
        ("one\ntwo\n", "error: secret:1: the password has a line break or a control character in it"),
    ] {
        assert_eq!(refusals(&with_private_file(home(), "secret", contents)), [error; 2]);
    }
}

#[cfg(unix)]
#[test]
fn a_password_that_every_user_can_read_is_refused_in_its_own_file_and_pointed_out_in_a_config() {
    let home = home().with("secret", "sesame").with("server.toml", "format = 1\npassword = 'sesame'");
    for name in ["secret", "server.toml"] {
        set_mode(&home, name, 0o644);
    }
    assert_eq!(
        refusals(&home),
        ["error: secret: every user of this machine can read the file; run `chmod 600` on it"; 2]
    );
    let (mut host, _) = GameProcess::host(&home, &["--arena", "yard", "--config", "server.toml"]);
    host.logs("every user of this machine can read the password in server.toml");
}
