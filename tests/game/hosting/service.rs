//! A server left to itself: signals, and a log that nobody reads.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use systemflare_net::{Ending, Refusal};

use super::rig::{Guest, Process, game, home};

fn signal(process: &Process, name: &str) {
    assert!(
        Command::new("sh").args(["-c", &format!("kill -{name} {}", process.child.id())]).status().unwrap().success()
    );
}

#[test]
fn ctrl_c_and_sigterm_tell_the_guests_and_stop_cleanly() {
    for name in ["INT", "TERM"] {
        let home = home();
        let (host, address) = Process::host(&home, &["--arena", "yard"]);
        let mut ann = Guest::join(address, "Ann");
        signal(&host, name);
        assert_eq!(ann.ending(), Ending::Refused(Refusal::Stopped));
        let outcome = host.outcome();
        assert!(outcome.code == Some(0) && outcome.stderr.ends_with("INFO stopped\n"), "{outcome:?}");
    }
}

#[test]
fn a_server_that_is_not_on_a_terminal_outlives_a_hang_up_and_a_stall() {
    let home = home();
    let (mut host, address) = Process::host(&home, &["--arena", "yard"]);
    let mut ann = Guest::join(address, "Ann");
    signal(&host, "HUP");
    signal(&host, "STOP");
    std::thread::sleep(std::time::Duration::from_secs(1));
    signal(&host, "CONT");
    host.logs("the server stalled");
    Guest::join(address, "Bo");
    ann.hears("Bo joined");
}

#[test]
fn a_log_that_is_not_read_holds_up_nobody() {
    let home = home();
    let mut command = game(&home, &["host", "--bind", "127.0.0.1:0", "--arena", "yard", "--seconds", "60"]);
    let mut host = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut console, mut printed) = (host.stdin.take().unwrap(), BufReader::new(host.stdout.take().unwrap()).lines());
    let address = printed.next().unwrap().unwrap().parse().unwrap();
    // Each is complained of, until the pipe and the queue behind it are full.
    console.write_all(("nonsense\n".repeat(4000) + "bans\n").as_bytes()).unwrap();
    assert_eq!(printed.next().unwrap().unwrap(), "nobody is banned");
    Guest::join(address, "Ann");

    console.write_all(b"quit\n").unwrap();
    let log = String::from_utf8(host.wait_with_output().unwrap().stderr).unwrap();
    assert!(log.contains("lines were left out, since the log was not being read"));
}
