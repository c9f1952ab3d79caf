//! A server run as a service: signals, and a log that nobody reads.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use systemflare_net::{Disconnect, DisconnectReason};

use super::rig::{GameProcess, QuicTestClient, game, home};

fn signal(process: &GameProcess, name: &str) {
    assert!(
        Command::new("sh").args(["-c", &format!("kill -{name} {}", process.child.id())]).status().unwrap().success()
    );
}

#[test]
fn ctrl_c_and_sigterm_tell_the_clients_and_stop_cleanly() {
    for name in ["INT", "TERM"] {
        let home = home();
        let (host, address) = GameProcess::host(&home, &["--arena", "yard"]);
        let mut ann = QuicTestClient::join(address, "Ann");
        signal(&host, name);
        assert_eq!(ann.wait_for_disconnect(), Disconnect::ByServer(DisconnectReason::Stopped));
        let outcome = host.outcome();
        assert!(outcome.code == Some(0) && outcome.stderr.ends_with("INFO stopped\n"), "{outcome:?}");
    }
}

#[test]
fn a_server_that_is_not_on_a_terminal_outlives_a_hang_up_and_a_stall() {
    let home = home();
    let (mut host, address) = GameProcess::host(&home, &["--arena", "yard"]);
    let mut ann = QuicTestClient::join(address, "Ann");
    signal(&host, "HUP");
    signal(&host, "STOP");
    std::thread::sleep(std::time::Duration::from_secs(1));
    signal(&host, "CONT");
    host.logs("the server stalled");
    QuicTestClient::join(address, "Bo");
    ann.wait_for_notice("Bo joined");
}

#[test]
fn a_log_that_is_not_read_holds_up_nobody() {
    let home = home();
    let mut command = game(&home, &["host", "--bind", "127.0.0.1:0", "--arena", "yard", "--seconds", "60"]);
    let mut host = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut console, mut printed) = (host.stdin.take().unwrap(), BufReader::new(host.stdout.take().unwrap()).lines());
    let address = printed.next().unwrap().unwrap().parse().unwrap();
    // Each line logs a warning, until the pipe and the queue behind it are full.
    console.write_all(("nonsense\n".repeat(4000) + "bans\n").as_bytes()).unwrap();
    assert_eq!(printed.next().unwrap().unwrap(), "nobody is banned");
    QuicTestClient::join(address, "Ann");

    console.write_all(b"quit\n").unwrap();
    let log = String::from_utf8(host.wait_with_output().unwrap().stderr).unwrap();
    assert!(log.contains("lines were left out, since the log was not being read"));
}
